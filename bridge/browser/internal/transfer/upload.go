// Package transfer moves bytes to and from sites: uploads, downloads, and requests with the user's cookies.
package transfer

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// chooserTimeout is how long a pressed button may take to open a file chooser.
const chooserTimeout = 2 * time.Second

// maxUploadSentence is the longest sentence that needs no detail below it, in bytes.
const maxUploadSentence = 300

// The ways in which a page can be given a file.
const (
	byInput   = "input"
	byChooser = "chooser"
	byDrop    = "drop"
)

var errNoChooser = fault.New(fault.BadArgument,
	"no file chooser is waiting. Name the upload button, the file input or the drop zone.")

// Uploaded is the outcome of an upload.
type Uploaded struct {
	action.Effect
	// Files names the files that the page was given.
	Files []string `json:"files"`
	// Method is "input", "chooser" or "drop".
	Method string `json:"method"`
}

// UploadKind is the [approval.Kind] of giving a file to an element.
type UploadKind struct {
	File *files.Source
	// Presses is set if the element is clicked, so that it opens a file chooser.
	Presses bool
}

// Describe implements [approval.Kind].
func (k UploadKind) Describe(a approval.Action) approval.Description {
	element := approval.ElementName(a.Target)
	description := approval.Description{
		Verb:     consent.Say("verb.upload", "send a file from your browser"),
		Sentence: phrase.Upload(k.File.Shown, element),
	}
	if k.Presses {
		description.Sentence = consent.Say("action.clickAndUpload", "Click {{.Element}} and upload {{.File}}").
			With("Element", element).
			With("File", k.File.Shown)
	}
	if len(description.Sentence.String()) > maxUploadSentence {
		description.Detail = k.File.Shown
	}
	return description
}

// Upload gives a page a file as a person would. It sets a file input, presses a button and answers its chooser,
// or drops the file on any other element. With no target, it answers the chooser that the last action opened.
// With add, an input that takes several files keeps those that it has.
func Upload(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target, file files.File, add bool,
) (Uploaded, error) {
	page, el, err := findUploadTarget(ctx, call, where, target)
	if err != nil {
		return Uploaded{}, err
	}
	a := approval.OnElement(nil, page, el, consent.PageAct)
	source, err := files.PlanUpload(call, &a, file)
	if err != nil {
		return Uploaded{}, err
	}
	// An element that an earlier step has yet to bring about may turn out to be a button.
	presses := !target.Empty() && (el.Pressable || el.Doc == nil && target.Point == nil)
	a.Kind = UploadKind{File: source, Presses: presses && el.Doc != nil}
	if presses {
		input.JudgeClick(call, &a)
	}
	u := &upload{el: el, source: source, add: add}
	effect, err := action.InPage(ctx, call, a, func(run *action.Run) (err error) {
		u.run = run
		u.file, err = copyIntoPage(run.Pass, call.Session, source, el.Doc)
		switch {
		case err != nil:
			return err
		case target.Empty():
			return u.give(byChooser, "answerFileChooser")
		case presses:
			return u.pressAndChoose()
		case el.Type == "file":
			return u.give(byInput, "setFiles")
		}
		return u.drop()
	})
	return Uploaded{Effect: effect, Files: u.names, Method: u.method}, err
}

// findUploadTarget finds the target. For an empty one, it returns what has opened the waiting file chooser.
func findUploadTarget(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target,
) (approval.PageContext, *driver.Element, error) {
	if !target.Empty() {
		return approval.FindElement(ctx, call, where, target, driver.ToUpload)
	}
	page, err := approval.FindPage(ctx, call, where)
	unnamed := &driver.Element{Role: "page", Placeholder: consent.Say("element.fileChooser", "the page's file chooser")}
	if err != nil || call.IsDryRun() {
		return page, unnamed, err
	}
	chooser := action.WaitingFileChooser(page.Tab)
	switch {
	case chooser == nil:
		return page, nil, approval.FailAfterRead(ctx, call, page, errNoChooser)
	case chooser.Opener != nil:
		return page, chooser.Opener, nil
	}
	unnamed.Doc = chooser.Doc
	return page, unnamed, nil
}

// An upload is one that is under way.
type upload struct {
	run    *action.Run
	el     *driver.Element
	source *files.Source
	// file is the source's copy in the page.
	file driver.Args
	add  bool

	method string
	names  []string
}

// give has a method of the page scripts give the file to the page.
func (u *upload) give(method, script string) (err error) {
	u.method = method
	u.run.Sent = true
	request := driver.Args{"bound": u.el.AsApproved(u.run.Pass), "file": u.file, "add": u.add}
	u.names, err = driver.Run[[]string](u.run.Pass, u.el.Doc, driver.QuickTimeout, script, request)
	if action.Interrupted(err) { // the page took the file, and opened a dialog or went on
		u.names = []string{u.source.Name}
	}
	return err
}

func (u *upload) pressAndChoose() error {
	err := input.SendClick(u.run, u.el)
	if err != nil && !(u.run.Sent && action.Interrupted(err)) {
		return err
	}
	opened, err := u.run.AwaitFileChooser(chooserTimeout)
	if opened && err == nil {
		return u.give(byChooser, "answerFileChooser")
	}
	if err != nil && !action.Interrupted(err) {
		return err
	}
	// What only looks clickable may be a drop zone. A real button may lie in one that is meant for something else.
	mayBeDropZone := u.el.Role != "button" && u.el.Role != "link" && u.run.Tab.Status().Blocked() == nil
	if mayBeDropZone && !u.run.LeavesPage() {
		err := u.drop()
		if fault.CodeOf(err) != fault.BadArgument && !(action.Interrupted(err) && u.method == "") {
			return err
		}
	}
	return fault.New(fault.PartlyDone, "the element was clicked, but it opened no file chooser, so nothing was uploaded. "+
		"Read the page, and aim at what asks for the file.")
}

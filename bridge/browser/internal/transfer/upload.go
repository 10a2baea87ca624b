// Package transfer moves bytes to and from sites: uploads, downloads, and requests with the user's cookies.
package transfer

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// fileFetchTimeout is for a file that is given by its address.
const fileFetchTimeout = 2 * time.Minute

// maxUploadSentence is the longest sentence that needs no detail below it, in bytes.
const maxUploadSentence = 300

// UploadKind is the [approval.Kind] of giving a file to an element.
type UploadKind struct{ File *files.Source }

// Describe implements [approval.Kind].
func (k UploadKind) Describe(a approval.Action) approval.Description {
	description := approval.Description{
		Verb:     consent.Say("verb.upload", "send a file from your browser"),
		Sentence: phrase.Upload(k.File.Shown, approval.ElementName(a.Target)),
	}
	if len(description.Sentence.String()) > maxUploadSentence {
		description.Detail = k.File.Shown
	}
	return description
}

// Upload puts a file into a file input, or drops it on another element. With add, an input that takes several
// keeps those that it has. It returns the names of the files that the input then holds.
func Upload(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target, file files.File, add bool,
) (effect action.Effect, names []string, err error) {
	page, el, err := approval.FindElement(ctx, call, where, target, driver.ToUpload)
	if err != nil {
		return effect, nil, err
	}
	a := approval.OnElement(nil, page, el, consent.PageAct)
	source, err := files.PlanUpload(call, &a, file)
	if err != nil {
		return effect, nil, err
	}
	a.Kind = UploadKind{File: source}
	effect, err = action.InPage(ctx, call, a, func(run *action.Run) error {
		inPage, err := copyIntoPage(run.Pass, call.Session, source, el.Doc)
		if err != nil {
			return err
		}
		run.Sent = true
		request := driver.Args{"bound": el.AsApproved(run.Pass), "file": inPage, "add": add}
		names, err = driver.Run[[]string](run.Pass, el.Doc, driver.QuickTimeout, "giveFile", request)
		if action.Interrupted(err) { // the page took the file, and opened a dialog or went on
			names = []string{source.Name}
		}
		return err
	})
	return effect, names, err
}

// copyIntoPage moves a file's bytes into a document, and returns the file as the page scripts take it.
func copyIntoPage(
	pass driver.Pass, session *task.Session, source *files.Source, doc *driver.Document,
) (driver.Args, error) {
	copied := newBlob(pass, doc)
	var err error
	if source.Remote() {
		err = onOrigin(pass, session, doc.Tab.Browser, source.Address.Origin, func(sameOrigin *driver.Document) error {
			return copyRemote(pass, sameOrigin, source.Address.URL, copied)
		})
	} else {
		var content io.Reader
		content, err = source.Open(pass)
		if err == nil {
			err = copied.fill(content)
		}
	}
	return driver.Args{"blob": copied.name, "name": source.Name, "type": source.Type}, err
}

func copyRemote(pass driver.Pass, from *driver.Document, url string, into blob) error {
	response, body, err := fetchIn(pass, from, driver.Args{"url": url, "method": http.MethodGet}, fileFetchTimeout)
	switch {
	case err != nil:
		return err
	case response.Status/100 != 2:
		return fault.New(fault.NotFound, "the file's address answers with status %d. Check it.", response.Status)
	case response.Size > files.MaxUploadSize:
		return files.ErrTooLarge
	}
	return into.fill(body)
}

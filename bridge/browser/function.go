package browser

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

// sourceLimit is the largest file that is run as a script. The prompt shows all of it.
const sourceLimit = 1 << 20

// A Function is an agent's code whose value comes back as JSON.
type Function struct {
	// Source is a function, or with Classic a whole script. Path names a file that holds it instead.
	Source, Path string
	Classic      bool
	// Refs name the elements that the function is called with.
	Refs []string
	// SaveAs, if set, is the name of a file for the value.
	SaveAs string
	Limit  time.Duration
}

// Run runs a function in the page's own world. Saved is the path of the file, if one was asked for.
func (c *Call) Run(ctx context.Context, where Where, f Function) (result Evaluation, saved string, err error) {
	s, err := c.look(ctx, where)
	if err != nil {
		return result, "", err
	}
	r := c.describeScript(s, "Run this script", f.Source)
	var unreadable error
	if f.Path != "" {
		file, err := c.planFile(&r, File{Path: f.Path})
		if err != nil {
			return result, "", err
		}
		f.Source, unreadable = file.script()
		r.Action, r.Detail, r.Unlogged = "Run the script in "+file.shown, f.Source, true
	}
	var elements []*element
	for _, ref := range f.Refs {
		el, err := c.locate(ctx, s, Target{Ref: ref}, toLook)
		if err != nil {
			return result, "", err
		} else if el.doc != s.top {
			return result, "", fault.New(fault.Unsupported, "a script cannot be given an element of a frame. Open the frame's own address.")
		}
		elements, r.Action = append(elements, el), r.Action+", with "+el.String()
	}
	if f.SaveAs != "" {
		if saved, err = c.planSave(&r, f.SaveAs); err != nil {
			return result, "", err
		}
	}
	result.Effect, err = c.act(ctx, s, nil, r, func(ctx context.Context, d *deed) error {
		if unreadable != nil {
			return unreadable
		}
		if result.Value, err = d.invoke(ctx, f, elements); interrupted(err) {
			d.unanswered, d.note, saved = true, "The script did not return: it opened a dialog or left the page.", ""
		} else if err == nil && saved != "" {
			d.doc.learnSecrets(ctx)
			return save(ctx, saved, []byte(result.redacted(s).Value))
		}
		return err
	})
	return result.redacted(s), saved, err
}

func (s *source) script() (string, error) {
	if s.unreadable != nil {
		return "", s.unreadable
	} else if s.info.Size() > sourceLimit {
		return "", fault.New(fault.TooLarge, "a script's file may have 1 MiB at most. Run a smaller one.")
	}
	code, err := io.ReadAll(io.LimitReader(s.opened, sourceLimit))
	return strings.TrimPrefix(string(code), "\ufeff"), err
}

func (d *deed) invoke(ctx context.Context, f Function, elements []*element) (string, error) {
	in, err := d.doc.mainWorld(ctx)
	if err != nil {
		return "", err
	}
	arguments := "[]"
	if len(elements) > 0 {
		if arguments, err = d.doc.handOver(ctx, in, elements); err != nil {
			return "", err
		}
	}
	call := "(" + strings.TrimRight(f.Source, "; \t\r\n") + "\n)(..." + arguments + ")"
	if f.Classic {
		quoted, _ := json.Marshal(f.Source)
		call = fmt.Sprintf("(0, eval)(%s)", quoted)
	}
	return d.evaluate(ctx, in, "return JSON.stringify(await "+call+")", f.Limit)
}

// handOver passes elements from our world to the page's, and returns an expression that takes them up, once.
func (d *document) handOver(ctx context.Context, to world, elements []*element) (string, error) {
	var theirs []*runtime.CallArgument
	for _, el := range elements {
		node, err := d.nodeOf(ctx, elementOf(el.ID))
		if err != nil {
			return "", err
		}
		resolved, err := send(ctx, d.tab, d.session, answerLimit, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node.BackendNodeID, ObjectGroup: "script"})
		if err != nil {
			return "", err
		}
		theirs = append(theirs, &runtime.CallArgument{ObjectID: resolved.Object.ObjectID})
	}
	slot := `globalThis[Symbol.for("` + rand.Text() + `")]`
	_, err := d.callOn(ctx, answerLimit, runtime.CallFunctionOnParams{
		ObjectID: to.object, Arguments: theirs, FunctionDeclaration: "function (...all) { " + slot + " = () => (delete " + slot + ", all) }",
	})
	return slot + "()", err
}

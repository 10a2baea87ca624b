package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

const verbScript = "run code in your browser"

// An Evaluation is the outcome of a script.
type Evaluation struct {
	Effect
	// Value is the returned string itself, or JSON for anything else.
	Value string
	// Redacted is set if the value of a secret field was taken out of it.
	Redacted bool
	Took     time.Duration
}

// describeScript shows all of the code, whose start is in the sentence too.
func (c *Call) describeScript(s scene, action, code string) consent.Request {
	r := c.describe(s, nil, consent.PageScript, verbScript, action+": "+consent.Quote(code, shownValue))
	r.Detail = code
	return r
}

// Evaluate runs the body of an async function in the page's own world.
func (c *Call) Evaluate(ctx context.Context, where Where, code string, limit time.Duration) (Evaluation, error) {
	return c.evaluateShown(ctx, where, code, code, limit)
}

// EvaluateWith is Evaluate for a flow: the code reads values from the object vars, and its result is always JSON.
// If a site is named, it runs on no other.
func (c *Call) EvaluateWith(ctx context.Context, site, code string, vars map[string]any, limit time.Duration) (Evaluation, error) {
	if s, err := c.look(ctx, Where{}); err == nil && site != "" && s.origin != site {
		return Evaluation{}, fault.New(fault.NotFound, "the step is for %s, and the tab is on another site.", wordSite(site))
	}
	data, err := json.Marshal(vars)
	if err != nil {
		return Evaluation{}, err
	}
	literal, err := json.Marshal(string(data))
	if err != nil {
		return Evaluation{}, err
	}
	whole := "const vars = JSON.parse(" + string(literal) + ");\nreturn [await (async () => {\n" + code + "\n})()]"
	result, err := c.evaluateShown(ctx, Where{}, whole, code, limit)
	result.Value = strings.TrimSuffix(strings.TrimPrefix(result.Value, "["), "]")
	return result, err
}

func (c *Call) evaluateShown(ctx context.Context, where Where, code, shown string, limit time.Duration) (result Evaluation, err error) {
	s, err := c.look(ctx, where)
	if err != nil {
		return result, err
	}
	r := c.describeScript(s, "Run this script", shown)
	c.means(r, nil, flow.Step{Kind: flow.Script, Code: shown})
	result.Effect, err = c.act(ctx, s, nil, r, func(ctx context.Context, d *deed) error {
		in, err := d.doc.mainWorld(ctx)
		if err != nil {
			return err
		}
		defer func(began time.Time) { result.Took = time.Since(began) }(time.Now())
		if result.Value, err = d.evaluate(ctx, in, code, limit); interrupted(err) {
			d.unanswered, d.note = true, "The script did not return: it opened a dialog or left the page."
		}
		return err
	})
	return result.redacted(s), err
}

func (e Evaluation) redacted(s scene) Evaluation {
	if e.Value != "" {
		hidden := s.tab.secretHider()(e.Value)
		e.Value, e.Redacted = hidden, hidden != e.Value
	}
	return e
}

// mainWorld returns the world of the page's own scripts.
func (d *document) mainWorld(ctx context.Context) (none world, err error) {
	d.mu.Lock()
	known := d.main
	d.mu.Unlock()
	if known != "" {
		return world{object: known}, nil
	}
	node, err := d.nodeOf(ctx, "document")
	if err != nil {
		return none, err
	}
	theirs, err := send(ctx, d.tab, d.session, answerLimit, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node.BackendNodeID})
	if err != nil {
		return none, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.main = theirs.Object.ObjectID
	return world{object: d.main}, nil
}

// A world is one of a document's JavaScript worlds: an object in it, and its id unless it is the page's own.
type world struct {
	object runtime.RemoteObjectID
	id     runtime.ExecutionContextID
}

// evaluate runs code in a world, and stops it if it outlasts its limit or its approval.
func (d *deed) evaluate(ctx context.Context, in world, code string, limit time.Duration) (string, error) {
	doc := d.doc
	watching := make(chan error, 1)
	go func() { // a page that hangs fails here, and does not pass for a slow script
		before, err := run[secrets](ctx, doc, answerLimit, "observeScript", nil)
		d.tab.noteSecrets(before)
		watching <- err
	}()
	d.scripted = true
	// Only Runtime.evaluate can break an endless loop, but it cannot be tied to a document. So the script is
	// put under a key in this one first. The inner function lets the code declare names of its own, such as fetch.
	slot := `globalThis[Symbol.for("` + rand.Text() + `")]`
	script, err := doc.callOn(ctx, answerLimit, runtime.CallFunctionOnParams{ObjectID: in.object, ObjectGroup: "script",
		FunctionDeclaration: "function () { return " + slot + " = " + scripts.Runner() +
			"((setTimeout, setInterval, fetch) => (delete " + slot + ", async function () {\n" + code + "\n}).call(globalThis)) }",
	})
	if err = cmp.Or(<-watching, err, doc.scriptFailure(ctx, script.ExceptionDetails)); err != nil {
		return "", err
	}
	defer link.Send(doc.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: "script"})
	d.fired = true
	running, stop := doc.during(ctx)
	defer stop()
	began := time.Now()
	const breaking = 100 * time.Millisecond
	result, err := send(running, d.tab, doc.session, limit+breaking, runtime.Evaluate, runtime.EvaluateParams{
		Expression: slot + ".result", ContextID: in.id, Timeout: runtime.TimeDelta(limit.Milliseconds()), AwaitPromise: new(true), ReturnByValue: new(true),
	})
	if errors.Is(err, errSilent) || ctx.Err() != nil || err != nil && time.Since(began) >= limit {
		abort := runtime.CallFunctionOnParams{ObjectID: script.Result.ObjectID, FunctionDeclaration: "function () { this.abort() }"}
		if _, err := doc.callOn(context.WithoutCancel(ctx), frameLimit, abort); errors.Is(err, errSilent) {
			return "", fault.New(fault.Timeout, "the script did not end within %v, and keeps the page busy. Close the tab with chrome_close_tabs.", limit)
		}
		return "", fault.New(fault.Timeout, "the script did not end within %v and was stopped. Mend it, or pass a longer timeoutMs.", limit)
	}
	if err = cmp.Or(err, doc.scriptFailure(ctx, result.ExceptionDetails)); err != nil {
		return "", err
	}
	var value string
	if json.Unmarshal(result.Result.Value, &value) != nil {
		value = string(result.Result.Value)
	}
	return value, nil
}

func (d *document) scriptFailure(ctx context.Context, details *runtime.ExceptionDetails) error {
	if details == nil {
		return nil
	}
	text := details.Text
	if e := details.Exception; e != nil {
		text, _, _ = strings.Cut(cmp.Or(e.Description, string(e.Value), text), "\n    at ")
	}
	return fault.New(fault.ScriptFailed, "the script threw %s. Mend it; it is the body of an async function, and needs a return.",
		consent.Quote(d.secretHider(ctx)(text), 1000))
}

package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
	"github.com/tabwarden/tabwarden/bridge/fault"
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
}

// describeScript shows all of the code, whose start is in the sentence too.
func (c *Call) describeScript(s scene, action, code string) consent.Request {
	r := c.describe(s, nil, consent.PageScript, verbScript, action+": "+consent.Quote(code, shownValue))
	r.Detail = code
	return r
}

// Evaluate runs the body of an async function in the page's own world.
func (c *Call) Evaluate(ctx context.Context, where Where, code string, limit time.Duration) (result Evaluation, err error) {
	s, err := c.look(ctx, where)
	if err == nil && s.top != nil {
		_, err = s.top.state(ctx) // a page that hangs must not pass for a slow script
	}
	if err != nil {
		return result, err
	}
	result.Effect, err = c.act(ctx, s, nil, c.describeScript(s, "Run this script", code), func(ctx context.Context, d *deed) error {
		world, err := d.doc.mainWorld(ctx)
		if err != nil {
			return err
		}
		if result.Value, err = d.evaluate(ctx, world, code, limit); err != nil {
			if interrupted(err) {
				d.note = "The script did not return: it opened a dialog or left the page."
			}
			return err
		}
		hide := d.doc.secretHider(ctx)
		result.Value, result.Redacted = hide(result.Value), hide(result.Value) != result.Value
		return nil
	})
	return result, err
}

// mainWorld returns an object in the world of the page's own scripts, through which code runs in this document and no other.
func (d *document) mainWorld(ctx context.Context) (runtime.RemoteObjectID, error) {
	d.mu.Lock()
	known := d.main
	d.mu.Unlock()
	if known != "" {
		return known, nil
	}
	ours, err := d.callOn(ctx, answerLimit, runtime.CallFunctionOnParams{FunctionDeclaration: "function () { return document }"})
	if err != nil {
		return "", err
	}
	described, err := send(ctx, d.tab, d.session, answerLimit, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: ours.Result.ObjectID})
	if err != nil {
		return "", err
	}
	theirs, err := send(ctx, d.tab, d.session, answerLimit, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: described.Node.BackendNodeID})
	if err != nil {
		return "", err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.main = theirs.Object.ObjectID
	return d.main, nil
}

// evaluate runs code in the world of an object, and stops it if it outlasts its limit or its approval.
func (d *deed) evaluate(ctx context.Context, world runtime.RemoteObjectID, code string, limit time.Duration) (string, error) {
	doc := d.doc
	if err := doc.do(ctx, "watch", nil); err != nil {
		return "", err
	}
	// The inner function lets the code declare names of its own, such as fetch.
	script, err := doc.callOn(ctx, answerLimit, runtime.CallFunctionOnParams{ObjectID: world, ObjectGroup: "script",
		FunctionDeclaration: "function () { return " + scripts.Runner() + "((setTimeout, setInterval, fetch) => (async function () {\n" + code + "\n}).call(globalThis)) }",
	})
	if err = cmp.Or(err, doc.scriptFailure(ctx, script.ExceptionDetails)); err != nil {
		return "", err
	}
	defer link.Send(doc.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: "script"})
	d.fired = true
	result, err := doc.callOn(ctx, limit, runtime.CallFunctionOnParams{ObjectID: script.Result.ObjectID,
		FunctionDeclaration: "function () { return this.result }", AwaitPromise: new(true), ReturnByValue: new(true),
	})
	if errors.Is(err, errSilent) || ctx.Err() != nil {
		doc.abort(context.WithoutCancel(ctx), script.Result.ObjectID)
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

// abort calls off a script's timers and requests. If the page is too busy to hear that, the script is in a loop, which is broken.
func (d *document) abort(ctx context.Context, script runtime.RemoteObjectID) {
	const idle = 200 * time.Millisecond
	params := runtime.CallFunctionOnParams{ObjectID: script, FunctionDeclaration: "function () { this.abort() }"}
	if _, err := d.callOn(ctx, idle, params); errors.Is(err, errSilent) {
		_, _ = send(ctx, d.tab, d.session, frameLimit, runtime.TerminateExecution, cdp.Empty{})
		_, _ = d.callOn(ctx, idle, params)
	}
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

// secretHider returns a function that takes the present values of the page's secret fields out of a text.
func (d *document) secretHider(ctx context.Context) func(string) string {
	const shortest = 3 // anything shorter turns up in every text
	secrets, _ := run[[]string](ctx, d, answerLimit, "secrets", nil)
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= shortest {
			var quoted strings.Builder
			encoder := json.NewEncoder(&quoted)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(secret)
			pairs = append(pairs, secret, consent.Dots, url.QueryEscape(secret), consent.Dots, quoted.String()[1:quoted.Len()-2], consent.Dots)
		}
	}
	return strings.NewReplacer(pairs...).Replace
}

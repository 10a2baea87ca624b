package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const injectionLimit = 15 * time.Second

// An injection is an agent's script that stays in a document to take commands.
type injection struct {
	doc   *document
	world world
}

// Inject runs a script that may leave listeners behind, in the page's world or in an isolated one.
// The page is reloaded when the approval's lease ends.
func (c *Call) Inject(ctx context.Context, where Where, code string, isolated bool) (Effect, error) {
	s, err := c.look(ctx, where)
	if err != nil {
		return Effect{}, err
	}
	r := c.describeScript(s, "Leave this script in the page until the page is left or the task ends, when the page is reloaded", code)
	return c.act(ctx, s, nil, r, func(ctx context.Context, d *deed) (err error) {
		in := &injection{doc: d.doc}
		if isolated {
			in.world, err = d.doc.agentsWorld(ctx)
		} else {
			in.world, err = d.doc.mainWorld(ctx)
		}
		if err != nil {
			return err
		}
		in.doc.reloadAfter(ctx, d.pass)
		w := c.space()
		w.with(func() { w.scripts[s.profile.public(s.tab.id)] = in })
		_, err = d.evaluate(ctx, in.world, code, injectionLimit)
		return err
	})
}

// agentsWorld returns an isolated world for the agent's code. It is never the world of our own scripts.
func (d *document) agentsWorld(ctx context.Context) (none world, err error) {
	made, err := send(ctx, d.tab, d.session, answerLimit, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: d.frame, WorldName: "Tabwarden agent"})
	if err != nil {
		return none, err
	}
	found, err := send(ctx, d.tab, d.session, answerLimit, runtime.Evaluate, runtime.EvaluateParams{Expression: "document", ContextID: made.ExecutionContextID})
	if err != nil || d.life.Err() != nil {
		return none, cmp.Or(err, errReplaced)
	}
	return world{found.Result.ObjectID, made.ExecutionContextID}, nil
}

// commandScript speaks mcp-chrome's protocol to an injected script. Its two blanks are filled with JSON.
const commandScript = `const requestId = String(Math.random());
return await new Promise((resolve, reject) => {
  addEventListener("chrome-mcp:response", function answer({ detail }) {
    if (detail?.requestId !== requestId) return;
    removeEventListener("chrome-mcp:response", answer);
    detail.error ? reject(detail.error) : resolve(detail.data);
  });
  dispatchEvent(new CustomEvent("chrome-mcp:execute", { detail: { action: %s, payload: %s, requestId } }));
});`

// Command sends a command to the script that was injected into a tab, and returns its answer.
func (c *Call) Command(ctx context.Context, where Where, name, payload string) (result Evaluation, err error) {
	s, err := c.look(ctx, where)
	if err != nil {
		return result, err
	}
	var in *injection
	w := c.space()
	w.with(func() { in = w.scripts[s.profile.public(s.tab.id)] })
	if in == nil || in.doc != s.top {
		return result, fault.New(fault.NotFound, "this page has no script of yours. Inject one with chrome_inject_script, or use chrome_javascript.")
	}
	r := c.describe(s, nil, consent.PageScript, verbScript, "Send the command "+consent.Quote(name, 80)+" to the script in this page")
	r.Detail = payload
	result.Effect, err = c.act(ctx, s, nil, r, func(ctx context.Context, d *deed) error {
		action, _ := json.Marshal(name)
		data, _ := json.Marshal(payload)
		result.Value, err = d.evaluate(ctx, in.world, fmt.Sprintf(commandScript, action, data), answerLimit)
		return err
	})
	return result.redacted(s), err
}

package script

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const injectionTimeout = 15 * time.Second

// An injection is an agent's script that stays in a document to take commands.
type injection struct {
	doc   *driver.Document
	world world
}

// injections holds a task's latest injection in each tab, by public tab id.
type injections struct{ byTab sync.Map }

// Inject runs a script that may leave listeners behind, in the page's world or in an isolated one.
// The page is reloaded when the approval's lease ends.
func Inject(
	ctx context.Context, call *approval.Call, where task.Where, code string, isolated bool,
) (action.Effect, error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return action.Effect{}, err
	}
	sentence := consent.Say("action.injectScript",
		"Leave this script in the page until the page is left or the task ends, when the page is reloaded: {{.Code}}")
	a := approval.InPage(describeCode(sentence, code), page, consent.PageScript)
	return action.InPage(ctx, call, a, func(run *action.Run) error {
		findWorld := mainWorld
		if isolated {
			findWorld = agentsWorld
		}
		in, err := findWorld(run.Pass, run.Doc)
		if err != nil {
			return err
		}
		task.ReloadAfterLease(run.Pass, run.Doc)
		task.Local[injections](call.Session).byTab.Store(run.Tab.PublicID(), injection{doc: run.Doc, world: in})
		_, err = execute(run, in, code, injectionTimeout)
		return err
	})
}

// agentsWorld returns an isolated world for the agent's code. It is never the world of our own scripts.
func agentsWorld(pass driver.Pass, doc *driver.Document) (world, error) {
	newWorld := cdppage.CreateIsolatedWorldParams{FrameID: doc.FrameID, WorldName: "Tabwarden agent"}
	created, err := driver.Call(pass, doc.Session, driver.QuickTimeout, cdppage.CreateIsolatedWorld, newWorld)
	if err != nil {
		return world{}, err
	}
	getDocument := runtime.EvaluateParams{Expression: "document", ContextID: created.ExecutionContextID}
	document, err := driver.Call(pass, doc.Session, driver.QuickTimeout, runtime.Evaluate, getDocument)
	if err != nil || doc.Replaced() {
		return world{}, cmp.Or(err, driver.ErrReplaced)
	}
	return world{object: document.Result.ObjectID, id: created.ExecutionContextID}, nil
}

// commandScript speaks mcp-chrome's protocol to an injected script. Its two blanks are filled with string literals.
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
func Command(ctx context.Context, call *approval.Call, where task.Where, name, payload string) (Evaluation, error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return Evaluation{}, err
	}
	stored, _ := task.Local[injections](call.Session).byTab.Load(page.Tab.PublicID())
	injected, _ := stored.(injection)
	if injected.doc != page.Top {
		return Evaluation{}, fault.New(fault.NotFound,
			"this page has no script of yours. Inject one with chrome_inject_script, or use chrome_javascript.")
	}
	description := approval.Description{
		Verb: approval.VerbScript,
		Sentence: consent.Say("action.sendCommand", "Send the command {{.Name}} to the script in this page").
			With("Name", consent.Quote(name, 80)),
		Detail: consent.Join("\n\n", approval.WholeIfCut(name, 80), consent.Verbatim(payload)),
	}
	var result Evaluation
	a := approval.InPage(description, page, consent.PageScript)
	result.Effect, err = action.InPage(ctx, call, a, func(run *action.Run) (err error) {
		code := fmt.Sprintf(commandScript, stringLiteral(name), stringLiteral(payload))
		result.Value, err = execute(run, injected.world, code, driver.QuickTimeout)
		return err
	})
	return result.withoutSecrets(page.Tab), err
}

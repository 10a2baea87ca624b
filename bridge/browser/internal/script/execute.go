package script

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// objectGroup holds the remote objects of one script, which are released together.
	objectGroup = "script"
	// terminationGrace is how long the browser gets to break an endless loop before the page counts as hung.
	terminationGrace = 100 * time.Millisecond
)

// A world is one of a document's JavaScript worlds: an object in it, and its id unless it is the page's own.
type world struct {
	object runtime.RemoteObjectID
	id     runtime.ExecutionContextID
}

// mainWorldCache saves a document's later scripts a round trip.
type mainWorldCache struct{ atomic.Pointer[world] }

// mainWorld returns the world of the page's own scripts.
func mainWorld(pass driver.Pass, doc *driver.Document) (world, error) {
	cache := locals.Get[mainWorldCache](&doc.Locals)
	if known := cache.Load(); known != nil {
		return *known, nil
	}
	document, err := doc.DocumentInMainWorld(pass)
	if err != nil {
		return world{}, err
	}
	found := world{object: document}
	cache.Store(&found)
	return found, nil
}

// hiddenGlobal returns an expression for a global variable that the page cannot guess.
func hiddenGlobal() string { return `globalThis[Symbol.for("` + rand.Text() + `")]` }

// execute runs code in a world, and stops it if it outlasts its timeout or its approval.
//
// Only Runtime.evaluate can break an endless loop, but it cannot be tied to a document.
// So the script is first put into a global of this document, and then started by reading that.
func execute(run *action.Run, in world, code string, timeout time.Duration) (string, error) {
	doc := run.Doc
	run.Scripted = true
	global := hiddenGlobal()
	script, err := prepare(run, in, global, code)
	if err != nil {
		return "", err
	}
	release := runtime.ReleaseObjectGroupParams{ObjectGroup: objectGroup}
	defer driver.Post(run.Pass.ForCleanup(), doc.Session, runtime.ReleaseObjectGroup, release)

	run.Sent = true
	running, stop := doc.UntilReplaced(run.Pass)
	defer stop()
	began := time.Now()
	result, err := driver.Call(running, doc.Session, timeout+terminationGrace, runtime.Evaluate, runtime.EvaluateParams{
		Expression:    global + ".result",
		ContextID:     in.id,
		Timeout:       runtime.TimeDelta(timeout.Milliseconds()),
		AwaitPromise:  new(true),
		ReturnByValue: new(true),
	})
	timedOut := errors.Is(err, driver.ErrUnresponsive) || err != nil && time.Since(began) >= timeout
	if timedOut || run.Pass.Err() != nil {
		return "", abort(run, script, timeout)
	}
	if err := cmp.Or(err, thrownBy(run, result.ExceptionDetails)); err != nil {
		return "", err
	}
	if result.Result.Type == runtime.RemoteObjectTypeNumber { // the length of a value that stayed in the page
		return "", fault.New(fault.TooLarge,
			"the script has run, but its value of %s characters is too long to be returned. Return a part of it.",
			result.Result.Value)
	}
	var text string
	if json.Unmarshal(result.Result.Value, &text) != nil {
		text = string(result.Result.Value)
	}
	return text, nil
}

// prepare compiles the code into a global without running it, and returns the object that can abort it.
func prepare(run *action.Run, in world, global, code string) (runtime.RemoteObjectID, error) {
	observing := make(chan error, 1)
	go func() { // a page that hangs fails here, and does not pass for a slow script
		fields, err := driver.Run[secrets.Fields](run.Pass, run.Doc, driver.QuickTimeout, "observeScript", nil)
		secrets.Note(run.Doc, fields)
		observing <- err
	}()
	// The inner function lets the code declare names of its own, such as fetch.
	inner := "async function () {\n" + code + "\n}"
	body := "(setTimeout, setInterval, fetch) => (delete " + global + ", " + inner + ").call(globalThis)"
	script, err := run.Doc.CallFunction(run.Pass, driver.QuickTimeout, runtime.CallFunctionOnParams{
		ObjectID:            in.object,
		ObjectGroup:         objectGroup,
		FunctionDeclaration: "function () { return " + global + " = " + scripts.Runner() + "(" + body + ") }",
	})
	if err := cmp.Or(<-observing, err, thrownBy(run, script.ExceptionDetails)); err != nil {
		return "", err
	}
	return script.Result.ObjectID, nil
}

// abort calls off a script's timers and requests, and returns the failure to report.
func abort(run *action.Run, script runtime.RemoteObjectID, timeout time.Duration) error {
	params := runtime.CallFunctionOnParams{ObjectID: script, FunctionDeclaration: "function () { this.abort() }"}
	_, err := run.Doc.CallFunction(run.Pass.ForCleanup(), driver.FrameTimeout, params)
	if errors.Is(err, driver.ErrUnresponsive) {
		return fault.New(fault.Timeout,
			"the script did not end within %v, and keeps the page busy. %s", timeout, fault.CloseBusyTab)
	}
	return fault.New(fault.Timeout, "the script did not end within %v and was stopped. %s", timeout, fault.MendSlowScript)
}

// thrownBy returns what the agent's script has thrown, without its stack and without secrets.
// It is nil if it threw nothing.
func thrownBy(run *action.Run, details *runtime.ExceptionDetails) error {
	if details == nil {
		return nil
	}
	text := details.Text
	if exception := details.Exception; exception != nil {
		text, _, _ = strings.Cut(cmp.Or(exception.Description, string(exception.Value), text), "\n    at ")
	}
	hide := secrets.FreshHider(run.Pass, run.Doc)
	return fault.New(fault.ScriptFailed, "the script threw %s. %s", consent.Quote(hide(text), 1000), fault.MendScript)
}

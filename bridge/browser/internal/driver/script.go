package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Run calls a method of the page scripts in a document, and returns its result.
func Run[R any](pass Pass, d *Document, timeout time.Duration, method string, argument any) (R, error) {
	return run[R](pass, d, timeout, method, argument)
}

// Do is [Run] for a quick method whose result is of no use.
func (d *Document) Do(pass Pass, method string, argument any) error {
	_, err := run[any](pass, d, QuickTimeout, method, argument)
	return err
}

// Post has a method of the page scripts run before the next one that is called, and does not wait for it.
func (d *Document) Post(pass Pass, method string, argument any) {
	params := methodCall(d, method, argument, false)
	params.ObjectID, _ = d.agent.get()
	Post(pass, d.Session, runtime.CallFunctionOn, params)
}

// A scriptReply holds a method's value, or else the code of a failure or of something that the method needs first.
type scriptReply[R any] struct {
	Value R
	Code  string
	Text  string
	Hint  fault.Hint
}

func run[R any](ctx context.Context, d *Document, timeout time.Duration, method string, argument any) (R, error) {
	probed := false
	for {
		var reply scriptReply[R]
		result, err := callFunction(ctx, d, timeout, methodCall(d, method, argument, probed))
		if err := cmp.Or(err, scriptError(result.ExceptionDetails)); err != nil {
			return reply.Value, err
		}
		if err := json.Unmarshal(result.Result.Value, &reply); err != nil {
			return reply.Value, err
		}
		switch reply.Code {
		case "":
			return reply.Value, nil
		case "probe": // some elements may have closed shadow roots, which only CDP can open
			err = openShadowRootsOf(ctx, d, WorkTimeout, "candidateHosts")
			probed = true
		case "load": // the method belongs to a module that is sent on first use
			err = loadFeature(ctx, d, timeout, reply.Text)
		case "editors": // a code editor tells its text only to the page's own world
			err = connectEditors(ctx, d, reply.Text)
		default:
			err = reply.failure()
		}
		if err != nil {
			return reply.Value, err
		}
	}
}

func (r scriptReply[R]) failure() error {
	if r.Hint == "" {
		return fault.New(fault.Code(r.Code), "%s", r.Text)
	}
	return fault.New(fault.Code(r.Code), "%s %s", r.Text, r.Hint)
}

func loadFeature(ctx context.Context, d *Document, timeout time.Duration, name string) error {
	params := runtime.CallFunctionOnParams{FunctionDeclaration: scripts.Feature(name)}
	result, err := callFunction(ctx, d, timeout, params)
	return cmp.Or(err, scriptError(result.ExceptionDetails))
}

func methodCall(d *Document, method string, argument any, probed bool) runtime.CallFunctionOnParams {
	var arguments []*runtime.CallArgument
	for _, value := range []any{method, argument, probed, d.agent.calls.Add(1)} {
		encoded, _ := json.Marshal(value) //nolint:errchkjson // they are plain values of our own making
		arguments = append(arguments, &runtime.CallArgument{Value: jsonv2.Value(encoded)})
	}
	return runtime.CallFunctionOnParams{
		FunctionDeclaration: callOnce,
		Arguments:           arguments,
		ReturnByValue:       new(true),
		AwaitPromise:        new(true),
	}
}

// scriptError returns what one of our own scripts has thrown, or nil.
func scriptError(details *runtime.ExceptionDetails) error {
	switch {
	case details == nil:
		return nil
	case details.Exception != nil:
		description := consent.Plain(details.Exception.Description, 300)
		return fmt.Errorf("a script of Tabwarden's failed on this page: %s", description)
	}
	return errors.New(details.Text)
}

// CallFunction calls a function on an object in the document. With no object named, that is the page scripts' agent.
func (d *Document) CallFunction(
	pass Pass, timeout time.Duration, params runtime.CallFunctionOnParams,
) (runtime.CallFunctionOnResult, error) {
	return callFunction(pass, d, timeout, params)
}

func callFunction(
	ctx context.Context, d *Document, timeout time.Duration, params runtime.CallFunctionOnParams,
) (runtime.CallFunctionOnResult, error) {
	if d.Replaced() {
		return runtime.CallFunctionOnResult{}, ErrReplaced
	}
	ctx, stop := untilReplaced(ctx, d)
	defer stop()
	if params.ObjectID == "" {
		return callAgent(ctx, d, timeout, params)
	}
	return call(ctx, d.Session, timeout, runtime.CallFunctionOn, params)
}

// UntilReplaced returns a pass that also ends with the document.
// A document that the browser has put away for the Back button never settles its promises, so a call there would hang.
func (d *Document) UntilReplaced(pass Pass) (_ Pass, stop func()) {
	ctx, stop := untilReplaced(pass, d)
	return Pass{ctx, pass.approval}, stop
}

func untilReplaced(ctx context.Context, d *Document) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stopWatching := context.AfterFunc(d.life, func() { cancel(ErrReplaced) })
	return ctx, func() {
		stopWatching()
		cancel(nil)
	}
}

// DocumentInMainWorld is [Document.ResolveInMainWorld] for the document, mostly in one round trip in place of three.
func (d *Document) DocumentInMainWorld(pass Pass) (runtime.RemoteObjectID, error) {
	// This goes to whichever page the tab shows. The tab's events tell if that was another, unless a break has lost some.
	if d.Parent == nil && d.Tab.Resumptions() == 0 {
		found, err := Call(pass, d.Session, QuickTimeout, runtime.Evaluate, runtime.EvaluateParams{Expression: "document"})
		if d.Replaced() {
			return "", ErrReplaced
		}
		if err != nil && !errors.Is(err, errAnswerLost) {
			return "", err
		}
		if err == nil && d.Tab.Resumptions() == 0 {
			return found.Result.ObjectID, nil
		}
	}
	return d.ResolveInMainWorld(pass, 0, "")
}

// ResolveInMainWorld returns the object by which the page's own scripts know an element, or the document for id 0.
// The object lives until its group is released. The group may be empty.
func (d *Document) ResolveInMainWorld(pass Pass, id int, group string) (runtime.RemoteObjectID, error) {
	node, err := describeNode(pass, d, id)
	if err != nil {
		return "", err
	}
	params := dom.ResolveNodeParams{BackendNodeID: node.BackendNodeID, ObjectGroup: group}
	resolved, err := Call(pass, d.Session, QuickTimeout, dom.ResolveNode, params)
	if err != nil {
		return "", err
	}
	return resolved.Object.ObjectID, nil
}

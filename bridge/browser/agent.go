package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// during returns a context that also ends with the document. One that is put away for the Back button never settles its promises.
func (d *document) during(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	unwatch := context.AfterFunc(d.life, func() { cancel(errReplaced) })
	return ctx, func() {
		unwatch()
		cancel(nil)
	}
}

// callOn calls a function in the document.
func (d *document) callOn(ctx context.Context, limit time.Duration, params runtime.CallFunctionOnParams) (runtime.CallFunctionOnResult, error) {
	if d.life.Err() != nil {
		return runtime.CallFunctionOnResult{}, errReplaced
	}
	ctx, stop := d.during(ctx)
	defer stop()
	params.ObjectID = cmp.Or(params.ObjectID, d.agent)
	return send(ctx, d.tab, d.session, limit, runtime.CallFunctionOn, params)
}

func values(all ...any) []*runtime.CallArgument {
	arguments := make([]*runtime.CallArgument, len(all))
	for i, value := range all {
		encoded, _ := json.Marshal(value) //nolint:errchkjson // they are plain values of our own making
		arguments[i] = &runtime.CallArgument{Value: jsonv2.Value(encoded)}
	}
	return arguments
}

func thrown(details *runtime.ExceptionDetails) error {
	switch {
	case details == nil:
		return nil
	case details.Exception != nil:
		return fmt.Errorf("a script of Tabwarden's failed on this page: %s", consent.Plain(details.Exception.Description, 300))
	}
	return errors.New(details.Text)
}

func (d *document) agentCall(method string, argument any, probed bool) runtime.CallFunctionOnParams {
	return runtime.CallFunctionOnParams{
		ObjectID: d.agent, FunctionDeclaration: "function (...args) { return this.call(...args) }",
		Arguments: values(method, argument, probed), ReturnByValue: new(true), AwaitPromise: new(true),
	}
}

// doAhead has a method of agent.js run before the next that is called, and does not wait for it.
func (d *document) doAhead(method string, argument any) {
	link.Send(d.session, runtime.CallFunctionOn, d.agentCall(method, argument, false))
}

// run calls one of the methods of agent.js.
func run[R any](ctx context.Context, d *document, limit time.Duration, method string, argument any) (R, error) {
	for probed := false; ; {
		var reply struct {
			Value      R
			Code, Text string
			Hint       fault.Hint
		}
		result, err := d.callOn(ctx, limit, d.agentCall(method, argument, probed))
		if err = cmp.Or(err, thrown(result.ExceptionDetails)); err == nil {
			err = json.Unmarshal(result.Result.Value, &reply)
		}
		switch {
		case err != nil || reply.Code == "":
			return reply.Value, err
		case reply.Code == "load":
			err = d.loadFeature(ctx, limit, reply.Text)
		case reply.Code == "probe":
			probed = true
			err = d.openClosedRoots(ctx, "candidateHosts")
		case reply.Hint != "":
			err = fault.New(fault.Code(reply.Code), "%s %s", reply.Text, reply.Hint)
		default:
			err = fault.New(fault.Code(reply.Code), "%s", reply.Text)
		}
		if err != nil {
			return reply.Value, err
		}
	}
}

// loadFeature gives the agent a group of methods that it was set up without.
func (d *document) loadFeature(ctx context.Context, limit time.Duration, name string) error {
	result, err := d.callOn(ctx, limit, runtime.CallFunctionOnParams{FunctionDeclaration: scripts.Feature(name)})
	return cmp.Or(err, thrown(result.ExceptionDetails))
}

// do calls a quick method of agent.js that has no result.
func (d *document) do(ctx context.Context, method string, argument any) error {
	_, err := run[any](ctx, d, answerLimit, method, argument)
	return err
}

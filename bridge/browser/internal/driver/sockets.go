package driver

import (
	"context"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// countOpenSockets runs on the array of a page's WebSockets.
const countOpenSockets = `function () { return this.filter(socket => socket.readyState === 1).length }`

// hasOpenSocket searches the page's memory, since the browser tells of no socket that was opened before we attached.
func hasOpenSocket(ctx context.Context, session Session) (bool, error) {
	const group = "sockets"
	defer link.Send(session.link, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: group})
	evaluate := runtime.EvaluateParams{Expression: "WebSocket.prototype", ObjectGroup: group}
	prototype, err := call(ctx, session, QuickTimeout, runtime.Evaluate, evaluate)
	if err != nil || prototype.Result == nil {
		return false, err
	}
	query := runtime.QueryObjectsParams{PrototypeObjectID: prototype.Result.ObjectID, ObjectGroup: group}
	// The search first collects all garbage, which is real work.
	sockets, err := call(ctx, session, WorkTimeout, runtime.QueryObjects, query)
	if err != nil || sockets.Objects == nil {
		return false, err
	}
	count := runtime.CallFunctionOnParams{FunctionDeclaration: countOpenSockets, ObjectID: sockets.Objects.ObjectID}
	open, err := call(ctx, session, QuickTimeout, runtime.CallFunctionOn, count)
	if err != nil || open.Result == nil {
		return false, err
	}
	return string(open.Result.Value) != "0", nil
}

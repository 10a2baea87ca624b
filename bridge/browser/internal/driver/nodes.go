package driver

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// KeepFileChooser has the page scripts keep the input that has opened a file chooser, which may be outside the page.
func (d *Document) KeepFileChooser(pass Pass, input cdp.BackendNodeID) error {
	return passNodes(pass, d, "keepFileChooser", []cdp.BackendNodeID{input})
}

// passNodes passes nodes that CDP has named to a function of the agent. It leaves out those that have gone.
func passNodes(ctx context.Context, d *Document, function string, nodes []cdp.BackendNodeID) error {
	group := rand.Text()
	defer link.Send(d.Session.link, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: group})

	handles := make([]*runtime.CallArgument, len(nodes))
	var resolving sync.WaitGroup
	for i, node := range nodes {
		resolving.Go(func() {
			params := dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: d.world, ObjectGroup: group}
			resolved, _ := call(ctx, d.Session, QuickTimeout, dom.ResolveNode, params)
			if resolved.Object != nil && resolved.Object.ObjectID != "" {
				handles[i] = &runtime.CallArgument{ObjectID: resolved.Object.ObjectID}
			}
		})
	}
	resolving.Wait()
	result, err := callFunction(ctx, d, QuickTimeout, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function (...nodes) { this." + function + "(...nodes) }",
		Arguments:           slices.DeleteFunc(handles, func(handle *runtime.CallArgument) bool { return handle == nil }),
	})
	return cmp.Or(err, scriptError(result.ExceptionDetails))
}

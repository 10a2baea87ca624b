package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// KeepFileChooser has the page scripts keep the input that has opened a file chooser, which may be outside the page.
func (d *Document) KeepFileChooser(pass Pass, input cdp.BackendNodeID) error {
	return passNodes(pass, d, "keepFileChooser", []cdp.BackendNodeID{input})
}

// passNodes passes nodes that CDP has named to a function of the agent. It leaves out those that have gone.
func passNodes(ctx context.Context, d *Document, function string, nodes []cdp.BackendNodeID) error {
	result, err := withHandles(d, func(group string) (runtime.CallFunctionOnResult, error) {
		return callFunction(ctx, d, QuickTimeout, runtime.CallFunctionOnParams{
			FunctionDeclaration: "function (...nodes) { this." + function + "(...nodes) }",
			Arguments:           resolveNodes(ctx, d, nodes, group),
		})
	})
	return cmp.Or(err, scriptError(result.ExceptionDetails))
}

// resolveNodes returns a handle in our world for each node that is still there.
func resolveNodes(ctx context.Context, d *Document, nodes []cdp.BackendNodeID, group string) []*runtime.CallArgument {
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
	return slices.DeleteFunc(handles, func(handle *runtime.CallArgument) bool { return handle == nil })
}

// describeNode returns CDP's description of an element, or of the document for id 0.
// Its backend id holds in every world.
func describeNode(ctx context.Context, d *Document, id int) (*cdp.Node, error) {
	expression := "document"
	if id != 0 {
		expression = fmt.Sprintf("this.elementOf(%d)", id)
	}
	return withHandles(d, func(group string) (*cdp.Node, error) {
		found, err := callFunction(ctx, d, QuickTimeout, runtime.CallFunctionOnParams{
			FunctionDeclaration: "function () { return " + expression + " }",
			ObjectGroup:         group,
		})
		if err != nil {
			return nil, err
		}
		if found.ExceptionDetails != nil {
			return nil, ErrStaleRef
		}
		params := dom.DescribeNodeParams{ObjectID: found.Result.ObjectID}
		described, err := call(ctx, d.Session, QuickTimeout, dom.DescribeNode, params)
		return described.Node, err
	})
}

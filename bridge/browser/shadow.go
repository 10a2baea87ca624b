package browser

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// A serialNode is a node as the browser's deep serialisation describes it.
type serialNode struct {
	Value struct {
		BackendNodeID cdp.BackendNodeID
		ShadowRoot    *serialNode
	}
}

// openClosedRoots hands our scripts the closed shadow roots of the elements that a method of theirs lists.
// The browser's own serialisation sees such roots, and one command covers any number of elements.
func (d *document) openClosedRoots(ctx context.Context, list string) error {
	const deepestNesting = 8
	for range deepestNesting {
		result, err := d.callOn(ctx, workLimit, runtime.CallFunctionOnParams{
			FunctionDeclaration: "function () { return this." + list + "() }",
			SerializationOptions: &runtime.SerializationOptions{
				Serialization:        runtime.SerializationOptionsSerializationDeep,
				AdditionalParameters: jsonv2.Value(`{"maxNodeDepth":0,"includeShadowTree":"none"}`),
			},
		})
		if err = cmp.Or(err, thrown(result.ExceptionDetails)); err != nil || result.Result.DeepSerializedValue == nil {
			return err
		}
		var hosts []serialNode
		if err := json.Unmarshal(result.Result.DeepSerializedValue.Value, &hosts); err != nil {
			return err
		}
		found := false
		for _, host := range hosts {
			if root := host.Value.ShadowRoot; root != nil {
				found = true
				if err := d.adoptRoot(ctx, root.Value.BackendNodeID); err != nil {
					return err
				}
			}
		}
		if !found {
			break
		}
		list = "unprobedHosts"
	}
	return nil
}

func (d *document) adoptRoot(ctx context.Context, node cdp.BackendNodeID) error {
	root, err := send(ctx, d.tab, d.session, answerLimit, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: d.world})
	if err != nil {
		return err
	}
	_, err = d.callOn(ctx, answerLimit, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function (root) { this.adoptRoot(root) }",
		Arguments:           []*runtime.CallArgument{{ObjectID: root.Object.ObjectID}},
	})
	return err
}

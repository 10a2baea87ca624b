package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
)

// maxShadowNesting is how many closed shadow roots inside one another are opened.
const maxShadowNesting = 8

// A serializedNode is a node as the browser's deep serialisation describes it.
type serializedNode struct {
	Value struct {
		BackendNodeID cdp.BackendNodeID
		ShadowRoot    *serializedNode
	}
}

// OpenShadowRoots hands the page scripts every closed shadow root in a small document, the first time that it is called.
// A method that needs them would ask by itself, at the cost of one more round trip.
func (d *Document) OpenShadowRoots(pass Pass) error {
	if d.shadowRootsOpened.Swap(true) {
		return nil
	}
	return openShadowRootsOf(pass, d, QuickTimeout, "unprobedHostsIfSmall")
}

// openShadowRootsOf hands the page scripts the closed shadow roots of the elements that one of their functions lists.
func openShadowRootsOf(ctx context.Context, d *Document, timeout time.Duration, listHosts string) error {
	for range maxShadowNesting {
		roots, err := findShadowRoots(ctx, d, timeout, listHosts)
		if err != nil || len(roots) == 0 {
			return err
		}
		// The page scripts list each host only once, so the caller's deadline must not lose a root.
		if err := passNodes(context.WithoutCancel(ctx), d, "adoptRoots", roots); err != nil {
			return err
		}
		listHosts = "unprobedHosts" // the new roots may hold hosts of their own
	}
	return nil
}

// findShadowRoots uses the browser's own serialisation, which sees closed roots.
// One command covers any number of elements.
func findShadowRoots(
	ctx context.Context, d *Document, timeout time.Duration, listHosts string,
) ([]cdp.BackendNodeID, error) {
	result, err := callFunction(ctx, d, timeout, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function () { return this." + listHosts + "() }",
		SerializationOptions: &runtime.SerializationOptions{
			Serialization:        runtime.SerializationOptionsSerializationDeep,
			AdditionalParameters: jsonv2.Value(`{"maxNodeDepth":0,"includeShadowTree":"none"}`),
		},
	})
	if err := cmp.Or(err, scriptError(result.ExceptionDetails)); err != nil {
		return nil, err
	}
	if result.Result.DeepSerializedValue == nil {
		return nil, nil
	}
	var hosts []serializedNode
	if err := json.Unmarshal(result.Result.DeepSerializedValue.Value, &hosts); err != nil {
		return nil, err
	}
	var roots []cdp.BackendNodeID
	for _, host := range hosts {
		if root := host.Value.ShadowRoot; root != nil {
			roots = append(roots, root.Value.BackendNodeID)
		}
	}
	return roots, nil
}

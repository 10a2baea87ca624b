package driver

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"
)

// maxNewListeners bounds the work of one search for listeners, since each new element takes a command.
const maxNewListeners = 300

var clickEvents = []string{"click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"}

// clickListeners remembers which elements the page scripts have been told about.
type clickListeners struct {
	mu       sync.Mutex
	document runtime.RemoteObjectID
	told     map[cdp.BackendNodeID]bool
}

// FindClickListeners tells the page scripts which elements listen for clicks, which no script can see by itself.
func (d *Document) FindClickListeners(pass Pass) error { return findClickListeners(pass, d) }

func findClickListeners(ctx context.Context, d *Document) error {
	document, err := documentHandle(ctx, d)
	if err != nil {
		return err
	}
	// Only with Pierce does the browser list the listeners of the page's own world.
	params := domdebugger.GetEventListenersParams{ObjectID: document, Depth: new(int64(-1)), Pierce: new(true)}
	found, err := call(ctx, d.Session, QuickTimeout, domdebugger.GetEventListeners, params)
	if err != nil {
		return err
	}
	nodes := d.clickListeners.takeNew(found.Listeners)
	if len(nodes) == 0 {
		return nil
	}
	// Each element is passed on only once, so the caller's deadline must not lose it.
	return handOver(context.WithoutCancel(ctx), d, "noteClickListeners", nodes)
}

func documentHandle(ctx context.Context, d *Document) (runtime.RemoteObjectID, error) {
	listeners := &d.clickListeners
	listeners.mu.Lock()
	known := listeners.document
	listeners.mu.Unlock()
	if known != "" {
		return known, nil
	}
	getter := runtime.CallFunctionOnParams{FunctionDeclaration: "function () { return document }"}
	found, err := callFunction(ctx, d, QuickTimeout, getter)
	if err != nil {
		return "", err
	}
	listeners.mu.Lock()
	defer listeners.mu.Unlock()
	listeners.document = found.Result.ObjectID
	return listeners.document, nil
}

// takeNew returns the elements with a click listener that it has not returned before.
func (c *clickListeners) takeNew(listeners []*domdebugger.EventListener) []cdp.BackendNodeID {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.told == nil {
		c.told = map[cdp.BackendNodeID]bool{}
	}
	var nodes []cdp.BackendNodeID
	for _, listener := range listeners {
		node := listener.BackendNodeID
		if len(nodes) < maxNewListeners && !c.told[node] && slices.Contains(clickEvents, listener.Type) {
			c.told[node] = true
			nodes = append(nodes, node)
		}
	}
	return nodes
}

package driver

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// maxNewListeners bounds the work of one search for listeners, since each new element takes a command.
const maxNewListeners = 300

var clickEvents = []string{"click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"}

// clickListeners remembers the listeners that have been found in one document.
type clickListeners struct {
	mu sync.Mutex
	// document is a handle for it, and known holds the elements that need not be looked at again.
	document runtime.RemoteObjectID
	known    map[cdp.BackendNodeID]bool
	// resumptions is the tab's count for which the handle is good.
	resumptions int64
}

// FindClickListeners tells the page scripts which elements listen for clicks, which no script can see by itself.
func (d *Document) FindClickListeners(pass Pass) error { return findClickListeners(pass, d) }

func findClickListeners(ctx context.Context, d *Document) error {
	listeners := &d.clickListeners
	document, err := listeners.documentHandle(ctx, d)
	if err != nil {
		return err
	}
	nodes, err := listeningNodes(ctx, d, document)
	if err != nil || !listeners.hasNew(nodes) {
		return err
	}
	// An element of a frame must not be handed to this document's scripts. It would take on this document's classes,
	// and the frame's own scripts would no longer know it for an element.
	inFrames, err := listeningNodesInFrames(ctx, d)
	if err != nil {
		return err
	}
	listeners.takeNew(inFrames, len(inFrames))
	// Each element is passed on only once, so the caller's deadline must not lose it.
	return handOver(context.WithoutCancel(ctx), d, "noteClickListeners", listeners.takeNew(nodes, maxNewListeners))
}

// listeningNodes returns the nodes under a root that listen for clicks, with those in shadow roots and frames.
func listeningNodes(ctx context.Context, d *Document, root runtime.RemoteObjectID) ([]cdp.BackendNodeID, error) {
	// Only with Pierce does the browser list the listeners of the page's own world.
	params := domdebugger.GetEventListenersParams{ObjectID: root, Depth: new(int64(-1)), Pierce: new(true)}
	found, err := call(ctx, d.Session, QuickTimeout, domdebugger.GetEventListeners, params)
	var nodes []cdp.BackendNodeID
	for _, listener := range found.Listeners {
		if slices.Contains(clickEvents, listener.Type) {
			nodes = append(nodes, listener.BackendNodeID)
		}
	}
	return nodes, err
}

func listeningNodesInFrames(ctx context.Context, d *Document) ([]cdp.BackendNodeID, error) {
	group := rand.Text()
	defer link.Send(d.Session.link, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: group})
	list, err := callFunction(ctx, d, QuickTimeout, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function () { return this.frameElements() }",
		ObjectGroup:         group,
	})
	if err != nil || list.Result.ObjectID == "" {
		return nil, err
	}
	params := runtime.GetPropertiesParams{ObjectID: list.Result.ObjectID, OwnProperties: new(true)}
	frames, err := call(ctx, d.Session, QuickTimeout, runtime.GetProperties, params)
	var nodes []cdp.BackendNodeID
	for _, frame := range frames.Result {
		if err == nil && frame.Value != nil && frame.Value.ObjectID != "" {
			var inFrame []cdp.BackendNodeID
			inFrame, err = listeningNodes(ctx, d, frame.Value.ObjectID)
			nodes = append(nodes, inFrame...)
		}
	}
	return nodes, err
}

func (c *clickListeners) documentHandle(ctx context.Context, d *Document) (runtime.RemoteObjectID, error) {
	resumptions := d.Tab.Resumptions()
	c.mu.Lock()
	known := c.document
	isGood := known != "" && c.resumptions == resumptions
	c.mu.Unlock()
	if isGood {
		return known, nil
	}
	getter := runtime.CallFunctionOnParams{FunctionDeclaration: "function () { return document }"}
	found, err := callFunction(ctx, d, QuickTimeout, getter)
	if err != nil {
		return "", err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.document = found.Result.ObjectID
	c.resumptions = resumptions
	return c.document, nil
}

func (c *clickListeners) hasNew(nodes []cdp.BackendNodeID) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(nodes, func(node cdp.BackendNodeID) bool { return !c.known[node] })
}

// takeNew returns at most so many of the nodes that are not known yet, and makes them known.
func (c *clickListeners) takeNew(nodes []cdp.BackendNodeID, most int) []cdp.BackendNodeID {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.known == nil {
		c.known = map[cdp.BackendNodeID]bool{}
	}
	var taken []cdp.BackendNodeID
	for _, node := range nodes {
		if len(taken) < most && !c.known[node] {
			c.known[node] = true
			taken = append(taken, node)
		}
	}
	return taken
}

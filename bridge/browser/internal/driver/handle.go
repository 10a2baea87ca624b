package driver

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// callOnce calls a method of the page scripts. Called again with the same number, it gives the same answer.
const callOnce = "function (...args) { return this.callOnce(...args) }"

// An agentHandle is the object in our world that every page script is called on. A break in the attachment ends
// the handle but not the object, which is found again under a name that no page can know. So refs outlive the break.
type agentHandle struct {
	name string
	// calls numbers the calls of methods, so that one can be repeated for its answer without running again.
	calls atomic.Int64

	mu sync.Mutex
	id runtime.RemoteObjectID
	// resumptions is the tab's count from when the id was got.
	resumptions int64
}

func (h *agentHandle) get() (id runtime.RemoteObjectID, resumptions int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.id, h.resumptions
}

func (h *agentHandle) set(id runtime.RemoteObjectID, resumptions int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.id = id
	h.resumptions = resumptions
}

// agentOf returns a handle that is good for the tab's count of resumptions.
func agentOf(ctx context.Context, d *Document) (id runtime.RemoteObjectID, resumptions int64, err error) {
	id, resumptions = d.agent.get()
	for resumptions != d.Tab.Resumptions() {
		resumptions = d.Tab.Resumptions()
		if err := d.Tab.awaitCaughtUp(ctx); err != nil {
			return "", 0, err
		}
		params := runtime.EvaluateParams{Expression: "globalThis." + d.agent.name, ContextID: d.world}
		found, err := call(ctx, d.Session, QuickTimeout, runtime.Evaluate, params)
		if errors.Is(err, errAnswerLost) {
			continue
		}
		if errors.Is(err, ErrReplaced) || err == nil && found.Result.ObjectID == "" {
			d.Tab.frames.forgetDocument(d)
			return "", 0, ErrReplaced
		}
		if err != nil {
			return "", 0, err
		}
		id = found.Result.ObjectID
		d.agent.set(id, resumptions)
	}
	return id, resumptions, nil
}

// callAgent calls a function on the agent. After a break it calls again, so the function must be
// callOnce, or else do no harm if it runs twice.
func callAgent(
	ctx context.Context, d *Document, timeout time.Duration, params runtime.CallFunctionOnParams,
) (runtime.CallFunctionOnResult, error) {
	for {
		id, resumptions, err := agentOf(ctx, d)
		if err != nil {
			return runtime.CallFunctionOnResult{}, err
		}
		params.ObjectID = id
		result, err := call(ctx, d.Session, timeout, runtime.CallFunctionOn, params)
		handleEnded := errors.Is(err, ErrReplaced) && d.Tab.Resumptions() != resumptions
		if !handleEnded && !errors.Is(err, errAnswerLost) {
			return result, err
		}
	}
}

// withHandles runs commands that pass handles of objects to one another, and runs them again if the attachment broke
// meanwhile. The browser numbers handles anew after a break, so an old one names no object, or the wrong one.
// For the same reason, the commands must put their handles in the group that they are given, which is released here.
func withHandles[R any](d *Document, commands func(group string) (R, error)) (result R, err error) {
	const attempts = 5
	group := rand.Text()
	defer link.Send(d.Session.link, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: group})
	for range attempts {
		resumptions := d.Tab.Resumptions()
		result, err = commands(group)
		if d.Tab.Resumptions() == resumptions {
			return result, err
		}
	}
	var none R
	return none, ErrExtensionFrame
}

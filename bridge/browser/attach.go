package browser

import (
	"context"
	"strconv"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// attachedTab returns the tab if the debugger is attached to it, else nil.
func (p *profile) attachedTab(id int64) *tab {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tabs[id]
}

// attach returns a tab with the debugger attached. It stays so until release, and every other hold on it, is let go.
func (p *profile) attach(ctx context.Context, id int64) (t *tab, release func(), err error) {
	p.mu.Lock()
	if t = p.tabs[id]; t == nil {
		t = newTab(p, id)
		p.tabs[id] = t
		go t.connect()
	}
	t.holds++
	p.mu.Unlock()
	release = sync.OnceFunc(t.letGo)
	select {
	case <-t.attached:
		err = t.attachErr
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return t, release, nil
}

func (t *tab) connect() {
	defer close(t.attached)
	ctx, cancel := context.WithTimeoutCause(context.Background(), answerLimit, errSilent)
	defer cancel()
	session, err := t.profile.link.Attach(ctx, target.ID(strconv.FormatInt(t.id, 10)), t.handle)
	t.mu.Lock()
	t.session, t.attachErr = session, explain(err)
	t.mu.Unlock()
	if err != nil {
		t.forget()
	}
}

// hold keeps the debugger attached until release is called.
func (t *tab) hold() (release func()) {
	t.profile.mu.Lock()
	defer t.profile.mu.Unlock()
	t.holds++
	return sync.OnceFunc(t.letGo)
}

func (t *tab) letGo() {
	p := t.profile
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.holds--; t.holds == 0 && p.tabs[t.id] == t {
		delete(p.tabs, t.id)
		go func() {
			if <-t.attached; t.session != nil {
				t.session.Detach()
			}
		}()
	}
}

// forget makes the next call attach afresh.
func (t *tab) forget() {
	t.profile.mu.Lock()
	defer t.profile.mu.Unlock()
	if t.profile.tabs[t.id] == t {
		delete(t.profile.tabs, t.id)
	}
}

// once reports whether this is the first time that it is asked about a key in this attachment.
func (t *tab) once(key any) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	first := !t.done[key]
	t.done[key] = true
	return first
}

// did reports whether once has been asked about a key.
func (t *tab) did(key any) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.done[key]
}

// interceptDocuments has the browser ask before it requests a page, so that a redirect can be held.
func (t *tab) interceptDocuments(ctx context.Context) error {
	if t.did("intercept") {
		return nil
	}
	_, err := send(ctx, t, t.session, answerLimit, fetch.Enable, fetch.EnableParams{
		Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}},
	})
	if err == nil {
		t.once("intercept")
	}
	return err
}

// reportRequests has a session tell of its requests.
func (t *tab) reportRequests(s *link.Session) {
	if t.once(s) {
		link.Send(s, network.Enable, network.EnableParams{
			MaxTotalBufferSize: new(int64(32 << 20)), MaxResourceBufferSize: new(int64(2 * bodyLimit)), MaxPostDataSize: new(int64(bodyLimit)),
		})
	}
}

const (
	// answerLimit is how long a page may take over a trifle before it counts as hung.
	answerLimit = 3500 * time.Millisecond
	// workLimit is how long a page that has just answered may take over real work.
	workLimit = 45 * time.Second
)

// send runs a command that the page itself must answer, and so ends early if the page cannot.
func send[P, R any](ctx context.Context, t *tab, s *link.Session, limit time.Duration, command cdp.Command[P, R], params P) (R, error) {
	t.mu.Lock()
	free := t.free
	t.mu.Unlock()
	if err := context.Cause(free); err != nil {
		var none R
		return none, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(free, func() { cancel(context.Cause(free)) })()
	defer time.AfterFunc(limit, func() { cancel(errSilent) }).Stop()
	result, err := link.Call(ctx, s, command, params)
	if err = explain(err); s != t.session && isAny(err, errTabLost) && free.Err() == nil {
		err = errReplaced // it was only a frame that went
	}
	return result, err
}

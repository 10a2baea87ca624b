package driver

import (
	"context"
	"errors"
	"maps"
	"strconv"
	"sync"

	cdptarget "github.com/chromedp/cdproto/target"
)

// AttachedTab returns the tab if the debugger is attached to it, and otherwise nil.
func (b *Browser) AttachedTab(id int64) *Tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tabs[id]
}

func (b *Browser) attachedTabs() map[int64]*Tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	return maps.Clone(b.tabs)
}

// holdTab returns the tab with one more hold on it, and starts to attach if this is the first.
func (b *Browser) holdTab(id int64) (t *Tab, release func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t = b.tabs[id]
	if t == nil {
		t = newTab(b, id)
		b.tabs[id] = t
		go t.attach()
	}
	t.holds++
	return t, sync.OnceFunc(t.release)
}

// forget makes the next call to the tab attach afresh.
func (b *Browser) forget(t *Tab) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.tabs[t.ID] == t {
		delete(b.tabs, t.ID)
	}
}

func (t *Tab) attach() {
	defer close(t.attached)
	ctx, cancel := context.WithTimeoutCause(context.Background(), QuickTimeout, ErrUnresponsive)
	defer cancel()
	session, err := t.Browser.link.Attach(ctx, cdptarget.ID(strconv.FormatInt(t.ID, 10)), t.onEvent)
	t.session.Store(session)
	t.attachErr = t.nameWarningPage(ctx, t.nameDisplacement(explainAttach(err)))
	t.Browser.refusedByPolicy.Store(errors.Is(t.attachErr, errPolicy))
	if err != nil {
		t.Browser.forget(t)
	}
}

// RefusedByPolicy reports whether an administrator's policy kept the debugger from the last tab that was tried.
func (b *Browser) RefusedByPolicy() bool { return b.refusedByPolicy.Load() }

// Hold keeps the debugger attached until release is called. The last release detaches it.
func (t *Tab) Hold() (release func()) {
	t.Browser.mu.Lock()
	defer t.Browser.mu.Unlock()
	t.holds++
	return sync.OnceFunc(t.release)
}

func (t *Tab) release() {
	b := t.Browser
	b.mu.Lock()
	defer b.mu.Unlock()
	t.holds--
	if t.holds == 0 && b.tabs[t.ID] == t {
		delete(b.tabs, t.ID)
		go t.detach()
	}
}

// Attached reports whether this is still the tab's present attachment.
func (t *Tab) Attached() bool { return t.Browser.AttachedTab(t.ID) == t }

// Detach ends the attachment now, whoever holds it. The tab stays open.
func (t *Tab) Detach(Pass) { t.detach() }

func (t *Tab) detach() {
	<-t.attached
	if session := t.session.Load(); session != nil {
		session.Detach()
	}
}

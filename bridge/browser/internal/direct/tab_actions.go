package direct

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// closeTimeout is how long a page may take to close or to show its beforeunload dialog. Then it is closed by force.
const closeTimeout = 1500 * time.Millisecond

// createTab opens a tab. The browser chooses the profile, so the tab is closed again if that is not the one served.
func (t *Transport) createTab(params target.CreateTargetParams) (tab, error) {
	created, err := callBrowser(t, target.CreateTarget, params)
	if err != nil {
		return tab{}, err
	}
	if _, err := t.targetOf(tabIDOf(created.TargetID)); err != nil {
		otherProfile := errors.New("the user has gone to another profile of the browser, and new tabs open there")
		return tab{}, cmp.Or(t.forceClose(created.TargetID), otherProfile)
	}
	return t.getTab(created.TargetID)
}

func (t *Transport) activateTab(id target.ID) (any, error) {
	t.mu.Lock()
	t.lastUsed = id
	t.mu.Unlock()
	return callBrowser(t, target.ActivateTarget, target.ActivateTargetParams{TargetID: id})
}

func (t *Transport) reloadTab(id target.ID) error {
	return t.withSession(id, func(session target.SessionID) error {
		_, err := callSession(t, session, page.Reload, page.ReloadParams{})
		return err
	})
}

// closeTab closes a tab as the user would, so that a page with unsaved work can show its beforeunload dialog.
func (t *Transport) closeTab(id target.ID) error {
	t.mu.Lock()
	destroyed := t.destroyed[id]
	t.mu.Unlock()
	if destroyed == nil {
		return errNoTab
	}
	return t.withSession(id, func(session target.SessionID) error {
		dialogs := make(chan bool, 2)
		t.closing.Store(session, dialogs)
		defer t.closing.Delete(session)
		// The replies are not awaited, because a hung page sends none.
		for _, method := range []cdproto.MethodType{page.CommandEnable, page.CommandClose} {
			if err := t.Write(t.ctx, &cdproto.Message{SessionID: session, Method: method}); err != nil {
				return err
			}
		}
		return t.awaitClose(id, destroyed, dialogs)
	})
}

func (t *Transport) awaitClose(id target.ID, destroyed <-chan struct{}, dialogs <-chan bool) error {
	timeout := time.After(closeTimeout)
	for {
		select {
		case <-destroyed:
			return nil
		case dismissed := <-dialogs:
			if dismissed {
				return errors.New("the page was not left")
			}
			timeout = nil // the page is responsive, and its dialog may stay open for any time
		case <-timeout: // the page hangs, or it was navigating and missed the command
			_ = t.forceClose(id)
		case <-t.ctx.Done():
			return context.Cause(t.ctx)
		}
	}
}

// forceClose closes a tab without letting its page object.
func (t *Transport) forceClose(id target.ID) error {
	_, err := callBrowser(t, target.CloseTarget, target.CloseTargetParams{TargetID: id})
	return err
}

// withSession attaches to a page for as long as use runs.
func (t *Transport) withSession(id target.ID, use func(target.SessionID) error) error {
	attached, err := callBrowser(t, target.AttachToTarget, target.AttachToTargetParams{TargetID: id, Flatten: new(true)})
	if err != nil {
		return err
	}
	err = use(attached.SessionID)
	_, _ = callBrowser(t, target.DetachFromTarget, target.DetachFromTargetParams(attached))
	return err
}

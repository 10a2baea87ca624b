package direct

import (
	"cmp"
	"slices"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// subscribe asks the browser to report its tabs and downloads. It does not change whether or where a download is saved.
func (t *Transport) subscribe() error {
	profile, err := t.defaultProfile()
	if err != nil {
		return err
	}
	t.mu.Lock()
	t.profile = profile
	t.mu.Unlock()
	discover := target.SetDiscoverTargetsParams{Discover: true, Filter: ofType("page")}
	if _, err := callBrowser(t, target.SetDiscoverTargets, discover); err != nil {
		return err
	}
	_, err = callBrowser(t, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:      browser.SetDownloadBehaviorBehaviorDefault,
		EventsEnabled: new(true),
	})
	return err
}

func (t *Transport) defaultProfile() (cdp.BrowserContextID, error) {
	contexts, err := callBrowser(t, target.GetBrowserContexts, cdp.Empty{})
	if err != nil || contexts.DefaultBrowserContextID != "" {
		return contexts.DefaultBrowserContextID, err
	}
	// An older browser does not name its default context, so open a tab and see which context that gets.
	created, err := callBrowser(t, target.CreateTarget, target.CreateTargetParams{URL: blankURL, Background: new(true)})
	if err != nil {
		return "", err
	}
	info, err := t.targetInfo(created.TargetID)
	_ = t.forceClose(created.TargetID)
	return info.BrowserContextID, err
}

// handleEvent delivers what the extension would send for a CDP event: an event of its own, the CDP event, or nothing.
func (t *Transport) handleEvent(event *cdproto.Message) {
	if emulated := t.applyEvent(event); emulated != nil {
		t.deliver(emulated)
	}
	if event.SessionID != "" || string(event.Method) == target.DetachedFromTarget.Method {
		t.deliver(event)
	}
}

// applyEvent updates the transport's state from a CDP event. It returns the extension's matching event, or nil.
func (t *Transport) applyEvent(event *cdproto.Message) *cdproto.Message {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch string(event.Method) {
	case page.WindowOpen.Method:
		t.windowOpenURL = decode[page.EventWindowOpen](event.Params).URL
	case page.JavascriptDialogOpening.Method, page.JavascriptDialogClosed.Method:
		t.onDialog(event)
	case target.TargetCreated.Method:
		return t.onTargetCreated(decode[target.EventTargetCreated](event.Params).TargetInfo)
	case target.TargetDestroyed.Method:
		t.onTargetDestroyed(decode[target.EventTargetDestroyed](event.Params).TargetID)
	case browser.DownloadWillBegin.Method:
		t.onDownloadBegin(decode[browser.EventDownloadWillBegin](event.Params))
	case browser.DownloadProgress.Method:
		return t.onDownloadProgress(decode[browser.EventDownloadProgress](event.Params))
	}
	return nil
}

// onDialog tells closeTab, if that is waiting for this session, that a dialog has opened or closed.
func (t *Transport) onDialog(event *cdproto.Message) {
	dialogs, isClosing := t.closing.Load(event.SessionID)
	if !isClosing {
		return
	}
	accepted, hasClosed := decode[map[string]any](event.Params)["result"].(bool)
	dismissed := hasClosed && !accepted
	select {
	case dialogs.(chan bool) <- dismissed:
	default:
	}
}

// onTargetCreated records a new tab of the served profile. If another tab opened it, the result is the extension's
// event for that. The caller holds the mutex.
func (t *Transport) onTargetCreated(info *target.Info) *cdproto.Message {
	if info == nil || info.Subtype != "" || info.BrowserContextID != t.profile {
		return nil
	}
	t.pages = append(t.pages, info.TargetID)
	t.lastUsed = info.TargetID
	t.destroyed[info.TargetID] = make(chan struct{})
	if info.OpenerID == "" {
		return nil
	}
	address := cmp.Or(info.URL, t.windowOpenURL)
	t.windowOpenURL = ""
	return extensionEvent("chrome.tabOpened", map[string]any{
		"sourceTabId": tabIDOf(info.OpenerID),
		"tabId":       tabIDOf(info.TargetID),
		"url":         address,
	})
}

// onTargetDestroyed forgets a tab. The caller holds the mutex.
func (t *Transport) onTargetDestroyed(id target.ID) {
	destroyed := t.destroyed[id]
	if destroyed == nil {
		return
	}
	close(destroyed)
	delete(t.destroyed, id)
	t.pages = slices.DeleteFunc(t.pages, func(other target.ID) bool { return other == id })
}

func extensionEvent(method cdproto.MethodType, params map[string]any) *cdproto.Message {
	return &cdproto.Message{Method: method, Params: encode(params)}
}

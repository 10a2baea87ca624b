package action

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// Load is [Perform] for a navigation. It first brings the tab back if it is asleep or has crashed.
func Load(
	pass driver.Pass, call *approval.Call, a approval.Action, found task.FoundTab, do func(*Run) error,
) (Effect, error) {
	if pass.Asked() && found.URL != "" {
		now, err := found.Browser.TabByID(pass, found.ID)
		if err != nil || now.URL != found.URL {
			return Effect{}, cmp.Or(err, approval.ErrChanged)
		}
	}
	tab, err := attachLive(pass, call, found)
	if driver.IsAny(err, driver.ErrDiscarded, driver.ErrCrashed) {
		tab, err = revive(pass, call, found)
	}
	if err != nil {
		return Effect{}, err
	}
	return Perform(pass, call, a, tab, nil, do)
}

// attachLive attaches to a tab, and fails unless it has a live page.
func attachLive(pass driver.Pass, call *approval.Call, found task.FoundTab) (*driver.Tab, error) {
	if found.Discarded {
		return nil, driver.ErrDiscarded
	}
	tab, err := call.Attach(pass, found)
	if err != nil {
		return nil, err
	}
	if dead := tab.Status().Dead; dead != nil {
		return nil, dead
	}
	_, err = tab.FetchMainFrame(pass)
	return tab, err
}

// revive gives a tab a live page again, by the browser's own reload.
func revive(pass driver.Pass, call *approval.Call, found task.FoundTab) (*driver.Tab, error) {
	if old := found.Browser.AttachedTab(found.ID); old != nil {
		old.Detach(pass)
	}
	if err := found.Browser.Do(pass, "tabs.reload", found.ID); err != nil {
		return nil, err
	}
	return call.Attach(pass, found)
}

// Navigate loads an address. A timeout of zero means the usual one.
func (r *Run) Navigate(url, referrer string, timeout time.Duration) error {
	_, err := r.navigate(url, referrer, timeout)
	return err
}

// LoadAgain loads the address that the tab shows. That sends no form again, unless the user allows it.
func (r *Run) LoadAgain(url string, timeout time.Duration) error {
	history, err := driver.Call(r.Pass, r.Tab.Session(), driver.QuickTimeout, cdppage.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	// A reload would send the form again. Any other page is reloaded, which adds nothing to the tab's history.
	index := int(history.CurrentIndex)
	if index < len(history.Entries) && history.Entries[index].TransitionType == cdppage.TransitionTypeFormSubmit {
		r.Tab.Revalidate(r.Pass, url)
		requested, err := r.navigate(url, "", timeout)
		if err != nil || requested {
			return err
		}
	}
	return r.reload(false, timeout)
}

func (r *Run) navigate(url, referrer string, timeout time.Duration) (requested bool, err error) {
	var onlyScrolled atomic.Bool
	err = r.startNavigation(timeout, func(pass driver.Pass) (string, error) {
		params := cdppage.NavigateParams{URL: url, Referrer: referrer}
		r.guard.await(url)
		result, err := driver.CallBrowser(pass, r.Tab.Session(), cdppage.Navigate, params)
		if pass.Err() == nil {
			r.guard.await("")
		}
		if result.IsDownload {
			r.ExpectNavigation() // so that the event which tells of the download is waited for
			return "", err
		}
		// The answer is empty if it was lost, and has no loader if the browser only went to a fragment.
		if err == nil && result.FrameID == "" {
			r.ExpectNavigation()
		}
		onlyScrolled.Store(err == nil && result.FrameID != "" && result.LoaderID == "" && result.ErrorText == "")
		return result.ErrorText, err
	})
	return !onlyScrolled.Load(), err
}

// Reload loads the page again.
func (r *Run) Reload(ignoreCache bool) error { return r.reload(ignoreCache, 0) }

func (r *Run) reload(ignoreCache bool, timeout time.Duration) error {
	r.ExpectNavigation()
	r.guard.expectReload()
	return r.startNavigation(timeout, func(pass driver.Pass) (string, error) {
		_, err := driver.CallBrowser(pass, r.Tab.Session(), cdppage.Reload, cdppage.ReloadParams{IgnoreCache: &ignoreCache})
		return "", err
	})
}

// GoToHistoryEntry loads a page from the tab's history.
func (r *Run) GoToHistoryEntry(entry *cdppage.NavigationEntry) error {
	// A page that the browser has kept comes back without a request, so the guard is asked here.
	if !r.guard.allows(driver.SiteOf(entry.URL), r.guard.followUp.AskRedirect) {
		return r.guard.refusal()
	}
	r.ExpectNavigation()
	r.guard.expectReload()
	return r.startNavigation(0, func(pass driver.Pass) (string, error) {
		params := cdppage.NavigateToHistoryEntryParams{EntryID: entry.ID}
		_, err := driver.CallBrowser(pass, r.Tab.Session(), cdppage.NavigateToHistoryEntry, params)
		return "", err
	})
}

// ExpectNavigation makes the run wait for a navigation whose command is answered before it starts.
func (r *Run) ExpectNavigation() { r.progress.expectNavigation() }

// A navigationCommand begins a navigation. It returns the browser's reason if the page could not be loaded.
type navigationCommand func(driver.Pass) (reason string, err error)

type navigationAnswer struct {
	reason string
	err    error
}

// startNavigation sends a command, and waits for its answer or for an event that makes the answer pointless.
func (r *Run) startNavigation(timeout time.Duration, command navigationCommand) error {
	if r.Tab.Status().DialogOpen() {
		return driver.ErrDialogOpen
	}
	r.Sent = true
	pass, cancel := r.Pass.WithCancel()
	defer cancel()
	var answer atomic.Pointer[navigationAnswer]
	go func() {
		reason, err := command(pass)
		answer.Store(&navigationAnswer{reason, err})
		r.Tab.Events.Recheck()
	}()

	deadline := newPausableDeadline(cmp.Or(timeout, loadTimeout))
	timedOut := false
	err := r.Tab.Events.Await(pass, func() time.Time {
		status := r.Tab.Status()
		timedOut = false
		switch {
		case answer.Load() != nil || status.Dead != nil || status.DialogOpen() || r.guard.refusal() != nil:
			return time.Time{}
		case status.NavigationHeld():
			return deadline.pause()
		}
		timedOut = true // unless something else ends the wait
		return deadline.get()
	})
	r.timeout = max(time.Until(deadline.at), navigationStartTimeout)
	if err != nil {
		return err
	}
	if timedOut {
		return fault.New(fault.Timeout,
			"the server has not answered in %v; tab %d goes on loading. Read it in a moment, or pass a longer timeout.",
			deadline.timeout, r.Tab.PublicID())
	}
	return r.navigationFailure(answer.Load())
}

// navigationFailure returns the error in a command's answer, which may be nil.
// A refused redirect and a lost tab make a navigation fail too, but are reported with the effect.
func (r *Run) navigationFailure(answer *navigationAnswer) error {
	if answer == nil {
		return nil
	}
	if answer.reason != "" && r.guard.refusal() == nil && r.Tab.Status().Dead == nil {
		// The error page comes after the answer. Until then, the next call would read the page before it.
		_, _ = r.Tab.Events.AwaitCondition(r.Pass, driver.QuickTimeout, func() bool { return !r.progress.outcome().fetching })
		return driver.LoadFailure(answer.reason)
	}
	return answer.err
}

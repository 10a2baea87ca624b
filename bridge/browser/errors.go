package browser

import (
	"context"
	"errors"
	"strings"

	"github.com/chromedp/cdproto"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/direct"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

var (
	errNoBrowser = fault.New(fault.NoBrowser, "no browser is connected. Ask the user to start Chrome; the first time, "+
		`they run "tabwarden install" and load the extension. For a site that needs no sign-in, open it with chrome_navigate and isolated: true.`)
	errNoSuchTab = fault.New(fault.NoSuchTab, "that tab or window is not open. List the tabs with get_windows_and_tabs, or open one with chrome_navigate.")
	errTabLost   = fault.New(fault.NoSuchTab, "the tab was closed, or went where Tabwarden may not follow. List the tabs with get_windows_and_tabs.")
	errReplaced  = fault.New(fault.PageChanged, "the page was replaced meanwhile. Read it again.")
	errChanged   = fault.New(fault.PageChanged, "the page changed while the user was being asked, so nothing was done. Read it again.")
	errStaleRef  = fault.New(fault.StaleRef, "the ref is not from this tab's present page. Read the page again for fresh refs.")
	errDialog    = fault.New(fault.DialogOpen, "the page is showing a dialog. Answer it with chrome_handle_dialog.")
	errHeld      = fault.New(fault.TabUnresponsive, "the tab waits for the user to allow a redirect. Try again once they have answered.")
	errSilent    = fault.New(fault.TabUnresponsive, "the tab does not answer: it is busy, waits for its server, or shows a dialog that only the user can close. "+
		"Try again, or close it with chrome_close_tabs.")
	errCrashed   = fault.New(fault.TabUnresponsive, "the tab has crashed. Reload it with chrome_navigate and refresh: true.")
	errDiscarded = fault.New(fault.TabUnresponsive, "the browser has put this tab to sleep. Wake it with chrome_navigate and refresh: true.")
	errErrorPage = fault.New(fault.NavigationFailed, "the tab shows the browser's error page. Reload it, or open another address, with chrome_navigate.")
)

// explain words an error from the browser as a failure.
func explain(err error) error {
	says := func(parts ...string) bool {
		for _, part := range parts {
			if strings.Contains(err.Error(), part) {
				return true
			}
		}
		return false
	}
	_, fromBrowser := errors.AsType[*cdproto.Error](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, link.ErrDetached):
		return errTabLost
	case errors.Is(err, context.Canceled) && says("lost the connection"):
		return fault.New(fault.OutcomeUnknown, "the browser went away during the call. Read the page before you repeat it.")
	case !fromBrowser:
		return err
	case says("Cannot find context", "Could not find object", "context was destroyed", "navigated or closed", "No frame for given id", "Promise was collected"):
		return errReplaced
	case says("No tab with", "No target with", "No window with", "No current window", "No last-focused window"):
		return errNoSuchTab
	case says("Debugger is not attached", "Session with given id not found", "Detached while handling"):
		return errTabLost
	case says(direct.NeedsExtension):
		return errNeedsExtension
	case says("Target crashed"):
		return errCrashed
	case says("chrome-extension://"):
		return fault.New(fault.Unsupported, "another extension has put a frame into this page, and Chrome then lets no extension control it. "+
			"Ask the user to close that extension's pop-up, or to switch it off for this site.")
	case says("Another debugger"):
		return fault.New(fault.Unsupported, "another debugger holds this tab. Ask the user to close it.")
	case says("Cannot access", "Cannot attach", "cannot be scripted"):
		return fault.New(fault.BlockedURL, "the browser lets no extension control this page. Work in another tab.")
	}
	return err
}

// isAny reports whether err is one of the failures.
func isAny(err error, failures ...error) bool {
	for _, failure := range failures {
		if errors.Is(err, failure) {
			return true
		}
	}
	return false
}

// partly words the failure of a call that had already done something, which must not be repeated.
func partly(err error, done, rest string) error {
	if fault.CodeOf(err) == fault.ApprovalPending {
		return fault.New(fault.ApprovalPending, "%s, and the user has not yet answered about what follows. Do not repeat the whole call; %s.", done, rest)
	}
	return fault.Prefix(err, "%s, but then: ", done)
}

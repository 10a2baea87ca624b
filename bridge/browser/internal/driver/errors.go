package driver

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/direct"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// The failures that the layers above branch on.
var (
	ErrNoSuchTab = fault.New(fault.NoSuchTab, "that tab or window is not open. %s", fault.ListOrOpenTab)
	ErrTabLost   = fault.New(fault.NoSuchTab,
		"the tab was closed, or went where Tabwarden may not follow. %s", fault.ListTabs)
	ErrReplaced = fault.New(fault.PageChanged, "the page was replaced meanwhile. Read it again.")
	ErrStaleRef = fault.New(fault.StaleRef,
		"the %s is not from this tab's present page. %s", fault.WordForRef, fault.ReadForFreshRefs)
	ErrDialogOpen     = fault.New(fault.DialogOpen, "the page is showing a dialog. %s", fault.AnswerDialog)
	ErrNavigationHeld = fault.New(fault.TabUnresponsive,
		"the tab waits for the user to allow a redirect or a request. Try again once they have answered.")
	ErrUnresponsive = fault.New(fault.TabUnresponsive,
		"the tab does not answer: it is busy, waits for its server, or shows a dialog that only the user can close. %s",
		fault.RetryOrCloseTab)
	ErrCrashed        = fault.New(fault.TabUnresponsive, "the tab has crashed. %s", fault.ReloadCrashedTab)
	ErrDiscarded      = fault.New(fault.TabUnresponsive, "the browser has put this tab to sleep. %s", fault.WakeTab)
	ErrNeedsExtension = fault.New(fault.Unsupported,
		"this needs Tabwarden's extension, and the browser is reached without it. "+
			`Ask the user to run "tabwarden install" and load the extension in their Chrome.`)
)

var errOtherDebugger = fault.Advise(fault.New(fault.Unsupported, "another debugger holds this tab."), "Ask the user to close it.")

// The failures that come of another extension's frame in the page.
var (
	ErrExtensionFrame = fault.Advise(
		fault.New(fault.Unsupported, "another extension, such as a password manager, keeps a frame in this page, "+
			"and Chrome then lets no extension control it."),
		"Ask the user to close that extension's pop-up, or to switch it off for this site.")
	ErrDisplaced = fault.New(fault.OutcomeUnknown,
		"another extension, such as a password manager, put a frame into this page, and Chrome ended the control of it "+
			"during the call. The tab is open: read it before you repeat the call. "+
			"If this keeps happening, ask the user to switch that extension off for this site.")
	errAnswerLost = fault.New(fault.OutcomeUnknown,
		"the script was started, but its answer was lost when another extension or the PDF viewer put a frame "+
			"into the page. Read the page before you repeat it.")
)

var (
	errErrorPage = fault.New(fault.NavigationFailed, "the tab shows the browser's error page. %s", fault.ReloadOrOpen)
	// A policy that forbids debugging gets the same words from Chrome as one of its own pages.
	errOffLimits = fault.New(fault.BlockedURL, "the browser lets no extension control this page. Work in another tab. "+
		`If ordinary sites are refused too, an administrator's policy may forbid it: ask the user to run "tabwarden doctor".`)
	errPolicy = fault.New(fault.BlockedURL, "an administrator's policy keeps Tabwarden from controlling pages in this browser, "+
		`so trying again will not help. Tell the user: "tabwarden doctor" says whether another route is open, `+
		"such as the debugging port.")
	errEmptyFrame = fault.New(fault.NotFound, "this element holds no page. Read the page again.")
)

// chromeErrors says what Chrome's errors mean. They have no codes, so they are known by a part of their text.
// The first match counts.
var chromeErrors = []struct {
	texts   []string
	failure error
}{
	{
		[]string{
			"Cannot find context", "Could not find object", "context was destroyed", "navigated or closed",
			"No frame for given id", "Promise was collected",
		},
		ErrReplaced,
	},
	{
		[]string{"No tab with", "No target with", "No window with", "No current window", "No last-focused window"},
		ErrNoSuchTab,
	},
	{[]string{"Debugger is not attached", "Session with given id not found", "Detached while handling"}, ErrTabLost},
	{[]string{direct.NeedsExtension}, ErrNeedsExtension},
	{[]string{"Target crashed"}, ErrCrashed},
	{[]string{"chrome-extension://"}, ErrExtensionFrame},
	{[]string{"answer was lost while resuming"}, errAnswerLost},
	{[]string{"Another debugger"}, errOtherDebugger},
	{[]string{"is restricted by policy", "is restricted on this target", "due to an ExtensionsSettings policy"}, errPolicy},
	{[]string{"Cannot access", "Cannot attach", "cannot be scripted"}, errOffLimits},
}

// explain turns an error from the browser, or from the link to it, into a failure for the agent.
func explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, link.ErrDetached):
		return ErrTabLost
	case errors.Is(err, context.Canceled) && mentions(err, "lost the connection"):
		return fault.New(fault.OutcomeUnknown, "the browser went away during the call. Read the page before you repeat it.")
	}
	if _, fromChrome := errors.AsType[*cdproto.Error](err); !fromChrome {
		return err
	}
	for _, known := range chromeErrors {
		if mentions(err, known.texts...) {
			return known.failure
		}
	}
	return err
}

// explainAttach is [explain] for an attempt to attach. A debugging port words a policy's refusal of that as it does
// its refusals of other commands.
func explainAttach(err error) error {
	if err != nil && mentions(err, "Not allowed") {
		return errPolicy
	}
	return explain(err)
}

func mentions(err error, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(err.Error(), text) })
}

// IsAny reports whether err is one of the failures.
func IsAny(err error, failures ...error) bool {
	return slices.ContainsFunc(failures, func(failure error) bool { return errors.Is(err, failure) })
}

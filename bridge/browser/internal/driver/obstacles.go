package driver

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// This file names the pages and dialogs of the browser's own that only the user can get past.

const (
	signInReason      = "net::ERR_INVALID_AUTH_CREDENTIALS"
	certificateReason = "net::ERR_CERT_"
	decideOnWarning   = "Only the user can decide whether to go on. %s"
)

var (
	// ErrWarningPage is for a tab that cannot be controlled, because the browser shows a warning in it.
	ErrWarningPage = fault.New(fault.NavigationFailed,
		"the browser shows a certificate warning, or another security warning, in place of the page. "+decideOnWarning,
		fault.HandOver)
	// ErrPrinting is for a page that waits for the print dialog to close.
	ErrPrinting = fault.New(fault.DialogOpen,
		"the browser's print dialog is open, and the page answers nothing until it closes. "+
			"Ask the user to print or to cancel, then go on in the same tab.")

	errSignIn = fault.New(fault.NavigationFailed,
		"the site asks for a user name and password in the browser's own dialog (HTTP authentication). "+
			"Only the user can sign in there. %s", fault.HandOver)
)

// A certificateError is a failure that quotes the browser's reason.
type certificateError struct{ error }

func (e certificateError) Unwrap() error { return e.error }

// LoadFailure returns the failure for a page that did not load, for a reason such as net::ERR_TIMED_OUT.
func LoadFailure(reason string) error {
	switch {
	case reason == signInReason:
		return errSignIn
	case strings.HasPrefix(reason, certificateReason):
		return certificateError{fault.New(fault.NavigationFailed,
			"the browser shows a certificate warning (%s) in place of the page. "+decideOnWarning, reason, fault.HandOver)}
	}
	return fault.New(fault.NavigationFailed, "the page did not load (%s). Check the address, or try again later.", reason)
}

// WaitsForUser reports whether a failure is one that the user can get past in the tab, which must then stay open.
func WaitsForUser(err error) bool {
	_, isCertificate := errors.AsType[certificateError](err)
	return isCertificate || IsAny(err, errSignIn, ErrWarningPage, ErrPrinting)
}

// errorPageFacts is run only in the browser's own error page, whose script writes the code while it loads.
// The page behind the sign-in dialog is empty.
const errorPageFacts = `new Promise((loaded) => {
	addEventListener("load", loaded);
	if (document.readyState === "complete") loaded();
}).then(() => ({
	status: performance.getEntriesByType("navigation")[0]?.responseStatus,
	empty: !document.body?.childElementCount,
	code: document.querySelector(".error-code")?.textContent,
}))`

// whyErrorPage returns the failure for a document that is the browser's error page.
func whyErrorPage(ctx context.Context, d *Document) error {
	params := runtime.EvaluateParams{
		Expression:    errorPageFacts,
		ContextID:     d.world,
		ReturnByValue: new(true),
		AwaitPromise:  new(true),
	}
	result, err := call(ctx, d.Session, QuickTimeout, runtime.Evaluate, params)
	var facts struct {
		Status int
		Empty  bool
		Code   string
	}
	if err != nil || json.Unmarshal(result.Result.Value, &facts) != nil {
		return errErrorPage
	}
	_, code, _ := strings.Cut(facts.Code, "::")
	reason := "net::" + consent.Plain(code, 60)
	switch {
	case facts.Empty && (facts.Status == 401 || facts.Status == 407):
		return errSignIn
	case strings.HasPrefix(reason, certificateReason):
		return LoadFailure(reason)
	}
	return errErrorPage
}

// nameWarningPage returns [ErrWarningPage] in place of a refusal, if the tab shows no page that it was sent to.
func (t *Tab) nameWarningPage(ctx context.Context, err error) error {
	if !errors.Is(err, errOffLimits) {
		return err
	}
	type frame struct {
		URL           string `json:"url"`
		ErrorOccurred bool   `json:"errorOccurred"`
	}
	main, _ := chrome[frame](ctx, t.Browser, "webNavigation.getFrame", Args{"tabId": t.ID, "frameId": 0})
	if main.ErrorOccurred && SiteOf(main.URL) != ForbiddenSite {
		return ErrWarningPage
	}
	return err
}

// isPrinting reports whether the print dialog is open. The browser does not say for which tab.
func (b *Browser) isPrinting(ctx context.Context) bool {
	open, _ := chrome[bool](ctx, b, "printing.isOpen")
	return open
}

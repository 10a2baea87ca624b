package action

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// An Effect is what an action caused.
type Effect struct {
	TabID              int64 `json:"tabId"`
	WindowID           int64 `json:"windowId,omitempty"`
	NavigationOccurred bool  `json:"navigationOccurred"`
	// Isolated is set if the tab is in a clean browser.
	Isolated bool `json:"isolated,omitempty"`
	// URL is only the origin, and Title is empty, if the tab is now on a site that the client may not read.
	URL   string `json:"url,omitempty"`
	Title string `json:"title,omitempty"`
	// Loading is set if the new page had not finished when the call returned.
	Loading    bool                 `json:"loading,omitempty"`
	Dialog     *approval.DialogInfo `json:"dialog,omitempty"`
	OpenedTabs []OpenedTab          `json:"openedTabs,omitempty"`
	Download   *StartedDownload     `json:"download,omitempty"`
	// FormInvalid is set if the browser kept a form from being submitted. Note says why.
	FormInvalid bool `json:"formInvalid,omitempty"`
	// Slipped is set if the element got the press, and moved away before the release.
	Slipped bool `json:"slipped,omitempty"`
	// Changes outlines what appeared or changed in the page. Removed counts the elements that went.
	Changes string `json:"changes,omitempty"`
	Removed int    `json:"removedElements,omitempty"`
	Note    string `json:"note,omitempty"`
	// NoteHint is set if Note is the text of a hint, which another set of tools may word differently.
	NoteHint fault.Hint `json:"-"`
}

// Combine returns the effect of two actions that ran one after the other.
func Combine(earlier, later Effect) Effect {
	both := later
	both.OpenedTabs = slices.Concat(earlier.OpenedTabs, later.OpenedTabs)
	both.Download = cmp.Or(later.Download, earlier.Download)
	if later.NavigationOccurred {
		return both
	}
	both.NavigationOccurred = earlier.NavigationOccurred
	both.URL = earlier.URL
	both.Title = earlier.Title
	both.Removed += earlier.Removed
	fits := len(earlier.Changes)+len(later.Changes) < maxChangesLength
	if fits && !strings.Contains(later.Changes, earlier.Changes) {
		both.Changes = strings.TrimSpace(earlier.Changes + "\n" + later.Changes)
	}
	return both
}

// An observation is all that is known of an action once the wait for its effects is over.
type observation struct {
	outcome
	// report is empty unless reported is set.
	report   report
	reported bool
	// waited is set if the action set off something that was waited for.
	waited bool
}

// collectEffect waits for what the action has set off, and words the result.
func collectEffect(r *Run) (Effect, error) {
	seen, err := observe(r)
	if err != nil {
		return Effect{}, err
	}
	refusal := refusedWrite(r)
	effect := Effect{
		TabID:              r.Tab.PublicID(),
		NavigationOccurred: seen.navigated,
		Dialog:             approval.DescribeDialog(r.Tab, r.mayReveal),
		Note:               r.Note,
	}
	if err := cmp.Or(refusal, refusedHop(r)); err != nil {
		return effect, err
	}
	if dead := r.Tab.Status().Dead; dead != nil {
		err := explainLostTab(r, dead, &effect)
		return effect, err
	}
	if err := failureOf(r, seen, effect.Dialog); err != nil {
		return effect, err
	}
	addNote(r, seen, &effect)
	if seen.navigated || r.Doc == nil {
		if err := addLocation(r, &effect); err != nil {
			return effect, err
		}
	}
	stillFetching := seen.fetching && effect.Dialog == nil && !r.sideEffects.hasDownload()
	effect.Loading = stillFetching || seen.parsing
	changes := changesOf(r, seen)
	effect.Changes = outlineChanges(r, changes, seen.report.More)
	effect.Removed = seen.report.Removed
	addSideEffects(r, &effect)
	noteShown(r, effect, changes)
	if diverted := seen.report.Diverted; diverted.URL != "" {
		err = openDivertedLink(r, diverted.URL, diverted.Referrer, &effect)
	}
	return effect, err
}

func observe(r *Run) (observation, error) {
	latest, waited, err := reportWhenQuiet(r)
	// A debounced search may be followed by a request, and that by a fade.
	const mostSettlings = 2
	for settlings := 0; err == nil && latest != nil && latest.Unsettled && settlings < mostSettlings; settlings++ {
		r.earlyReport, err = r.askObserver(r.Pass, ReportRequest{Settle: true, Secrets: r.Scripted})
		if err == nil {
			var waitedAgain bool
			latest, waitedAgain, err = reportWhenQuiet(r)
			waited = waited || waitedAgain
		}
	}
	if err != nil {
		return observation{}, err
	}
	seen := observation{outcome: r.progress.outcome(), waited: waited, reported: latest != nil}
	if seen.reported {
		seen.report = *latest
	}
	return seen, nil
}

// reportWhenQuiet returns the page's report once the action's requests and navigations are over.
func reportWhenQuiet(r *Run) (latest *report, waited bool, err error) {
	latest, err = r.takeReport()
	if err != nil {
		return nil, false, err
	}
	waited, err = awaitQuiet(r, cmp.Or(latest, &report{}))
	if err == nil && (waited || latest == nil) {
		latest, err = r.takeReport()
	}
	return latest, waited, err
}

// awaitQuiet waits until what the action set off is over, or has had its time.
// It reports whether there was anything to wait for.
func awaitQuiet(r *Run, first *report) (waited bool, err error) {
	began := time.Now()
	deadline := newPausableDeadline(r.timeout)
	waitUntil := func() time.Time {
		status := r.Tab.Status()
		switch {
		case status.Dead != nil || status.DialogOpen() || r.guard.refusal() != nil:
			return time.Time{}
		case status.NavigationHeld(), r.writes.snapshot().undecided > 0:
			return deadline.pause()
		case first.Closing, first.Download && !r.sideEffects.hasDownload():
			return began.Add(requestTimeout)
		}
		return r.progress.waitUntil(deadline.get(), r.sideEffects.popupCount())
	}
	err = r.Tab.Events.Await(r.Pass, func() time.Time {
		until := waitUntil()
		waited = waited || until.After(time.Now()) || r.progress.outcome().madeRequests
		return until
	})
	return waited, err
}

// refusedHop returns the failure for a redirect, or a repeated form, that the user did not allow.
func refusedHop(r *Run) error {
	refusal := r.guard.refusal()
	switch {
	case refusal == nil:
		return nil
	case errors.Is(refusal, driver.ErrEscaped):
		return refusal
	case r.Doc == nil:
		return fault.Prefix(refusal, "the page was not loaded, since it redirects to another site or sends a form again: ")
	}
	return approval.Partly(refusal, "the action was done and led to another site", "read the page to see where it stands")
}

// explainLostTab is for an action after which the tab had crashed or the debugger was gone.
// A page that closed its own tab is an effect, unless a page or a value was to come of the action.
// Otherwise the action may have run, and must not be taken for one that failed.
func explainLostTab(r *Run, dead error, effect *Effect) error {
	if !errors.Is(dead, driver.ErrTabLost) {
		return dead
	}
	if _, err := r.Tab.Browser.TabByID(r.Pass, r.Tab.ID); !errors.Is(err, driver.ErrNoSuchTab) {
		return fault.New(fault.OutcomeUnknown,
			"the link to the tab ended during the action. Read the page before you repeat it.")
	}
	if r.Doc == nil || r.Unanswered {
		return driver.ErrTabLost
	}
	effect.Note = "The tab has closed."
	return nil
}

// failureOf returns an error if the action cannot be said to have worked.
func failureOf(r *Run, seen observation, dialog *approval.DialogInfo) error {
	nothingHappened := seen.report.Lines == "" && !seen.navigated && !seen.waited
	switch {
	case r.Doc == nil && dialog != nil && dialog.Type == string(cdppage.DialogTypeBeforeunload):
		return fault.New(fault.DialogOpen, "the page asks whether to leave it. %s", fault.AnswerToLeave)
	case seen.errorPage:
		return errorPageFailure(r)
	case r.Pressed && seen.reported && !seen.report.Arrived && nothingHappened:
		return fault.New(fault.OutcomeUnknown,
			"the click was sent, but the page was not seen to get it. Read the page before you repeat it.")
	case seen.report.Slipped && seen.report.Removed == 0 && nothingHappened:
		return fault.New(fault.OutcomeUnknown,
			"the element moved between press and release, which makes no click. Read the page before you repeat it.")
	}
	return nil
}

func addNote(r *Run, seen observation, effect *Effect) {
	switch {
	case seen.report.Slipped && !seen.navigated:
		effect.Slipped = true
		effect.Note = "The element moved between press and release, so the page got the press but no click. " +
			"Check that it had its effect."
	case r.Submits && seen.report.Invalid != "" && !seen.navigated:
		effect.FormInvalid = true
		effect.Note = "The form was not submitted, since " + consent.Plain(seen.report.Invalid, 300)
	case seen.fileChooser:
		if r.keepFileChooser() == nil {
			r.leftChooser = &FileChooser{Doc: r.Doc, Opener: r.action.Target}
		}
		effect.NoteHint = fault.GiveFile
		effect.Note = fault.GiveFile.String()
	}
}

// addLocation says where the tab is now, as far as the client may know.
func addLocation(r *Run, effect *Effect) error {
	b := r.Tab.Browser
	tab, err := b.TabByID(r.Pass, r.Tab.ID)
	if err != nil {
		return err
	}
	effect.Isolated = b.IsClean()
	effect.WindowID = b.PublicID(tab.WindowID)
	effect.URL = r.shownAddress(tab.Address())
	if r.mayReveal(tab.Site()) {
		effect.Title = consent.Plain(tab.Title, 300)
	} else {
		effect.Note = cmp.Or(effect.Note, "The tab is on a site that you have not been allowed to read.")
	}
	return nil
}

func (r *Run) mayReveal(origin string) bool {
	return r.Pass.Reveal(origin) || r.guard.mayReveal(origin)
}

// shownAddress returns as much of an address as the client may know.
func (r *Run) shownAddress(address string) string {
	origin := consent.OriginOf(address)
	switch {
	case r.call.Gate.Forbids(origin):
		return ""
	case !r.mayReveal(origin):
		return origin
	}
	return r.Tab.Browser.ShownAddress(address)
}

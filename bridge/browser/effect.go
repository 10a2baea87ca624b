package browser

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// changesLimit keeps the outline of what changed short.
const changesLimit = 2000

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
	Loading    bool             `json:"loading,omitempty"`
	Dialog     *Dialog          `json:"dialog,omitempty"`
	OpenedTabs []OpenedTab      `json:"openedTabs,omitempty"`
	Download   *StartedDownload `json:"download,omitempty"`
	// FormInvalid is set if the browser kept a form from being submitted. Note says why.
	FormInvalid bool `json:"formInvalid,omitempty"`
	// Slipped is set if the element got the press, and moved away before the release.
	Slipped bool `json:"slipped,omitempty"`
	// Changes outlines what appeared or changed in the page; Removed counts the elements that went.
	Changes string `json:"changes,omitempty"`
	Removed int    `json:"removedElements,omitempty"`
	Note    string `json:"note,omitempty"`
}

func (d *deed) aftermath(ctx context.Context) (Effect, error) {
	t := d.tab
	r, seen, err := d.witness(ctx)
	if err != nil {
		return Effect{}, err
	}
	waited, err := d.settle(ctx, r)
	if err == nil && (waited || !seen) {
		r, seen, err = d.witness(ctx)
	}
	if err != nil {
		return Effect{}, err
	}
	var p progress
	var parsing bool
	var refusal, dead error
	t.edit(func() {
		p, refusal, dead = *d.progress, d.leash.refusal, t.dead
		parsing = p.navigated && p.parsed.IsZero() && p.loading[p.main]
		p.fetching = p.fetching && t.dialog == nil && len(t.news.downloads) == 0
	})
	effect := Effect{TabID: t.profile.public(t.id), NavigationOccurred: p.navigated, Dialog: t.openDialog(d.mayReveal), Note: d.note}
	switch {
	case refusal != nil && d.doc == nil:
		return effect, fault.Prefix(refusal, "the page was not loaded, since it redirects to another site or sends a form again: ")
	case refusal != nil:
		return effect, partly(refusal, "the action was done and led to another site", "read the page to see where it stands")
	case errors.Is(dead, errTabLost):
		return effect, d.explainLoss(ctx, &effect)
	case dead != nil:
		return effect, dead
	case d.doc == nil && effect.Dialog != nil && effect.Dialog.Type == "beforeunload":
		return effect, fault.New(fault.DialogOpen, "the page asks whether to leave it. Answer with chrome_handle_dialog; accepting goes on.")
	case p.failed:
		return effect, fault.New(fault.NavigationFailed, "the page did not load. Check the address, or try again later.")
	case d.pressed && seen && !r.Arrived && r.Lines == "" && !p.navigated && !waited:
		return effect, fault.New(fault.OutcomeUnknown, "the click was sent, but the page was not seen to get it. Read the page before you repeat it.")
	case r.Slipped && r.Lines == "" && r.Removed == 0 && !p.navigated && !waited:
		return effect, fault.New(fault.OutcomeUnknown, "the element moved between press and release, which makes no click. Read the page before you repeat it.")
	case r.Slipped && !p.navigated:
		effect.Slipped, effect.Note = true, "The element moved between press and release, so the page got the press but no click. Check that it had its effect."
	case d.submits && r.Invalid != "" && !p.navigated:
		effect.FormInvalid, effect.Note = true, "The form was not submitted, since "+consent.Plain(r.Invalid, 300)
	case p.chooser:
		effect.Note = "The page asked for a file. Give it one with chrome_upload_file."
	}
	if p.navigated || d.doc == nil {
		if err := d.tellPlace(ctx, &effect); err != nil {
			return effect, err
		}
	}
	effect.Loading = p.fetching || parsing
	if seen {
		effect.Changes, effect.Removed = d.changes(r), r.Removed
	}
	d.tellNews(ctx, &effect)
	if r.Diverted.URL != "" {
		err = d.openLink(ctx, r.Diverted.URL, r.Diverted.Referrer, &effect)
	}
	return effect, err
}

// explainLoss is for an action after which the debugger was gone. That is an effect if the page closed its tab,
// unless a page or a value was to come of it. Otherwise the action may have run, and must not be taken for one that failed.
func (d *deed) explainLoss(ctx context.Context, effect *Effect) error {
	if _, err := chrome[chromeTab](ctx, d.tab.profile, "tabs.get", d.tab.id); errors.Is(err, errNoSuchTab) {
		if d.doc == nil || d.unanswered {
			return errTabLost
		}
		effect.Note = "The tab has closed."
		return nil
	}
	return fault.New(fault.OutcomeUnknown, "the link to the tab ended during the action. Read the page before you repeat it.")
}

func (d *deed) mayReveal(origin string) bool {
	var allowed bool
	d.tab.edit(func() { allowed = d.leash.allowed[origin] })
	return d.pass.Reveal(origin) || allowed && !d.call.hub.gate.Forbids(origin)
}

// shownAddress returns as much of an address as the client may know.
func (d *deed) shownAddress(address string) string {
	switch origin := consent.OriginOf(address); {
	case d.call.hub.gate.Forbids(origin):
		return ""
	case !d.mayReveal(origin):
		return origin
	}
	return shortened(address)
}

// shortened keeps an address from filling a result.
func shortened(address string) string { return consent.Plain(address, 2000) }

func (d *deed) tellPlace(ctx context.Context, effect *Effect) error {
	tab, err := chrome[chromeTab](ctx, d.tab.profile, "tabs.get", d.tab.id)
	if err != nil {
		return err
	}
	effect.Isolated = d.tab.profile.isClean()
	effect.WindowID, effect.URL = d.tab.profile.public(tab.WindowID), d.shownAddress(tab.address())
	if d.mayReveal(tab.site()) {
		effect.Title = consent.Plain(tab.Title, 300)
	} else {
		effect.Note = cmp.Or(effect.Note, "The tab is on a site that you have not been allowed to read.")
	}
	return nil
}

func (d *deed) changes(r report) string {
	var text strings.Builder
	for _, l := range parseLines(d.doc, r.Lines, 0) {
		line := l.String()
		if text.Len()+len(line) > changesLimit {
			r.More = true
			break
		}
		text.WriteString(line + "\n")
	}
	if r.More {
		text.WriteString("… and more; read the page to see it all")
	}
	return strings.TrimSpace(text.String())
}

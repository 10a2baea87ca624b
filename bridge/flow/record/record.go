// Package record makes a flow of what the user, or an agent, did.
package record

import (
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/consent"
)

// aftermath is how long after an action a new address still counts as its doing.
const aftermath = 10 * time.Second

// A draft is a flow while it is made.
type draft struct {
	flow      *flow.Flow
	passwords map[string]string
	notes     []string
	tabs      []int64 // in the order that a replay will know them
	tab       int64
	fields    map[string]string // the variable of each element that has one
	taken     flow.Values       // the names of variables and saved values
	last      browser.Moment    // that of the last step
}

func newDraft(f *flow.Flow) *draft {
	return &draft{flow: f, passwords: map[string]string{}, fields: map[string]string{}, taken: flow.Values{}}
}

// Flow merges moments into a flow with variables. What was typed into password fields is among the secrets, and not in the flow.
// Without a name, it gets one from its steps.
func Flow(name, source string, moments []browser.Moment) convert.Imported {
	d := newDraft(&flow.Flow{Name: name})
	d.takeAll(moments, flow.MaxSteps)
	if name == "" {
		d.flow.Name = flowName(d.flow)
	}
	return convert.Imported{Flow: d.flow, Format: source, Notes: d.notes, Secrets: d.passwords}
}

// takeAll makes at most so many steps.
func (d *draft) takeAll(moments []browser.Moment, room int) {
	const stepsOfAMoment = 3 // its page, its tab and itself
	f := d.flow
	for _, m := range merged(moments) {
		if len(f.Steps)+stepsOfAMoment > room {
			d.notes = append(d.notes, "A flow may have 2,000 steps at most, so the rest was left out.")
			break
		}
		d.take(m)
	}
	for len(f.Steps) > 0 && slices.Contains([]flow.Kind{flow.CloseTab, flow.SwitchTab}, f.Steps[len(f.Steps)-1].Kind) {
		f.Steps = f.Steps[:len(f.Steps)-1]
	}
	for _, s := range f.Steps {
		f.Sites = slices.DeleteFunc(f.Sites, func(site string) bool {
			return site == s.Site || s.Kind != flow.Request && site == consent.OriginOf(s.URL)
		})
	}
}

// merged leaves out the moments that the next one makes needless.
func merged(moments []browser.Moment) (kept []browser.Moment) {
	for _, m := range moments {
		for len(kept) > 0 && replaces(&m, kept[len(kept)-1]) {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, m)
	}
	return kept
}

func replaces(m *browser.Moment, before browser.Moment) bool {
	same := m.TabID == before.TabID && m.Element == before.Element
	switch {
	case before.Kind == flow.Press && before.Keys == "Tab", before.Kind == flow.Press && before.Keys == "Shift+Tab":
		return m.Target != nil // the next step finds its element by itself
	case !same:
		return false
	case m.Kind == flow.Fill:
		m.Secret = m.Secret || before.Secret
		if m.ByKey && before.Kind == flow.Press {
			m.ByKey = false
			return true
		}
		return before.Kind == flow.Fill || before.Kind == flow.Click && before.Button == ""
	case m.Kind == flow.Click:
		return before.Kind == flow.Click && m.Count > 1 && m.Count > before.Count
	}
	return m.Kind == before.Kind && (m.Kind == flow.Scroll || m.Kind == flow.Upload && m.Value == "")
}

func (d *draft) take(m browser.Moment) {
	known := slices.Contains(d.tabs, m.TabID)
	switch {
	case m.Arrived:
		d.arrive(m)
		return
	case m.Kind == flow.SwitchTab: // a page has opened a tab
		if !known {
			d.tabs = append(d.tabs, m.TabID)
		}
		return
	case m.Kind == flow.Navigate && (m.URL == consent.Blank || m.Page == m.URL && known): // the watch on a tab has begun
		d.arrive(browser.Moment{Step: flow.Step{Site: consent.OriginOf(m.URL)}})
		return
	case m.Kind == flow.Request:
	case m.Kind == flow.Navigate && !known:
		if len(d.tabs) > 0 {
			m.Kind = flow.OpenTab
		}
		d.tabs, d.tab = append(d.tabs, m.TabID), m.TabID
	case m.Kind == flow.CloseTab && !known:
		return
	default:
		d.enter(m, known)
	}
	d.add(m)
}

// enter goes to the tab of a moment.
func (d *draft) enter(m browser.Moment, known bool) {
	if !known {
		if d.tabs = append(d.tabs, m.TabID); len(d.tabs) == 1 {
			if d.tab = m.TabID; m.Page != "" {
				d.add(browser.Moment{Step: flow.Step{Kind: flow.Navigate, URL: m.Page}})
			}
		}
	}
	if d.tab != m.TabID {
		d.tab = m.TabID
		d.flow.Steps = append(d.flow.Steps, flow.Step{Kind: flow.SwitchTab, Tab: slices.Index(d.tabs, m.TabID) + 1, Optional: m.Kind == flow.CloseTab})
	}
}

func (d *draft) arrive(m browser.Moment) {
	if m.Site != "" && m.Site != consent.Blank && !slices.Contains(d.flow.Sites, m.Site) {
		d.flow.Sites = append(d.flow.Sites, m.Site)
	}
	sets := slices.Contains([]flow.Kind{flow.Click, flow.Press, flow.Dialog}, d.last.Kind) || d.last.Choices != nil
	if steps := d.flow.Steps; sets && m.TabID == d.last.TabID && m.Time.Sub(d.last.Time) < aftermath && steps[len(steps)-1].Kind == d.last.Kind {
		steps[len(steps)-1].Navigates = true
	}
}

func (d *draft) add(m browser.Moment) {
	step := m.Step
	if step.Kind == flow.Scroll && step.InFrame && step.Target == nil { // a step scrolls to its own target in any case
		return
	}
	if step.Count == 1 {
		step.Count = 0
	}
	if step.Kind == flow.Scroll || step.Kind == flow.Hover && m.ByHand { // only a help to the steps after it
		step.Optional, step.TimeoutMs = true, 2000
	}
	step.URL = flow.LiteralURL(step.URL)
	step.Target, step.To = d.followValues(step.Target), d.followValues(step.To)
	types := step.Kind == flow.Fill && m.Field != "radio" || step.Kind == flow.Upload || step.Keys == "" && step.Kind == flow.Press
	if types || step.Kind == flow.Dialog && (m.Value != "" || m.Secret) {
		step.Value = "{" + d.variable(m) + "}"
	}
	switch {
	case step.Kind == flow.Extract:
		step.Value = ""
		step.SaveAs = d.freeName(readingLabel(step))
	case step.Kind == flow.Assert && m.Secret:
		d.notes = append(d.notes, fmt.Sprintf("After step %d, a check was left out, since it was of a secret.", len(d.flow.Steps)))
		return
	case (step.Kind == flow.Assert || step.Kind == flow.Wait) && step.Is != flow.Matches:
		step.Value = d.followInText(step.Value)
	}
	if m.Page != "" {
		d.arrive(browser.Moment{Step: flow.Step{Site: consent.OriginOf(m.Page)}})
	}
	if err := step.Validate(d.taken); err != nil {
		d.notes = append(d.notes, fmt.Sprintf("After step %d, a step of the kind %s was left out: %v.", len(d.flow.Steps), step.Kind, err))
		return
	}
	d.flow.Steps, d.last = append(d.flow.Steps, step), m
}

// Package record makes a flow of what the user, or an agent, did.
package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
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
	last      browser.Moment    // that of the last step
}

// Flow merges moments into a flow with variables. What was typed into password fields is among the secrets, and not in the flow.
func Flow(name, source string, moments []browser.Moment) convert.Imported {
	d := &draft{flow: &flow.Flow{Name: name}, passwords: map[string]string{}, fields: map[string]string{}}
	for _, m := range merged(moments) {
		if len(d.flow.Steps) >= flow.MaxSteps-2 {
			d.notes = append(d.notes, "A flow may have 2,000 steps at most, so the rest was left out.")
			break
		}
		d.take(m)
	}
	f := d.flow
	for len(f.Steps) > 0 && slices.Contains([]flow.Kind{flow.CloseTab, flow.SwitchTab}, f.Steps[len(f.Steps)-1].Kind) {
		f.Steps = f.Steps[:len(f.Steps)-1]
	}
	for _, s := range f.Steps {
		f.Sites = slices.DeleteFunc(f.Sites, func(site string) bool {
			return site == s.Site || s.Kind != flow.Request && site == consent.OriginOf(s.URL)
		})
	}
	if first := slices.IndexFunc(f.Steps, func(s flow.Step) bool { return s.URL != "" }); name == "" && first >= 0 {
		before, domain, after := consent.SplitSite(consent.OriginOf(f.Steps[first].URL))
		f.Name = "Recording on " + strings.TrimPrefix(before, "http://") + domain + after
	}
	f.Name = cmp.Or(f.Name, "Recording")
	return convert.Imported{Flow: f, Format: source, Notes: d.notes, Secrets: d.passwords}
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
	if step.Kind == flow.Scroll { // only a help to the steps after it
		step.Optional, step.TimeoutMs = true, 2000
	}
	step.URL = flow.LiteralURL(step.URL)
	step.Target, step.To = d.followValues(step.Target), d.followValues(step.To)
	types := step.Kind == flow.Fill && m.Field != "radio" || step.Kind == flow.Upload || step.Keys == "" && step.Kind == flow.Press
	if types || step.Kind == flow.Dialog && (m.Value != "" || m.Secret) {
		step.Value = "{" + d.variable(m) + "}"
	}
	if m.Page != "" {
		d.arrive(browser.Moment{Step: flow.Step{Site: consent.OriginOf(m.Page)}})
	}
	if err := step.Validate(d.flow.Names()); err != nil {
		d.notes = append(d.notes, fmt.Sprintf("After step %d, a step of the kind %s was left out: %v.", len(d.flow.Steps), step.Kind, err))
		return
	}
	d.flow.Steps, d.last = append(d.flow.Steps, step), m
}

// followValues makes a target that shows a text that was typed earlier, as a search's result or a new row does, go by that variable.
func (d *draft) followValues(target locator.Target) locator.Target {
	target = slices.Clone(target)
	name, _ := target.Name()
	shows := name.By == locator.Text || name.Role == "link" || name.Role == "option"
	for _, v := range slices.Backward(d.flow.Variables) {
		typed, _ := v.Default.(string)
		if v.Type != flow.String || !strings.ContainsFunc(typed, unicode.IsLetter) { // numbers meet by chance
			continue
		}
		for i, l := range target {
			if l.Near == typed {
				target[i].Near = "{" + v.Name + "}"
			} else if shows && l.Value == typed && l.Value == name.Value && (l.By == locator.Text || l.By == locator.Role) {
				target[i].Value = "{" + v.Name + "}"
			}
		}
	}
	return target
}

// variable names a variable for what a moment entered.
func (d *draft) variable(m browser.Moment) string {
	label := consent.Plain(strings.TrimRight(m.Label, " :*"), 80)
	v := flow.Variable{Label: label, Type: flow.String, Default: m.Value}
	number, notNumber := strconv.ParseFloat(m.Value, 64)
	switch {
	case m.Secret:
		v.Default, v.Secret, v.Required = nil, true, true
	case m.Kind == flow.Upload:
		if v.Label, v.Required = cmp.Or(label, "File")+" (the file's whole path)", m.Value == ""; v.Required {
			v.Default = nil
		}
	case m.Field == "checkbox" || m.Field == "switch" || m.Field == "menuitemcheckbox":
		v.Type, v.Default = flow.Boolean, m.Value == "true"
	case len(m.Choices) > 1 && len(m.Choices) <= 50 && slices.Contains(m.Choices, m.Value):
		v.Type, v.Choices = flow.Enum, slices.Compact(m.Choices)
	case (m.Field == "number" || m.Field == "range") && notNumber == nil && flow.Text(number) == m.Value:
		v.Type, v.Default = flow.Numeric, number
	}
	// A field that is filled again with the same value, as after a failed try, is still one variable.
	if name, seen := d.fields[m.Element+"\x00"+m.Value]; seen && m.Element != "" {
		return name
	}
	v.Name = d.flow.FreeName(label)
	d.flow.Variables, d.fields[m.Element+"\x00"+m.Value] = append(d.flow.Variables, v), v.Name
	if m.Secret && m.Field == "password" && m.Value != "" {
		d.passwords[v.Name] = m.Value
	}
	return v.Name
}

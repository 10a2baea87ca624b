package replay

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// maxVisits bounds the work of following loops over given lists. What lies beyond is asked for when it is reached.
const maxVisits = 20_000

// A plan is what a flow will do, as far as can be told before it runs.
type plan struct {
	browser.Plan
	flow  *flow.Flow
	names flow.Values
	// given holds the variables whose values are the caller's.
	given map[string]bool
	// sitesOf holds the origins that each step may act on.
	sitesOf map[string][]string
	// fault is set if the values make an address that cannot be opened.
	fault error
	// extent is the part of the flow that the plan's job runs.
	extent extent

	lines    []consent.Message // of the detail
	tabs     []string          // the site of each tab so far; "" where only the run can tell
	tab      int
	usersTab bool // whether the first tab is one that the user opened
	visits   int
}

// Needs returns the sites and scopes that a flow needs with its default values. An empty origin is the page that it is started on.
func Needs(f *flow.Flow) []consent.Need {
	const here = "https://here.invalid"
	needs := draw(f, defaults(f), browser.Start{Origin: here, Own: true}).Needs
	for i := range needs {
		needs[i].Origin = strings.TrimPrefix(needs[i].Origin, here)
	}
	return needs
}

func defaults(f *flow.Flow) flow.Values {
	values := flow.Values{}
	for _, v := range f.Variables {
		if value, err := v.Accept(v.Default); err == nil {
			values[v.Name] = value
		}
	}
	return values
}

func draw(f *flow.Flow, values flow.Values, start browser.Start) *plan {
	p := &plan{flow: f, names: f.Names(), sitesOf: map[string][]string{}, tabs: []string{""}}
	p.given = givenNames(f, values)
	p.Listed = map[string][]string{}
	if startsInTab(f) || start.TabID != 0 && !start.Own {
		p.tabs[0], p.usersTab = start.Origin, !start.Own
	}
	known := maps.Clone(values)
	for _, v := range f.Variables {
		if v.Secret {
			known[v.Name] = consent.Dots
		}
	}
	for s := range f.Enabled() {
		for _, name := range s.Saves() {
			if value := flow.Text(known[name]); value != "" { // steps show this name unfilled, and some may use it before it is saved over
				p.showFirstValue(name, value)
			}
			delete(known, name)
		}
	}
	p.walk(f.Steps, "", 0, known, true)
	for _, site := range f.Sites {
		p.need(consent.PageRead, site)
	}
	if len(p.Needs) == 0 {
		p.need(consent.PageRead, p.tabs[0])
	}
	p.Needs = slices.DeleteFunc(slices.Clone(p.Needs), func(n consent.Need) bool {
		return n.Scope == consent.PageRead && slices.Contains(p.Needs, consent.Need{Scope: consent.PageAct, Origin: n.Origin})
	})
	p.setAction()
	p.setDetail(p.lines...)
	return p
}

// startsInTab reports whether the flow works on a page before it has opened one.
func startsInTab(f *flow.Flow) bool {
	requests := false
	for s := range f.Enabled() {
		switch {
		case s.Kind == flow.If || s.Kind == flow.ForEach || s.Ms > 0 || s.Condition != "":
		case s.Kind == flow.Request:
			requests = true
		default:
			return s.Kind != flow.Navigate && s.Kind != flow.OpenTab
		}
	}
	return !requests
}

func (p *plan) need(scope consent.Scope, site string) {
	if need := (consent.Need{Scope: scope, Origin: site}); (site != "") == scope.PerSite() && !slices.Contains(p.Needs, need) {
		p.Needs = append(p.Needs, need)
	}
}

func (p *plan) warn(warning consent.Message) {
	if english := warning.String(); !slices.Contains(p.Warnings, english) {
		p.Warnings = append(p.Warnings, english)
		p.Wording.Warnings = append(p.Wording.Warnings, warning)
	}
}

func (p *plan) walk(steps []flow.Step, outer string, before int, known flow.Values, show bool) {
	for i := range steps {
		s, number := &steps[i], flow.Number(outer, before+i)
		if s.Disabled || !show && p.visits > maxVisits {
			continue
		}
		p.visits++
		site := p.visit(s, known)
		p.fault = cmp.Or(p.fault, p.checkAddress(s, number, known), p.checkValues(s, number, known))
		if site != "" && !slices.Contains(p.sitesOf[number], site) {
			p.sitesOf[number] = append(p.sitesOf[number], site)
		}
		for _, name := range secretsOf(p.flow, s, p.names) {
			if s.Kind == flow.Upload && p.fault == nil {
				p.fault = fault.New(fault.BadArgument, "step %s uploads a file whose path is a secret, so the user could not see which. Have them make it a plain variable.", number)
			}
			p.warn(secretWarning(p.flow.Variable(name), site))
		}
		if show {
			p.show(s, number, known)
		}
		p.walk(s.Steps, number, 0, known, show)
		if len(s.Else) > 0 && show {
			p.showOtherwise(number)
		}
		p.walk(s.Else, number, len(s.Steps), known, show)
		list, _ := known.Lookup(s.List)
		if items, is := list.([]any); is && s.Kind == flow.ForEach {
			inner := maps.Clone(known)
			for _, inner[s.Item()] = range items {
				p.walk(s.Steps, number, 0, inner, false)
			}
		}
	}
}

// visit adds what a step needs, and returns its site.
func (p *plan) visit(s *flow.Step, known flow.Values) string {
	site := cmp.Or(s.Site, p.tabs[p.tab])
	if slices.Contains([]flow.Kind{flow.Navigate, flow.Back, flow.Forward, flow.Reload, flow.CloseTab}, s.Kind) && p.tab == 0 && p.usersTab {
		defer p.need(consent.TabsManage, "")
	}
	switch s.Kind {
	case flow.OpenTab:
		p.tabs, p.tab = append(p.tabs, ""), len(p.tabs)
		fallthrough
	case flow.Navigate:
		site = p.originOf(s.URL, known)
	case flow.Request:
		site = p.originOf(s.URL, known)
		p.need(consent.NetworkSend, site)
		return site
	case flow.SwitchTab:
		if s.Tab == 0 || s.Tab > len(p.tabs) {
			p.tabs, p.tab = append(p.tabs, site), len(p.tabs)
		} else {
			p.tab = s.Tab - 1
		}
		site = cmp.Or(s.Site, p.tabs[p.tab])
	case flow.CloseTab:
		p.tab = max(p.tab-1, 0)
		return site
	case flow.If, flow.ForEach:
		return ""
	case flow.Upload:
		defer p.need(consent.FilesUpload, site)
		fallthrough
	case flow.Click, flow.Fill, flow.Press, flow.Drag, flow.Dialog:
		p.need(consent.PageAct, site)
	default:
		if s.Ms > 0 || s.Condition != "" {
			return ""
		} else if s.Code != "" {
			p.need(consent.PageScript, site)
		}
	}
	if !s.InFrame {
		p.tabs[p.tab] = site
	}
	p.need(consent.PageRead, p.tabs[p.tab]) // a frame is reached through its page
	p.need(consent.PageRead, site)
	return site
}

// originOf returns where an address leads, unless that depends on what only the run can tell.
func (p *plan) originOf(template string, known flow.Values) string {
	var origins [2]string
	for i, guess := range []string{"1", "2"} {
		values := flow.Values{}
		for _, name := range p.names.In(template) {
			if values[name] = known[name]; values[name] == nil || values[name] == consent.Dots {
				values[name] = guess
			}
		}
		origins[i] = values.OriginOf(template)
	}
	if origins[0] != origins[1] {
		return ""
	}
	return origins[0]
}

// checkAddress refuses, before any step is done, an address that the given values spoil. One inside a condition may never be reached.
func (p *plan) checkAddress(s *flow.Step, number string, known flow.Values) error {
	unknown := func(name string) bool { return known[name] == nil || known[name] == consent.Dots }
	if s.URL == "" || strings.Contains(number, ".") || slices.ContainsFunc(p.names.In(s.URL), unknown) {
		return nil
	}
	address, err := known.FillURL(s.URL)
	if err == nil {
		_, err = consent.ParseAddress(address)
	}
	if err == nil {
		return nil
	}
	code := fault.BadArgument
	if errors.Is(err, consent.ErrScheme) {
		code = fault.BlockedURL
	}
	return fault.New(code, "the address of step %s cannot be opened with these values: %v. Mend them; nothing was done.", number, err)
}

// checkValues is [plan.checkAddress] for the other values that would fail a step whatever the page shows.
func (p *plan) checkValues(s *flow.Step, number string, known flow.Values) error {
	unknown := func(name string) bool { return known[name] == nil || known[name] == consent.Dots }
	if s.Optional || strings.Contains(number, ".") || slices.ContainsFunc(s.Uses(p.names), unknown) {
		return nil
	}
	spoiled := func(why string) error {
		return fault.New(fault.BadArgument, "step %s cannot be done with these values: %s. Mend them; nothing was done.", number, why)
	}
	for name, template := range s.Headers {
		if strings.ContainsAny(known.Fill(template), "\r\n\x00") {
			return spoiled("the header " + consent.Quote(name, 60) + " cannot hold a line break")
		}
	}
	isRelative := func(path any) bool { return !filepath.IsAbs(flow.Text(path)) }
	if s.Kind == flow.Upload && slices.ContainsFunc(uploadPaths(s, known), isRelative) {
		return spoiled("the file's path is not absolute")
	}
	return nil
}

func secretsOf(f *flow.Flow, s *flow.Step, names flow.Values) (secrets []string) {
	for _, name := range s.Uses(names) {
		if v := f.Variable(name); v != nil && v.Secret {
			secrets = append(secrets, name)
		}
	}
	return secrets
}

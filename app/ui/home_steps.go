package ui

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/doctor"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A guide is the three first steps on Home.
type guide struct {
	*visit
	ticks map[string]bool // by browser; they outlast a redraw
	tour  atomic.Value    // of tourState
}

// progress is the real state that the steps tick themselves off from.
type progress struct {
	browsers  []setup.Browser
	installed bool
	// policies are what an administrator has forbidden in the browsers.
	policies []doctor.Finding
	// called names the clients that have connected, and awaited those that are paired and have not.
	called, awaited []string
	tried           bool
	askEveryTime    bool
	tour            tourState
}

func newGuide(v *visit) *guide {
	g := &guide{visit: v, ticks: map[string]bool{}}
	g.tour.Store(tourState{})
	return g
}

// load leaves out what fails: a damaged database is among Home's problems, and the check-up names the rest.
func (g *guide) load(status bridge.Status) progress {
	p := progress{installed: g.app.Installed(), askEveryTime: g.app.Settings().AskEveryTime, tour: g.tour.Load().(tourState)}
	p.called = slices.Clone(status.Clients)
	clients, _ := g.app.Clients()
	for _, c := range clients {
		p.called = slices.DeleteFunc(p.called, func(name string) bool { return name == c.Name })
		switch {
		case c.ID == bridge.TourClient:
		case c.LastSeen.IsZero():
			p.awaited = append(p.awaited, c.Name)
		default:
			p.called = append(p.called, c.Name)
		}
	}
	p.browsers, _ = setup.Browsers(g.app.Home())
	p.policies = doctor.Policies(p.browsers, len(status.Browsers) > 0)
	done, _ := g.app.Activity(store.Filter{Outcome: consent.OutcomeOK}, 0, 20)
	p.tried = slices.ContainsFunc(done, func(e consent.Entry) bool { return len(e.Scopes) > 0 })
	return p
}

func (g *guide) setClosed(closed bool) {
	g.act(func() error { return g.app.ChangeSettings(func(s *store.Settings) { s.GuideClosed = closed }) }, nil)
}

func (g *guide) draw(status bridge.Status, p progress) fyne.CanvasObject {
	hasBrowser := len(status.Browsers) > 0
	finish := quietButton(lang.L("Hide these steps"), func() { g.setClosed(true) })
	title := lang.L("Three steps to your first approved action")
	if p.hasUsableBrowser(status) && len(p.called) > 0 && p.tried {
		title, finish = lang.L("All set. Ask your AI client to open a page."), primaryButton(lang.L("Finish"), finish.OnTapped)
	}
	steps := widgets.Card(g.browserStep(status, p), g.clientStep(p, hasBrowser), g.tryStep(status, p, hasBrowser))
	var offer fyne.CanvasObject
	if !hasBrowser || p.tour.clean {
		offer = g.cleanBrowserOffer(status, p.tour)
	}
	return widgets.Column(8, widgets.Row(12, widgets.Grow(widgets.Pad(2, 0, widgets.Strong(title, 15))), finish), steps, offer)
}

// step is one row of the guide: a number that becomes a tick, a heading, and what there is to do.
func step(n int, done bool, heading fyne.CanvasObject, body ...fyne.CanvasObject) fyne.CanvasObject {
	badge := widgets.Layers(widgets.NewFill(widgets.AccentWash, "", 13), widgets.Row(0, widgets.Grow(), widgets.Strong(strconv.Itoa(n), 13).In(widgets.Accent), widgets.Grow()))
	if done {
		badge = widgets.Layers(widgets.Icon(theme.ConfirmIcon(), widgets.Good, 26))
	}
	return widgets.TopRow(12, widgets.Column(0, widgets.Sized(26, 5), widgets.Sized(26, 26, badge)), widgets.Grow(widgets.Column(10, append([]fyne.CanvasObject{heading}, body...)...)))
}

func (g *guide) browserStep(status bridge.Status, p progress) fyne.CanvasObject {
	title := named(lang.L("Connect a browser"))
	choose := quietButton(lang.L("Choose browsers…"), func() { chooseBrowsers(g.visit) })
	policies := policyBanners(g.visit, p.policies)
	switch {
	case len(status.Browsers) > 0:
		return step(1, p.hasUsableBrowser(status), widgets.Item(title, lang.L("Connected: {{.Names}}", map[string]any{"Names": strings.Join(status.Browsers, "; ")}), choose),
			policies, widgets.Note(pinAdvice()))
	case p.installed:
		return step(1, false, widgets.Item(title, lang.L("Now add the extension. If you have done that before, just start the browser."), choose), policies, loadUnpacked(g.visit))
	}
	list, register := browserChoice(g.visit, p.browsers, g.ticks, nil)
	return step(1, false, widgets.Item(title, lang.L("Tick the browsers that agents may ask to use."), register), policies, list)
}

// hasUsableBrowser is false for a browser that connects, but in which a policy forbids all work.
func (p progress) hasUsableBrowser(status bridge.Status) bool {
	return len(status.Browsers) > 0 && !doctor.Checkup{Findings: p.policies}.Broken()
}

// policyBanners returns nil if there is nothing to say.
func policyBanners(v *visit, findings []doctor.Finding) fyne.CanvasObject {
	if len(findings) == 0 {
		return nil
	}
	banners := widgets.Column(8)
	for _, finding := range findings {
		banners.Add(widgets.Banner(widgets.CautionWash, findingRow(v, finding)))
	}
	return banners
}

func (g *guide) clientStep(p progress, isNext bool) fyne.CanvasObject {
	title := named(lang.L("Connect an AI client"))
	choose := func() { chooseClient(g.visit) }
	switch {
	case len(p.called) > 0:
		return step(2, true, widgets.Item(title, lang.L("Connected: {{.Names}}", map[string]any{"Names": strings.Join(p.called, "; ")}),
			quietButton(lang.L("Connect another…"), choose)))
	case len(p.awaited) > 0:
		return step(2, false, widgets.Item(title, lang.L("Waiting for {{.Names}}. Start or restart it.", map[string]any{"Names": strings.Join(p.awaited, ", ")}),
			quietButton(lang.L("Connect another…"), choose)))
	}
	return step(2, false, widgets.Item(title, lang.L("Claude Code, Claude Desktop, Cursor, VS Code, Codex and others."),
		stressedIf(isNext, button(lang.L("Connect a client…"), choose))))
}

package ui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// tourState is how a newcomer's own call stands.
type tourState struct {
	asking bool
	// clean is set while the clean browser that the tour opened is there.
	clean bool
	// outcome says how the last call ended.
	outcome string
}

func stressedIf(stressed bool, b *widget.Button) *widget.Button {
	if stressed {
		b.Importance = widget.HighImportance
	}
	return b
}

func (g *guide) tryStep(status bridge.Status, p progress, hasBrowser bool) fyne.CanvasObject {
	title := named(lang.L("Try it"))
	if !hasBrowser && p.tried {
		return step(3, true, widgets.Item(title, lang.L("You have approved an action. The Activity page keeps the record.")))
	} else if !hasBrowser {
		return step(3, false, widgets.Item(title, lang.L("Once a browser is connected, a harmless call shows you the dialog.")))
	}
	try := stressedIf(!p.tried && len(p.called)+len(p.awaited) > 0, button(lang.L("Ask me now"), g.tryTabs))
	if !status.Access {
		try.Text = lang.L("Turn access on and ask me")
	}
	about := lang.L("Tabwarden asks to list your open tabs, just as a client would. The list stays on this computer.")
	if p.tour.asking {
		try.Disable()
		about = lang.L("Answer the dialog that has opened.")
	} else if p.tour.outcome != "" && !p.tour.clean {
		about = p.tour.outcome
	}
	every := widgets.NewSwitch(func(on bool) {
		g.act(func() error { return g.app.ChangeSettings(func(s *store.Settings) { s.AskEveryTime = on }) }, nil)
	})
	every.Set(p.askEveryTime)
	return step(3, p.tried, widgets.Item(title, about, try), widgets.Banner(widgets.Sunken, widgets.Item(named(lang.L("Ask every time")),
		lang.L("The dialog lets one answer cover a whole task. Switch this on to be asked about each single action instead."), every)))
}

// startTour runs a call off the UI thread, with access on, as the button that leads here said.
func (g *guide) startTour(call func() (tourState, error)) {
	g.tour.Store(tourState{asking: true})
	g.refresh()
	g.act(func() error {
		var state tourState
		err := g.app.SetAccess(true)
		if err == nil {
			state, err = call()
		}
		if errors.Is(err, bridge.ErrTourDenied) {
			g.do(func() {
				g.toast(lang.L("The call was denied, so nothing ran. That is all it takes to refuse an agent."), "", nil)
			})
		}
		if err != nil {
			state = tourState{}
		}
		if errors.Is(err, bridge.ErrTourDenied) || g.ctx.Err() != nil {
			err = nil
		}
		if state.clean {
			context.AfterFunc(g.ctx, func() { _ = g.app.EndTour() }) // the next start ends it if this cannot
		} else {
			err = errors.Join(err, g.app.EndTour())
		}
		g.tour.Store(state)
		return err
	}, nil)
}

func (g *guide) tryTabs() {
	g.startTour(func() (tourState, error) {
		seen, err := g.app.TourTabs(g.ctx)
		return tourState{outcome: lang.L("You allowed it, and it ran. Open tabs found: {{.Count}}. The Activity page keeps the record.",
			map[string]any{"Count": seen.TabCount})}, err
	})
}

func (g *guide) cleanBrowserOffer(status bridge.Status, tour tourState) fyne.CanvasObject {
	title := named(lang.L("Want a look first?"))
	if tour.clean {
		return widgets.Card(widgets.Item(title, tour.outcome, button(lang.L("Close the clean browser"), func() {
			g.tour.Store(tourState{})
			g.act(g.app.EndTour, nil)
		})))
	}
	about := lang.L("A clean browser has none of your cookies, and needs no extension.")
	open := button(lang.L("Try a clean browser…"), func() { g.askForAddress(status.Access) })
	if tour.asking {
		open.Disable()
		about = lang.L("Answer the dialog that has opened.")
	}
	return widgets.Card(widgets.Item(title, about, open))
}

func (g *guide) askForAddress(access bool) {
	verb := lang.L("Ask me now")
	if !access {
		verb = lang.L("Turn access on and ask me")
	}
	var address string
	g.form(lang.L("Try a clean browser"), lang.L("Tabwarden asks to open this page in a throwaway browser, just as a client would. You get the real dialog."), verb,
		[]field{{label: lang.L("Page to open"), value: "example.com"}},
		func(values []string) error {
			address = values[0]
			_, err := consent.ParseAddress(address)
			return err
		}, func() {
			g.startTour(func() (tourState, error) {
				seen, err := g.app.TourCleanBrowser(g.ctx, address)
				return tourState{clean: true, outcome: lang.L("You allowed it, and the clean browser opened {{.Site}}. The Activity page keeps the record.",
					map[string]any{"Site": widgets.SiteName(consent.OriginOf(seen.URL))})}, err
			})
		})
}

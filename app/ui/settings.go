package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// settingsView holds the controls' updaters. The page is built once, so that a control keeps the focus.
type settingsView struct {
	*visit
	updates []func(store.Settings)
}

func settingsPage(v *visit) fyne.CanvasObject {
	p := &settingsView{visit: v}
	var scroll *widgets.Scroll
	scroll = widgets.NewScroll(widgets.Pad(28, 22, widgets.Column(18,
		widgets.Title(lang.L("Settings"), lang.L("Changes take effect at once."), nil),
		widgets.Section(lang.L("Appearance"), p.language(), p.theme()),
		widgets.Section(lang.L("Asking"),
			p.toggle(lang.L("Ask every time"), lang.L("Offer only “Allow once”, and let no earlier answer cover an action."),
				func(s *store.Settings) *bool { return &s.AskEveryTime }),
			p.toggle(lang.L("Connected clients only"), lang.L("Refuse every client that has no token, without a dialog."),
				func(s *store.Settings) *bool { return &s.PairedOnly })),
		widgets.Section(lang.L("Browser"),
			p.toggle(lang.L("Open tabs in the background"), lang.L("An agent's new tabs stay behind the one that you are in."),
				func(s *store.Settings) *bool { return &s.BackgroundTabs }),
			p.debugPort()),
		p.assistantSection(func() { scroll.Refresh() }),
		p.searchSection(func() { scroll.Refresh() }),
		p.mirrorsSection(func() { scroll.Refresh() }),
		widgets.Section(lang.L("Activity log"),
			p.toggle(lang.L("Keep pictures"), lang.L("Keep a picture of the page after each action that changes it, encrypted, for {{.Time}}. Without a keyring, only until Tabwarden quits.", with{"Time": span(bridge.PictureLife)}),
				func(s *store.Settings) *bool { return &s.KeepPictures }),
			p.toggle(lang.L("Notify me when a task ends"), lang.L("A desktop notification says where it worked and what it changed."),
				func(s *store.Settings) *bool { return &s.NotifyTaskEnd }),
			p.retention()),
		loginSection(v),
		widgets.Section(lang.L("Advanced"),
			p.toggle(lang.L("Let a program answer prompts"),
				lang.L("Allows “tabwarden serve --prompt json” with this home. A program that starts it can then approve anything in your place."),
				func(s *store.Settings) *bool { return &s.JSONPrompter })))))
	draw := func(s store.Settings) {
		for _, update := range p.updates {
			update(s)
		}
		scroll.Refresh()
	}
	draw(v.app.Settings())
	live(v, v.app.Settings, draw)
	return scroll
}

func (p *settingsView) change(edit func(*store.Settings)) {
	p.act(func() error { return p.app.ChangeSettings(edit) }, nil)
}

func (p *settingsView) toggle(title, about string, field func(*store.Settings) *bool) fyne.CanvasObject {
	control := widgets.NewSwitch(func(on bool) { p.change(func(s *store.Settings) { *field(s) = on }) })
	p.updates = append(p.updates, func(s store.Settings) { control.Set(*field(&s)) })
	return widgets.Item(named(title), about, control)
}

func retentionWords(days int) string {
	if days == 0 {
		return lang.L("For ever")
	}
	return lang.N("{{.Count}} days", days, with{"Count": days})
}

func (p *settingsView) retention() fyne.CanvasObject {
	var choices []*fyne.MenuItem
	for _, days := range []int{7, 30, 90, 365, 0} {
		choices = append(choices, fyne.NewMenuItem(retentionWords(days), func() {
			apply := func() { p.change(func(s *store.Settings) { s.RetentionDays = days }) }
			if now := p.app.Settings().RetentionDays; days == 0 || now != 0 && days >= now {
				apply()
				return
			}
			p.confirm(lang.N("Keep only {{.Count}} days?", days, with{"Count": days}), lang.L("Older entries are deleted now, and cannot be brought back. You can export them from Activity first."),
				lang.L("Delete older entries"), apply)
		}))
	}
	control := p.menuButton(dropDown(""), choices...)
	p.updates = append(p.updates, func(s store.Settings) { control.SetText(retentionWords(s.RetentionDays)) })
	return widgets.Item(named(lang.L("Keep entries")), lang.L("Older entries are deleted from the log."), control)
}

func (p *settingsView) language() fyne.CanvasObject {
	languages := append([]i18n.Language{{Name: lang.L("The system’s language")}}, i18n.Languages()...)
	names := map[string]string{}
	var choices []*fyne.MenuItem
	for _, l := range languages {
		names[l.Code] = l.Name
		choices = append(choices, fyne.NewMenuItem(l.Name, func() { p.change(func(s *store.Settings) { s.Language = l.Code }) }))
	}
	control := p.menuButton(dropDown(""), choices...)
	p.updates = append(p.updates, func(s store.Settings) { control.SetText(cmp.Or(names[s.Language], s.Language)) })
	return widgets.Item(named(lang.L("Language")), "", control)
}

func (p *settingsView) theme() fyne.CanvasObject {
	words := map[string]string{"": lang.L("Follow the system"), "light": lang.L("Light"), "dark": lang.L("Dark")}
	var choices []*fyne.MenuItem
	for _, theme := range []string{"", "light", "dark"} {
		choices = append(choices, fyne.NewMenuItem(words[theme], func() { p.change(func(s *store.Settings) { s.Theme = theme }) }))
	}
	control := p.menuButton(dropDown(""), choices...)
	p.updates = append(p.updates, func(s store.Settings) { control.SetText(words[s.Theme]) })
	return widgets.Item(named(lang.L("Theme")), "", control)
}

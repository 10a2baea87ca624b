package ui

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

type sitesData struct {
	grants []consent.Grant
	blocks []consent.Block
	modes  []consent.SiteSetting
	paused bool
	minute time.Time
	err    error
}

func sitesPage(v *visit) fyne.CanvasObject {
	v.keepTime()
	title := widgets.Title(lang.L("Sites"), lang.L("What clients may do without asking again, and where they may never go."), button(lang.L("Block a site"), func() { askToBlock(v) }))
	return liveSections(v, title, func() sitesData {
		grants, err := v.app.Grants()
		for i, g := range grants {
			if !g.Standing { // every action moves a task's end a little
				grants[i].Until = g.Until.Truncate(time.Minute)
			}
		}
		return sitesData{grants, v.app.Blocks(), v.app.SiteModes(), v.app.Settings().AskEveryTime, thisMinute(), err}
	}, func(d sitesData) []fyne.CanvasObject {
		sections := []fyne.CanvasObject{errorBanner(d.err)}
		if d.paused && len(d.grants) > 0 {
			sections = append(sections, widgets.Banner(widgets.CautionWash, widgets.Body(lang.L("“Ask every time” is on in Settings, so none of these permissions is in use."))))
		}
		return append(sections, grantSection(v, d.grants, d.modes), modeSection(v, d.modes), blockSection(v, d.blocks))
	})
}

func grantSection(v *visit, grants []consent.Grant, modes []consent.SiteSetting) fyne.CanvasObject {
	if len(grants) == 0 {
		return widgets.Section(lang.L("Allowed"), emptyNote(lang.L("Nothing is allowed in advance. What you allow for a task or for 30 days is listed here while it lasts.")))
	}
	all := grants
	cards := widgets.Column(10)
	for len(grants) > 0 {
		origin := grants[0].Origin
		rows := []fyne.CanvasObject{siteHeading(v, modeOf(modes, origin))}
		for ; len(grants) > 0 && grants[0].Origin == origin; grants = grants[1:] {
			rows = append(rows, grantRow(v, grants[0], all))
		}
		cards.Objects = append(cards.Objects, widgets.Card(rows...))
	}
	return widgets.Headed(lang.L("Allowed"), cards)
}

func siteHeading(v *visit, setting consent.SiteSetting) fyne.CanvasObject {
	origin := setting.Origin
	if origin == "" {
		return widgets.Strong(lang.L("The whole browser"), 15)
	}
	return widgets.Item(widgets.Site(origin, 15), "", modeMenu(v, setting), quietButton(lang.L("Block"), func() {
		v.confirm(lang.L("Block this site?"), lang.L("No client will be able to use {{.Site}}, and all that you have allowed there ends.", with{"Site": widgets.SiteName(origin)}),
			lang.L("Block this site"), func() { v.act(func() error { return v.app.Block(origin) }, nil) })
	}))
}

func grantRow(v *visit, g consent.Grant, all []consent.Grant) fyne.CanvasObject {
	left := lang.L("This task, {{.Time}} left", with{"Time": span(time.Until(g.Until))})
	if g.Standing {
		left = lang.L("{{.Time}} left", with{"Time": span(time.Until(g.Until))})
	}
	var extend fyne.CanvasObject
	if g.CanStand() {
		lasting := func(label string, d time.Duration) *fyne.MenuItem {
			return fyne.NewMenuItem(label, func() { v.act(func() error { return v.app.Extend(g, d) }, nil) })
		}
		extend = v.menuButton(dropDown(lang.L("Extend")),
			lasting(lang.L("For a day from now"), day), lasting(lang.L("For a week from now"), 7*day), lasting(lang.L("For 30 days from now"), consent.StandingLimit))
	}
	return widgets.Item(widgets.Spans(13, widgets.Span{Text: i18n.Text(g.Client.Wording()) + ": ", Color: widgets.Ink, Style: fyne.TextStyle{Bold: true}}, widgets.Span{Text: grantWords(g), Color: widgets.Ink}),
		fmt.Sprintf("%s · %s · %s", left, profileWords(g.Profile), g.Scope), extend, button(lang.L("Revoke"), func() { revoke(v, g, all) }))
}

// grantWords says what a grant allows.
func grantWords(g consent.Grant) string {
	left := with{"Left": g.Left}
	switch g.Effect {
	case "":
		return lang.L(g.Scope.Words())
	case consent.EffectDelete:
		return lang.L("Delete without asking ({{.Left}} left)", left)
	case consent.EffectSend:
		return lang.L("Send without asking ({{.Left}} left)", left)
	case consent.EffectPublish:
		return lang.L("Publish without asking ({{.Left}} left)", left)
	case consent.EffectAuthorise:
		return lang.L("Authorise without asking ({{.Left}} left)", left)
	}
	return lang.L("Make changes without asking ({{.Left}} left)", left)
}

func revoke(v *visit, g consent.Grant, all []consent.Grant) {
	end := func() error { return v.app.Revoke(g) }
	var alsoEnding []string
	for _, other := range all {
		if other.EndsWith(g) && (other.Need != g.Need || other.Effect != g.Effect) {
			alsoEnding = append(alsoEnding, "• "+grantWords(other))
		}
	}
	if len(alsoEnding) > 0 {
		intro := lang.L("{{.Client}} will have to ask again. These permissions depend on it, and end too:",
			with{"Client": i18n.Text(g.Client.Wording())})
		v.confirm(lang.L("Revoke this permission?"), intro+"\n"+strings.Join(alsoEnding, "\n"),
			lang.L("Revoke it"), func() { v.act(end, nil) })
		return
	}
	if g.Standing {
		v.actUndoably(lang.L("The permission is revoked."), end, func() error { return v.app.Extend(g, time.Until(g.Until)) })
		return
	}
	v.confirm(lang.L("Revoke this permission?"), lang.L("What runs under it is cancelled, and {{.Client}} will have to ask again.", with{"Client": i18n.Text(g.Client.Wording())}),
		lang.L("Revoke it"), func() { v.act(end, nil) })
}

func blockSection(v *visit, blocks []consent.Block) fyne.CanvasObject {
	if len(blocks) == 0 {
		return widgets.Section(lang.L("Blocked"), emptyNote(lang.L("No site is blocked. Choose “Block a site” to keep every client off one, such as your bank.")))
	}
	var rows []fyne.CanvasObject
	for _, b := range blocks {
		about := lang.L("Since {{.Date}}, until you unblock it", with{"Date": b.Since.Local().Format(lang.L("2 Jan 2006"))})
		if b.Wide() {
			about = lang.L("With every subdomain and port") + " · " + about
		}
		rows = append(rows, widgets.Item(widgets.Site(b.Origin, 13), about,
			button(lang.L("Unblock"), func() {
				v.actUndoably(lang.L("Clients may ask for {{.Site}} again.", with{"Site": widgets.SiteName(b.Origin)}),
					func() error { return v.app.Unblock(b.Origin) }, func() error { return v.app.Block(b.Origin) })
			})))
	}
	return widgets.Section(lang.L("Blocked"), rows...)
}

func askToBlock(v *visit) {
	v.form(lang.L("Block a site"),
		lang.L("No client will be able to open, read or list it. "+
			"A domain such as example.com covers its subdomains and every port. "+
			"A full address such as https://example.com covers only that site."),
		lang.L("Block it"), []field{{label: lang.L("Address"), example: "bank.example.com"}}, func(values []string) error { return v.app.Block(values[0]) }, nil)
}

func profileWords(p consent.Profile) string {
	return consent.Plain(i18n.Text(p.Wording.Or(p.Label)), 80)
}

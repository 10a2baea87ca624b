package ui

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/consent"
)

type sitesData struct {
	grants []consent.Grant
	blocks []consent.Block
	paused bool
	minute time.Time
	err    error
}

func sitesPage(v *visit) fyne.CanvasObject {
	v.keepTime()
	title := pageTitle("Sites", "What clients may do without asking again, and where they may never go.", button("Block a site", func() { askToBlock(v) }))
	return liveSections(v, title, func() sitesData {
		grants, err := v.app.Grants()
		for i, g := range grants {
			if !g.Standing { // every action moves a task's end a little
				grants[i].Until = g.Until.Truncate(time.Minute)
			}
		}
		return sitesData{grants, v.app.Blocks(), v.app.Settings().AskEveryTime, thisMinute(), err}
	}, func(d sitesData) []fyne.CanvasObject {
		sections := []fyne.CanvasObject{errorBanner(d.err)}
		if d.paused && len(d.grants) > 0 {
			sections = append(sections, look.Banner(look.CautionWash, look.Body("“Ask every time” is on in Settings, so none of these permissions is in use.")))
		}
		return append(sections, grantSection(v, d.grants), blockSection(v, d.blocks))
	})
}

func grantSection(v *visit, grants []consent.Grant) fyne.CanvasObject {
	if len(grants) == 0 {
		return section("Allowed", emptyNote("Nothing is allowed in advance. What you allow for a task or for 30 days is listed here while it lasts."))
	}
	cards := look.Column(10)
	for len(grants) > 0 {
		origin := grants[0].Origin
		rows := []fyne.CanvasObject{siteHeading(v, origin)}
		for ; len(grants) > 0 && grants[0].Origin == origin; grants = grants[1:] {
			rows = append(rows, grantRow(v, grants[0]))
		}
		cards.Objects = append(cards.Objects, look.Card(rows...))
	}
	return headed("Allowed", cards)
}

func siteHeading(v *visit, origin string) fyne.CanvasObject {
	if origin == "" {
		return look.Strong("The whole browser", 15)
	}
	return item(look.Site(origin, 15), "", quietButton("Block", func() {
		v.confirm("Block this site?", fmt.Sprintf("No client will be able to use %s, and all that you have allowed there ends.", look.SiteName(origin)),
			"Block this site", func() { v.act(func() error { return v.app.Block(origin) }, nil) })
	}))
}

func grantRow(v *visit, g consent.Grant) fyne.CanvasObject {
	left := fmt.Sprintf("This task, %s left", span(time.Until(g.Until)))
	if g.Standing {
		left = fmt.Sprintf("%s left", span(time.Until(g.Until)))
	}
	var extend fyne.CanvasObject
	if g.CanStand() {
		lasting := func(label string, d time.Duration) *fyne.MenuItem {
			return fyne.NewMenuItem(label, func() { v.act(func() error { return v.app.Extend(g, d) }, nil) })
		}
		extend = v.menuButton(dropDown("Extend"),
			lasting("For a day from now", day), lasting("For a week from now", 7*day), lasting("For 30 days from now", consent.StandingLimit))
	}
	return item(look.Spans(13, look.Span{Text: g.Client.Label() + ": ", Color: look.Ink, Style: fyne.TextStyle{Bold: true}}, look.Span{Text: g.Scope.Words(), Color: look.Ink}),
		fmt.Sprintf("%s · %s · %s", left, consent.Plain(g.Profile.Label, 80), g.Scope), extend, button("Revoke", func() { revoke(v, g) }))
}

func revoke(v *visit, g consent.Grant) {
	end := func() error { return v.app.Revoke(g) }
	if g.Standing {
		v.actUndoably("The permission is revoked.", end, func() error { return v.app.Extend(g, time.Until(g.Until)) })
		return
	}
	v.confirm("Revoke this permission?", fmt.Sprintf("What runs under it is cancelled, and %s will have to ask again.", g.Client.Label()),
		"Revoke it", func() { v.act(end, nil) })
}

func blockSection(v *visit, blocks []consent.Block) fyne.CanvasObject {
	if len(blocks) == 0 {
		return section("Blocked", emptyNote("No site is blocked. Choose “Block a site” to keep every client off one, such as your bank."))
	}
	var rows []fyne.CanvasObject
	for _, b := range blocks {
		rows = append(rows, item(look.Site(b.Origin, 13), fmt.Sprintf("Since %s, until you unblock it", b.Since.Local().Format("2 Jan 2006")),
			button("Unblock", func() {
				v.actUndoably(fmt.Sprintf("Clients may ask for %s again.", look.SiteName(b.Origin)),
					func() error { return v.app.Unblock(b.Origin) }, func() error { return v.app.Block(b.Origin) })
			})))
	}
	return section("Blocked", rows...)
}

func askToBlock(v *visit) {
	v.form("Block a site", "No client will be able to open, read or list it. A block is for one exact address: example.com does not cover www.example.com.",
		"Block it", []field{{label: "Address", example: "bank.example.com"}}, func(values []string) error { return v.app.Block(values[0]) }, nil)
}

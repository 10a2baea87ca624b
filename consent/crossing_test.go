package consent

import (
	"fmt"
	"strings"
	"testing"
)

func TestHistoryAndBookmarksAreSourcesOfACrossing(t *testing.T) {
	for scope, name := range map[Scope]string{HistoryRead: "history", BookmarksRead: "bookmarks"} {
		withDesk(t, func(t *testing.T, d *desk) {
			write := wants(paired, PageAct, siteA)
			d.grant(write, ForTask)
			d.grant(wants(paired, scope, ""), ForTask)
			d.try(write)
			expect(t, "the warning", strings.Join(d.open()[0].Warnings, ";"), "Earlier in this task it read your "+name)
			d.open()[0].say(Once)
			expect(t, "the next write is covered", d.covered(write), true)
		})
	}
}

func TestOneAnswerLetsTextMoveBetweenTheSitesNamed(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		access := wants(paired, PageAct, siteA)
		access.Needs = append(access.Needs, Need{PageAct, siteB})
		access.Site = ""
		access.GrantOnly = true
		d.grant(access, ForTask)

		access.CarriesBetween = []string{siteA, siteB}
		d.try(access)
		p := d.open()[0]
		expect(t, "the choices", fmt.Sprint(p.Choices), "[deny task]")
		expect(t, "the warning", strings.Join(p.Warnings, ";"),
			"In this task it may copy what it reads on any of these sites to the others: a.example, b.example")
		p.say(ForTask)
		for _, site := range []string{siteA, siteB, siteA} {
			expect(t, "a write to "+site, d.covered(wants(paired, PageAct, site)), true)
		}
		expect(t, "asking for it again", d.covered(access), true)

		d.grant(wants(paired, PageRead, "https://c.example"), Once)
		expect(t, "a write after a third site", d.covered(wants(paired, PageAct, siteA)), false)
	})
}

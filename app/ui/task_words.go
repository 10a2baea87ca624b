package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/consent"
)

// A badge is a word or two in a colour, on a wash of that colour.
type badge struct {
	words       string
	color, wash fyne.ThemeColorName
}

func (b badge) pill() fyne.CanvasObject { return widgets.Pill(b.words, b.color, b.wash) }

func taskBadge(t bridge.Task) badge {
	switch {
	case t.HandedOver:
		return badge{lang.L("Waits for you"), widgets.Caution, widgets.CautionWash}
	case t.Paused:
		return badge{lang.L("Paused"), widgets.Caution, widgets.CautionWash}
	case t.UserIsActive:
		return badge{lang.L("You are in its tab"), widgets.Accent, widgets.AccentWash}
	}
	return badge{lang.L("Running"), widgets.Good, widgets.GoodWash}
}

func pauseWords(paused bool) string {
	if paused {
		return lang.L("Resume")
	}
	return lang.L("Pause")
}

// A right is one scope that a task holds, with the sites on which it does, in words.
type right struct{ words, sites string }

// rightsWords leaves out a right that another one includes.
func rightsWords(held []consent.Need) (rights []right) {
	var scopes []consent.Scope
	sites := map[consent.Scope][]string{}
	for _, need := range held {
		if slices.ContainsFunc(held, func(other consent.Need) bool { return other != need && other.Includes(need) }) {
			continue
		}
		if !slices.Contains(scopes, need.Scope) {
			scopes = append(scopes, need.Scope)
		}
		if need.Origin != "" {
			sites[need.Scope] = append(sites[need.Scope], need.Origin)
		}
	}
	for _, scope := range scopes {
		rights = append(rights, right{lang.L(scope.Words()), siteList(sites[scope])})
	}
	return rights
}

// siteList names the first few origins, and counts the rest.
func siteList(origins []string) string {
	const most = 4
	var names []string
	for _, origin := range origins[:min(len(origins), most)] {
		names = append(names, shortSite(origin))
	}
	list := strings.Join(names, ", ")
	if len(origins) > most {
		list += " " + andMore(len(origins)-most)
	}
	return list
}

// shortSite shortens a long host from the front, since its end says whose it is.
func shortSite(origin string) string {
	const most = 44
	name := []rune(widgets.SiteName(origin))
	if len(name) > most {
		return "…" + string(name[len(name)-most:])
	}
	return string(name)
}

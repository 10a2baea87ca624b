package ui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A facet is one thing that the log can be filtered by.
type facet struct {
	all    string
	field  func(*store.Filter) *string
	values func(store.Facets) []string
	words  func(string) string
}

func (a *activityView) filters() fyne.CanvasObject {
	row := widgets.Row(8)
	var clients map[string]string // the translation of each client's label; only the UI thread touches it
	for _, f := range []facet{
		{lang.L("All clients"), func(f *store.Filter) *string { return &f.Client }, func(f store.Facets) []string { return f.Clients },
			func(label string) string { return cmp.Or(clients[label], label) }},
		{lang.L("All sites"), func(f *store.Filter) *string { return &f.Site }, func(f store.Facets) []string { return f.Sites },
			shortSite},
		{lang.L("All outcomes"), func(f *store.Filter) *string { return &f.Outcome }, func(f store.Facets) []string { return f.Outcomes }, outcomeWords},
	} {
		b := dropDown(f.all)
		b.OnTapped = func() {
			var facets store.Facets
			var labels map[string]string
			a.act(func() (err error) {
				facets, err = a.app.Facets()
				labels = a.clientLabels(facets.Clients)
				return err
			}, func() {
				clients = labels
				a.pick(b, f, f.values(facets), func(value string) {
					a.markFilter(b, consent.Plain(f.label(value), 20), value != "")
					a.changeFilter(func(filter *store.Filter) { *f.field(filter) = value })
				})
			})
		}
		row.Add(b)
	}
	return row
}

// clientLabels translates the labels that the log knows clients by. Each one's newest entry has the message.
func (a *activityView) clientLabels(labels []string) map[string]string {
	translated := map[string]string{}
	for _, label := range labels {
		if newest, _ := a.app.Activity(store.Filter{Client: label}, 0, 1); len(newest) > 0 {
			translated[label] = clientWords(newest[0])
		}
	}
	return translated
}

func (f facet) label(value string) string {
	if value == "" {
		return f.all
	}
	return f.words(value)
}

// pick offers values in a list that can be searched. A menu would build a widget for each of thousands of sites.
func (a *activityView) pick(under fyne.CanvasObject, f facet, values []string, chosen func(string)) {
	if a.ctx.Err() != nil {
		return
	}
	values = slices.Insert(values, 0, "")
	matches := values
	list := widget.NewList(func() int { return len(matches) },
		func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} },
		func(i widget.ListItemID, row fyne.CanvasObject) { row.(*widget.Label).SetText(f.label(matches[i])) })
	list.HideSeparators = true
	list.OnSelected = func(i widget.ListItemID) {
		a.dismiss()
		chosen(matches[i])
	}
	search := widgets.NewEntry("", lang.L("Search"), a.dismiss)
	search.OnChanged = func(string) {
		wanted := strings.ToLower(strings.TrimSpace(search.Text))
		matches = slices.DeleteFunc(slices.Clone(values), func(v string) bool {
			return !strings.Contains(strings.ToLower(v), wanted) && !strings.Contains(strings.ToLower(f.label(v)), wanted)
		})
		list.Refresh()
		list.ScrollToTop()
	}
	search.OnSubmitted = func(string) { list.Select(0) }
	a.dismiss()
	a.popup = widget.NewPopUp(widgets.Sized(340, float32(50+38*min(len(values), 7)), widgets.Pad(4, 4, widgets.Column(4, search, widgets.Grow(list)))), a.Canvas())
	a.popup.ShowAtRelativePosition(fyne.NewPos(0, under.Size().Height+2), under)
	a.Canvas().Focus(search)
}

package ui

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// searchBar returns the row that picks entries by their words, their day and their risk.
func (a *activityView) searchBar() fyne.CanvasObject {
	var search *widgets.Entry
	search = widgets.NewEntry("", lang.L("Search the log"), func() { search.SetText("") })
	search.OnChanged = func(text string) {
		a.changeFilter(func(f *store.Filter) { f.Text = strings.TrimSpace(text) })
	}
	risky := widget.NewCheck(lang.L("Risky only"), func(on bool) {
		a.changeFilter(func(f *store.Filter) { f.RiskyOnly = on })
	})
	return widgets.Row(8, widgets.Grow(search), a.periodButton(), risky)
}

// A period is a range of days, as [store.Days] takes it.
type period struct{ label, first, last string }

func periods(now time.Time) []period {
	ago := func(days int) string { return now.AddDate(0, 0, -days).Format(time.DateOnly) }
	return []period{
		{label: lang.L("All days")},
		{label: lang.L("Today"), first: ago(0)},
		{label: lang.L("Yesterday"), first: ago(1), last: ago(1)},
		{label: lang.L("Last 7 days"), first: ago(6)},
		{label: lang.L("Last 30 days"), first: ago(29)},
	}
}

func (a *activityView) periodButton() fyne.CanvasObject {
	b := dropDown(lang.L("All days"))
	choose := func(p period) {
		since, before, _ := store.Days(p.first, p.last) // the form has checked what was typed
		a.markFilter(b, p.label, p.first+p.last != "")
		a.changeFilter(func(f *store.Filter) {
			f.Since = since
			f.Before = before
		})
	}
	var items []*fyne.MenuItem
	for i, p := range periods(time.Now()) {
		// The page may have been open since before midnight.
		items = append(items, fyne.NewMenuItem(p.label, func() { choose(periods(time.Now())[i]) }))
	}
	return a.menuButton(b, append(items, fyne.NewMenuItem(lang.L("Choose days…"), func() { a.askPeriod(choose) }))...)
}

func (a *activityView) askPeriod(chosen func(period)) {
	today := time.Now().Format(time.DateOnly)
	fields := []field{{label: lang.L("First day"), example: today}, {label: lang.L("Last day"), example: today}}
	var p period
	a.form(lang.L("Choose days"), lang.L("Write each as year-month-day. Leave one empty for no limit."), lang.L("Show"), fields,
		func(values []string) error {
			p = period{label: strings.TrimSpace(values[0] + " – " + values[1]), first: values[0], last: values[1]}
			if p.first+p.last == "" {
				p.label = lang.L("All days")
			}
			_, _, err := store.Days(p.first, p.last)
			return err
		}, func() { chosen(p) })
}

// markFilter words a filter's button, and stresses it while it leaves entries out.
func (a *activityView) markFilter(b *widget.Button, label string, narrows bool) {
	b.Text = label
	b.Importance = widget.MediumImportance
	stressedIf(narrows, b)
	a.root.Refresh()
}

package ui

import (
	"slices"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// pageLength entries are all that is ever held, and pages are found by id, so the length of the log costs nothing.
const pageLength = 100

// A logQuery names one page of the log. It is not changed once made.
type logQuery struct {
	filter store.Filter
	// trail holds, for each page after the newest, the id that its entries are older than.
	trail []int64
}

type logPage struct {
	query   *logQuery
	entries []consent.Entry
	more    bool
	err     error
}

type activityView struct {
	*visit
	query        atomic.Pointer[logQuery]
	shown        logPage
	list         *widget.List
	empty, count *widgets.Text
	newer, older *widget.Button
	root         *fyne.Container
}

func activityPage(v *visit) fyne.CanvasObject {
	a := &activityView{visit: v, empty: widgets.Body("").In(widgets.Quiet), count: widgets.Note("").Lines(1)}
	a.query.Store(&logQuery{})
	a.list = widget.NewList(func() int { return len(a.shown.entries) }, newLogRow,
		func(i widget.ListItemID, row fyne.CanvasObject) { row.(*logRow).show(a.shown.entries[i]) })
	a.list.OnSelected = func(i widget.ListItemID) {
		a.list.UnselectAll()
		showEntry(v, a.shown.entries[i])
	}
	a.newer = &widget.Button{Text: lang.L("Newer"), Icon: theme.NavigateBackIcon(), OnTapped: func() {
		q := a.shown.query
		a.turnTo(&logQuery{q.filter, q.trail[:len(q.trail)-1]})
	}}
	a.older = &widget.Button{Text: lang.L("Older"), Icon: theme.NavigateNextIcon(), IconPlacement: widget.ButtonIconTrailingText, OnTapped: func() {
		q := a.shown.query
		a.turnTo(&logQuery{q.filter, append(slices.Clone(q.trail), a.shown.entries[len(a.shown.entries)-1].ID)})
	}}
	a.newer.Disable()
	a.older.Disable()
	a.root = widgets.Pad(28, 22, widgets.Column(12,
		widgets.Title(lang.L("Activity"), lang.L("Every request, your decision, and what came of it."), a.exportButton()),
		a.filters(),
		widgets.Grow(widgets.NewFill(widgets.Surface, widgets.Line, 10), widgets.Pad(4, 4, a.list), widgets.Pad(16, 14, widgets.Column(0, a.empty))),
		widgets.Row(8, widgets.Grow(a.count), a.newer, a.older)))
	live(v, a.load, a.draw)
	return a.root
}

func (a *activityView) turnTo(q *logQuery) {
	a.query.Store(q)
	a.count.Set(lang.L("Searching…"))
	a.refresh()
}

func (a *activityView) load() logPage {
	q := a.query.Load()
	var before int64
	if len(q.trail) > 0 {
		before = q.trail[len(q.trail)-1]
	}
	entries, err := a.app.Activity(q.filter, before, pageLength+1)
	return logPage{q, entries[:min(len(entries), pageLength)], len(entries) > pageLength, err}
}

func (a *activityView) draw(page logPage) {
	old, offset := a.shown, a.list.GetScrollOffset()
	a.shown = page
	if page.query != old.query {
		offset = 0
	} else if offset > 0 && len(old.entries) > 0 { // new entries must not move the ones being read
		added := slices.IndexFunc(page.entries, func(e consent.Entry) bool { return e.ID == old.entries[0].ID })
		offset += float32(max(0, added)) * (logRowHeight + theme.Padding())
	}
	a.list.Refresh()
	a.list.ScrollToOffset(offset)

	first := len(page.query.trail) * pageLength
	a.count.Set(lang.L("Entries {{.First}} to {{.Last}}, newest first", with{"First": first + 1, "Last": first + len(page.entries)}))
	a.empty.Set(page.excuse())
	if len(page.entries) == 0 {
		a.count.Set("")
	}
	enable(a.newer, first > 0)
	enable(a.older, page.more)
}

// excuse says why a page is empty, if it is.
func (p logPage) excuse() string {
	switch {
	case len(p.entries) > 0:
		return ""
	case p.err != nil:
		return widgets.Sentence(p.err.Error())
	case p.query.filter != store.Filter{}:
		return lang.L("No entry matches these filters.")
	}
	return lang.L("Nothing has happened yet. Ask your AI client to do something in your browser, and each step will be listed here.")
}

func enable(b *widget.Button, enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

package ui

import (
	"context"
	"slices"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// pageLength entries are all that is ever held, and pages are found by id, so the length of the log costs nothing.
const pageLength = 100

// A logQuery names one page of the log. It is not changed once made.
type logQuery struct {
	// number counts the queries of a visit.
	number int
	filter store.Filter
	// trail holds, for each page after the newest, the id that its entries are older than.
	trail []int64
}

// A logSearch is the query that the user waits for. The next one cancels it.
type logSearch struct {
	logQuery
	ctx    context.Context
	cancel context.CancelFunc
}

type logPage struct {
	query   logQuery
	entries []consent.Entry
	lines   []logLine
	more    bool
	// canSave is set if the page lists one task, which a flow could repeat.
	canSave bool
	err     error
}

type activityView struct {
	*visit
	search       atomic.Pointer[logSearch]
	shown        logPage
	list         *widget.List
	empty, count *widgets.Text
	newer, older *widget.Button
	// oneTask is shown while the list has only one task's entries, and leads back to all.
	oneTask *widget.Button
	// saveTask is shown beside it, if a flow could repeat that task.
	saveTask *widget.Button
	root     *fyne.Container
}

func activityPage(v *visit) fyne.CanvasObject {
	a := &activityView{visit: v, empty: widgets.Body("").In(widgets.Quiet), count: widgets.Note("").Lines(1)}
	a.startSearch(logQuery{filter: wholeLog()})
	a.list = widget.NewList(func() int { return len(a.shown.lines) }, newLogRow,
		func(i widget.ListItemID, row fyne.CanvasObject) { row.(*logRow).show(a.shown.lines[i]) })
	a.list.OnSelected = func(i widget.ListItemID) {
		a.list.UnselectAll()
		if line := a.shown.lines[i]; line.heading != nil {
			a.showTask(line.entry.Task)
		} else {
			showEntry(v, line.entry)
		}
	}
	a.oneTask = &widget.Button{Text: lang.L("One task"), Icon: theme.CancelIcon(), IconPlacement: widget.ButtonIconTrailingText,
		Importance: widget.HighImportance, OnTapped: func() { a.showTask(0) }}
	a.oneTask.Hide()
	a.saveTask = saveTaskButton(v, func() int64 { return a.shown.query.filter.Task })
	a.saveTask.Hide()
	a.newer = &widget.Button{Text: lang.L("Newer"), Icon: theme.NavigateBackIcon(), OnTapped: func() {
		q := a.shown.query
		a.turnTo(q.filter, q.trail[:len(q.trail)-1])
	}}
	a.older = &widget.Button{Text: lang.L("Older"), Icon: theme.NavigateNextIcon(), IconPlacement: widget.ButtonIconTrailingText, OnTapped: func() {
		q := a.shown.query
		a.turnTo(q.filter, append(slices.Clone(q.trail), a.shown.entries[len(a.shown.entries)-1].ID))
	}}
	a.newer.Disable()
	a.older.Disable()
	a.root = widgets.Pad(28, 22, widgets.Column(12,
		widgets.Title(lang.L("Activity"), lang.L("Every request, your decision, and what came of it."), a.exportButton()),
		widgets.Column(8, a.searchBar(), a.filters()),
		widgets.Grow(widgets.NewFill(widgets.Surface, widgets.Line, 10), widgets.Pad(4, 4, a.list), widgets.Pad(16, 14, widgets.Column(0, a.empty))),
		widgets.Row(8, a.oneTask, a.saveTask, widgets.Grow(a.count), a.newer, a.older)))
	live(v, a.load, a.draw)
	return a.root
}

// wholeLog is the filter that leaves nothing out.
func wholeLog() store.Filter { return store.Filter{Phrasebook: i18n.Phrasebook{}} }

func (a *activityView) startSearch(q logQuery) {
	ctx, cancel := context.WithCancel(a.ctx)
	if earlier := a.search.Swap(&logSearch{q, ctx, cancel}); earlier != nil {
		earlier.cancel()
	}
}

func (a *activityView) turnTo(filter store.Filter, trail []int64) {
	a.startSearch(logQuery{number: a.search.Load().number + 1, filter: filter, trail: trail})
	a.count.Set(lang.L("Searching…"))
	a.refresh()
}

// changeFilter turns to the newest page that the changed filter picks.
func (a *activityView) changeFilter(change func(*store.Filter)) {
	filter := a.search.Load().filter
	change(&filter)
	a.turnTo(filter, nil)
}

// showTask lists only the entries of the task with an id, or those of all for zero.
func (a *activityView) showTask(id int64) {
	a.oneTask.Hidden = id == 0
	a.root.Refresh()
	a.changeFilter(func(f *store.Filter) { f.Task = id })
}

func (a *activityView) load() logPage {
	s := a.search.Load()
	var before int64
	if len(s.trail) > 0 {
		before = s.trail[len(s.trail)-1]
	}
	entries, err := a.app.SearchActivity(s.ctx, s.filter, before, pageLength+1)
	page := logPage{query: s.logQuery, entries: entries[:min(len(entries), pageLength)], more: len(entries) > pageLength, err: err}
	page.lines = groupByTask(page.entries)
	page.canSave = canSaveTask(a.app, s.filter.Task)
	states := map[int64]badge{}
	for _, task := range a.app.Tasks().List() {
		states[task.ID] = taskBadge(task)
	}
	for _, line := range page.lines {
		if line.heading == nil {
			continue
		}
		line.heading.state = states[line.entry.Task]
		if line.heading.TaskSummary, err = a.app.SummarizeTask(s.ctx, line.entry.Task); err != nil {
			return logPage{query: s.logQuery, err: err}
		}
	}
	return page
}

func (a *activityView) draw(page logPage) {
	if page.query.number != a.search.Load().number {
		return
	}
	offset := page.offsetAfter(a.shown, a.list.GetScrollOffset())
	a.shown = page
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
	if a.saveTask.Visible() != page.canSave {
		a.saveTask.Hidden = !page.canSave
		a.root.Refresh()
	}
}

// offsetAfter returns how far to scroll this page when it replaces another, so that new entries do not move those being read.
func (p logPage) offsetAfter(old logPage, offset float32) float32 {
	step := logRowHeight + theme.Padding()
	top := int(offset / step)
	if p.query.number != old.query.number || offset == 0 || top >= len(old.lines) {
		return 0
	}
	if now := slices.IndexFunc(p.lines, old.lines[top].sameRow); now >= 0 {
		offset += float32(now-top) * step
	}
	return offset
}

// excuse says why a page is empty, if it is.
func (p logPage) excuse() string {
	switch {
	case len(p.entries) > 0:
		return ""
	case p.err != nil:
		return widgets.Sentence(p.err.Error())
	case p.query.filter != wholeLog():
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

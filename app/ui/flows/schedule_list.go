package flows

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/consent"
)

// A scheduleList shows the schedules of the editor's flow: in brief as a banner, and in full on a sheet.
type scheduleList struct {
	editor *editor
	banner *fyne.Container
	all    []library.Schedule
	err    error
	// sheetIsUp is nil until the sheet has been shown.
	sheetIsUp func() bool
}

func newScheduleList(e *editor, flowID string) *scheduleList {
	l := &scheduleList{editor: e, banner: widgets.Layers()}
	l.banner.Hide()
	type reading struct {
		all []library.Schedule
		err error
	}
	// This is not watch, which would redraw the sheet under the pointer at each change to any flow.
	e.Live(func() any {
		all, err := e.app.Schedules().List(flowID)
		return reading{all, err}
	}, func(data any) {
		l.all = data.(reading).all
		l.err = data.(reading).err
		put(l.banner, l.brief())
		e.relayout()
		if l.sheetIsUp != nil && l.sheetIsUp() {
			l.showSheet()
		}
	})
	return l
}

// open shows the sheet, or the form for a first schedule.
func (l *scheduleList) open() {
	if len(l.all) == 0 && l.err == nil {
		l.editor.askSchedule(library.Schedule{})
	} else {
		l.showSheet()
	}
}

// brief tells of one schedule: the first that is on, if any is.
func (l *scheduleList) brief() fyne.CanvasObject {
	if len(l.all) == 0 {
		return nil
	}
	s := l.all[max(0, slices.IndexFunc(l.all, library.Schedule.On))]
	color, wash := widgets.Accent, widgets.AccentWash
	title := lang.L("It runs {{.When}}", with{"When": i18n.Text(s.Timing)})
	if !s.On() {
		title = lang.L("Its schedule is off")
	}
	about := scheduleStanding(s)
	if s.On() && !s.Last.Failure.Empty() {
		about = lastScheduledRun(s)
	}
	if !s.On() || !s.Last.Failure.Empty() {
		color, wash = widgets.Caution, widgets.CautionWash
	}
	label := lang.L("Schedules")
	if len(l.all) > 1 {
		label = lang.L("Schedules ({{.Number}})", with{"Number": len(l.all)})
	}
	words := widgets.Column(0, widgets.Strong(title, 13).Lines(1), widgets.Note(about).Lines(1))
	return banner(theme.HistoryIcon(), color, wash, words, button(label, nil, l.showSheet))
}

func (l *scheduleList) showSheet() {
	e := l.editor
	var items fields
	for _, s := range l.all {
		items = append(items, l.item(s))
	}
	about := widgets.Note(lang.L("A schedule runs in the background while agent access is on. Stop switches every schedule off."))
	body := widgets.Column(10, problem(l.err), when(len(items) > 0, widgets.Card(items...)), about)
	add := button(lang.L("Add a schedule…"), theme.ContentAddIcon(), func() { e.askSchedule(library.Schedule{}) })
	l.sheetIsUp = e.Modal(lang.L("Schedules"), 660, body, add, primary(lang.L("Close"), nil, e.Dismiss))
}

func (l *scheduleList) item(s library.Schedule) fyne.CanvasObject {
	e := l.editor
	schedules := e.app.Schedules()
	state := widgets.Pill(lang.L("Off"), widgets.Quiet, widgets.Sunken)
	approve := lang.L("Approve…")
	if s.On() {
		state = widgets.Pill(lang.L("On"), widgets.Good, widgets.GoodWash)
		approve = lang.L("Change or renew…")
	}
	switchOff := button(lang.L("Switch off"), nil, func() {
		e.Act(func() error { return schedules.SwitchOff(s.ID) }, nil)
	})
	remove := quiet("", theme.DeleteIcon(), func() {
		e.Dismiss() // or the sheet would cover the offer to undo
		e.Act(func() error { return schedules.Remove(s.ID) }, func() {
			undo := func() { e.Act(func() error { return schedules.Restore(s) }, nil) }
			e.Toast(lang.L("The schedule was deleted."), lang.L("Undo"), undo)
		})
	})
	title := widgets.Strong(strings.TrimRight(sentence(s.Timing), ".。"), 13).Lines(2)
	return widgets.Column(4,
		widgets.Row(8, widgets.Grow(title), state),
		widgets.Note(scheduleStanding(s)),
		when(!s.Last.Started.IsZero(), widgets.Note(lastScheduledRun(s)).Lines(3)),
		widgets.Row(6, button(approve, nil, func() { e.askSchedule(s) }), when(s.On(), switchOff), widgets.Grow(), remove))
}

// scheduleStanding says when a schedule runs next, or why it is off.
func scheduleStanding(s library.Schedule) string {
	if !s.On() {
		return i18n.Text(s.WhyOff)
	}
	until := lang.L("Approved until {{.Time}}.", with{"Time": moment(s.Until)})
	if s.Next.IsZero() || !s.Next.Before(s.Until) {
		return until
	}
	return lang.L("Next run: {{.Time}}.", with{"Time": moment(s.Next)}) + " " + until
}

func lastScheduledRun(s library.Schedule) string {
	last := s.Last
	values := with{"Time": moment(last.Started), "Names": consent.Plain(strings.Join(last.Changed, ", "), 200)}
	switch {
	case last.UnderWay:
		return lang.L("A run began on {{.Time}}.", values)
	case !last.Failure.Empty():
		return lang.L("The run of {{.Time}} failed.", values) + " " + sentence(last.Failure)
	case len(last.Changed) > 0:
		return lang.L("The run of {{.Time}} found a change in: {{.Names}}.", values)
	}
	return lang.L("The run of {{.Time}} passed.", values)
}

// scheduledFlows returns the ids of the flows that have a schedule which is on. It reads the database.
func (p *Page) scheduledFlows() map[string]bool {
	all, _ := p.app.Schedules().All() // the list reports a database that cannot be read
	ids := map[string]bool{}
	for _, s := range all {
		ids[s.FlowID] = ids[s.FlowID] || s.On()
	}
	return ids
}

package ui

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

const logRowHeight = 46

// A logRow draws a [logLine]. A heading and an entry have the same three columns, of two lines each.
type logRow struct {
	widget.BaseWidget
	clock, date, action, who, outcome, decision *widgets.Text
	// ground tints a heading, and rail ties a task's entries to it.
	ground, rail *widgets.Fill
	risk         *fyne.Container
	shownRisk    string
}

func newLogRow() fyne.CanvasObject {
	body := func() *widgets.Text { return widgets.Body("").Lines(1) }
	note := func() *widgets.Text { return widgets.Note("").Lines(1) }
	r := &logRow{
		clock: body(), date: note(), action: body(), who: note(), outcome: body(), decision: note(),
		ground: widgets.NewFill("", "", 7), rail: widgets.NewFill("", "", 1), risk: widgets.Row(4),
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *logRow) CreateRenderer() fyne.WidgetRenderer {
	columns := widgets.Row(12,
		widgets.Sized(62, 0, widgets.Column(0, r.clock, r.date)),
		widgets.Grow(widgets.Column(0, r.action, r.who)),
		r.risk,
		widgets.Sized(150, 0, widgets.Column(0, r.outcome, r.decision)))
	rail := widgets.TopRow(0, widgets.Sized(4, 0), widgets.Sized(3, 0, r.rail))
	return widget.NewSimpleRenderer(widgets.Sized(0, logRowHeight, r.ground, rail, widgets.Pad(16, 0, columns)))
}

func (r *logRow) show(line logLine) {
	if line.heading != nil {
		r.showHeading(line.entry, *line.heading)
	} else {
		r.showEntry(line.entry)
	}
}

func (r *logRow) showHeading(newest consent.Entry, h taskHeading) {
	r.ground.Set(widgets.Sunken, "")
	r.rail.Set("", "")
	r.clock.SetSpans(bold(clock(h.First), widgets.Ink))
	r.date.Set(h.First.Local().Format(lang.L("2 Jan")))
	r.action.SetSpans(bold(lang.L("Task of {{.Client}}", with{"Client": clientWords(newest)}), widgets.Ink))
	r.who.Set(siteList(h.sites))
	if h.state.words != "" {
		r.outcome.SetSpans(bold(h.state.words, h.state.color))
	} else {
		r.outcome.SetSpans(bold(lang.L("Until {{.Time}}", with{"Time": clock(h.Last)}), widgets.Quiet))
	}
	r.decision.Set(lang.L("Entries: {{.Count}}", with{"Count": h.Entries}))
	var risky string
	if h.Risky > 0 {
		risky = lang.L("Risky: {{.Count}}", with{"Count": h.Risky})
	}
	r.showRisk(risky)
}

func (r *logRow) showEntry(e consent.Entry) {
	r.ground.Set("", "")
	var who []string
	if e.Site != "" {
		who = append(who, shortSite(e.Site))
	}
	if e.Task == 0 {
		r.rail.Set("", "")
		who = append(who, clientWords(e))
	} else {
		r.rail.Set(widgets.Line, "")
	}
	r.clock.SetSpans(widgets.Span{Text: e.Time.Local().Format(time.TimeOnly), Color: widgets.Ink})
	r.date.Set(e.Time.Local().Format(lang.L("2 Jan")))
	r.action.SetSpans(widgets.Span{Text: i18n.Text(e.Wording.Action.Or(e.Action)), Color: widgets.Ink})
	r.who.Set(strings.Join(who, " · "))
	r.outcome.SetSpans(bold(outcomeWords(e.Outcome), outcomeColor(e.Outcome)))
	r.decision.Set(decisionWords(e.Decision))
	r.showRisk(riskWords(e))
}

func (r *logRow) showRisk(words string) {
	if words == r.shownRisk {
		return
	}
	r.shownRisk = words
	r.risk.Objects = nil
	if words != "" {
		r.risk.Objects = []fyne.CanvasObject{
			widgets.Icon(theme.WarningIcon(), widgets.Caution, 16),
			widgets.Pill(words, widgets.Caution, widgets.CautionWash),
		}
	}
	r.Refresh()
}

func bold(text string, color fyne.ThemeColorName) widgets.Span {
	return widgets.Span{Text: text, Color: color, Style: fyne.TextStyle{Bold: true}}
}

func clientWords(e consent.Entry) string { return i18n.Text(e.Wording.Client.Or(e.Client)) }

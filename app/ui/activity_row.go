package ui

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

const logRowHeight = 46

type logRow struct {
	widget.BaseWidget
	clock, date, action, who, outcome, decision *widgets.Text
}

func newLogRow() fyne.CanvasObject {
	note := func() *widgets.Text { return widgets.Note("").Lines(1) }
	r := &logRow{clock: widgets.Body("").Lines(1), date: note(), action: widgets.Body("").Lines(1), who: note(), outcome: widgets.Body("").Lines(1), decision: note()}
	r.ExtendBaseWidget(r)
	return r
}

func (r *logRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(widgets.Sized(0, logRowHeight, widgets.Pad(12, 0, widgets.Row(12,
		widgets.Sized(62, 0, widgets.Column(0, r.clock, r.date)),
		widgets.Grow(widgets.Column(0, r.action, r.who)),
		widgets.Sized(150, 0, widgets.Column(0, r.outcome, r.decision))))))
}

func (r *logRow) show(e consent.Entry) {
	r.clock.Set(e.Time.Local().Format(time.TimeOnly))
	r.date.Set(e.Time.Local().Format(lang.L("2 Jan")))
	r.action.Set(i18n.Text(e.Wording.Action.Or(e.Action)))
	who := clientWords(e)
	if site := []rune(widgets.SiteName(e.Site)); len(site) > 0 {
		who = fmt.Sprintf("%s · %s", tail(site, 44), who)
	}
	r.who.Set(who)
	r.outcome.SetSpans(widgets.Span{Text: outcomeWords(e.Outcome), Color: outcomeColor(e.Outcome), Style: fyne.TextStyle{Bold: true}})
	r.decision.Set(decisionWords(e.Decision))
}

func clientWords(e consent.Entry) string { return i18n.Text(e.Wording.Client.Or(e.Client)) }

// tail shortens a host from the front, since its end says whose it is.
func tail(host []rune, n int) string {
	if len(host) > n {
		return "…" + string(host[len(host)-n:])
	}
	return string(host)
}

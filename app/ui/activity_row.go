package ui

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/app/ui/internal/say"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/consent"
)

const logRowHeight = 46

type logRow struct {
	widget.BaseWidget
	clock, date, action, who, outcome, decision *look.Text
}

func newLogRow() fyne.CanvasObject {
	note := func() *look.Text { return look.Note("").Lines(1) }
	r := &logRow{clock: look.Body("").Lines(1), date: note(), action: look.Body("").Lines(1), who: note(), outcome: look.Body("").Lines(1), decision: note()}
	r.ExtendBaseWidget(r)
	return r
}

func (r *logRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(look.Sized(0, logRowHeight, look.Pad(12, 0, look.Row(12,
		look.Sized(62, 0, look.Column(0, r.clock, r.date)),
		look.Grow(look.Column(0, r.action, r.who)),
		look.Sized(150, 0, look.Column(0, r.outcome, r.decision))))))
}

func (r *logRow) show(e consent.Entry) {
	r.clock.Set(e.Time.Local().Format(time.TimeOnly))
	r.date.Set(e.Time.Local().Format(lang.L("2 Jan")))
	r.action.Set(say.Action(e.Action))
	who := say.Client(e.Client)
	if site := []rune(look.SiteName(e.Site)); len(site) > 0 {
		who = fmt.Sprintf("%s · %s", tail(site, 44), who)
	}
	r.who.Set(who)
	r.outcome.SetSpans(look.Span{Text: outcomeWords(e.Outcome), Color: outcomeColor(e.Outcome), Style: fyne.TextStyle{Bold: true}})
	r.decision.Set(decisionWords(e.Decision))
}

// tail shortens a host from the front, since its end says whose it is.
func tail(host []rune, n int) string {
	if len(host) > n {
		return "…" + string(host[len(host)-n:])
	}
	return string(host)
}

func outcomeWords(outcome string) string {
	switch outcome {
	case consent.OutcomeOK:
		return lang.L("Done")
	case "blocked_url":
		return lang.L("Blocked")
	}
	return say.Outcome(strings.TrimSuffix(look.Sentence(strings.ReplaceAll(outcome, "_", " ")), "."))
}

func outcomeColor(outcome string) fyne.ThemeColorName {
	switch outcome {
	case consent.OutcomeOK:
		return look.Good
	case bridge.OutcomeRunning:
		return look.Accent
	case "denied", "blocked_url", "access_off":
		return look.Bad
	}
	return look.Caution
}

func decisionWords(decision string) string {
	words := map[consent.Answer]string{
		consent.Deny:        lang.L("Not allowed"),
		consent.Once:        lang.L("Allowed once"),
		consent.ForTask:     lang.L("Allowed for the task"),
		consent.Always:      lang.L("Allowed for 30 days"),
		consent.BlockSite:   lang.L("You blocked the site"),
		consent.PassThrough: lang.L("Passed through"),
		consent.Mute:        lang.L("You muted the client"),
		"granted":           lang.L("Allowed earlier"),
	}
	if known, ok := words[consent.Answer(decision)]; ok {
		return known
	}
	return decision
}

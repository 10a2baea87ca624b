package consentdialog

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// A reasonRow takes the place of the answers while the user says why they deny.
type reasonRow struct {
	row     *fyne.Container
	field   *widgets.Entry
	answers *fyne.Container
}

func (d *dialog) newReasonRow(p consent.Prompt, answers *fyne.Container) *reasonRow {
	back := func() { d.showReason(false) }
	field := widgets.NewEntry("", lang.L("Tell the agent why, or what to do instead"), back)
	deny := func() {
		p.Explain(consent.Explanation{Reason: field.Text})
		d.answer(consent.Deny)
	}
	field.OnChanged = func(text string) {
		if typed := []rune(text); len(typed) > consent.ReasonLimit {
			field.SetText(string(typed[:consent.ReasonLimit]))
		}
	}
	field.OnSubmitted = func(text string) {
		if strings.TrimSpace(text) != "" { // the Enter that opened the row arrives here too
			deny()
		}
	}
	// Back lies where Deny does, so that a double click on it cannot reach an answer that allows.
	row := widgets.Row(6,
		newEnabledButton(lang.L("Back"), plain, nil, back),
		widgets.Grow(field),
		newEnabledButton(answerWords(p, consent.Deny), plain, nil, deny))
	row.Hide()
	return &reasonRow{row: row, field: field, answers: answers}
}

func (r *reasonRow) isOpen() bool { return r != nil && r.row.Visible() }

func (d *dialog) showReason(show bool) {
	d.keys.pick(nil)
	d.reason.row.Hidden = !show
	d.reason.answers.Hidden = show
	d.window.Content().Refresh()
	if show {
		d.window.Canvas().Focus(d.reason.field)
	} else {
		d.window.Canvas().Focus(d.keys)
	}
}

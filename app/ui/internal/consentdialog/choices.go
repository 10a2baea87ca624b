package consentdialog

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// choices makes the row of answers, and the menu under More.
func (d *dialog) choices(p consent.Prompt) fyne.CanvasObject {
	// The menu comes first in the order of the arrows, so that going left from an Allow always reaches Deny before it.
	more := widgets.Column(0)
	d.addAnswers(more, menuItem, p, consent.Repeat, consent.Always, consent.BlockSite, consent.Mute)
	if p.Explain != nil {
		d.addButton(more, menuItem, lang.L("I'll do this myself"), func() { d.leaveToUser(p) })
		d.addButton(more, menuItem, lang.L("Deny, and say why…"), func() { d.showReason(true) })
	}
	ground := widgets.NewFill(theme.ColorNameMenuBackground, theme.ColorNameInputBorder, 9)
	d.menu = widgets.Layers(widgets.Layers(ground, widgets.Pad(4, 4, more)))
	d.menu.Hide()

	row := widgets.Row(4)
	d.deny = d.addButton(row, plain, answerWords(p, consent.Deny), func() { d.answer(consent.Deny) })
	d.deny.enable()
	if len(more.Objects) > 0 {
		toggle := func() { d.showMenu(!d.menu.Visible()) }
		row.Objects = append(row.Objects, newEnabledButton(lang.L("More"), flat, theme.MenuDropDownIcon(), toggle))
	}
	row.Objects = append(row.Objects, widgets.Grow())
	first := len(row.Objects)
	d.addAnswers(row, plain, p, consent.PassThrough, consent.ForTask)
	d.addAnswers(row, accent, p, consent.Once)
	if widgets.WidthOf(row) > inner { // an answer is never cut, so in a wordy language one moves up
		above := widgets.Row(0, widgets.Grow(), row.Objects[first])
		row.Objects = slices.Delete(row.Objects, first, first+1)
		row = widgets.Column(2, above, row)
	}
	if p.Explain == nil {
		return row
	}
	d.reason = d.newReasonRow(p, row)
	return widgets.Sized(0, widgets.HeightFor(row, inner), row, d.reason.row)
}

// addAnswers adds a button for each of the answers that the prompt offers.
func (d *dialog) addAnswers(to *fyne.Container, style buttonStyle, p consent.Prompt, answers ...consent.Answer) {
	for _, a := range answers {
		if slices.Contains(p.Choices, a) {
			d.addButton(to, style, answerWords(p, a), func() { d.answer(a) })
		}
	}
}

// addButton adds a button that the arrow keys reach.
func (d *dialog) addButton(to *fyne.Container, style buttonStyle, text string, action func()) *button {
	b := newButton(text, style, nil, action)
	d.buttons = append(d.buttons, b)
	to.Objects = append(to.Objects, b)
	return b
}

func answerWords(p consent.Prompt, a consent.Answer) string {
	if own := p.Wording.Of(a); !own.Empty() {
		return i18n.Text(own)
	}
	return lang.L(a.Words())
}

func (d *dialog) showMenu(show bool) {
	if show != d.menu.Visible() {
		d.menu.Hidden = !show
		d.window.Content().Refresh()
	}
}

// leaveToUser tells the agent that the user does this step, and brings the tab on screen for them.
func (d *dialog) leaveToUser(p consent.Prompt) {
	p.Explain(consent.Explanation{Myself: true})
	d.answer(consent.Deny)
	if p.ShowTab != nil {
		go p.ShowTab()
	}
}

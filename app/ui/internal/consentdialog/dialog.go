package consentdialog

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	width = 640
	// maxHeight leaves room for a title bar and a panel on a screen of 720 lines.
	maxHeight     = 640
	margin        = 20
	gap           = 10
	inner         = width - 2*margin
	detailColumns = 78
)

type dialog struct {
	deny      *button
	window    fyne.Window
	answers   chan<- consent.Answer
	armed     bool
	picture   widgets.Frame
	countdown *widgets.Text
	pagers    []pager
	// buttons are in the order of the arrow keys, those under More included.
	buttons []*button
	picked  *button // by the keyboard
	menu    *fyne.Container
	sites   *siteList // nil unless the prompt lets sites be unticked
}

func newDialog(app fyne.App, p consent.Prompt, detail widgets.Listing, answers chan<- consent.Answer) *dialog {
	d := &dialog{window: app.NewWindow(lang.L("Tabwarden asks")), answers: answers, picture: widgets.NewFrame(lang.L("Taking a picture of the page…"))}
	d.countdown = widgets.Note(timeLeft(p.Deadline))
	head := heading(p)
	foot := widgets.Column(8, d.choices(p), widgets.Row(8,
		widgets.Grow(widgets.Note(lang.L("Esc denies. By keyboard: Ctrl+Shift+Y, arrows to choose, then Enter.")).Lines(2)),
		widgets.Sized(widgets.WidthOf(d.countdown)+1, 0, d.countdown)))
	room := maxHeight - 2*margin - widgets.HeightFor(head, inner) - widgets.HeightFor(foot, inner) - 2*gap - 4
	content := widgets.Pad(margin, margin, widgets.Column(gap, head, d.body(p, detail, room), widgets.Pad(0, 2, foot)))

	// The menu opens upwards from More, inside the window, where the dialog keeps the keyboard.
	menuHeight := widgets.HeightFor(d.menu.Objects[0], inner)
	above := margin + widgets.HeightFor(foot, inner) + 8
	menu := widgets.Column(0, widgets.Grow(), widgets.Row(0, widgets.Sized(margin+widgets.WidthOf(d.deny.face)+4, 0), d.menu), widgets.Sized(0, above))
	keys := newKeyboard(d, widgets.Layers(content, menu))

	d.window.SetPadded(false)
	d.window.SetContent(keys)
	d.window.SetFixedSize(true)
	d.window.Resize(fyne.NewSize(width, max(widgets.HeightFor(content, width), menuHeight+above+8)))
	d.window.CenterOnScreen()
	d.window.SetCloseIntercept(func() { d.answer(consent.Deny) })
	d.window.Canvas().Focus(keys)
	return d
}

func timeLeft(deadline time.Time) string {
	seconds := max(0, int(time.Until(deadline).Round(time.Second).Seconds()))
	return lang.L("Denies in {{.Time}}", map[string]any{"Time": fmt.Sprintf("%d:%02d", seconds/60, seconds%60)})
}

func (d *dialog) choices(p consent.Prompt) fyne.CanvasObject {
	add := func(to *fyne.Container, style buttonStyle, answers ...consent.Answer) {
		for _, a := range answers {
			if a == consent.Deny || slices.Contains(p.Choices, a) {
				b := newButton(answerWords(p, a), style, nil, func() { d.answer(a) })
				d.buttons, to.Objects = append(d.buttons, b), append(to.Objects, b)
			}
		}
	}
	row, more := widgets.Row(4), widgets.Column(0)
	// The menu comes first in the order of the arrows, so that going left from an Allow always reaches Deny before it.
	add(more, menuItem, consent.Repeat, consent.Always, consent.BlockSite, consent.Mute)
	add(row, plain, consent.Deny)
	d.deny = d.buttons[len(d.buttons)-1]
	d.deny.enable()
	d.menu = widgets.Layers(widgets.Layers(widgets.NewFill(theme.ColorNameMenuBackground, theme.ColorNameInputBorder, 9), widgets.Pad(4, 4, more)))
	d.menu.Hide()
	if len(more.Objects) > 0 {
		opener := newButton(lang.L("More"), flat, theme.MenuDropDownIcon(), func() { d.showMenu(!d.menu.Visible()) })
		opener.enable()
		row.Objects = append(row.Objects, opener)
	}
	row.Objects = append(row.Objects, widgets.Grow())
	first := len(row.Objects)
	add(row, plain, consent.PassThrough, consent.ForTask)
	add(row, accent, consent.Once)
	if widgets.WidthOf(row) > inner { // an answer is never cut, so in a wordy language one moves up
		above := widgets.Row(0, widgets.Grow(), row.Objects[first])
		row.Objects = slices.Delete(row.Objects, first, first+1)
		return widgets.Column(2, above, row)
	}
	return row
}

func answerWords(p consent.Prompt, a consent.Answer) string {
	if a == consent.Repeat && !p.Wording.Repeat.Empty() {
		return i18n.Text(p.Wording.Repeat)
	}
	return lang.L(a.Words())
}

func (d *dialog) showMenu(show bool) {
	if show != d.menu.Visible() {
		d.menu.Hidden = !show
		d.window.Content().Refresh()
	}
}

func (d *dialog) arm() {
	d.armed = true
	for _, b := range d.buttons {
		b.enable()
	}
}

// answer passes on the first answer only.
func (d *dialog) answer(a consent.Answer) {
	if d.answers != nil {
		d.sites.report()
		d.answers <- a
		d.answers = nil
	}
}

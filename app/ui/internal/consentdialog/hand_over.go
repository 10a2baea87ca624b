package consentdialog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	handOverWidth  = 360
	handOverMargin = 14
	handOverInner  = handOverWidth - 2*handOverMargin
	// longestMessage is the height from which the agent's message scrolls.
	longestMessage = 114
	// titleBar is the room left for one between two windows in the corner.
	titleBar = 44
)

// newHandOver makes the small window that stays on screen while the user does something in a tab.
func newHandOver(app fyne.App, p consent.Prompt, answers chan<- consent.Answer) *dialog {
	d := &dialog{app: app, window: app.NewWindow(lang.L("Tabwarden: your turn")), answers: answers}
	d.timeLeft = func() string { return lang.L("Declines in {{.Time}}", map[string]any{"Time": clock(p.Deadline)}) }
	d.menu = widgets.Layers()
	d.menu.Hide()

	quote := widgets.Body(consent.Quote(p.Detail, len(p.Detail)))
	message := widgets.NewScroll(quote)
	d.pagers = []pager{message}
	said := widgets.Column(2,
		widgets.Strong(lang.L("The agent says"), 12).In(widgets.Quiet),
		widgets.Sized(0, min(widgets.HeightFor(quote, handOverInner), longestMessage), message))
	var warnings fyne.CanvasObject
	if len(p.Warnings) > 0 {
		warnings = warningList(i18n.Texts(p.Warnings, p.Wording.Warnings))
	}
	content := widgets.Pad(handOverMargin, handOverMargin, widgets.Column(8,
		handOverHeading(p), said, warnings, d.handOverChoices(p), d.lastLine(lang.L("No agent can see the tab meanwhile."))))
	d.setContent(content, fyne.NewSize(handOverWidth, widgets.HeightFor(content, handOverWidth)))
	return d
}

func handOverHeading(p consent.Prompt) fyne.CanvasObject {
	client := i18n.Text(p.Wording.Client.Or(p.Client))
	title := lang.L("{{.Client}} asks you to take over", map[string]any{"Client": client})
	var claim, site fyne.CanvasObject
	if !p.Paired {
		// What a stranger calls itself must not read as our own sentence.
		title = lang.L("An unverified client asks you to take over")
		claim = widgets.Note(client).In(widgets.Caution).Lines(3)
	}
	if p.Site != "" {
		site = siteLine(p.Site, 13)
	}
	words := widgets.Column(0, widgets.Strong(title, 14).Lines(3), claim, site)
	return widgets.Row(10, widgets.Sized(26, 26, widgets.Logo("logo")), widgets.Grow(words))
}

func (d *dialog) handOverChoices(p consent.Prompt) fyne.CanvasObject {
	row := widgets.Row(2)
	if p.ShowTab != nil {
		d.addButton(row, plain, lang.L("Show tab"), func() { go p.ShowTab() }).enable()
	}
	row.Objects = append(row.Objects, widgets.Grow())
	d.deny = d.addButton(row, plain, lang.L("Decline"), func() { d.answer(consent.Deny) })
	d.deny.enable()
	d.addButton(row, accent, lang.L("Done"), func() { d.answer(consent.Once) })
	if widgets.WidthOf(row) > handOverInner { // a button is never cut, so in a wordy language the first moves up
		above := widgets.Row(0, row.Objects[0])
		row.Objects = row.Objects[1:]
		return widgets.Column(2, above, row)
	}
	return row
}

// A corner holds the windows in the screen's corner, each with the height above which the next one goes.
type corner map[fyne.Window]float32

// place puts a window that is not shown yet above those that are there.
func (c corner) place(window fyne.Window) {
	var lift float32
	for _, top := range c {
		lift = max(lift, top)
	}
	desktop.PlaceInCorner(window, lift)
	c[window] = lift + window.Canvas().Size().Height + titleBar
}

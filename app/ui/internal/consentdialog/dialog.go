package consentdialog

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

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

// A dialog is the window of one prompt, be that a question or a hand-over.
type dialog struct {
	app       fyne.App
	window    fyne.Window
	keys      *keyboard
	answers   chan<- consent.Answer
	armed     bool
	countdown *widgets.Text
	timeLeft  func() string
	pagers    []pager
	deny      *button
	// buttons are in the order of the arrow keys, those under More included.
	buttons []*button
	picked  *button // by the keyboard
	menu    *fyne.Container

	// These are nil if the prompt has no use for them.
	picture *pictureView
	sites   *siteList
	reason  *reasonRow
	agent   *agentLine
}

func newDialog(app fyne.App, p consent.Prompt, long longText, answers chan<- consent.Answer) *dialog {
	d := &dialog{app: app, window: app.NewWindow(lang.L("Tabwarden asks")), answers: answers}
	d.timeLeft = func() string { return lang.L("Denies in {{.Time}}", map[string]any{"Time": clock(p.Deadline)}) }
	head := heading(p)
	hint := lang.L("By keyboard: switch to this window, Ctrl+Shift+Y, arrows, Enter. Esc denies.")
	choices := widgets.Column(8, d.choices(p), d.lastLine(hint))
	foot := widgets.Column(6, d.notes(p), choices)
	room := maxHeight - 2*margin - widgets.HeightFor(head, inner) - widgets.HeightFor(foot, inner) - 2*gap - 4
	content := widgets.Pad(margin, margin, widgets.Column(gap, head, d.body(p, long, room), widgets.Pad(0, 2, foot)))
	if d.picture != nil {
		d.buttons = slices.Insert(d.buttons, slices.Index(d.buttons, d.deny), d.picture.enlarge)
	}

	// The menu opens upwards from More, inside the window, where the dialog keeps the keyboard.
	menuHeight := widgets.HeightFor(d.menu.Objects[0], inner)
	above := margin + widgets.HeightFor(choices, inner) + 8
	indent := widgets.Sized(margin+widgets.WidthOf(d.deny.face)+4, 0)
	menu := widgets.Column(0, widgets.Grow(), widgets.Row(0, indent, d.menu), widgets.Sized(0, above))

	d.setContent(widgets.Layers(content, menu), fyne.NewSize(width, max(widgets.HeightFor(content, width), menuHeight+above+8)))
	d.window.CenterOnScreen()
	return d
}

func (d *dialog) setContent(content fyne.CanvasObject, size fyne.Size) {
	d.window.SetPadded(false)
	d.window.SetContent(newKeyboard(d, content))
	d.window.SetFixedSize(true)
	d.window.Resize(size)
	d.window.SetCloseIntercept(func() { d.answer(consent.Deny) })
	d.window.Canvas().Focus(d.keys)
}

// notes says what a task is, and whether the agent waits. It is nil if neither applies.
func (d *dialog) notes(p consent.Prompt) fyne.CanvasObject {
	notes := widgets.Column(4)
	if slices.Contains(p.Choices, consent.ForTask) || slices.Contains(p.Choices, consent.Repeat) {
		task := lang.L("A task is this client's work until you stop it, it is idle for 10 minutes, or it is an hour old.")
		notes.Add(widgets.Note(task))
	}
	if p.Awaited != nil {
		d.agent = newAgentLine(p)
		notes.Add(d.agent.box)
	}
	if len(notes.Objects) == 0 {
		return nil
	}
	return notes
}

// lastLine puts the countdown beside a note.
func (d *dialog) lastLine(note string) fyne.CanvasObject {
	d.countdown = widgets.Note(d.timeLeft())
	return widgets.Row(8, widgets.Grow(widgets.Note(note).Lines(3)), widgets.Sized(widgets.WidthOf(d.countdown)+1, 0, d.countdown))
}

// clock returns the time until a deadline, as in 1:52.
func clock(deadline time.Time) string {
	seconds := max(0, int(time.Until(deadline).Round(time.Second).Seconds()))
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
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

// Package consentdialog is the consent dialog.
package consentdialog

import (
	"context"
	"errors"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// overlookedAfter is how long a dialog waits before it counts as overlooked. It leaves most of the time that an agent waits.
const overlookedAfter = 10 * time.Second

// A Prompter asks each question in a window of its own. None of them takes the keyboard as it appears.
type Prompter struct {
	// Overlooked, if not nil, is called on the UI thread once for a dialog that the user has not turned to for a while.
	// A full-screen program can cover a dialog, and on several screens it can be on the wrong one.
	Overlooked func()

	app   fyne.App
	show  func(fyne.Window)
	alive context.Context
	// dialogs and handOvers are the windows that wait, oldest first. Only the UI thread touches them.
	dialogs   []fyne.Window
	handOvers []fyne.Window
	corner    corner
	patience  time.Duration // until a dialog is overlooked
}

// New returns a prompter. Show puts a window on screen, above others, and returns once it is drawn.
// Alive ends when the UI thread does.
func New(app fyne.App, show func(fyne.Window), alive context.Context) *Prompter {
	return &Prompter{app: app, show: show, alive: alive, corner: corner{}, patience: overlookedAfter}
}

// Raise gives the keyboard to the dialog that waits, or else to a hand-over, and reports whether there was one.
// It must be called on the UI thread.
func (pr *Prompter) Raise() bool {
	waiting := slices.Concat(pr.dialogs, pr.handOvers)
	if len(waiting) == 0 {
		return false
	}
	desktop.Focus(waiting[0])
	return true
}

// open shows a window and adds it to a list of those that wait.
func (pr *Prompter) open(list *[]fyne.Window, window fyne.Window) {
	*list = append(*list, window)
	pr.show(window)
	desktop.Flash(window)
}

// openDialog opens a window that the user has to answer, and watches whether it is overlooked.
func (pr *Prompter) openDialog(ctx context.Context, window fyne.Window) {
	pr.open(&pr.dialogs, window)
	timer := time.AfterFunc(pr.patience, func() {
		pr.do(ctx, func() {
			if pr.Overlooked != nil && !desktop.HasFocus(window) {
				pr.Overlooked()
			}
		})
	})
	context.AfterFunc(ctx, func() { timer.Stop() })
}

func (pr *Prompter) close(window fyne.Window) {
	same := func(other fyne.Window) bool { return other == window }
	pr.dialogs = slices.DeleteFunc(pr.dialogs, same)
	pr.handOvers = slices.DeleteFunc(pr.handOvers, same)
	delete(pr.corner, window)
	desktop.Close(window)
}

// Ask implements [consent.Prompter].
func (pr *Prompter) Ask(ctx context.Context, p consent.Prompt) (consent.Answer, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(pr.alive, cancel)()

	var open opener
	if p.HandOver {
		open = pr.prepareHandOver(p)
	} else {
		open = pr.prepareDialog(ctx, p)
	}
	answers := make(chan consent.Answer, 1)
	var d *dialog // only the UI thread touches it
	defer pr.do(pr.alive, func() {
		if d != nil {
			d.picture.closeEnlarged()
			pr.close(d.window)
		}
	})
	pr.do(ctx, func() {
		d = open(answers)
		go pr.arm(ctx, d, p.ArmsAfter())
		go pr.countDown(ctx, d)
	})
	select {
	case answer := <-answers:
		return answer, nil
	case <-ctx.Done():
		return consent.Deny, errors.New("the dialog was closed unanswered")
	}
}

// An opener puts a prompt's window on screen. It runs on the UI thread.
type opener func(answers chan<- consent.Answer) *dialog

// prepareDialog breaks long texts into rows, which is too slow for the UI thread.
func (pr *Prompter) prepareDialog(ctx context.Context, p consent.Prompt) opener {
	p = withLongActionInDetail(p)
	long := longTextOf(p)
	return func(answers chan<- consent.Answer) *dialog {
		d := newDialog(pr.app, p, long, answers)
		pr.openDialog(ctx, d.window)
		if d.picture != nil {
			go pr.takePicture(ctx, d.picture, p, d.picture.room())
		}
		if p.Awaited != nil {
			go pr.followAgent(ctx, d.agent, p)
		}
		return d
	}
}

func (pr *Prompter) prepareHandOver(p consent.Prompt) opener {
	return func(answers chan<- consent.Answer) *dialog {
		d := newHandOver(pr.app, p, answers)
		pr.corner.place(d.window)
		pr.open(&pr.handOvers, d.window)
		return d
	}
}

func (pr *Prompter) takePicture(ctx context.Context, view *pictureView, p consent.Prompt, room fyne.Size) {
	scene := p.Scene(ctx)
	whole := widgets.Decode(scene.JPEG)
	cropped := crop(whole, scene, room)
	pr.do(ctx, func() { view.fill(whole, cropped, pr.show) })
}

// followAgent keeps the line up to date that says whether the agent waits for the answer.
func (pr *Prompter) followAgent(ctx context.Context, line *agentLine, p consent.Prompt) {
	for {
		waits, changed := p.Awaited()
		pr.do(ctx, func() { line.set(waits) })
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// do runs f on the UI thread, unless ctx has ended by then.
func (pr *Prompter) do(ctx context.Context, f func()) {
	if pr.alive.Err() == nil {
		fyne.Do(func() {
			if ctx.Err() == nil && pr.alive.Err() == nil {
				f()
			}
		})
	}
}

// arm counts the delay in steps, each of which must pass through the UI thread. With one timer, a
// stalled thread could arm the dialog and only then read a click that was made before it was due.
func (pr *Prompter) arm(ctx context.Context, d *dialog, delay time.Duration) {
	const steps = 5
	for range steps {
		passed := make(chan struct{})
		time.AfterFunc(delay/steps, func() { pr.do(ctx, func() { close(passed) }) })
		select {
		case <-passed:
		case <-ctx.Done():
			return
		}
	}
	pr.do(ctx, d.arm)
}

func (pr *Prompter) countDown(ctx context.Context, d *dialog) {
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	for {
		select {
		case <-seconds.C:
			pr.do(ctx, func() { d.countdown.Set(d.timeLeft()) })
		case <-ctx.Done():
			return
		}
	}
}

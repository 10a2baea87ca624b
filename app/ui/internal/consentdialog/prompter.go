// Package consentdialog is the consent dialog.
package consentdialog

import (
	"context"
	"errors"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// A Prompter asks each question in a window of its own.
type Prompter struct {
	app   fyne.App
	show  func(fyne.Window)
	alive context.Context
	// dialogs and handOvers are the windows that wait, oldest first. Only the UI thread touches them.
	dialogs   []fyne.Window
	handOvers []fyne.Window
}

// New returns a prompter. Show puts a window on screen, above others, and returns once it is drawn.
// Alive ends when the UI thread does.
func New(app fyne.App, show func(fyne.Window), alive context.Context) *Prompter { //nolint:revive // alive is no call's context
	return &Prompter{app: app, show: show, alive: alive}
}

// Raise gives the keyboard to the dialog that waits, or else to a hand-over, and reports whether there was one.
// It must be called on the UI thread.
func (pr *Prompter) Raise() bool {
	waiting := slices.Concat(pr.dialogs, pr.handOvers)
	if len(waiting) == 0 {
		return false
	}
	waiting[0].RequestFocus()
	return true
}

// open shows a window and adds it to a list of those that wait.
func (pr *Prompter) open(list *[]fyne.Window, window fyne.Window) {
	*list = append(*list, window)
	pr.show(window)
}

func (pr *Prompter) close(window fyne.Window) {
	same := func(other fyne.Window) bool { return other == window }
	pr.dialogs = slices.DeleteFunc(pr.dialogs, same)
	pr.handOvers = slices.DeleteFunc(pr.handOvers, same)
	desktop.Close(window)
}

// Ask implements [consent.Prompter].
func (pr *Prompter) Ask(ctx context.Context, p consent.Prompt) (consent.Answer, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(pr.alive, cancel)()

	p = withLongActionInDetail(p)
	detail := widgets.NewListing(i18n.Text(p.Wording.Detail.Or(p.Detail)), detailColumns)
	answers := make(chan consent.Answer, 1)
	var d *dialog // only the UI thread touches it
	defer pr.do(pr.alive, func() {
		if d != nil {
			pr.close(d.window)
		}
	})
	pr.do(ctx, func() {
		d = newDialog(pr.app, p, detail, answers)
		pr.open(&pr.dialogs, d.window)
		go pr.arm(ctx, d, p.ArmsAfter())
		go pr.countDown(ctx, d, p.Deadline)
		if p.Picture != nil {
			go func() {
				picture := widgets.Decode(p.Picture(ctx))
				pr.do(ctx, func() { d.picture.Fill(picture, lang.L("There is no picture of this page.")) })
			}()
		}
	})
	select {
	case answer := <-answers:
		return answer, nil
	case <-ctx.Done():
		return consent.Deny, errors.New("the dialog was closed unanswered")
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

func (pr *Prompter) countDown(ctx context.Context, d *dialog, deadline time.Time) {
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	for {
		select {
		case <-seconds.C:
			pr.do(ctx, func() { d.countdown.Set(timeLeft(deadline)) })
		case <-ctx.Done():
			return
		}
	}
}

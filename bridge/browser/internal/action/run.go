// Package action runs one approved action in a tab: it guards the redirects that the action causes,
// waits for what it sets off, and reports its effect.
package action

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// userActivationLife is how long after a click or a key the browser lets a page open a file chooser.
const userActivationLife = 5 * time.Second

// A Run is one approved action in a tab, from its input until the page has reacted.
// The action's own code sets the fields after Doc, to say what it did.
type Run struct {
	Pass driver.Pass
	Tab  *driver.Tab
	// Doc is the document that is acted in. It is nil for a navigation.
	Doc *driver.Document

	// Sent must be set just before input goes to the page.
	// From then on a dialog or a new page is an effect, not a failure.
	Sent bool
	// Pressed is set if a mouse press must be seen to arrive.
	Pressed bool
	// Submits is set if the input is meant to submit a form.
	Submits bool
	// Scripted is set if the action runs an agent's script, whose value may hold a secret.
	Scripted bool
	// Unanswered is set if the action was to bring back a value, and did not.
	Unanswered bool
	// Note is a remark for the result.
	Note string

	call        *approval.Call
	action      approval.Action
	guard       *redirectGuard
	writes      *writeGuard
	progress    *progress
	sideEffects *sideEffects
	// timeout is how long to wait for what the action sets off.
	timeout time.Duration
	// earlyReport came back with the input, and need not be asked for again.
	earlyReport        *report
	catchesFileChooser bool
	// leftChooser is set if the action has opened a file chooser, and not answered it.
	leftChooser *FileChooser
	// resumptions is the tab's count from when the run began.
	resumptions int64
}

// inputHistory is what the actions in a tab have sent to it.
type inputHistory struct {
	mu    sync.Mutex
	state inputState
}

type inputState struct {
	// count is how many actions have sent something.
	count int
	// lastAction is when the last of them ended. LastInput is the same, but leaves scripts and navigations aside.
	lastAction, lastInput time.Time
}

func inputSoFar(tab *driver.Tab) inputState {
	history := locals.Get[inputHistory](&tab.Locals)
	history.mu.Lock()
	defer history.mu.Unlock()
	return history.state
}

func noteInput(tab *driver.Tab, byMouseOrKey bool) {
	history := locals.Get[inputHistory](&tab.Locals)
	history.mu.Lock()
	defer history.mu.Unlock()
	history.state.count++
	history.state.lastAction = time.Now()
	if byMouseOrKey {
		history.state.lastInput = history.state.lastAction
	}
}

// InPage has an action in a page approved, calls do to carry it out, and reports what came of it.
func InPage(ctx context.Context, call *approval.Call, a approval.Action, do func(*Run) error) (Effect, error) {
	if err := approval.AskBeforeRefusal(ctx, call, a); err != nil {
		return Effect{}, err
	}
	judgeWeakWord(ctx, &a)
	CoverConfirmation(call, &a, a.Page.Tab)
	// What "Send" sends must not be changed, under a grant, while the user looks at the prompt.
	risky := len(a.Warnings) > 0
	inputsBefore := 0
	if risky && a.Page.Tab != nil {
		inputsBefore = inputSoFar(a.Page.Tab).count
		a.BindTo(inputsBefore, a.Risk.Amount)
	}
	return approval.Get(ctx, call, a, func(pass driver.Pass) (Effect, error) {
		return Perform(pass, call, a, a.Page.Tab, a.Page.DocumentOf(a.Target), func(run *Run) error {
			inputs := inputSoFar(run.Tab)
			if risky && inputs.count != inputsBefore || run.priceHasChanged() {
				return approval.ErrChanged
			}
			run.Doc.Session.ReportRequests(pass)
			if a.Target != nil && a.Target.Surroundings.ServiceWorker {
				run.writes.bypassServiceWorker(run.Doc.Session)
			}
			if a.Target != nil || time.Since(inputs.lastInput) < userActivationLife {
				run.catchFileChooser()
			}
			err := do(run)
			if pass.Asked() && !run.Sent && meansPageChanged(err, a.Target) {
				return approval.ErrChanged
			}
			return err
		})
	})
}

// meansPageChanged reports whether a failure shows that the page is no longer as the user saw it in the prompt.
func meansPageChanged(err error, target *driver.Element) bool {
	code := fault.CodeOf(err)
	if code == fault.PageChanged || code == fault.StaleRef {
		return true
	}
	wasReachable := target != nil && target.Clear
	return wasReachable && (code == fault.Covered || code == fault.NotFound)
}

// Perform is the part of an action that comes after its approval. Doc is nil for a navigation.
func Perform(
	pass driver.Pass, call *approval.Call, a approval.Action, tab *driver.Tab, doc *driver.Document, do func(*Run) error,
) (Effect, error) {
	endTurn, err := call.TakeTurn(pass, tab)
	if err != nil {
		return Effect{}, err
	}
	defer endTurn()
	if err := call.AwaitUser(pass, tab); err != nil { // the user may have paused while the call waited for its turn
		return Effect{}, err
	}
	call.Session.WorkIn(tab)

	run := &Run{Pass: pass, Tab: tab, Doc: doc, call: call, action: a, timeout: loadTimeout}
	releaseGuard, err := run.guardAgainstMenus()
	defer releaseGuard()
	if err != nil {
		return Effect{}, err
	}
	slot := guardSlotOf(pass, tab)
	if err := slot.intercept(pass, doc); err != nil {
		return Effect{}, err
	}
	run.sideEffects = sideEffectsOf(pass, tab)
	run.sideEffects.beginAction(run)
	run.progress = newProgress(tab.MainFrame(), doc, a.Site)
	followUp := approval.NewFollowUp(pass, call, a, tab)
	run.guard = guardRedirects(run, slot, followUp)
	run.writes = guardWrites(run, slot, followUp)
	defer run.finish()

	tab.Wake(pass)
	call.Emit(approval.Event{Stage: approval.Starting, Action: a, Pass: pass, Tab: tab})
	if doc != nil {
		secrets.LearnBeforeInput(pass, doc, a.Target)
	}
	stopListening := tab.Events.Listen(pass, run.progress.onEvent)
	defer stopListening()
	defer enterNewPagesEarly(run)()

	var effect Effect
	err = do(run)
	if err == nil || run.Sent && Interrupted(err) {
		effect, err = collectEffect(run)
	}
	return run.explainObstacles(effect, run.accountFor(err))
}

// IsHeld reports whether the user has paused the run's client, or is at work in its tab.
func (r *Run) IsHeld() bool { return r.call.IsHeld(r.Tab) }

// accountFor words the failure of a run by what may have reached the site, and tells the call if anything has.
func (r *Run) accountFor(err error) error {
	writes := r.writes.snapshot()
	heldBack := writes.refusal != nil || writes.undecided > 0 || r.guard.refusal() != nil || r.Tab.Status().NavigationHeld()
	if !r.Sent || err != nil && heldBack && !writes.wrote {
		return err
	}
	stopped := err != nil && r.Pass.Err() != nil
	if stopped {
		return approval.StoppedAfterInput(r.Pass)
	}
	r.call.NoteSent()
	if errors.Is(err, driver.ErrHandedOver) {
		return fault.Prefix(fault.Recode(err, fault.OutcomeUnknown), "the input was sent, but then: ")
	}
	if errors.Is(err, driver.ErrUnresponsive) {
		return fault.New(fault.TabUnresponsive, "the input was sent, and the tab does not answer since. "+
			"It may have had its effect: read the page before you repeat it.")
	}
	return err
}

// priceHasChanged reports whether the sum beside a button is no longer the one that the user was shown.
func (r *Run) priceHasChanged() bool {
	shown := r.action.Risk.Amount
	target := r.action.Target
	if shown == "" || target == nil || !r.Pass.Asked() {
		return false
	}
	now, _ := target.Doc.Find(r.Pass, driver.Args{"id": target.ID})
	return now != nil && risk.OfPress(now).Amount != shown && risk.OfSubmit(now).Amount != shown
}

// Interrupted reports whether a command failed only because of something that input can rightly cause.
func Interrupted(err error) bool {
	return driver.IsAny(err, driver.ErrDialogOpen, driver.ErrNavigationHeld, driver.ErrReplaced, driver.ErrTabLost)
}

func (r *Run) finish() {
	r.releaseFileChooser()
	if r.Sent {
		noteInput(r.Tab, r.Doc != nil && !r.Scripted)
		noteDecision(r)
	}
	r.writes.actionEnded(r.Doc)
	r.guard.actionEnded(r.progress.outcome().fetching)
	if r.Sent {
		r.call.Emit(approval.Event{Stage: approval.InputSent, Action: r.action, Pass: r.Pass, Tab: r.Tab})
	}
}

// LeavesPage reports whether the document that was acted in has been replaced, or is about to be.
func (r *Run) LeavesPage() bool { return r.Doc.Replaced() || r.progress.outcome().fetching }

// AwaitNavigation waits for the input to lead to another page, for a navigation that starts late.
func (r *Run) AwaitNavigation(timeout time.Duration) error {
	r.earlyReport = nil
	_, err := r.Tab.Events.AwaitCondition(r.Pass, timeout, func() bool {
		outcome := r.progress.outcome()
		return outcome.navigated || outcome.fetching || r.Tab.Status().Blocked() != nil
	})
	return err
}

// A pausableDeadline is a deadline that starts anew after the user has been asked, since their time does not count.
type pausableDeadline struct {
	timeout time.Duration
	at      time.Time
}

func newPausableDeadline(timeout time.Duration) *pausableDeadline {
	return &pausableDeadline{timeout: timeout, at: time.Now().Add(timeout)}
}

// pause returns a time to wait until that is far beyond any prompt's life.
func (d *pausableDeadline) pause() time.Time {
	d.at = time.Time{}
	return time.Now().Add(time.Hour)
}

func (d *pausableDeadline) get() time.Time {
	if d.at.IsZero() {
		d.at = time.Now().Add(d.timeout)
	}
	return d.at
}

package action

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// lateWriteWindow is how long after an action a write still counts as its doing, unless the user takes over.
const lateWriteWindow = 5 * time.Second

// A writeGuard judges each request of an action that could change something, and holds the risky ones for the user.
type writeGuard struct {
	slot     *guardSlot
	followUp approval.FollowUp
	// lease outlives the action, for the writes that come late. It ends with Stop.
	lease   driver.Pass
	release func()
	// suspected is the effect of any ordinary write, going by the name of what was pressed.
	suspected consent.Effect
	// scripted is set for a script, which awaits its own requests.
	scripted bool
	// onlyLoads is set for a navigation, which gives the page no input.
	onlyLoads bool
	// onAllowed is told of each request that the user has let go.
	onAllowed func(driver.PausedRequest)

	// asking is held while one write is put to the user, whose answer may settle the next.
	asking sync.Mutex

	mu     sync.Mutex
	state  writeState
	closed bool
	// bypassed is the session whose service worker is bypassed until the guard closes, if any.
	bypassed *driver.Session
}

// A writeState is what has become of an action's writes so far.
type writeState struct {
	// undecided counts the writes that are being judged or asked about.
	undecided int
	// approved holds the effects that the user has allowed for this action.
	approved []consent.Effect
	// wrote is set once a change has gone to the server.
	wrote bool
	// refusal says why a write was stopped, and refusedPage is set if that was a form.
	refusal     error
	refusedPage bool
}

// guardWrites starts to judge the writes of a run.
func guardWrites(r *Run, slot *guardSlot, followUp approval.FollowUp) *writeGuard {
	guard := &writeGuard{
		slot:      slot,
		followUp:  followUp,
		suspected: r.action.Risk.Suspected,
		onAllowed: r.progress.awaitRequest,
		onlyLoads: r.Doc == nil,
		scripted: slices.ContainsFunc(r.action.Needs, func(need consent.Need) bool {
			return need.Scope == consent.PageScript
		}),
	}
	if followUp.Rehearsal() != nil { // an order may look like any other change
		guard.suspected = cmp.Or(guard.suspected, consent.EffectChange)
	}
	guard.lease, guard.release = r.Pass.Lease()
	if effect := cmp.Or(r.action.Risk.Effect, followUp.PlannedEffect()); effect != "" {
		guard.state.approved = []consent.Effect{effect}
	}
	if previous := slot.writes.Swap(guard); previous != nil {
		previous.close()
	}
	return guard
}

func (g *writeGuard) snapshot() writeState {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.state
}

func (g *writeGuard) update(change func(*writeState)) {
	g.mu.Lock()
	change(&g.state)
	finished := g.closed && g.state.undecided == 0
	g.mu.Unlock()
	if finished {
		g.release()
	}
	g.slot.tab.Events.Recheck()
}

// begin counts a write as undecided, unless the guard is closed.
func (g *writeGuard) begin() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.closed {
		g.state.undecided++
	}
	return !g.closed
}

// decide reports whether a write that has begun may go on. It asks the user if it must.
func (g *writeGuard) decide(request driver.PausedRequest, write risk.Write) bool {
	verdict := risk.OfWrite(write)
	held := approval.HeldWrite{Write: write, Amount: verdict.Amount, Effect: g.effectOf(write, verdict)}
	var err error
	if held.Effect != "" {
		err = g.approve(request, held)
	}
	if fault.CodeOf(err) != fault.ApprovalPending && !request.IsPage() { // a page does not send a form again by itself
		g.remember(held, err)
	}
	g.update(func(state *writeState) {
		state.undecided--
		state.wrote = state.wrote || err == nil && verdict.Changes && !verdict.Trivial
		state.refusal = cmp.Or(state.refusal, err)
		state.refusedPage = state.refusedPage || err != nil && request.IsPage()
	})
	return err == nil
}

func (g *writeGuard) remember(write approval.HeldWrite, refusal error) {
	if refusal == nil {
		write.Effect = ""
	}
	g.slot.setRefused(write.Write, writeRefusal{write.Effect, consent.IsLeftToUser(refusal)})
}

// effectOf returns the effect that a write must be approved for. It is empty if the write may simply go.
func (g *writeGuard) effectOf(write risk.Write, verdict risk.Verdict) consent.Effect {
	if !verdict.Changes {
		return ""
	}
	effect := cmp.Or(verdict.Effect, g.slot.refusalOf(write).effect)
	if !verdict.Trivial {
		effect = cmp.Or(effect, g.suspected)
	}
	mode, _ := g.followUp.Mode(write.URL)
	stopped := g.lease.Err() != nil
	if mode != consent.ModeNormal || stopped {
		return cmp.Or(effect, consent.EffectChange)
	}
	return effect
}

// approve returns why a risky write may not go, or nil.
func (g *writeGuard) approve(request driver.PausedRequest, write approval.HeldWrite) error {
	write.Hide = secrets.Of(g.slot.tab).Hider()
	if g.followUp.Rehearsal() != nil {
		return g.followUp.HoldBack(write, g.onlyLoads && !request.IsPage())
	}
	g.asking.Lock()
	defer g.asking.Unlock()
	state := g.snapshot()
	if err := cmp.Or(context.Cause(g.lease), state.refusal); err != nil {
		return err
	}
	mode, _ := g.followUp.Mode(write.URL)
	isCovered := slices.ContainsFunc(state.approved, func(approved consent.Effect) bool {
		return risk.Covers(approved, write.Effect)
	})
	// Where the user wants to see every change, an approval covers one request.
	if isCovered && (mode == consent.ModeNormal || mode == consent.ModeAskBeforeChanges && !state.wrote) {
		return nil
	}
	if request.IsPage() || !g.scripted {
		defer g.slot.tab.MarkNavigationHeld()()
	}
	if err := request.ParkDuring(func() error { return g.followUp.AskWrite(g.lease, write) }); err != nil {
		return err
	}
	g.onAllowed(request)
	if mode == consent.ModeNormal && write.Effect != consent.EffectPay {
		g.update(func(state *writeState) { state.approved = append(slices.Clip(state.approved), write.Effect) })
	}
	return nil
}

// bypassServiceWorker sends a page's requests straight to the network, since only there can they be held.
func (g *writeGuard) bypassServiceWorker(session driver.Session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.bypassed = &session
	driver.Post(g.lease, session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
}

// restoreServiceWorker undoes bypassServiceWorker.
func (g *writeGuard) restoreServiceWorker() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.bypassed != nil {
		params := network.SetBypassServiceWorkerParams{Bypass: false}
		driver.Post(g.lease.ForCleanup(), *g.bypassed, network.SetBypassServiceWorker, params)
		g.bypassed = nil
	}
}

// actionEnded keeps the guard on for late writes, until the window is over, the page is gone or the user has acted.
func (g *writeGuard) actionEnded(doc *driver.Document) {
	if rehearsal := g.followUp.Rehearsal(); rehearsal != nil {
		go g.outlastRehearsal(rehearsal)
		return
	}
	if doc == nil || doc.Replaced() {
		g.close()
		return
	}
	// The user may act in the frame, or in any page around it.
	for ; doc != nil; doc = doc.Parent {
		go g.closeAfterUserInput(doc)
	}
}

func (g *writeGuard) closeAfterUserInput(doc *driver.Document) {
	defer g.close()
	pass, cancel := g.lease.WithTimeout(lateWriteWindow)
	defer cancel()
	for {
		_, err := driver.Run[any](pass, doc, driver.WorkTimeout, "nextUserInput", lateWriteWindow.Milliseconds())
		if !errors.Is(err, driver.ErrNavigationHeld) || driver.Pause(pass, time.Second) != nil {
			return
		}
	}
}

func (g *writeGuard) close() {
	g.restoreServiceWorker() // first, so that this cannot undo the bypass of the next guard
	g.slot.writes.CompareAndSwap(g, nil)
	g.update(func(*writeState) { g.closed = true })
}

// refusedWrite returns the failure for a write that was not allowed, or nil.
func refusedWrite(r *Run) error {
	state := r.writes.snapshot()
	switch {
	case state.refusal == nil:
		return nil
	case errors.Is(state.refusal, driver.ErrEscaped):
		return state.refusal
	case r.Doc == nil && !state.refusedPage:
		r.Note = "The page tried to change something as it loaded. That was stopped, so it may be incomplete."
		return nil
	case fault.CodeOf(state.refusal) == fault.ApprovalPending:
		return fault.Prefix(state.refusal, "the page's request waits for the user, and was not sent: ")
	case state.wrote:
		return fault.Prefix(state.refusal, "the page sent a change, and a further request of it was stopped. "+
			"It may be out of step with its server: ")
	}
	return fault.Prefix(state.refusal, "the page's request was stopped, so the server got no change. "+
		"The page may show it as done all the same, until it is reloaded: ")
}

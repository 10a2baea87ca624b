package presence

import (
	"context"
	"log/slog"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// MaxMessageLength is how many characters an agent's message to the user may have.
const MaxMessageLength = 500

// HandOverKind is the [approval.Kind] of a hand-over.
type HandOverKind struct{ Message string }

// Describe implements [approval.Kind].
func (k HandOverKind) Describe(approval.Action) approval.Description {
	return approval.Description{
		Verb: consent.Say("verb.handOver", "hand a tab over to you"),
		Sentence: consent.Say("action.handOver", "Take over in this tab. The agent says: {{.Message}}").
			With("Message", consent.Quote(k.Message, MaxMessageLength)),
		Detail: consent.Verbatim(k.Message),
	}
}

// HandOver asks the user to do something in a tab, and returns the tab's id when they say that they are done.
// It needs no scope, since it reads nothing and sends no input.
func HandOver(ctx context.Context, call *approval.Call, where task.Where, message string) (tabID int64, err error) {
	if err := call.AwaitResume(ctx); err != nil {
		return 0, err
	}
	found, err := call.Session.FindTab(ctx, where)
	if err != nil {
		return 0, err
	}
	a := approval.InBrowser(HandOverKind{message}, found.Browser)
	a.Site = found.Site()
	a.Unlogged = true // the sentence has the message already
	if wasScripted(found) {
		a.Warn(consent.Say("warning.handOverScripted",
			"An agent has run code on this site, and that code may see what you type."))
	}
	a.BindTo(found.ID)
	a.Pin = func() func() { return lock(found) }
	err = call.HandOver(ctx, a, found.PublicID(), func() {
		if err := found.Browser.ShowToUser(context.Background(), found.ID); err != nil {
			slog.Warn("cannot show a tab", "error", err)
		}
	})
	return found.PublicID(), err
}

func wasScripted(found task.FoundTab) bool {
	_, scripted := locals.Get[scriptedSites](&found.Browser.Locals).Load(found.Site())
	return scripted
}

// lock keeps every client out of a tab until unlock is called. Neither waits for the browser.
func lock(found task.FoundTab) (unlock func()) {
	giveBack := found.Browser.HandOver(found.ID)
	w := watchOf(found.Browser.AttachedTab(found.ID))
	if w == nil { // no task has been allowed to work there, so the tab is left as it is
		return giveBack
	}
	go func() { _ = found.Browser.ActivateUnlessBusy(w.pass, found.ChromeTab) }()
	return func() {
		w.hideTyped()
		giveBack()
		w.redraw()
	}
}

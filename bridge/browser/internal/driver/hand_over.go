package driver

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// HandedOver is the event that a tab gets when it is handed over to the user.
const HandedOver = "Tabwarden.handedOver"

// ErrHandedOver is for a tab that the user has for themselves.
var ErrHandedOver = fault.New(fault.Paused,
	"that tab is handed over to the user, and no client can see it meanwhile. Wait until they are done, or use another tab.")

// handOvers holds the tabs that no client may reach, whether they are attached or not.
type handOvers struct {
	mu   sync.Mutex
	open map[*handOver]struct{}
}

// A handOver holds the tab that was named, and those that it has opened since.
type handOver struct {
	tabIDs map[int64]bool
	// since is when the user got the tab, which may have been by a hand-over that this one has replaced.
	since time.Time
	ended chan struct{}
}

// HandOver keeps every client out of a tab, and out of the tabs that it opens, until giveBack is called.
// Commands that are under way there fail. It takes no pass, since it only takes away.
func (b *Browser) HandOver(tabID int64) (giveBack func()) {
	h := &handOver{tabIDs: map[int64]bool{tabID: true}, since: time.Now(), ended: make(chan struct{})}
	b.changeHandOvers(func(open map[*handOver]struct{}) {
		for earlier := range open {
			if earlier.tabIDs[tabID] {
				h.continueFrom(earlier)
			}
		}
		open[h] = struct{}{}
	})
	return sync.OnceFunc(func() {
		b.changeHandOvers(func(open map[*handOver]struct{}) { delete(open, h) })
		close(h.ended)
	})
}

// continueFrom takes on all that an earlier hand-over holds, so that none of it is given back when that one is replaced.
func (h *handOver) continueFrom(earlier *handOver) {
	maps.Copy(h.tabIDs, earlier.tabIDs)
	if earlier.since.Before(h.since) {
		h.since = earlier.since
	}
}

// IsHandedOver reports whether the user has a tab for themselves.
func (b *Browser) IsHandedOver(tabID int64) bool { return b.handOverOf(tabID) != nil }

// WasHandingOver reports whether a hand-over that is still open had begun by some time.
func (b *Browser) WasHandingOver(at time.Time) bool {
	return b.findHandOver(func(h *handOver) bool { return !at.Before(h.since) }) != nil
}

// AwaitGivenBack returns once a tab is not handed over.
func (b *Browser) AwaitGivenBack(tabID int64) {
	for h := b.handOverOf(tabID); h != nil; h = b.handOverOf(tabID) {
		<-h.ended
	}
}

func (b *Browser) handOverOf(tabID int64) *handOver {
	return b.findHandOver(func(h *handOver) bool { return h.tabIDs[tabID] })
}

func (b *Browser) findHandOver(matches func(*handOver) bool) *handOver {
	b.handOvers.mu.Lock()
	defer b.handOvers.mu.Unlock()
	for h := range b.handOvers.open {
		if matches(h) {
			return h
		}
	}
	return nil
}

func (b *Browser) refuseHandedOver(ctx context.Context, tabID int64) error {
	if !b.IsHandedOver(tabID) {
		return nil
	}
	return heeded(ctx, ErrHandedOver)
}

// extendHandOvers adds a popup to the hand-overs of its opener, as a sign-in with another site's account needs.
func (b *Browser) extendHandOvers(popup Popup) {
	b.changeHandOvers(func(open map[*handOver]struct{}) {
		for h := range open {
			if h.tabIDs[popup.OpenerID] {
				h.tabIDs[popup.ID] = true
			}
		}
	})
}

func (b *Browser) changeHandOvers(change func(open map[*handOver]struct{})) {
	b.handOvers.mu.Lock()
	if b.handOvers.open == nil {
		b.handOvers.open = map[*handOver]struct{}{}
	}
	change(b.handOvers.open)
	b.handOvers.mu.Unlock()
	for _, t := range b.attachedTabs() {
		if began := t.followHandOvers(); began {
			go t.onEvent(nil, link.Event{Method: HandedOver})
		}
	}
}

// followHandOvers brings the tab's status up to date.
func (t *Tab) followHandOvers() (began bool) {
	t.health.change(func(s *Status) {
		before := s.handedOver
		s.handedOver = t.Browser.IsHandedOver(t.ID)
		began = s.handedOver && !before
	})
	return began
}

type forUserKey struct{}

// ForUser returns a pass that also works in a tab that is handed over. Nothing that it brings back may go to a client.
func (p Pass) ForUser() Pass {
	return Pass{context.WithValue(p.lifetime, forUserKey{}, true), p.approval}
}

// heeded returns a reason why a tab cannot answer, unless that is a hand-over and the command is for the user.
func heeded(ctx context.Context, reason error) error {
	if errors.Is(reason, ErrHandedOver) && ctx.Value(forUserKey{}) != nil {
		return nil
	}
	return reason
}

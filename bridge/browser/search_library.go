package browser

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/search"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// readers is how many tabs are read at once.
	readers = 6
	// A call starts on no tab after startLimit, and gives up on those under way at readingLimit. The next call goes on from there.
	startLimit   = 10 * time.Second
	readingLimit = 15 * time.Second
)

// sites is a set of origins.
type sites map[string]bool

// A library is what one task's searches have read in one profile. It is only ever in memory.
type library struct {
	profile *profile
	life    context.Context
	end     context.CancelFunc
	index   *search.Index
	release func() // the lease of the latest search; the workspace's mutex guards it

	turn   chan struct{} // held while copies is brought up to date
	copies map[int64]*pageCopy
}

// library returns the task's library for a profile. It is forgotten when the task ends, or one of the pass's sites is revoked or blocked.
func (c *Call) library(p *profile, pass *consent.Pass) *library {
	lease, release := pass.Lease()
	w := c.space()
	w.mu.Lock()
	defer w.mu.Unlock()
	lib := w.libraries[p]
	if lib == nil || lib.life.Err() != nil {
		lib = &library{profile: p, release: func() {}, turn: make(chan struct{}, 1), copies: map[int64]*pageCopy{}}
		lib.life, lib.end = context.WithCancel(pass.Task().Context())
		lib.index = search.NewIndex(lib.life, c.hub.config.Model)
		w.libraries[p] = lib
	}
	keep := context.AfterFunc(lease.Context(), func() {
		lib.end()
		w.with(func() {
			if w.libraries[p] == lib {
				delete(w.libraries, p)
			}
		})
	})
	go lib.release()
	lib.release = func() {
		keep()
		release()
	}
	return lib
}

// refresh returns a copy of each tab, reading those that are new or have changed. It forgets all others.
func (lib *library) refresh(ctx context.Context, tabs []chromeTab, allowed sites) ([]pageCopy, error) {
	select {
	case lib.turn <- struct{}{}:
		defer func() { <-lib.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	reading, cancel := context.WithTimeout(ctx, readingLimit)
	defer cancel()
	old, began := lib.copies, time.Now()
	lib.copies = make(map[int64]*pageCopy, len(tabs))
	var work sync.WaitGroup
	slots := make(chan struct{}, readers)
	for _, tab := range tabs {
		if page := old[tab.ID]; page != nil && page.current(tab, allowed) {
			page.tab, lib.copies[tab.ID] = tab, page
			delete(old, tab.ID)
			continue
		}
		page := newCopy(lib.life, tab)
		lib.copies[tab.ID] = page
		if tab.asleep() || time.Since(began) > startLimit {
			page.outdate()
			continue
		}
		slots <- struct{}{}
		work.Go(func() {
			defer func() { <-slots }()
			switch err := page.take(reading, lib.profile, allowed); {
			case errors.Is(err, errSilent): // waiting for it again would hold up every search
				time.AfterFunc(hungFor, page.outdate)
			case err != nil:
				page.outdate()
			}
		})
	}
	work.Wait()
	for _, page := range old {
		page.outdate()
	}
	copies := make([]pageCopy, len(tabs))
	for i, tab := range tabs {
		copies[i] = *lib.copies[tab.ID]
	}
	return copies, context.Cause(ctx)
}

package tabsearch

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/search"
)

const (
	// parallelReads is how many tabs are read at once.
	parallelReads = 6
	// A call starts on no tab after startTimeout, and gives up on those under way at readTimeout.
	// The next call goes on from there.
	startTimeout = 10 * time.Second
	readTimeout  = 15 * time.Second
	// hungTabPause is how long a tab that did not answer is left alone.
	// Waiting for it again would hold up every search.
	hungTabPause = 30 * time.Second
)

// A cache is what one task's searches have read in one browser.
type cache struct {
	browser *driver.Browser
	// life ends with the task, or when a site of the latest search is revoked or blocked.
	life  driver.Pass
	end   context.CancelFunc
	index *search.Index
	// releaseLease lets go of the lease of the latest search. The mutex of the cacheSet guards it.
	releaseLease func()

	turn      chan struct{} // filled while snapshots is brought up to date
	snapshots map[int64]*snapshot
}

// A cacheSet holds a task's cache for each browser.
type cacheSet struct {
	mu        sync.Mutex
	byBrowser map[*driver.Browser]*cache
}

// cacheFor returns the cache for a browser, and ties its life to a lease of this pass in place of the one before.
func (set *cacheSet) cacheFor(pass driver.Pass, b *driver.Browser, model search.Embedder) *cache {
	lease, release := pass.Lease()
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.byBrowser == nil {
		set.byBrowser = map[*driver.Browser]*cache{}
	}
	c := set.byBrowser[b]
	if c == nil || c.life.Err() != nil {
		c = &cache{browser: b, turn: make(chan struct{}, 1)}
		c.life, c.end = pass.ForTask().WithCancel()
		c.index = search.NewIndex(c.life, model)
		set.byBrowser[b] = c
	} else {
		go c.releaseLease() // that takes the gate's lock
	}
	stopWatching := context.AfterFunc(lease, func() { set.drop(c) })
	c.releaseLease = func() {
		stopWatching()
		release()
	}
	return c
}

func (set *cacheSet) drop(c *cache) {
	c.end()
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.byBrowser[c.browser] == c {
		delete(set.byBrowser, c.browser)
	}
}

// refresh returns a snapshot of each tab, and reads those that are new or have changed. It forgets all other tabs.
// Each snapshot that it takes is also given to onRead, while others are still being read.
func (c *cache) refresh(
	pass driver.Pass, tabs []driver.ChromeTab, allowed siteSet, onRead func(snapshot),
) ([]snapshot, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-pass.Done():
		return nil, context.Cause(pass)
	}
	old := c.snapshots
	c.snapshots = make(map[int64]*snapshot, len(tabs))
	var unread []*snapshot
	for _, tab := range tabs {
		s := old[tab.ID]
		if s != nil && s.isCurrent(tab, allowed) {
			s.tab = tab
			delete(old, tab.ID)
		} else {
			s = newSnapshot(c.life, tab)
			unread = append(unread, s)
		}
		c.snapshots[tab.ID] = s
	}
	c.readAll(pass, unread, allowed, onRead)
	for _, s := range old {
		s.outdate()
	}
	copies := make([]snapshot, len(tabs))
	for i, tab := range tabs {
		copies[i] = *c.snapshots[tab.ID]
	}
	return copies, context.Cause(pass)
}

func (c *cache) readAll(pass driver.Pass, snapshots []*snapshot, allowed siteSet, onRead func(snapshot)) {
	pass, cancel := pass.WithTimeout(readTimeout)
	defer cancel()
	began := time.Now()
	var reads sync.WaitGroup
	running := make(chan struct{}, parallelReads)
	for _, s := range snapshots {
		if s.tab.Asleep() || time.Since(began) > startTimeout {
			s.outdate()
			continue
		}
		running <- struct{}{}
		reads.Go(func() {
			err := s.take(pass, c.browser, allowed)
			<-running
			switch {
			case err == nil:
				onRead(*s)
			case errors.Is(err, driver.ErrUnresponsive):
				time.AfterFunc(hungTabPause, s.outdate)
			default:
				s.outdate()
			}
		})
	}
	reads.Wait()
}

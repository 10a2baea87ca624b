package task

import (
	"context"
	"errors"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

// Where names a tab. With neither id it is the session's current tab, or else the one that the user is in.
type Where struct {
	TabID    int64
	WindowID int64 // its front tab
}

// A FoundTab is a tab with the browser that it is in.
type FoundTab struct {
	Browser *driver.Browser
	driver.ChromeTab
}

// PublicID returns the id by which agents know the tab.
func (t FoundTab) PublicID() int64 { return t.Browser.PublicID(t.ID) }

// A tabLookup describes one tab of a browser.
type tabLookup func(b *driver.Browser, ctx context.Context, id int64) (driver.ChromeTab, error)

// FindTab returns the tab that where names.
func (s *Session) FindTab(ctx context.Context, where Where) (FoundTab, error) {
	return s.findTab(ctx, where, (*driver.Browser).TabByID)
}

// FindTabID is [Session.FindTab], but saves a round trip for a tab that is attached already, of
// which it gives only the id.
func (s *Session) FindTabID(ctx context.Context, where Where) (FoundTab, error) {
	return s.findTab(ctx, where, func(b *driver.Browser, ctx context.Context, id int64) (driver.ChromeTab, error) {
		if b.AttachedTab(id) != nil {
			return driver.ChromeTab{ID: id}, nil
		}
		return b.TabByID(ctx, id)
	})
}

func (s *Session) findTab(ctx context.Context, where Where, lookUp tabLookup) (FoundTab, error) {
	byID := func(publicID int64) (FoundTab, error) {
		b, id, err := s.owner(ctx, publicID)
		if err != nil {
			return FoundTab{}, err
		}
		tab, err := lookUp(b, ctx, id)
		return FoundTab{b, tab}, err
	}
	if where.TabID != 0 {
		return byID(where.TabID)
	}
	if where.WindowID != 0 {
		return s.FrontTab(ctx, where.WindowID)
	}
	if current := s.Selection(); current.TabID != 0 {
		found, err := byID(current.TabID)
		if !errors.Is(err, driver.ErrNoSuchTab) {
			return found, err
		}
		s.ChangeSelection(func(selection *Selection) { selection.TabID = 0 })
		// The agent must not drift into the user's tab unawares, unless the whole browser has restarted.
		if found.Browser == current.Browser || current.Browser.IsClean() {
			return found, driver.ErrTabLost
		}
	}
	if err := s.selector.checkFallback(); err != nil {
		return FoundTab{}, err
	}
	return s.FrontTab(ctx, 0)
}

// FrontTab returns the tab that is in front in a window. For 0 that is the window which the user was in last.
func (s *Session) FrontTab(ctx context.Context, publicWindowID int64) (FoundTab, error) {
	var b *driver.Browser
	var windowID int64
	var err error
	if publicWindowID == 0 {
		b, err = s.DefaultBrowser(ctx)
	} else {
		b, windowID, err = s.owner(ctx, publicWindowID)
	}
	if err != nil {
		return FoundTab{}, err
	}
	tab, err := b.FrontTab(ctx, windowID)
	return FoundTab{b, tab}, err
}

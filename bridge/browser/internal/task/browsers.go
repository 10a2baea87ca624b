package task

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/registry"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// maxCleanBrowsers is how many clean browsers one task may have, each under a name of its own.
const maxCleanBrowsers = 4

// cleanBrowsers are those that one task has started. No other task sees them.
type cleanBrowsers struct {
	mu       sync.Mutex
	launches [maxCleanBrowsers]*registry.Launch
}

func (c *cleanBrowsers) running() []*driver.Browser {
	c.mu.Lock()
	defer c.mu.Unlock()
	var running []*driver.Browser
	for _, launch := range c.launches {
		if launch != nil && launch.Running() {
			running = append(running, launch.Browser)
		}
	}
	return running
}

// launch starts the clean browser of that name, unless it has been started already.
func (c *cleanBrowsers) launch(pass driver.Pass, browsers *registry.Registry, name string) (*registry.Launch, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, launch := range c.launches {
		if launch != nil && launch.Browser.ContextName == name {
			return launch, nil
		}
	}
	free := slices.Index(c.launches[:], nil)
	if free < 0 {
		return nil, fault.New(fault.TooLarge,
			"a task may have %d isolated contexts at most. Use the name of one that is open.", maxCleanBrowsers)
	}
	c.launches[free] = browsers.Launch(pass, name, free, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.launches[free] = nil
	})
	return c.launches[free], nil
}

// Start returns the browser ready for use. That starts it, if it is a clean one that does not run yet.
func (s *Session) Start(pass driver.Pass, b *driver.Browser) (*driver.Browser, error) {
	if b.Connected() {
		return b, nil
	}
	launch, err := Local[cleanBrowsers](s).launch(pass, s.store.browsers, b.ContextName)
	if err != nil {
		return nil, err
	}
	if err := launch.AwaitStart(pass); err != nil {
		return nil, err
	}
	return launch.Browser, nil
}

// cleanBrowser returns the task's clean browser of that name.
// If none runs, the result serves to ask, and then for [Session.Start].
func (s *Session) cleanBrowser(name string) *driver.Browser {
	for _, b := range Local[cleanBrowsers](s).running() {
		if b.ContextName == name {
			return b
		}
	}
	return s.store.browsers.NewClean(name)
}

// Browsers returns the user's browsers and then the task's clean ones. It waits only if there is none at all.
func (s *Session) Browsers(ctx context.Context) ([]*driver.Browser, error) {
	clean := Local[cleanBrowsers](s).running()
	if len(clean) > 0 && len(s.store.browsers.Usable()) == 0 {
		return clean, nil
	}
	users, err := s.store.browsers.All(ctx)
	return append(users, clean...), err
}

// DefaultBrowser is the browser for whatever names no tab: that of the current tab, or else
// the one that the user is in.
func (s *Session) DefaultBrowser(ctx context.Context) (*driver.Browser, error) {
	current := s.Selection().Browser
	if slices.Contains(Local[cleanBrowsers](s).running(), current) {
		return current, nil
	}
	return s.usersBrowser(ctx)
}

// An Isolation says whether a new tab is to be in a clean browser, and in which.
type Isolation struct {
	Clean       bool
	ContextName string
}

// BrowserForNewTab is [Session.DefaultBrowser], but takes a clean browser only if that is asked for, or
// the user has none connected.
func (s *Session) BrowserForNewTab(ctx context.Context, isolation Isolation) (*driver.Browser, error) {
	if isolation.Clean {
		return s.cleanBrowser(isolation.ContextName), nil
	}
	if len(s.store.browsers.Usable()) > 0 {
		return s.usersBrowser(ctx)
	}
	return s.DefaultBrowser(ctx)
}

// ExtensionBrowser is [Session.DefaultBrowser] for what only the extension can do.
func (s *Session) ExtensionBrowser(ctx context.Context) (*driver.Browser, error) {
	b, err := s.DefaultBrowser(ctx)
	if err != nil || b.Route == driver.ViaExtension {
		return b, err
	}
	for _, other := range slices.Backward(s.store.browsers.Usable()) {
		if other.Route == driver.ViaExtension {
			return other, nil
		}
	}
	return nil, driver.ErrNeedsExtension
}

// BrowserWithProfile returns the newest connection of one of the user's profiles, or nil.
func (s *Session) BrowserWithProfile(profileID string) *driver.Browser {
	for _, b := range slices.Backward(s.store.browsers.Usable()) {
		if b.Profile().ID == profileID {
			return b
		}
	}
	return nil
}

// usersBrowser is [Session.DefaultBrowser] among the user's own browsers.
func (s *Session) usersBrowser(ctx context.Context) (*driver.Browser, error) {
	all, err := s.store.browsers.All(ctx)
	if err != nil {
		return nil, err
	}
	if current := cmp.Or(s.preferred, s.Selection().Browser); slices.Contains(all, current) {
		return current, nil
	}
	newest := len(all) - 1
	for _, b := range all[:newest] {
		if b.HasFocus(ctx) {
			return b, nil
		}
	}
	return all[newest], nil
}

// owner returns the browser that a public tab or window id belongs to, and that browser's own id for it.
func (s *Session) owner(ctx context.Context, publicID int64) (*driver.Browser, int64, error) {
	slot, id := driver.SplitID(publicID)
	for _, b := range Local[cleanBrowsers](s).running() {
		if b.Slot == slot {
			return b, id, nil
		}
	}
	return s.store.browsers.Owner(ctx, publicID)
}

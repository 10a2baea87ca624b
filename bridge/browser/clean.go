package browser

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/direct"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// maxClean is how many clean browsers one task may have, each under a name of its own.
const maxClean = 4

// A cleanBrowser is a browser with a throwaway profile. One task starts it, only that task sees it, and it ends with that task.
type cleanBrowser struct {
	*profile
	started chan struct{} // closed once the profile has its link, or err is set
	err     error
}

func (b *cleanBrowser) running() bool {
	select {
	case <-b.started:
		return b.err == nil
	default:
		return false
	}
}

func (p *profile) isClean() bool { return p != nil && p.direct != nil && p.direct.Clean() }

func (c *Call) cleanBrowsers() (running []*profile) {
	w := c.space()
	w.with(func() {
		for _, b := range w.clean {
			if b != nil && b.running() {
				running = append(running, b.profile)
			}
		}
	})
	return running
}

// cleanProfile returns the task's clean browser of that name. If none runs, the profile has no link and serves only to ask.
func (c *Call) cleanProfile(name string) *profile {
	running := c.cleanBrowsers()
	if i := slices.IndexFunc(running, func(p *profile) bool { return p.cleanName == name }); i >= 0 {
		return running[i]
	}
	p := c.hub.directProfile(consent.CleanProfile())
	p.cleanName = name
	return p
}

// firstCleanSlot is far above the stored slots, so that the user's first profile is not called the second after a clean browser.
const firstCleanSlot = 900

// start returns the profile ready for use, which starts the browser if it is a clean one that does not run yet.
func (c *Call) start(ctx context.Context, pass *consent.Pass, p *profile) (*profile, error) {
	if p.link != nil {
		return p, nil
	}
	var b *cleanBrowser
	w := c.space()
	w.with(func() {
		if i := slices.IndexFunc(w.clean[:], func(b *cleanBrowser) bool { return b != nil && b.cleanName == p.cleanName }); i >= 0 {
			b = w.clean[i]
		} else if i := slices.Index(w.clean[:], nil); i >= 0 {
			b = &cleanBrowser{profile: c.hub.directProfile(consent.CleanProfile()), started: make(chan struct{})}
			b.cleanName, w.clean[i] = p.cleanName, b
			c.hub.launched.Go(func() {
				b.run(pass.Task().Context(), firstCleanSlot+int64(i), func() { w.with(func() { w.clean[i] = nil }) })
			})
		}
	})
	if b == nil {
		return nil, fault.New(fault.TooLarge, "a task may have %d isolated contexts at most. Use the name of one that is open.", maxClean)
	}
	select {
	case <-b.started:
		return b.profile, b.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// run keeps the browser until the task ends or the user quits it, and calls leave as soon as it is of no more use.
func (b *cleanBrowser) run(task context.Context, slot int64, leave func()) {
	config := b.hub.config
	var linkErr error
	err := direct.Launch(task, config.CleanProfiles, config.Downloads, func(transport *direct.Transport) {
		if linkErr = b.connect(task, transport, slot); linkErr == nil {
			close(b.started)
			<-b.link.Done()
			leave()
		}
	})
	switch err = cmp.Or(err, linkErr); {
	case err == nil:
		return
	case errors.Is(err, exec.ErrNotFound):
		b.err = fault.New(fault.NoBrowser, "the clean browser needs Chrome or Chromium, and neither was found. Ask the user to install one.")
	default:
		b.err = fault.New(fault.NoBrowser, "the clean browser did not start (%s). Tell the user.", consent.Plain(err.Error(), 500))
	}
	leave()
	close(b.started)
}

// Wait returns once the clean browsers have quit and their profiles are deleted. Their tasks must have ended.
func (h *Hub) Wait() { h.launched.Wait() }

// profileToOpenIn is the profile for a new tab. That is a clean browser only if it is asked for, or is the only one.
func (c *Call) profileToOpenIn(ctx context.Context, o Opening) (*profile, error) {
	switch {
	case o.Isolated:
		return c.cleanProfile(o.Context), nil
	case c.hub.hasBrowser():
		return c.usersProfile(ctx)
	}
	return c.homeProfile(ctx)
}

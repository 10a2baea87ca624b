package registry

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/direct"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// firstCleanSlot is far above the stored slots, so that a clean browser never takes the number of
// one of the user's profiles.
const firstCleanSlot = 900

// NewClean returns a clean browser that has not been started. It serves to ask the user about one.
func (r *Registry) NewClean(contextName string) *driver.Browser {
	b := driver.NewBrowser(driver.Clean, consent.CleanProfile(), &r.counters)
	b.ContextName = contextName
	return b
}

// A Launch is a clean browser that is starting or running.
type Launch struct {
	Browser *driver.Browser

	started chan struct{} // closed once the browser is connected, or err is set
	err     error
}

// Launch starts a browser with a throwaway profile, which runs until the pass's task ends or the user quits it.
// Index tells it from the task's other clean browsers. OnGone is called as soon as it is of no more use.
func (r *Registry) Launch(pass driver.Pass, contextName string, index int, onGone func()) *Launch {
	l := &Launch{Browser: r.NewClean(contextName), started: make(chan struct{})}
	l.Browser.Slot = firstCleanSlot + int64(index)
	r.launched.Go(func() {
		if err := l.run(pass.ForTask(), r.config, onGone); err != nil {
			l.err = launchFailure(err)
			onGone()
			close(l.started)
		}
	})
	return l
}

// run returns an error only if the browser never got to be connected.
func (l *Launch) run(ctx context.Context, config Config, onGone func()) error {
	var connectErr error
	err := direct.Launch(ctx, config.CleanProfiles, config.Downloads, func(transport *direct.Transport) {
		connectErr = l.Browser.Connect(ctx, transport, nil)
		if connectErr != nil {
			return
		}
		close(l.started)
		<-l.Browser.Done()
		onGone()
	})
	return cmp.Or(err, connectErr)
}

func launchFailure(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return fault.New(fault.NoBrowser,
			"the clean browser needs Chrome, Chromium, Edge, Brave or Vivaldi, and none was found. Ask the user to install one.")
	}
	if strings.Contains(err.Error(), "disallowed by the system admin") {
		return fault.New(fault.NoBrowser,
			"an administrator's policy forbids the clean browser. Work in the user's own browser, or tell the user.")
	}
	reason := consent.Plain(err.Error(), 500)
	return fault.New(fault.NoBrowser, "the clean browser did not start (%s). Tell the user.", reason)
}

// Running reports whether the browser has started.
func (l *Launch) Running() bool {
	select {
	case <-l.started:
		return l.err == nil
	default:
		return false
	}
}

// AwaitStart waits until the browser can be used.
func (l *Launch) AwaitStart(ctx context.Context) error {
	select {
	case <-l.started:
		return l.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Wait returns once the clean browsers have quit and their profiles are deleted. Their tasks must have ended.
func (r *Registry) Wait() { r.launched.Wait() }

package bridge

import (
	"log/slog"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/store"
)

// accessCheckEvery is how often a limit on access is compared with the wall clock.
// One long timer would not do, since timers stand still while the machine sleeps.
const accessCheckEvery = time.Second

// An accessLimit says when access switches itself off.
type accessLimit struct {
	mu    sync.Mutex // held while the switch moves, so that the two change together
	until time.Time  // zero for never
	timer *time.Timer
	// saving counts the limits that have run out and are still being stored.
	saving sync.WaitGroup
}

// SetAccess switches agent access, with no limit in time. Switching off denies what waits and cancels what runs.
// The switch moves even if the error says that the next start will not remember it.
func (a *App) SetAccess(on bool) error {
	a.moveSwitch(on, time.Time{})
	return a.saveSwitch()
}

// AllowAccessUntil is [App.SetAccess] that switches access on now, and off when the wall clock reaches a time.
// That holds across sleep and a restart.
func (a *App) AllowAccessUntil(until time.Time) error {
	a.moveSwitch(true, until)
	return a.saveSwitch()
}

// restoreSwitch puts the switch where the tray app last left it, unless its time has run out since.
func (a *App) restoreSwitch(settings store.Settings) {
	until := settings.AccessUntil
	if settings.Access && (until.IsZero() || time.Now().Before(until)) {
		a.moveSwitch(true, until)
	}
}

func (a *App) moveSwitch(on bool, until time.Time) {
	limit := &a.accessLimit
	limit.mu.Lock()
	defer limit.mu.Unlock()
	if limit.timer != nil {
		limit.timer.Stop()
	}
	limit.until = until.Round(0) // without its monotonic reading, a time is compared by the wall clock
	if !until.IsZero() {
		limit.timer = time.AfterFunc(0, a.endAccessIfDue)
	}
	a.gate.SetAccess(on)
}

func (a *App) accessUntil() time.Time {
	a.accessLimit.mu.Lock()
	defer a.accessLimit.mu.Unlock()
	return a.accessLimit.until
}

// endAccessIfDue switches access off if its time has run out, and otherwise arranges to look again.
func (a *App) endAccessIfDue() {
	if !a.switchOffIfDue() {
		return
	}
	defer a.accessLimit.saving.Done()
	if err := a.saveSwitch(); err != nil {
		slog.Warn("cannot store that access has ended", "error", err) // the next start sees that its time has passed
	}
}

func (a *App) switchOffIfDue() (switched bool) {
	limit := &a.accessLimit
	limit.mu.Lock()
	defer limit.mu.Unlock()
	if limit.until.IsZero() {
		return false
	}
	if left := time.Until(limit.until); left > 0 {
		limit.timer.Reset(min(left, accessCheckEvery))
		return false
	}
	limit.until = time.Time{}
	limit.saving.Add(1)
	a.gate.SetAccess(false)
	return true
}

// saveSwitch tells the browsers and the database where the switch stands now.
func (a *App) saveSwitch() error {
	a.hub.Announce()
	a.changing.Lock()
	defer a.changing.Unlock()
	defer a.watchers.notify()
	a.accessLimit.mu.Lock()
	on := a.gate.State().On
	until := a.accessLimit.until
	a.accessLimit.mu.Unlock()

	settings := a.Settings()
	settings.Access = on
	settings.AccessUntil = until
	if on {
		if err := a.record.SaveSettings(settings); err != nil {
			return err
		}
	}
	a.mu.Lock()
	a.settings = settings
	a.mu.Unlock()
	if on {
		return nil
	}
	return a.record.SaveAccessOff()
}

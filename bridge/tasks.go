package bridge

import (
	"context"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

// A Task is a live task, as the user is shown it.
type Task struct {
	consent.TaskState
	browser.Presence
}

// Tasks lets the user watch and control the live tasks. No tool may reach it.
type Tasks struct {
	gate *consent.Gate
	hub  *browser.Hub
}

// Tasks returns the user's controls for the live tasks.
func (a *App) Tasks() Tasks { return Tasks{a.gate, a.hub} }

// List returns the live tasks, the oldest first. It is cheap.
func (t Tasks) List() []Task {
	var tasks []Task
	for _, state := range t.gate.Tasks() {
		tasks = append(tasks, Task{state, t.hub.PresenceOf(state.Client)})
	}
	return tasks
}

// SetAllPaused pauses every client, also those that have no task yet, or resumes them all.
func (t Tasks) SetAllPaused(paused bool) { t.gate.SetPaused(paused) }

// SetPaused pauses or resumes one task.
func (t Tasks) SetPaused(task Task, paused bool) { t.gate.SetTaskPaused(task.ID, paused) }

// Stop ends one task, and refuses its calls.
func (t Tasks) Stop(task Task) { t.gate.StopTask(task.ID) }

// ShowTab brings the tab that a task last worked in to the front, and raises its window.
func (t Tasks) ShowTab(ctx context.Context, task Task) error {
	return t.hub.ShowTabOf(ctx, task.Client)
}

// Picture returns a JPEG of that tab, or nil. It waits for the browser.
func (t Tasks) Picture(ctx context.Context, task Task) []byte {
	return t.hub.PictureOf(ctx, task.Client)
}

func (t Tasks) anyPaused() bool {
	return t.gate.State().Paused || slices.ContainsFunc(t.gate.Tasks(), func(s consent.TaskState) bool { return s.Paused })
}

// popupInterval bounds how often a busy agent makes the app work out what the popups show.
const popupInterval = 100 * time.Millisecond

// updatePopups keeps the extensions' popups up to date until the app closes.
func (a *App) updatePopups() {
	changes, stop := a.Watch()
	defer stop()
	for browser.Pause(a.ctx, popupInterval) == nil {
		select {
		case <-changes:
			a.hub.Announce()
		case <-a.ctx.Done():
		}
	}
}

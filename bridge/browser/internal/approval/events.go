package approval

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// A Stage is a point in the life of an approved action.
type Stage int

// The stages. Only an action that works in a tab has the first two.
const (
	// Starting is just before the action does anything in its tab.
	Starting Stage = iota
	// InputSent is when an action that sent something to its page is over, whatever came of it.
	InputSent
	// Succeeded is when an action has returned with no error.
	Succeeded
	// HandedBack is when the user is done with a hand-over, which has no other stage and no pass.
	HandedBack
)

// An Event tells the features that follow actions, such as the GIF recording and the action history, about one of them.
type Event struct {
	Stage   Stage
	Session *task.Session
	Action  Action
	Pass    driver.Pass
	// Tab is set for Starting and InputSent.
	Tab *driver.Tab
	// Navigated is set for Succeeded, if the call's tab has changed its address or is another one now.
	Navigated bool
	// Task is set for HandedBack, if the client has one.
	Task *consent.Task
}

// A Listener is called with each event of a call, on the call's own goroutine.
type Listener func(Event)

// AlsoNotifying returns a copy of the call whose events go to these listeners too.
func (c *Call) AlsoNotifying(listeners ...Listener) *Call {
	copied := c.Using(c.approver)
	copied.listeners = slices.Concat(c.listeners, listeners)
	return copied
}

// Emit hands an event to the call's listeners.
func (c *Call) Emit(event Event) {
	event.Session = c.Session
	for _, listener := range c.listeners {
		listener(event)
	}
}

// A Milestone is how far a tab had got. It tells nothing about the page.
type Milestone struct {
	tab         *driver.Tab
	navigations int
}

// Milestone notes where the tab that the call last reached stands.
func (c *Call) Milestone() Milestone {
	tab := c.resources.lastTab
	if tab == nil {
		return Milestone{}
	}
	return Milestone{tab, tab.Navigations()}
}

// TabOf returns the tab of a milestone, which may be nil, and how often it had navigated by then.
func TabOf(m Milestone) (tab *driver.Tab, navigations int) { return m.tab, m.navigations }

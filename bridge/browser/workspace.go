package browser

import (
	"context"
	"sync"

	"github.com/tabwarden/tabwarden/consent"
)

// A workspace is what one task has in the browsers. It is cleared when the task ends.
type workspace struct {
	ended context.Context

	mu     sync.Mutex
	seats  map[string]seat      // by session
	own    map[int64]string     // the tabs that the task opened, by public id, and in which session
	held   map[*tab]func() bool // each function cancels the release at the task's end
	groups map[int64]int64      // by public window id
	shelf  []shelved
	// caused says on which site the task set off a download, by the start of its address; told holds those that it was told about.
	caused  map[string]string
	told    map[int64]bool
	flows   int // that are running
	capture *capture
	traffic map[*tab]*traffic
	trace   *trace
	film    *film
	scripts map[int64]*injection // by public tab id
	// libraries hold what searches have read.
	libraries map[*profile]*library
	clean     [maxClean]*cleanBrowser

	// grouping is held while a tab joins its group, so that two new tabs do not make two groups.
	grouping sync.Mutex
}

// A seat is where one session works.
type seat struct {
	profile *profile // the connection through which the tab was last reached
	tab     int64    // public id, or 0
	chosen  int64    // the tab that the client last picked in so many words
	view    view     // of the last screenshot
}

// space returns the workspace of the client's task. Without a task it is an empty one that nothing keeps.
func (c *Call) space() *workspace {
	h, task := c.hub, c.hub.gate.TaskOf(c.client)
	h.mu.Lock()
	defer h.mu.Unlock()
	w := h.spaces[task]
	if w != nil {
		return w
	}
	w = &workspace{
		seats: map[string]seat{}, own: map[int64]string{}, held: map[*tab]func() bool{}, groups: map[int64]int64{},
		scripts: map[int64]*injection{}, caused: map[string]string{}, told: map[int64]bool{}, traffic: map[*tab]*traffic{}, libraries: map[*profile]*library{},
	}
	if task != nil {
		h.spaces[task], w.ended = w, task.Context()
		context.AfterFunc(w.ended, func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			delete(h.spaces, task)
		})
	}
	return w
}

// with runs a function under the workspace's mutex.
func (w *workspace) with(use func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	use()
}

func (c *Call) seat() (s seat) {
	if c.course != nil && c.course.seat != nil {
		return *c.course.seat
	}
	w := c.space()
	w.with(func() { s = w.seats[c.client.Session] })
	return s
}

func (c *Call) changeSeat(change func(*seat)) {
	if c.course != nil && c.course.seat != nil {
		change(c.course.seat)
	}
	w := c.space()
	w.with(func() {
		s := w.seats[c.client.Session]
		change(&s)
		w.seats[c.client.Session] = s
	})
}

// sit makes a tab the session's current one.
func (c *Call) sit(p *profile, id int64) {
	c.changeSeat(func(s *seat) { s.profile, s.tab = p, p.public(id) })
}

// settle is sit for an attached tab, which then stays attached until the task ends.
func (c *Call) settle(t *tab) {
	c.sit(t.profile, t.id)
	w := c.space()
	w.with(func() {
		if w.held[t] != nil || w.ended == nil {
			return
		}
		// A tab that has gone needs no release, and a task that goes through many must not keep them all.
		for old, cancel := range w.held {
			if old.profile.attachedTab(old.id) != old {
				cancel()
				delete(w.held, old)
			}
		}
		w.held[t] = context.AfterFunc(w.ended, t.hold())
	})
}

func (c *Call) owns(p *profile, id int64) (own bool) {
	w := c.space()
	w.with(func() { _, own = w.own[p.public(id)] })
	return own
}

// claim marks a new tab as the client's own, and puts it in the group that bears the client's name.
func (c *Call) claim(ctx context.Context, p *profile, tab chromeTab) {
	w := c.space()
	w.grouping.Lock()
	defer w.grouping.Unlock()
	var group int64
	w.with(func() {
		w.own[p.public(tab.ID)] = c.client.Session
		group = w.groups[p.public(tab.WindowID)]
	})
	// Joining would move the tab to the group's window if the user has dragged the group elsewhere.
	if group != 0 {
		found, err := chrome[chromeTab](ctx, p, "tabGroups.get", group)
		if err == nil && found.WindowID == tab.WindowID && p.tell(ctx, "tabs.group", object{"tabIds": tab.ID, "groupId": group}) == nil {
			return
		}
	}
	// This fails in a popup window, which has no groups. The work goes on without one.
	group, err := chrome[int64](ctx, p, "tabs.group", object{"tabIds": tab.ID, "createProperties": object{"windowId": tab.WindowID}})
	if err == nil {
		w.with(func() { w.groups[p.public(tab.WindowID)] = group })
		_ = p.tell(ctx, "tabGroups.update", group, object{"title": c.client.Label(), "color": groupColour(c.client)})
	}
}

func groupColour(c consent.Client) string {
	if c.Paired() {
		return "blue"
	}
	return "orange"
}

package task

import (
	"context"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// Chrome's colours for tab groups. Only an unverified client gets one of the last two.
var (
	pairedColours     = []string{"blue", "green", "purple", "cyan", "pink", "yellow", "red"}
	unverifiedColours = []string{"orange", "grey"}
)

// tabGroups holds each client's tab groups.
type tabGroups struct {
	// mu is held while a tab joins a group, so that two new tabs do not make two groups.
	mu      sync.Mutex
	byOwner map[groupOwner]*ownersGroups
}

// A groupOwner is a client in one browser. It goes by its label, since an unverified client can have several tasks.
type groupOwner struct {
	browser *driver.Browser
	label   string
}

// ownersGroups stands for one group in each window, since a group cannot span windows.
type ownersGroups struct {
	colour string
	tasks  map[*consent.Task]bool // those that have put a tab into them
}

// add puts a tab into its client's group, which is dissolved when the client's last task ends.
// Chrome would otherwise keep it for good, in the bookmarks bar.
func (g *tabGroups) add(pass driver.Pass, client consent.Client, tab FoundTab) {
	g.mu.Lock()
	defer g.mu.Unlock()
	owner := groupOwner{tab.Browser, client.Label()}
	groups := g.byOwner[owner]
	if groups == nil {
		groups = &ownersGroups{colour: g.freeColour(client, tab.Browser), tasks: map[*consent.Task]bool{}}
		g.byOwner[owner] = groups
	}
	if task := pass.Approval().Task(); !groups.tasks[task] {
		groups.tasks[task] = true
		context.AfterFunc(task.Context(), func() { g.endTask(pass.ForCleanup(), owner) })
	}
	// A popup window has no groups, nor has a browser without the extension. The work goes on without one.
	_ = tab.Browser.Do(pass, "groups.join", tab.ID, driver.Args{"title": owner.label, "color": groups.colour})
}

func (g *tabGroups) endTask(pass driver.Pass, owner groupOwner) {
	g.mu.Lock()
	defer g.mu.Unlock()
	tasks := g.byOwner[owner].tasks
	delete(tasks, pass.Approval().Task())
	if len(tasks) == 0 {
		delete(g.byOwner, owner)
		_ = owner.browser.Do(pass, "groups.dissolve", owner.label) // the browser may have gone
	}
}

// freeColour returns the client's usual colour, or the next one that no other client has in that browser.
func (g *tabGroups) freeColour(client consent.Client, b *driver.Browser) string {
	colours := unverifiedColours
	usual := 0
	if client.Paired() {
		colours = pairedColours
		usual = int(crc32.ChecksumIEEE([]byte(client.ID)) % uint32(len(colours)))
	}
	taken := map[string]bool{}
	for owner, groups := range g.byOwner {
		if owner.browser == b {
			taken[groups.colour] = true
		}
	}
	for _, colour := range slices.Concat(colours[usual:], colours[:usual]) {
		if !taken[colour] {
			return colour
		}
	}
	return colours[usual]
}

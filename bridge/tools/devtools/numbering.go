package devtools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A numbering gives tabs small ids, from 1, as they are first listed. No id is used twice, so an old one never falls on another tab.
type numbering struct {
	mu    sync.Mutex
	tabs  []int64
	pages map[int64]int // by tab
}

func (n *numbering) of(tab int64) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.pages[tab] == 0 {
		n.tabs = append(n.tabs, tab)
		n.pages[tab] = len(n.tabs)
	}
	return n.pages[tab]
}

func (n *numbering) tab(page int) (int64, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if page < 1 || page > len(n.tabs) {
		return 0, fault.New(fault.NoSuchTab, "no page has that pageId. Take one from list_pages, or leave it out.")
	}
	return n.tabs[page-1], nil
}

// listKnown lists the pages that need no prompt. The one that was just loaded is shown as its effect has it.
func (j *job) listKnown(ctx context.Context, loaded browser.Effect) {
	tabs, whole := j.KnownTabs(ctx)
	if i := slices.IndexFunc(tabs, func(tab browser.TabInfo) bool { return tab.TabID == loaded.TabID }); i >= 0 && loaded.URL != "" {
		tabs[i].URL, tabs[i].Title = loaded.URL, loaded.Title
	}
	if !whole {
		j.say("Note: these are only the pages that you work in. Call list_pages to see the user's too.")
	}
	j.list(tabs)
}

func (j *job) list(tabs []browser.TabInfo) {
	selected, _ := j.Current()
	for _, tab := range tabs {
		if j.pages.of(tab.TabID); selected == 0 && tab.Active {
			selected = tab.TabID
		}
	}
	slices.SortFunc(tabs, func(a, b browser.TabInfo) int { return j.pages.of(a.TabID) - j.pages.of(b.TabID) })
	j.say("## Pages")
	for _, tab := range tabs {
		line := cmp.Or(tab.URL, "(not shown)")
		if tab.Title != "" && tab.Title != tab.URL {
			line = fmt.Sprintf("%s (%s)", tab.Title, tab.URL)
		}
		if tab.TabID == selected {
			line += " [selected]"
		}
		if tab.Isolated {
			line += " isolatedContext=" + cmp.Or(consent.Plain(tab.Context, 100), "default")
		}
		j.say(fmt.Sprintf("%d: %s", j.pages.of(tab.TabID), line))
	}
}

package direct

import (
	"errors"
	"hash/crc32"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
)

// errNoTab is worded as chrome.tabs words it.
var errNoTab = errors.New("No tab with that id")

// A tab has the shape of a chrome.tabs.Tab.
type tab struct {
	ID       int64            `json:"id"`
	WindowID browser.WindowID `json:"windowId"`
	URL      string           `json:"url"`
	Title    string           `json:"title"`
	Active   bool             `json:"active"`
}

// tabIDOf derives a positive tab id from a target id. Unlike a counter, a hash gives a tab the same id after
// a reconnect, and does not give a new tab the id of a closed one.
func tabIDOf(id target.ID) int64 {
	hash := crc32.ChecksumIEEE([]byte(id))
	return int64(hash>>2) + 1
}

func ofType(kind string) target.Filter { return target.Filter{{Type: kind}} }

// targetOf finds the open page that has a tab id.
func (t *Transport) targetOf(tabID int64) (target.ID, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, id := range t.pages {
		if tabIDOf(id) == tabID {
			return id, nil
		}
	}
	return "", errNoTab
}

// targetInfo asks the browser every time, because no event reports a change of title.
func (t *Transport) targetInfo(id target.ID) (target.Info, error) {
	found, err := callBrowser(t, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: id})
	if found.TargetInfo == nil {
		return target.Info{}, err
	}
	return *found.TargetInfo, err
}

func (t *Transport) windowOf(id target.ID) (browser.WindowID, error) {
	found, err := callBrowser(t, browser.GetWindowForTarget, browser.GetWindowForTargetParams{TargetID: id})
	return found.WindowID, err
}

func (t *Transport) getTab(id target.ID) (tab, error) {
	info, err := t.targetInfo(id)
	if err != nil {
		return tab{}, err
	}
	windowID, err := t.windowOf(id)
	if err != nil { // the page is closing, or is not shown in a tab
		return tab{}, errNoTab
	}
	return tab{ID: tabIDOf(id), WindowID: windowID, URL: info.URL, Title: info.Title}, nil
}

// queryTabs emulates chrome.tabs.query. The window of the tab that was last used counts as the last focused one.
func (t *Transport) queryTabs(p properties) ([]tab, error) {
	t.mu.Lock()
	pages := slices.Clone(t.pages)
	lastUsed := tabIDOf(t.lastUsed)
	t.mu.Unlock()
	var tabs []tab
	var lastWindow browser.WindowID
	for _, id := range pages {
		found, err := t.getTab(id)
		if err != nil {
			continue
		}
		tabs = append(tabs, found)
		if lastWindow == 0 || found.ID == lastUsed {
			lastWindow = found.WindowID
		}
	}
	if p.LastFocusedWindow {
		p.WindowID = lastWindow
	}
	err := t.markActive(tabs, lastUsed)
	tabs = slices.DeleteFunc(tabs, func(found tab) bool { return !p.matches(found) })
	return tabs, err
}

func (p properties) matches(found tab) bool {
	if p.Active && !found.Active {
		return false
	}
	return p.WindowID == 0 || found.WindowID == p.WindowID
}

// markActive marks the active tab of each window, which it knows only by its address. If several tabs have that address,
// or the browser is too old to give one, it prefers the tab that was last used, and then the newest.
func (t *Transport) markActive(tabs []tab, lastUsed int64) error {
	activeURLs, err := t.activeURLs()
	active := map[browser.WindowID]*tab{}
	for i, candidate := range tabs {
		activeURL, known := activeURLs[candidate.WindowID]
		if known && candidate.URL != activeURL {
			continue
		}
		chosen := active[candidate.WindowID]
		if chosen == nil || chosen.ID != lastUsed {
			active[candidate.WindowID] = &tabs[i]
		}
	}
	for _, chosen := range active {
		chosen.Active = true
	}
	return err
}

// activeURLs returns the address of each window's active tab. The browser marks as active only its targets
// of type "tab", and their ids differ from those of the pages.
func (t *Transport) activeURLs() (map[browser.WindowID]string, error) {
	targets, err := callBrowser(t, target.GetTargets, target.GetTargetsParams{Filter: ofType("tab")})
	urls := map[browser.WindowID]string{}
	for _, info := range targets.TargetInfos {
		isActive, _ := decode[map[string]any](info.EmbedderData)["tabActive"].(bool)
		if isActive {
			windowID, _ := t.windowOf(info.TargetID)
			urls[windowID] = info.URL
		}
	}
	return urls, err
}

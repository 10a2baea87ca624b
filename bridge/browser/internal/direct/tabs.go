package direct

import (
	"cmp"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
)

// errNoTab is worded as chrome.tabs words it.
var errNoTab = errors.New("No tab with that id")

// A tab is as chrome.tabs describes one.
type tab struct {
	ID       int64            `json:"id"`
	WindowID browser.WindowID `json:"windowId"`
	URL      string           `json:"url"`
	Title    string           `json:"title"`
	Active   bool             `json:"active"`
}

// numberOf makes a tab id of a target's. It stays the same over a reconnect, and an old one does not fall on a new tab.
func numberOf(id target.ID) int64 { return int64(crc32.ChecksumIEEE([]byte(id))>>2) + 1 }

func ofType(kind string) target.Filter { return target.Filter{{Type: kind}} }

func (t *Transport) page(number int64) (target.ID, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.pages, func(id target.ID) bool { return numberOf(id) == number }); i >= 0 {
		return t.pages[i], nil
	}
	return "", errNoTab
}

// info asks afresh, since the browser reports no change of title.
func (t *Transport) info(id target.ID) (target.Info, error) {
	found, err := call(t, "", target.GetTargetInfo, target.GetTargetInfoParams{TargetID: id})
	return *cmp.Or(found.TargetInfo, &target.Info{}), err
}

func (t *Transport) windowOf(id target.ID) (browser.WindowID, error) {
	found, err := call(t, "", browser.GetWindowForTarget, browser.GetWindowForTargetParams{TargetID: id})
	return found.WindowID, err
}

func (t *Transport) get(id target.ID) (tab, error) {
	info, err := t.info(id)
	if err != nil {
		return tab{}, err
	}
	window, err := t.windowOf(id)
	if err != nil { // it is closing, or is a page that no tab shows
		return tab{}, errNoTab
	}
	return tab{ID: numberOf(id), WindowID: window, URL: info.URL, Title: info.Title}, nil
}

func (t *Transport) query(p properties) ([]tab, error) {
	t.mu.Lock()
	pages, latest := slices.Clone(t.pages), numberOf(t.latest)
	t.mu.Unlock()
	var tabs []tab
	var lastWindow browser.WindowID
	for _, id := range pages {
		if found, err := t.get(id); err == nil {
			if tabs = append(tabs, found); lastWindow == 0 || found.ID == latest {
				lastWindow = found.WindowID
			}
		}
	}
	if p.LastFocusedWindow {
		p.WindowID = lastWindow
	}
	err := t.markActive(tabs, latest)
	return slices.DeleteFunc(tabs, func(found tab) bool {
		return p.Active && !found.Active || p.WindowID != 0 && found.WindowID != p.WindowID
	}), err
}

// markActive marks one tab in each window. The browser says which is in front only of its "tab" targets, which
// are matched to pages by address. Among twins, or with a browser too old to say, the one last used counts.
func (t *Transport) markActive(tabs []tab, latest int64) error {
	strips, err := call(t, "", target.GetTargets, target.GetTargetsParams{Filter: ofType("tab")})
	shown := map[browser.WindowID]string{}
	for _, info := range strips.TargetInfos {
		if decode[map[string]any](info.EmbedderData)["tabActive"] == true {
			window, _ := t.windowOf(info.TargetID)
			shown[window] = info.URL
		}
	}
	fronts := map[browser.WindowID]*tab{}
	for i, found := range tabs {
		address, known := shown[found.WindowID]
		if front := fronts[found.WindowID]; (!known || address == found.URL) && (front == nil || front.ID != latest) {
			fronts[found.WindowID] = &tabs[i]
		}
	}
	for _, front := range fronts {
		front.Active = true
	}
	return err
}

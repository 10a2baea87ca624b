package action

import (
	"cmp"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// The size of a new window, unless the call names one.
const (
	defaultWindowWidth  = 1280
	defaultWindowHeight = 720
)

// A TabPlacement says where a new tab goes.
type TabPlacement struct {
	Browser *driver.Browser
	// WindowID is the browser's own id of a window. Zero means the one that the user was in last.
	WindowID int64
	// Background leaves the window's present tab in front.
	Background bool
	NewWindow  bool
	// Width and Height are those of a new window.
	Width, Height int64
}

// LoadInNewTab is [Load] in a new tab of the client's own. It starts from a blank tab,
// so that the debugger is there to hold the very first redirect.
func LoadInNewTab(
	pass driver.Pass, call *approval.Call, a approval.Action, place TabPlacement, do func(*Run) error,
) (Effect, error) {
	blank, err := CreateBlankTab(pass, place)
	if err != nil {
		return Effect{}, err
	}
	selectionBefore := call.Session.Selection()
	call.Session.Claim(pass, blank)
	var tab *driver.Tab
	effect, err := Load(pass, call, a, blank, func(run *Run) error {
		tab = run.Tab
		return do(run)
	})
	onlyDownloaded := effect.Download != nil && !effect.NavigationOccurred
	if err == nil && !onlyDownloaded {
		driver.Post(pass, tab.Session(), cdppage.ResetNavigationHistory, cdp.Empty{}) // Back must not lead to the blank page
		return effect, nil
	}
	if driver.WaitsForUser(err) {
		return effect, fault.Prefix(err, "tab %d stays open: ", blank.PublicID())
	}
	mayStillLoad := fault.CodeOf(err) == fault.Timeout || pass.Err() != nil
	if !mayStillLoad {
		_ = blank.Browser.Do(pass, "tabs.remove", blank.ID) // it is empty, and ours
		call.Session.ChangeSelection(func(selection *task.Selection) { *selection = selectionBefore })
		effect.Note = "The address is a download, so no tab stays open."
	}
	return effect, err
}

// CreateBlankTab opens an empty tab without raising any window.
func CreateBlankTab(pass driver.Pass, place TabPlacement) (task.FoundTab, error) {
	if place.NewWindow {
		return createWindow(pass, place)
	}
	properties := driver.Args{"url": consent.Blank, "active": false}
	if place.WindowID != 0 {
		properties["windowId"] = place.WindowID
	}
	tab, err := driver.Chrome[driver.ChromeTab](pass, place.Browser, "tabs.create", properties)
	if err == nil && !place.Background { // a tab that is created in front would raise its window
		err = place.Browser.ActivateUnlessBusy(pass, tab)
	}
	if errors.Is(err, driver.ErrNoSuchTab) && place.WindowID == 0 { // no window is open to add a tab to
		return createWindow(pass, place)
	}
	return task.FoundTab{Browser: place.Browser, ChromeTab: tab}, err
}

func createWindow(pass driver.Pass, place TabPlacement) (task.FoundTab, error) {
	width := cmp.Or(place.Width, defaultWindowWidth)
	height := cmp.Or(place.Height, defaultWindowHeight)
	properties := driver.Args{"url": consent.Blank, "focused": false, "width": width, "height": height}
	window, err := driver.Chrome[driver.ChromeWindow](pass, place.Browser, "windows.create", properties)
	if err != nil || len(window.Tabs) == 0 {
		return task.FoundTab{}, fault.New(fault.BadArgument, "the browser opened no window (%v). Try another size.", err)
	}
	// A browser that was started with --window-size gives that size to every new window.
	err = place.Browser.Do(pass, "windows.update", window.ID, driver.Args{"width": width, "height": height})
	return task.FoundTab{Browser: place.Browser, ChromeTab: window.Tabs[0]}, err
}

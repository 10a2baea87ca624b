package direct

import (
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
)

// NeedsExtension is part of the error text of a chrome.* call that CDP cannot emulate.
const NeedsExtension = "needs the extension"

const blankURL = "about:blank"

// A chromeCall holds the arguments of a chrome.* call: an id, some properties, or both in that order.
type chromeCall struct {
	Args []jsonv2.Value `json:"args"`
}

// properties are the options of chrome.tabs and chrome.windows that are emulated.
type properties struct {
	Active            bool             `json:"active"`
	LastFocusedWindow bool             `json:"lastFocusedWindow"`
	WindowID          browser.WindowID `json:"windowId"`
	Width             int64            `json:"width"`
	Height            int64            `json:"height"`
}

// A window has the shape of a chrome.windows.Window. CDP cannot tell which window has the focus, so each is reported
// as focused. The layers above then assume that the user is there, and take no steps to keep the window from being raised.
type window struct {
	ID      browser.WindowID `json:"id"`
	Focused bool             `json:"focused"`
	Tabs    []tab            `json:"tabs"`
}

func (t *Transport) answerChromeCall(commandID int64, name string, call chromeCall) {
	var id int64
	var p properties
	if len(call.Args) > 0 {
		id = decode[int64](call.Args[0])
		p = decode[properties](call.Args[len(call.Args)-1])
	}
	value, err := t.emulate(name, id, p)
	t.reply(commandID, value, err)
}

// emulate does with CDP what a chrome.* function does. The id is that of a tab or a window, if the function takes one.
func (t *Transport) emulate(name string, id int64, p properties) (any, error) {
	switch name {
	case "tabs.query":
		return t.queryTabs(p)
	case "tabs.create":
		return t.createTab(target.CreateTargetParams{URL: blankURL, Background: new(true)})
	case "tabs.get", "tabs.update", "tabs.reload", "tabs.remove":
		return t.emulateOnTab(name, id)
	case "windows.create":
		return t.createWindow(p)
	case "windows.get", "windows.getLastFocused":
		return window{ID: browser.WindowID(id), Focused: true}, nil
	case "windows.update":
		return t.updateWindow(browser.WindowID(id), p)
	case "printing.isOpen":
		return t.isPrinting()
	case "downloads.search":
		return t.listDownloads(), nil
	}
	return nil, fmt.Errorf("chrome.%s %s", name, NeedsExtension)
}

func (t *Transport) emulateOnTab(name string, tabID int64) (any, error) {
	id, err := t.targetOf(tabID)
	if err != nil {
		return nil, err
	}
	switch name {
	case "tabs.get":
		return t.getTab(id)
	case "tabs.update":
		return t.activateTab(id)
	case "tabs.reload":
		return nil, t.reloadTab(id)
	default:
		return nil, t.closeTab(id)
	}
}

func (t *Transport) createWindow(p properties) (window, error) {
	first, err := t.createTab(target.CreateTargetParams{
		URL:        blankURL,
		Background: new(true),
		NewWindow:  new(true),
		Width:      p.Width,
		Height:     p.Height,
	})
	return window{ID: first.WindowID, Focused: true, Tabs: []tab{first}}, err
}

// updateWindow only resizes. A request for the focus needs no work, because activating a tab has raised its window.
func (t *Transport) updateWindow(id browser.WindowID, p properties) (any, error) {
	if p.Width == 0 {
		return nil, nil
	}
	bounds := &browser.Bounds{Width: p.Width, Height: p.Height}
	return callBrowser(t, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: id, Bounds: bounds})
}

// isPrinting reports whether the browser shows its print dialog, which is a page of its own.
func (t *Transport) isPrinting() (bool, error) {
	targets, err := callBrowser(t, target.GetTargets, target.GetTargetsParams{})
	return slices.ContainsFunc(targets.TargetInfos, func(info *target.Info) bool { return info.URL == "chrome://print/" }), err
}

package direct

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// NeedsExtension is in the error of a chrome.* call for which CDP has nothing.
const NeedsExtension = "needs the extension"

const blank = "about:blank"

// closeGrace is how long a page has to object to being closed.
const closeGrace = 1500 * time.Millisecond

// arguments are those of a chrome.* call: an id, some properties, or both in that order.
type arguments []jsonv2.Value

type properties struct {
	Active            bool             `json:"active"`
	LastFocusedWindow bool             `json:"lastFocusedWindow"`
	WindowID          browser.WindowID `json:"windowId"`
	Width             int64            `json:"width"`
	Height            int64            `json:"height"`
}

// A window counts as focused, since CDP cannot tell.
// That spares it the tab changes that keep a click from raising a window.
type window struct {
	ID      browser.WindowID `json:"id"`
	Focused bool             `json:"focused"`
	Tabs    []tab            `json:"tabs"`
}

func (t *Transport) answer(id int64, name string, args arguments) {
	var number int64
	var p properties
	if len(args) > 0 {
		number, p = decode[int64](args[0]), decode[properties](args[len(args)-1])
	}
	value, err := t.chrome(name, number, p)
	t.reply(id, value, err)
}

func (t *Transport) chrome(name string, number int64, p properties) (any, error) {
	switch name {
	case "tabs.query":
		return t.query(p)
	case "tabs.create":
		return t.create(target.CreateTargetParams{URL: blank, Background: new(true)})
	case "windows.create":
		first, err := t.create(target.CreateTargetParams{URL: blank, Background: new(true), NewWindow: new(true), Width: p.Width, Height: p.Height})
		return window{first.WindowID, true, []tab{first}}, err
	case "windows.get", "windows.getLastFocused":
		return window{ID: browser.WindowID(number), Focused: true}, nil
	case "windows.update": // selecting a tab has raised its window already
		if p.Width == 0 {
			return nil, nil
		}
		return call(t, "", browser.SetWindowBounds, browser.SetWindowBoundsParams{
			WindowID: browser.WindowID(number), Bounds: &browser.Bounds{Width: p.Width, Height: p.Height},
		})
	case "downloads.search":
		return t.listDownloads(), nil
	case "tabs.get", "tabs.update", "tabs.reload", "tabs.remove":
		id, err := t.page(number)
		if err != nil {
			return nil, err
		}
		return t.onTab(name, id)
	}
	return nil, fmt.Errorf("chrome.%s %s", name, NeedsExtension)
}

func (t *Transport) onTab(name string, id target.ID) (any, error) {
	switch name {
	case "tabs.get":
		return t.get(id)
	case "tabs.update":
		t.mu.Lock()
		t.latest = id
		t.mu.Unlock()
		return call(t, "", target.ActivateTarget, target.ActivateTargetParams{TargetID: id})
	case "tabs.reload":
		return nil, t.briefly(id, func(session target.SessionID) error {
			_, err := call(t, session, page.Reload, page.ReloadParams{})
			return err
		})
	}
	return nil, t.remove(id)
}

func (t *Transport) create(params target.CreateTargetParams) (tab, error) {
	made, err := call(t, "", target.CreateTarget, params)
	if err != nil {
		return tab{}, err
	}
	if _, err := t.page(numberOf(made.TargetID)); err != nil {
		_, closeErr := call(t, "", target.CloseTarget, target.CloseTargetParams(made))
		return tab{}, cmp.Or(closeErr, errors.New("the user has gone to another profile of the browser, and new tabs open there"))
	}
	return t.get(made.TargetID)
}

// remove closes a tab as the user would: a page with unsaved work may ask first, which
// Target.closeTarget would not let it.
func (t *Transport) remove(id target.ID) error {
	t.mu.Lock()
	gone := t.gone[id]
	t.mu.Unlock()
	if gone == nil {
		return errNoTab
	}
	return t.briefly(id, func(session target.SessionID) error {
		dialogs := make(chan bool, 2)
		t.dialogs.Store(session, dialogs)
		defer t.dialogs.Delete(session)
		for _, method := range []cdproto.MethodType{page.CommandEnable, page.CommandClose} { // a hung page answers neither
			if err := t.Write(t.ctx, &cdproto.Message{SessionID: session, Method: method}); err != nil {
				return err
			}
		}
		for silent := time.After(closeGrace); ; {
			select {
			case <-gone:
				return nil
			case stays := <-dialogs:
				if silent = nil; stays {
					return errors.New("the page was not left")
				}
			case <-silent: // it hangs, or was being replaced and missed the question
				_, _ = call(t, "", target.CloseTarget, target.CloseTargetParams{TargetID: id})
			case <-t.ctx.Done():
				return context.Cause(t.ctx)
			}
		}
	})
}

// briefly lends a session with a page.
func (t *Transport) briefly(id target.ID, use func(target.SessionID) error) error {
	attached, err := call(t, "", target.AttachToTarget, target.AttachToTargetParams{TargetID: id, Flatten: new(true)})
	if err != nil {
		return err
	}
	err = use(attached.SessionID)
	_, _ = call(t, "", target.DetachFromTarget, target.DetachFromTargetParams(attached))
	return err
}

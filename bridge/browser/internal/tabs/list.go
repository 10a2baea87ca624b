// Package tabs lists, selects, resizes and closes tabs, and makes them emulate other devices.
package tabs

import (
	"context"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Info describes an open tab.
type Info struct {
	TabID    int64  `json:"tabId"`
	WindowID int64  `json:"-"`
	Browser  string `json:"-"`
	URL      string `json:"url"`
	Title    string `json:"title"`
	Active   bool   `json:"active"`
	// Own is set if the client opened the tab in this task.
	Own bool `json:"own,omitempty"`
	// Isolated is set in a clean browser, and Context is then that browser's name, if it has one.
	Isolated bool   `json:"isolated,omitempty"`
	Context  string `json:"isolatedContext,omitempty"`
	// Restricted marks a page of the browser's own, or a file. Only its scheme is given.
	Restricted bool `json:"restricted,omitempty"`
}

var (
	verbList = consent.Say("verb.listTabs", "see your open tabs")
	needList = consent.Need{Scope: consent.TabsList}
)

// List lists the tabs of every browser that the user allows, and counts the browsers that they did not.
func List(ctx context.Context, call *approval.Call) (all []Info, refused int, err error) {
	browsers, err := call.Session.Browsers(ctx)
	if err != nil {
		return nil, 0, err
	}
	for _, b := range browsers {
		listed, err := listBrowser(ctx, call, b)
		if fault.CodeOf(err) == fault.Denied && refused+1 < len(browsers) {
			refused++
			continue
		}
		if err != nil {
			return nil, 0, err
		}
		all = append(all, listed...)
	}
	return all, refused, nil
}

func listBrowser(ctx context.Context, call *approval.Call, b *driver.Browser) ([]Info, error) {
	sentence := consent.Say("action.listTabs", "List the titles and addresses of your open tabs")
	a := approval.InBrowser(approval.Description{Verb: verbList, Sentence: sentence}, b, needList)
	return approval.Get(ctx, call, a, func(pass driver.Pass) ([]Info, error) {
		open, err := b.Tabs(pass)
		var listed []Info
		for _, tab := range open {
			if info, shown := describe(pass, call, b, tab); shown {
				listed = append(listed, info)
			}
		}
		return listed, err
	})
}

// identify returns what a client may know of a tab without reading it.
func identify(call *approval.Call, b *driver.Browser, tab driver.ChromeTab) Info {
	return Info{
		TabID:    b.PublicID(tab.ID),
		WindowID: b.PublicID(tab.WindowID),
		Browser:  b.Profile().Label,
		Active:   tab.Active,
		Own:      call.Session.Owns(b, tab.ID),
		Isolated: b.IsClean(),
		Context:  b.ContextName,
	}
}

// describe adds a tab's address and title to identify. It reports false if the tab must be left out of a list.
func describe(_ driver.Pass, call *approval.Call, b *driver.Browser, tab driver.ChromeTab) (Info, bool) {
	info := identify(call, b, tab)
	site := tab.Site()
	if site == driver.ForbiddenSite {
		scheme, _, _ := strings.Cut(tab.Address(), ":")
		info.URL = consent.Plain(scheme, 20) + ":"
		info.Restricted = true
		return info, !tab.Incognito
	}
	wentThereByItself := info.Own && !call.Gate.HasRead(call.Session.Client, site) && !call.MayRead(b, site)
	if wentThereByItself {
		info.URL = site
		return info, !call.Gate.Forbids(site)
	}
	listing, shown := approval.List(call, b, tab.Address(), tab.Title)
	info.URL = listing.URL
	info.Title = listing.Title
	return info, shown
}

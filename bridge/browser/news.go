package browser

import (
	"cmp"
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

// newsWindow is how long after an action a new tab or a download still counts as its doing.
const newsWindow = 5 * time.Second

// news is what actions have caused beside their page, and no result has yet told. The tab's mutex guards it.
type news struct {
	popups    []popup
	downloads []StartedDownload
}

type popup struct {
	Source int64  `json:"sourceTabId"`
	ID     int64  `json:"tabId"`
	URL    string `json:"url"`
}

func (n *news) note(e link.Event, caused bool) {
	const most = 20
	switch {
	case !caused || len(n.popups)+len(n.downloads) >= most:
	case e.Method == "chrome.tabOpened":
		n.popups = append(n.popups, link.Decode[popup](e))
	case e.Method == "Page.downloadWillBegin":
		begun := link.Decode[struct {
			Name string `json:"suggestedFilename"`
			URL  string `json:"url"`
		}](e)
		n.downloads = append(n.downloads, StartedDownload{consent.Plain(begun.Name, 200), begun.URL})
	}
}

// An OpenedTab is a tab that the page opened.
type OpenedTab struct {
	TabID int64 `json:"tabId"`
	// URL is only the origin if the client may not read that site.
	URL string `json:"url,omitempty"`
}

// A StartedDownload is a download that the page began. The browser saves it as the user has set.
type StartedDownload struct {
	Filename string `json:"filename"`

	url string
}

// tellNews moves the tab's news into an effect.
func (d *deed) tellNews(ctx context.Context, effect *Effect) {
	var n news
	d.tab.edit(func() { n, d.tab.news = d.tab.news, news{} })
	p := d.tab.profile
	for _, opened := range n.popups {
		tab, err := chrome[chromeTab](ctx, p, "tabs.get", opened.ID)
		if err != nil {
			continue // it has closed itself
		}
		d.call.claim(ctx, p, tab)
		effect.OpenedTabs = append(effect.OpenedTabs, OpenedTab{p.public(tab.ID), d.shownAddress(chromeTab{URL: opened.URL}.address())})
		// The browser puts a new tab in front even if its opener was not. The user gets theirs back.
		if _, before := p.inFront(tab.ID); before != 0 && before != d.tab.id {
			_ = p.selectTab(ctx, before)
		}
	}
	for _, download := range n.downloads {
		effect.Download = &download
		w := d.call.space()
		w.with(func() { w.caused[download.url[:min(len(download.url), downloadKey)]] = d.call.last.Site })
	}
}

// openLink opens, in a tab behind, the link that witness.js kept the page from opening.
func (d *deed) openLink(ctx context.Context, url, referrer string, effect *Effect) error {
	c, p := d.call, d.tab.profile
	address, err := c.destination(url)
	if err != nil {
		return err
	}
	opener, err := chrome[chromeTab](ctx, p, "tabs.get", d.tab.id)
	if err != nil {
		return err
	}
	opening := Opening{Background: true, Where: Where{WindowID: p.public(opener.WindowID)}}
	opened, err := c.openNew(ctx, d.pass, p, opening, func(ctx context.Context, tab *deed) error { return tab.navigate(ctx, address.URL, referrer, 0) })
	if c.sit(p, d.tab.id); err != nil {
		return partly(err, "the link was clicked", "open its address with chrome_navigate")
	}
	if effect.Download = cmp.Or(effect.Download, opened.Download); opened.NavigationOccurred {
		effect.OpenedTabs = append(effect.OpenedTabs, OpenedTab{opened.TabID, opened.URL})
	}
	return nil
}

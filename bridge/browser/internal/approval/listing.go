package approval

import (
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// A Listing is an address and its title as a list of tabs, visits or bookmarks may show them.
type Listing struct{ URL, Title string }

// List returns as much of an address and its title as the client may see.
// It reports false if the site must be left out.
func List(c *Call, b *driver.Browser, address, title string) (Listing, bool) {
	site := consent.OriginOf(address)
	if c.Gate.Forbids(site) {
		return Listing{}, false
	}
	title = b.Secrets.HideInTitle(title, address)
	address = b.Secrets.Hide(address)
	if safe := consent.WithoutCredentials(address); safe != address && !c.MayRead(b, site) {
		address = safe
		if looksLikeAddress(title) { // the browser titles a page that has no title with its address
			title = safe
		}
	}
	NoteShown(c, address)
	return Listing{URL: driver.ShortAddress(address), Title: consent.Plain(title, 300)}, true
}

func looksLikeAddress(title string) bool {
	hasQuery := strings.ContainsAny(title, "?#") && strings.Contains(title, "=")
	isPath := strings.Contains(title, "/") && !strings.Contains(title, " ")
	return hasQuery || isPath
}

// NeedsToReplace returns what it takes to replace the page in a tab.
// A tab that the user opened takes more than one of the client's.
func NeedsToReplace(c *Call, b *driver.Browser, tabID int64, site string) []consent.Need {
	if c.Session.Owns(b, tabID) {
		return []consent.Need{ReadOf(site)}
	}
	return []consent.Need{ReadOf(site), {Scope: consent.TabsManage}}
}

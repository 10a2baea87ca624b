package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/tabsearch"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/userdata"
)

// Read lends a page to use, if the gate allows it.
func (c *Call) Read(ctx context.Context, where Where, reading Reading, use func(*Page) error) error {
	return read.Read(ctx, c.call, where, reading, c.saveTo, use)
}

// Pick asks the user to click one element for each name. It returns fewer if the time runs out, or if the user cancels.
func (c *Call) Pick(
	ctx context.Context, where Where, names []string, limit time.Duration,
) (picked []Located, cancelled bool, err error) {
	return read.Pick(ctx, c.call, where, names, limit)
}

// SearchTabs searches the text of the open tabs on the sites that the user allows, with one prompt for each profile.
func (c *Call) SearchTabs(ctx context.Context, query string) (Findings, error) {
	return tabsearch.Search(ctx, c.call, c.hub.config.Model, query)
}

// History searches the history, newest first.
func (c *Call) History(ctx context.Context, q HistoryQuery) ([]Visit, error) {
	return userdata.History(ctx, c.call, q)
}

// Bookmarks finds the bookmarks that have every word of a query, within a folder if one is named.
func (c *Call) Bookmarks(ctx context.Context, query, folder string) ([]Bookmark, error) {
	return userdata.SearchBookmarks(ctx, c.call, query, folder)
}

// AddBookmark bookmarks an address, or the current tab, and reports whether it made a folder for it.
func (c *Call) AddBookmark(
	ctx context.Context, url, title, folder string, makeFolder bool,
) (added Bookmark, madeFolder bool, err error) {
	wanted := userdata.NewBookmark{URL: url, Title: title, Folder: folder, CreateFolder: makeFolder}
	return userdata.AddBookmark(ctx, c.call, wanted)
}

// DeleteBookmarks deletes the bookmark with an id, or those with an address and, if it is given, a title.
// It never deletes a folder.
func (c *Call) DeleteBookmarks(ctx context.Context, id, url, title string) ([]Bookmark, error) {
	return userdata.DeleteBookmarks(ctx, c.call, id, url, title)
}

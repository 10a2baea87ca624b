package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type bookmarkDeleteArgs struct {
	BookmarkID string `json:"bookmarkId,omitempty"`
	URL        string `json:"url,omitempty" doc:"Delete the bookmarks with this address."`
	Title      string `json:"title,omitempty" doc:"With url: only those whose title has this text."`
}

func (catalog) BookmarkDelete() Tool {
	return define(about{
		name:        "chrome_bookmark_delete",
		description: "Delete bookmarks by id or by address.",
		scopes:      "bookmarks.write", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a bookmarkDeleteArgs) (reply, error) {
		if a.BookmarkID == "" && a.URL == "" {
			return reply{}, missing("bookmarkId or url")
		}
		deleted, err := call.DeleteBookmarks(ctx, a.BookmarkID, a.URL, a.Title)
		return answer(fields{"deletedBookmarks": deleted}), err
	})
}

package tools

import (
	"cmp"
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

type bookmarkSearchArgs struct {
	Query      string `json:"query,omitempty" doc:"Words in the title or address."`
	FolderPath string `json:"folderPath,omitempty" doc:"A folder's id, or a path like Work/Projects."`
	MaxResults int    `json:"maxResults,omitempty" default:"50" range:"1 10000"`
	paging
}

func (catalog) BookmarkSearch() Tool {
	return define(about{
		name:        "chrome_bookmark_search",
		description: "Search or list the user's bookmarks.",
		scopes:      "bookmarks.read",
	}, func(ctx context.Context, call *browser.Call, a bookmarkSearchArgs) (reply, error) {
		found, err := call.Bookmarks(ctx, a.Query, a.FolderPath)
		given := found[:min(len(found), a.MaxResults)]
		about := fields{"totalResults": len(given), "totalMatches": len(found),
			"query": consent.Plain(a.Query, 200), "folderSearched": cmp.Or(consent.Plain(a.FolderPath, 200), "All bookmarks")}
		return paged(call, given, inList, func(part []browser.Bookmark) reply { return answer(about, fields{"bookmarks": part}) }), err
	})
}

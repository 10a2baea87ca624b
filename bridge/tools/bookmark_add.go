package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

type bookmarkAddArgs struct {
	URL          string `json:"url,omitempty" doc:"Default: your current tab."`
	Title        string `json:"title,omitempty"`
	ParentID     string `json:"parentId,omitempty" doc:"A folder's id, or a path like Work/Projects. Default: the bookmarks bar."`
	CreateFolder bool   `json:"createFolder,omitempty" doc:"Make the folder if it is missing."`
}

func (catalog) BookmarkAdd() Tool {
	return define(about{
		name:        "chrome_bookmark_add",
		description: "Add a bookmark.",
		scopes:      "bookmarks.write; page.read without url", reach: adds,
	}, func(ctx context.Context, call *browser.Call, a bookmarkAddArgs) (reply, error) {
		added, made, err := call.AddBookmark(ctx, a.URL, a.Title, a.ParentID, a.CreateFolder)
		added.URL, added.Title = consent.Plain(added.URL, 2000), consent.Plain(added.Title, 300)
		return answer(fields{"bookmark": added, "folderCreated": made}), err
	})
}

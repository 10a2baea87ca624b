package userdata

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Bookmark is a bookmark or, with no URL, a folder of them.
type Bookmark struct {
	ID         string     `json:"id"`
	Title      string     `json:"title"`
	URL        string     `json:"url,omitempty"`
	DateAdded  float64    `json:"dateAdded,omitempty"`
	FolderPath string     `json:"folderPath"`
	Children   []Bookmark `json:"children,omitempty"`

	// ancestorIDs are the ids of the folders that it is in.
	ancestorIDs []string
}

// path returns the path of a folder itself, which is the FolderPath of what is in it.
func (b Bookmark) path() string { return strings.TrimPrefix(b.FolderPath+"/"+b.Title, "/") }

// A bookmarkList is every bookmark and folder, each folder before what is in it. The first is the bookmarks bar.
type bookmarkList []Bookmark

func loadBookmarks(ctx context.Context, b *driver.Browser) (bookmarkList, error) {
	roots, err := driver.BookmarkTree[Bookmark](ctx, b)
	var all bookmarkList
	for _, root := range roots {
		all = all.appendTree(root.Children, "", nil)
	}
	return all, err
}

func (list bookmarkList) appendTree(nodes []Bookmark, folderPath string, ancestorIDs []string) bookmarkList {
	for _, node := range nodes {
		children := node.Children
		node.Children = nil
		node.FolderPath = folderPath
		node.ancestorIDs = ancestorIDs
		list = append(list, node)
		list = list.appendTree(children, node.path(), append(slices.Clone(ancestorIDs), node.ID))
	}
	return list
}

// folder finds a folder by its id, or by a path like "Work/Projects" that may start at any depth.
func (list bookmarkList) folder(name string) (Bookmark, bool) {
	wantedEnd := "/" + strings.ToLower(strings.Trim(name, "/"))
	for _, node := range list {
		isFolder := node.URL == ""
		if isFolder && (node.ID == name || strings.HasSuffix("/"+strings.ToLower(node.path()), wantedEnd)) {
			return node, true
		}
	}
	return Bookmark{}, false
}

// deepestFolder returns the last folder of a path that exists, or the bookmarks bar, and the titles
// of those that are missing.
func (list bookmarkList) deepestFolder(path string) (folder Bookmark, missing []string) {
	titles := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	for existing := len(titles); existing > 0; existing-- {
		if found, exists := list.folder(strings.Join(titles[:existing], "/")); exists {
			return found, titles[existing:]
		}
	}
	return list[0], titles
}

func errNoFolder(name string) error {
	return fault.New(fault.NotFound,
		"there is no bookmark folder %s. Check the path; chrome_bookmark_add can make it, with createFolder.",
		consent.Quote(name, 80))
}

// createIn adds a bookmark to a folder, or with no URL another folder.
func createIn(pass driver.Pass, b *driver.Browser, parent Bookmark, title, url string) (Bookmark, error) {
	properties := driver.Args{"parentId": parent.ID, "title": title}
	if url != "" {
		properties["url"] = url
	}
	created, err := driver.Chrome[Bookmark](pass, b, "bookmarks.create", properties)
	created.FolderPath = parent.path()
	return created, err
}

// ensureFolder returns the folder with a path, or the bookmarks bar for none.
// It creates what is missing of the path, if it may.
func ensureFolder(
	pass driver.Pass, b *driver.Browser, path string, mayCreate bool,
) (folder Bookmark, created bool, err error) {
	all, err := loadBookmarks(pass, b)
	if err != nil || len(all) == 0 {
		return Bookmark{}, false, cmp.Or(err, errNoFolder(path))
	}
	folder, missing := all.deepestFolder(path)
	if len(missing) > 0 && !mayCreate {
		return Bookmark{}, false, errNoFolder(path)
	}
	for _, title := range missing {
		folder, err = createIn(pass, b, folder, title, "")
		if err != nil {
			return Bookmark{}, created, err
		}
		created = true
	}
	return folder, created, nil
}

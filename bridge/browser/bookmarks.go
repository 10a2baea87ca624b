package browser

import (
	"cmp"
	"context"
	"slices"
	"strings"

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

	above []string // the ids of the folders that it is in
}

const verbBookmarks = "change your bookmarks"

// bookmarks returns every bookmark and folder, each folder before what is in it.
func (p *profile) bookmarks(ctx context.Context) (all []Bookmark, err error) {
	roots, err := chrome[[]Bookmark](ctx, p, "bookmarks.getTree")
	var walk func(nodes []Bookmark, path string, above []string)
	walk = func(nodes []Bookmark, path string, above []string) {
		for _, node := range nodes {
			children := node.Children
			node.Children, node.FolderPath, node.above = nil, path, above
			all = append(all, node)
			walk(children, strings.TrimPrefix(path+"/"+node.Title, "/"), append(slices.Clone(above), node.ID))
		}
	}
	for _, root := range roots {
		walk(root.Children, "", nil)
	}
	return all, err
}

// findFolder finds a folder by its id, or by a path like "Work/Projects" that may start at any depth.
func findFolder(all []Bookmark, name string) (folder Bookmark, found bool) {
	path := "/" + strings.ToLower(strings.Trim(name, "/"))
	i := slices.IndexFunc(all, func(b Bookmark) bool {
		return b.URL == "" && (b.ID == name || strings.HasSuffix(strings.ToLower("/"+b.FolderPath+"/"+b.Title), path))
	})
	if i < 0 {
		return folder, false
	}
	return all[i], true
}

func noFolder(name string) error {
	return fault.New(fault.NotFound, "there is no bookmark folder %s. Check the path; chrome_bookmark_add can make it, with createFolder.", consent.Quote(name, 80))
}

// shownBookmark returns a bookmark as the client may see it. Ok is false for a folder, and for one that is left out.
func (c *Call) shownBookmark(p *profile, b Bookmark) (shown Bookmark, ok bool) {
	b.URL, b.Title, ok = c.listed(p, b.URL, b.Title)
	return b, ok
}

// Bookmarks finds the bookmarks that have every word of a query, within a folder if one is named.
func (c *Call) Bookmarks(ctx context.Context, query, folder string) ([]Bookmark, error) {
	p, err := c.extensionProfile(ctx)
	if err != nil {
		return nil, err
	}
	action := "List your bookmarks"
	if query != "" {
		action = "Search your bookmarks for " + consent.Quote(query, shownValue)
	}
	r := c.request(p, "see your bookmarks", action+inFolder(folder), consent.Need{Scope: consent.BookmarksRead})
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) ([]Bookmark, error) {
		all, err := p.bookmarks(ctx)
		within, exists := findFolder(all, folder)
		if err != nil || folder != "" && !exists {
			return nil, cmp.Or(err, noFolder(folder))
		}
		found := []Bookmark{}
		for _, b := range all {
			if b, ok := c.shownBookmark(p, b); ok && matchesWords(b.Title+" "+b.URL, query) && (folder == "" || slices.Contains(b.above, within.ID)) {
				found = append(found, b)
			}
		}
		return found, nil
	})
}

func inFolder(folder string) string {
	if folder == "" {
		return ""
	}
	return " in the folder " + consent.Quote(folder, shownValue)
}

// AddBookmark bookmarks an address, or the current tab, and reports whether it made a folder for it.
func (c *Call) AddBookmark(ctx context.Context, url, title, folder string, makeFolder bool) (added Bookmark, madeFolder bool, err error) {
	needs := []consent.Need{{Scope: consent.BookmarksWrite}}
	var p *profile
	if url != "" {
		p, err = c.extensionProfile(ctx)
	} else {
		var tab chromeTab
		p, tab, err = c.findTab(ctx, Where{}, false)
		url, title, needs = tab.address(), cmp.Or(title, tab.Title), append(needs, read(tab.site())) // the result tells of the page
	}
	if err != nil {
		return added, false, err
	}
	address, err := c.destination(url)
	if err != nil {
		return added, false, err
	}
	title = cmp.Or(title, address.URL)
	r := c.request(p, verbBookmarks, "", needs...)
	showAddress(&r, "Bookmark ", address, " as "+consent.Quote(title, shownValue)+inFolder(folder))
	r.Site, r.SendsTo = address.Origin, ""
	added, err = get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) (Bookmark, error) {
		parent, made, err := p.folderFor(ctx, folder, makeFolder)
		if madeFolder = made; err != nil {
			return Bookmark{}, err
		}
		b, err := chrome[Bookmark](ctx, p, "bookmarks.create", object{"parentId": parent.ID, "title": title, "url": address.URL})
		b.FolderPath = strings.TrimPrefix(parent.FolderPath+"/"+parent.Title, "/")
		return b, err
	})
	return added, madeFolder, err
}

// folderFor returns the named folder, or the bookmarks bar, making what is missing of its path if it may.
func (p *profile) folderFor(ctx context.Context, name string, mayMake bool) (folder Bookmark, made bool, err error) {
	all, err := p.bookmarks(ctx)
	if err != nil || len(all) == 0 {
		return folder, false, cmp.Or(err, noFolder(name))
	}
	folder = all[0]
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
	have := len(parts)
	for ; have > 0; have-- {
		if found, exists := findFolder(all, strings.Join(parts[:have], "/")); exists {
			folder = found
			break
		}
	}
	for _, title := range parts[have:] {
		if !mayMake {
			return folder, false, noFolder(name)
		}
		path := strings.TrimPrefix(folder.FolderPath+"/"+folder.Title, "/")
		if folder, err = chrome[Bookmark](ctx, p, "bookmarks.create", object{"parentId": folder.ID, "title": title}); err != nil {
			return folder, made, err
		}
		folder.FolderPath, made = path, true
	}
	return folder, made, nil
}

// DeleteBookmarks deletes the bookmark with an id, or those with an address and, if it is given, a title. It never deletes a folder.
func (c *Call) DeleteBookmarks(ctx context.Context, id, url, title string) ([]Bookmark, error) {
	p, err := c.extensionProfile(ctx)
	var address consent.Address
	if err == nil && id == "" {
		address, err = c.destination(url)
	}
	if err != nil {
		return nil, err
	}
	all, err := p.bookmarks(ctx)
	if err != nil {
		return nil, err
	}
	r := c.request(p, verbBookmarks, "Delete the bookmark "+consent.Quote(cmp.Or(id, url), 200)+" (there is none)", consent.Need{Scope: consent.BookmarksWrite})
	var doomed []Bookmark
	for _, b := range all {
		if shown, ok := c.shownBookmark(p, b); ok && (b.ID == id || id == "" && b.URL == address.URL && strings.Contains(b.Title, title)) {
			doomed = append(doomed, shown)
			r.Action = "Delete the bookmark " + consent.Quote(b.Title, 80)
			r.Detail += shown.Title + " (" + shown.URL + ") in " + b.FolderPath + "\n"
			r.Binding += " " + b.ID
		}
	}
	if len(doomed) > 1 {
		r.Action = "Delete these bookmarks"
	}
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) ([]Bookmark, error) {
		if len(doomed) == 0 {
			return nil, fault.New(fault.NotFound, "there is no such bookmark. Find its id with chrome_bookmark_search.")
		}
		for _, b := range doomed {
			if err := p.tell(ctx, "bookmarks.remove", b.ID); err != nil {
				return nil, err
			}
		}
		return doomed, nil
	})
}

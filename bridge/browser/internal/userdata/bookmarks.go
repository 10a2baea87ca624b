package userdata

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

var (
	verbChangeBookmarks = consent.Say("verb.changeBookmarks", "change your bookmarks")
	needWrite           = consent.Need{Scope: consent.BookmarksWrite}
)

// shownTo returns a bookmark as the client may see it.
// It reports false for a folder, and for one that must be left out.
func shownTo(call *approval.Call, b *driver.Browser, bookmark Bookmark) (Bookmark, bool) {
	listing, shown := approval.List(call, b, bookmark.URL, bookmark.Title)
	bookmark.URL = listing.URL
	bookmark.Title = listing.Title
	return bookmark, shown
}

func inFolder(sentence consent.Message, folder string) consent.Message {
	if folder == "" {
		return sentence
	}
	return consent.Say("action.inFolder", "{{.Action}} in the folder {{.Folder}}").
		With("Action", sentence).
		With("Folder", consent.Quote(folder, approval.ValueInSentence))
}

// wholeIfCut returns, for the detail, those of a sentence's values that it cannot hold.
func wholeIfCut(values ...string) consent.Message {
	var whole []consent.Message
	for _, value := range values {
		whole = append(whole, approval.WholeIfCut(value, approval.ValueInSentence))
	}
	return consent.Join("\n", whole...)
}

// SearchBookmarks finds the bookmarks that have every word of a query, within a folder if one is named.
func SearchBookmarks(ctx context.Context, call *approval.Call, query, folder string) ([]Bookmark, error) {
	b, err := call.Session.ExtensionBrowser(ctx)
	if err != nil {
		return nil, err
	}
	sentence := consent.Say("action.listBookmarks", "List your bookmarks")
	if query != "" {
		sentence = consent.Say("action.searchBookmarks", "Search your bookmarks for {{.Text}}").
			With("Text", consent.Quote(query, approval.ValueInSentence))
	}
	description := approval.Description{
		Verb:     consent.Say("verb.readBookmarks", "see your bookmarks"),
		Sentence: inFolder(sentence, folder),
		Detail:   wholeIfCut(query, folder),
	}
	a := approval.InBrowser(description, b, consent.Need{Scope: consent.BookmarksRead})
	return approval.Get(ctx, call, a, func(pass driver.Pass) ([]Bookmark, error) {
		all, err := loadBookmarks(pass, b)
		if err != nil {
			return nil, err
		}
		if folder != "" {
			within, exists := all.folder(folder)
			if !exists {
				return nil, errNoFolder(folder)
			}
			all = slices.DeleteFunc(all, func(node Bookmark) bool { return !slices.Contains(node.ancestorIDs, within.ID) })
		}
		found := []Bookmark{}
		for _, node := range all {
			bookmark, shown := shownTo(call, b, node)
			if shown && matchesWords(approval.Listing{URL: bookmark.URL, Title: bookmark.Title}, query) {
				found = append(found, bookmark)
			}
		}
		return found, nil
	})
}

// A NewBookmark is a bookmark to add. With no URL it is of the current tab.
type NewBookmark struct {
	URL, Title, Folder string
	CreateFolder       bool
}

// Describe implements [approval.Kind].
func (n NewBookmark) Describe(approval.Action) approval.Description {
	address, detail := approval.QuoteAddress(n.URL)
	sentence := consent.Say("action.addBookmark", "Bookmark {{.Address}} as {{.Title}}").
		With("Address", address).
		With("Title", consent.Quote(n.Title, approval.ValueInSentence))
	detail = consent.Join("\n", detail, wholeIfCut(n.Title, n.Folder))
	return approval.Description{Verb: verbChangeBookmarks, Sentence: inFolder(sentence, n.Folder), Detail: detail}
}

// AddBookmark adds a bookmark, and reports whether it created a folder for it.
func AddBookmark(
	ctx context.Context, call *approval.Call, wanted NewBookmark,
) (added Bookmark, createdFolder bool, err error) {
	a, wanted, err := planBookmark(ctx, call, wanted)
	if err != nil {
		return Bookmark{}, false, err
	}
	added, err = approval.Get(ctx, call, a, func(pass driver.Pass) (Bookmark, error) {
		folder, created, err := ensureFolder(pass, a.Browser, wanted.Folder, wanted.CreateFolder)
		createdFolder = created
		if err != nil {
			return Bookmark{}, err
		}
		bookmark, err := createIn(pass, a.Browser, folder, wanted.Title, wanted.URL)
		bookmark.Title = a.Browser.Secrets.HideInTitle(bookmark.Title, bookmark.URL)
		bookmark.URL = a.Browser.Secrets.Hide(bookmark.URL)
		return bookmark, err
	})
	return added, createdFolder, err
}

// planBookmark fills in a bookmark's address and title, and returns it with the action that adds it.
func planBookmark(ctx context.Context, call *approval.Call, wanted NewBookmark) (approval.Action, NewBookmark, error) {
	needs := []consent.Need{needWrite}
	var tab task.FoundTab
	var err error
	if wanted.URL != "" {
		tab.Browser, err = call.Session.ExtensionBrowser(ctx)
	} else {
		tab, err = call.Session.FindTab(ctx, task.Where{})
		wanted.URL = tab.Address()
		needs = append(needs, approval.ReadOf(tab.Site())) // the result tells of the page
	}
	if err != nil {
		return approval.Action{}, wanted, err
	}
	address, err := call.ParseAddress(wanted.URL)
	if err != nil {
		return approval.Action{}, wanted, err
	}
	wanted.URL = address.URL
	wanted.Title = cmp.Or(wanted.Title, tab.Title, address.URL)
	shown := wanted
	if tab.ID != 0 {
		shown.URL = tab.Browser.Secrets.Hide(wanted.URL)
	}
	a := approval.InBrowser(shown, tab.Browser, needs...)
	a.Site = address.Origin
	if tab.ID == 0 { // a search would show the address, and it could then be opened as one that the client did not compose
		a.SendsTo = approval.RecipientOf(call, address)
	}
	return a, wanted, nil
}

// deleteKind is the [approval.Kind] of deleting bookmarks.
type deleteKind struct {
	// named is the id or the address that the agent gave.
	named     string
	bookmarks []Bookmark
}

func (k deleteKind) Describe(approval.Action) approval.Description {
	var lines []consent.Message
	for _, bookmark := range k.bookmarks {
		lines = append(lines, consent.Say("bookmark.line", "{{.Title}} ({{.Address}}) in {{.Folder}}").
			With("Title", bookmark.Title).
			With("Address", bookmark.URL).
			With("Folder", bookmark.FolderPath))
	}
	var sentence consent.Message
	switch len(k.bookmarks) {
	case 0:
		sentence = consent.Say("action.deleteNoBookmark", "Delete the bookmark {{.Name}} (there is none)").
			With("Name", consent.Quote(k.named, 200))
	case 1:
		sentence = consent.Say("action.deleteBookmark", "Delete the bookmark {{.Name}}").
			With("Name", consent.Quote(k.bookmarks[0].Title, 80))
	default:
		sentence = consent.Say("action.deleteBookmarks", "Delete these bookmarks")
	}
	return approval.Description{Verb: verbChangeBookmarks, Sentence: sentence, Detail: approval.Lines(lines...)}
}

// DeleteBookmarks deletes the bookmark with an id, or else those with an address and, if it is given, a title.
// It never deletes a folder.
func DeleteBookmarks(ctx context.Context, call *approval.Call, id, url, title string) ([]Bookmark, error) {
	b, err := call.Session.ExtensionBrowser(ctx)
	if err != nil {
		return nil, err
	}
	matches := func(node Bookmark) bool { return node.ID == id }
	if id == "" {
		address, err := call.ParseAddress(url)
		if err != nil {
			return nil, err
		}
		matches = func(node Bookmark) bool { return node.URL == address.URL && strings.Contains(node.Title, title) }
	}
	all, err := loadBookmarks(ctx, b)
	if err != nil {
		return nil, err
	}
	kind := deleteKind{named: cmp.Or(id, url)}
	a := approval.InBrowser(&kind, b, needWrite)
	for _, node := range all {
		if bookmark, shown := shownTo(call, b, node); shown && matches(node) {
			kind.bookmarks = append(kind.bookmarks, bookmark)
			a.BindTo(node.ID)
		}
	}
	return approval.Get(ctx, call, a, func(pass driver.Pass) ([]Bookmark, error) {
		if len(kind.bookmarks) == 0 {
			return nil, fault.New(fault.NotFound, "there is no such bookmark. Find its id with chrome_bookmark_search.")
		}
		for _, bookmark := range kind.bookmarks {
			if err := b.Do(pass, "bookmarks.remove", bookmark.ID); err != nil {
				return nil, err
			}
		}
		return kind.bookmarks, nil
	})
}

// Package tabsearch searches the text of the open tabs. What it reads stays in memory, and goes with the task.
package tabsearch

import (
	"context"
	"maps"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/search"
	"github.com/tabwarden/tabwarden/consent"
)

// Findings are what a search of the open tabs found, and what it could not look at.
type Findings struct {
	search.Result
	// Asleep and Unread count the tabs that were matched by title alone, and Cut those whose end was not read.
	Asleep, Unread, Cut int
	// Partial is set if the user left out a site or a profile.
	Partial bool
}

// siteSet is a set of origins.
type siteSet map[string]bool

// A searcher carries out one search, over all browsers.
type searcher struct {
	call  *approval.Call
	model search.Embedder
	query string
	found Findings
}

// Search searches the open tabs on the sites that the user allows, with one prompt for each browser.
// Model makes the vectors for searching by meaning, and may be nil.
func Search(ctx context.Context, call *approval.Call, model search.Embedder, query string) (Findings, error) {
	browsers, err := call.Session.Browsers(ctx)
	if err != nil {
		return Findings{}, err
	}
	s := &searcher{call: call, model: model, query: query}
	var refusal error
	for _, b := range browsers {
		err := s.searchBrowser(ctx, b)
		if fault.CodeOf(err) == fault.Denied {
			refusal = err
			s.found.Partial = true
		} else if err != nil {
			return Findings{}, err
		}
	}
	if s.found.Pages == 0 && refusal != nil {
		return Findings{}, refusal
	}
	return s.found, nil
}

func (s *searcher) searchBrowser(ctx context.Context, b *driver.Browser) error {
	open, err := b.Tabs(ctx)
	if err != nil {
		return err
	}
	description := approval.Description{
		Verb: consent.Say("verb.searchTabs", "search your open tabs"),
		Sentence: consent.Say("action.searchTabs", "Search the text of your open tabs for {{.Text}}").
			With("Text", consent.Quote(s.query, 300)),
		Detail: approval.WholeIfCut(s.query, 300),
	}
	// It needs sites and nothing else, since only those can be unticked.
	a := approval.Action{Kind: description, Browser: b, Needs: s.needsFor(open), Untickable: true}
	if len(a.Needs) == 0 {
		return nil
	}
	return s.call.Run(ctx, a, func(pass driver.Pass) error {
		if pass.Asked() {
			open, err = b.Tabs(pass)
			if err != nil {
				return err
			}
		}
		allowed := siteSet{}
		for _, need := range pass.Approval().Needs() {
			allowed[need.Origin] = true
		}
		s.found.Partial = s.found.Partial || len(allowed) < len(a.Needs)
		open = slices.DeleteFunc(open, func(tab driver.ChromeTab) bool { return !allowed[tab.Site()] })
		return s.searchAllowed(pass, b, open, allowed)
	})
}

// needsFor lists the sites of the tabs that can be searched, in an order that does not depend on the tabs'.
func (s *searcher) needsFor(open []driver.ChromeTab) []consent.Need {
	sites := siteSet{}
	for _, tab := range open {
		sites[tab.Site()] = true
	}
	var needs []consent.Need
	for _, origin := range slices.Sorted(maps.Keys(sites)) {
		if origin != consent.Blank && !s.call.Gate.Forbids(origin) {
			needs = append(needs, consent.Need{Scope: consent.TabsSearch, Origin: origin})
		}
	}
	return needs
}

func (s *searcher) searchAllowed(pass driver.Pass, b *driver.Browser, open []driver.ChromeTab, allowed siteSet) error {
	cache := task.Local[cacheSet](s.call.Session).cacheFor(pass, b, s.model)
	snapshots, err := cache.refresh(pass, open, allowed, func(read snapshot) {
		if page, shown := s.pageOf(b, read); shown {
			cache.index.Prepare(page)
		}
	})
	if err != nil {
		return err
	}
	var pages []search.Page
	originsOf := map[int64][]string{}
	for _, snapshot := range snapshots {
		page, shown := s.pageOf(b, snapshot)
		if !shown {
			continue
		}
		s.countGaps(snapshot)
		pages = append(pages, page)
		originsOf[page.ID] = snapshot.origins()
	}
	result := cache.index.Search(pass, pages, s.query)
	// Only the sites that the agent is given something from count as read.
	for _, match := range result.Matches {
		for _, origin := range originsOf[match.ID] {
			pass.Approval().Told(origin)
		}
	}
	s.found.Join(result)
	return context.Cause(pass)
}

// pageOf returns a tab as the client may see it. It reports false if the tab must be left out.
func (s *searcher) pageOf(b *driver.Browser, snapshot snapshot) (search.Page, bool) {
	listing, shown := approval.List(s.call, b, snapshot.tab.Address(), snapshot.tab.Title)
	return search.Page{ID: b.PublicID(snapshot.tab.ID), URL: listing.URL, Title: listing.Title, Text: snapshot.text}, shown
}

func (s *searcher) countGaps(snapshot snapshot) {
	switch {
	case !snapshot.read && snapshot.tab.Asleep():
		s.found.Asleep++
	case !snapshot.read:
		s.found.Unread++
	case snapshot.cut:
		s.found.Cut++
	}
}

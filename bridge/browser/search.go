package browser

import (
	"context"
	"slices"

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

// SearchTabs searches the text of the open tabs on the sites that the user allows, with one prompt for each profile.
func (c *Call) SearchTabs(ctx context.Context, query string) (found Findings, err error) {
	profiles, err := c.profiles(ctx)
	if err != nil {
		return found, err
	}
	var refusal error
	for _, p := range profiles {
		if err := c.searchProfile(ctx, p, query, &found); fault.CodeOf(err) == fault.Denied {
			refusal, found.Partial = err, true
		} else if err != nil {
			return Findings{}, err
		}
	}
	if found.Pages == 0 && refusal != nil {
		return Findings{}, refusal
	}
	return found, nil
}

func (c *Call) searchProfile(ctx context.Context, p *profile, query string, found *Findings) error {
	tabs, err := chrome[[]chromeTab](ctx, p, "tabs.query", object{})
	if err != nil {
		return err
	}
	needs := c.searchNeeds(tabs)
	if len(needs) == 0 {
		return nil
	}
	r := c.request(p, "search your open tabs", "Search the text of your open tabs for "+consent.Quote(query, 300), needs...)
	r.Site, r.Needs, r.Untickable = "", needs, true // only sites can be unticked
	return c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		if asked(pass) {
			if tabs, err = chrome[[]chromeTab](ctx, p, "tabs.query", object{}); err != nil {
				return err
			}
		}
		allowed := sites{}
		for _, need := range pass.Needs() {
			allowed[need.Origin] = true
		}
		found.Partial = found.Partial || len(allowed) < len(needs)
		tabs = slices.DeleteFunc(tabs, func(tab chromeTab) bool { return !allowed[tab.site()] })
		return c.searchAllowed(ctx, pass, p, tabs, allowed, query, found)
	})
}

// searchNeeds lists the sites of the tabs that can be searched, in an order that does not depend on the tabs'.
func (c *Call) searchNeeds(tabs []chromeTab) (needs []consent.Need) {
	var origins []string
	for _, tab := range tabs {
		origins = append(origins, tab.site())
	}
	slices.Sort(origins)
	for _, origin := range slices.Compact(origins) {
		if origin != consent.Blank && !c.hub.gate.Forbids(origin) {
			needs = append(needs, consent.Need{Scope: consent.TabsSearch, Origin: origin})
		}
	}
	return needs
}

func (c *Call) searchAllowed(ctx context.Context, pass *consent.Pass, p *profile, tabs []chromeTab, allowed sites, query string, found *Findings) error {
	lib := c.library(p, pass)
	copies, err := lib.refresh(ctx, tabs, allowed)
	if err != nil {
		return err
	}
	var pages []search.Page
	sources := map[int64][]string{}
	for _, page := range copies {
		address, title, listed := c.listed(p, page.tab.address(), page.tab.Title)
		if !listed {
			continue
		}
		switch {
		case page.tab.asleep() && !page.read:
			found.Asleep++
		case !page.read:
			found.Unread++
		case page.cut:
			found.Cut++
		}
		id := p.public(page.tab.ID)
		pages, sources[id] = append(pages, search.Page{ID: id, URL: address, Title: title, Text: page.text}), page.origins()
	}
	result := lib.index.Search(ctx, pages, query)
	for _, match := range result.Matches {
		for _, origin := range sources[match.ID] {
			pass.Told(origin)
		}
	}
	found.Join(result)
	return context.Cause(ctx)
}

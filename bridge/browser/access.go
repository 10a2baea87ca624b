package browser

import (
	"context"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// RequestAccess asks, in one prompt, for the grants that a task will need. It does nothing in the browser.
func (c *Call) RequestAccess(ctx context.Context, sites []string, scopes []consent.Scope, reason string) ([]consent.Need, error) {
	var needs []consent.Need
	for _, scope := range scopes {
		origins := []string{""}
		if scope.PerSite() {
			if origins = nil; len(sites) == 0 {
				return nil, fault.New(fault.BadArgument, "%s is granted by site. Name at least one in sites.", scope)
			}
			for _, site := range sites {
				address, err := c.destination(site)
				if err != nil {
					return nil, err
				}
				origins = append(origins, address.Origin)
			}
		}
		for _, origin := range origins {
			if need := (consent.Need{Scope: scope, Origin: origin}); !slices.Contains(needs, need) {
				needs = append(needs, need)
			}
		}
	}
	p, err := c.homeProfile(ctx)
	if err != nil {
		return nil, err
	}
	r := c.request(p, "get access for a task", "Use the scopes below without asking each time", needs...)
	if r.GrantOnly = true; reason != "" {
		r.Action += ". It gives the reason " + consent.Quote(reason, 200)
	}
	if len(sites) > 1 { // no one site may stand for the rest
		r.Site = ""
	}
	return needs, c.approved(ctx, r, func(context.Context, *consent.Pass) error { return nil })
}

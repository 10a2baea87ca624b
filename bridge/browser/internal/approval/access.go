package approval

import (
	"context"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// RequestAccess asks, in one prompt, for the grants that a task will need. It does nothing in the browser.
func RequestAccess(
	ctx context.Context, c *Call, sites []string, scopes []consent.Scope, reason string,
) ([]consent.Need, error) {
	needs, err := needsFor(c, sites, scopes)
	if err != nil {
		return nil, err
	}
	b, err := c.Session.DefaultBrowser(ctx)
	if err != nil {
		return nil, err
	}
	sentence := consent.Say("action.requestAccess", "Use the scopes below without asking each time")
	if reason != "" {
		sentence = consent.Say("action.withReason", "{{.Action}}. It gives the reason {{.Reason}}").
			With("Action", sentence).
			With("Reason", consent.Quote(reason, 200))
	}
	description := Description{Verb: consent.Say("verb.requestAccess", "get access for a task"), Sentence: sentence}
	a := InBrowser(description, b, needs...)
	a.GrantOnly = true
	if len(sites) > 1 { // no one site may stand for the rest
		a.Site = ""
	}
	return needs, c.Run(ctx, a, func(driver.Pass) error { return nil })
}

// RequestAccessToCarry is [RequestAccess], and also asks that text may move between the sites.
func RequestAccessToCarry(
	ctx context.Context, c *Call, sites []string, scopes []consent.Scope, reason string,
) ([]consent.Need, error) {
	var origins []string
	for _, site := range sites {
		address, err := c.ParseAddress(site)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(origins, address.Origin) {
			origins = append(origins, address.Origin)
		}
	}
	if len(origins) < 2 {
		return nil, fault.New(fault.BadArgument, "carryData is for moving text between sites. Name at least two in sites.")
	}
	return RequestAccess(ctx, c.Using(carrying{c.approver, origins}), sites, scopes, reason)
}

// carrying adds to a request that text may move between some origins.
type carrying struct {
	next    Approver
	origins []string
}

func (c carrying) Approve(ctx context.Context, a Action, r consent.Request) (*consent.Pass, error) {
	r.CarriesBetween = c.origins
	return c.next.Approve(ctx, a, r)
}

func needsFor(c *Call, sites []string, scopes []consent.Scope) ([]consent.Need, error) {
	var needs []consent.Need
	for _, scope := range scopes {
		if !scope.PerSite() {
			needs = append(needs, consent.Need{Scope: scope})
			continue
		}
		if len(sites) == 0 {
			return nil, fault.New(fault.BadArgument, "%s is granted by site. Name at least one in sites.", scope)
		}
		for _, site := range sites {
			address, err := c.ParseAddress(site)
			if err != nil {
				return nil, err
			}
			needs = append(needs, consent.Need{Scope: scope, Origin: address.Origin})
		}
	}
	return mergeNeeds(nil, needs), nil
}

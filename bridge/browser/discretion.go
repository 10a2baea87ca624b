package browser

import (
	"context"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// An action is planned before it is approved. What is here keeps the plan's failures from telling the agent about the page.

// confide returns a failure that tells something about a page, but only to a client that may read the page.
func (c *Call) confide(ctx context.Context, s scene, failure error) error {
	if c.mayRead(s.profile)(s.origin) {
		return failure
	}
	return c.approved(ctx, c.describe(s, nil, consent.PageRead, verbRead, "Look at this page"), func(context.Context, *consent.Pass) error { return failure })
}

// discreetly keeps the gate's refusal of a frame's or a link's site from telling that an element was found.
func (c *Call) discreetly(ctx context.Context, s scene, r consent.Request) error {
	if slices.ContainsFunc(r.Needs, func(n consent.Need) bool { return n.Origin != "" && c.hub.gate.Forbids(n.Origin) }) {
		return c.confide(ctx, s, nil)
	}
	return nil
}

// peek is search before any approval. On a page that the client may not read, a selector could be written
// to hang only if some text is there, so a failure counts as no match, and is met again after a prompt.
func (c *Call) peek(ctx context.Context, s scene, target Target, purpose string) (*element, error) {
	mayRead := c.mayRead(s.profile)
	if mayRead(s.origin) {
		return c.search(ctx, s, target, purpose, mayRead)
	}
	if _, err := s.top.state(ctx); err != nil {
		return nil, err
	}
	el, err := c.search(ctx, s, target, purpose, mayRead)
	if fault.CodeOf(err) != fault.BadArgument {
		err = nil
	}
	return el, err
}

package browser

import (
	"context"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/direct"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/consent"
)

var errNeedsExtension = fault.New(fault.Unsupported, "this needs Tabwarden's extension, and the browser is reached without it. "+
	`Ask the user to run "tabwarden install" and load the extension in their Chrome.`)

// directProfile returns a profile that is reached without the extension. It has no link yet.
func (h *Hub) directProfile(identity consent.Profile) *profile {
	return &profile{hub: h, direct: &identity, hello: hello{Protocol: native.Protocol}, tabs: map[int64]*tab{}, fronts: map[int64][2]int64{}}
}

// connect gives a direct profile its link, and its tab ids the range of a slot.
func (p *profile) connect(ctx context.Context, transport *direct.Transport, slot int64) (err error) {
	p.slot = slot
	p.link, err = link.Open(ctx, transport, p.handle)
	return err
}

// profiles returns the user's browsers and the task's clean ones, in that order. It waits only if there is none at all.
func (c *Call) profiles(ctx context.Context) ([]*profile, error) {
	clean := c.cleanBrowsers()
	if len(clean) > 0 && !c.hub.hasBrowser() {
		return clean, nil
	}
	users, err := c.hub.all(ctx)
	return append(users, clean...), err
}

func (h *Hub) hasBrowser() bool {
	return slices.ContainsFunc(h.connected(), func(p *profile) bool { return p.problem() == "" })
}

// owner is [Hub.owner], and knows the task's clean browsers too.
func (c *Call) owner(ctx context.Context, id int64) (*profile, int64, error) {
	for _, p := range c.cleanBrowsers() {
		if p.slot == id/slotSize {
			return p, id % slotSize, nil
		}
	}
	return c.hub.owner(ctx, id)
}

// extensionProfile is homeProfile for what only the extension can do.
func (c *Call) extensionProfile(ctx context.Context) (*profile, error) {
	p, err := c.homeProfile(ctx)
	if err != nil || p.direct == nil {
		return p, err
	}
	for _, p := range slices.Backward(c.hub.connected()) {
		if p.direct == nil && p.problem() == "" {
			return p, nil
		}
	}
	return nil, errNeedsExtension
}

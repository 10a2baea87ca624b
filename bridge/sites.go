package bridge

import (
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// Grants lists every live grant, by site, under the clients' present names.
func (a *App) Grants() ([]consent.Grant, error) {
	grants := a.gate.Grants()
	clients, err := a.store.Clients()
	for _, c := range clients {
		for i := range grants {
			if grants[i].Client.ID == c.ID {
				grants[i].Client.Name = c.Name
			}
		}
	}
	return grants, err
}

// Revoke ends a grant and cancels what runs under it.
func (a *App) Revoke(g consent.Grant) error { return a.gate.Revoke(g) }

// Extend makes a grant for which [consent.Grant.CanStand] last for d from now.
func (a *App) Extend(g consent.Grant, d time.Duration) error { return a.gate.Extend(g, d) }

// Blocks lists the blocked sites.
func (a *App) Blocks() []consent.Block { return a.gate.Blocks() }

// Block keeps every agent off a site or a whole domain, and ends its grants. See [consent.Gate.Block].
func (a *App) Block(address string) error { return a.gate.Block(address) }

// SiteModes lists the sites whose mode is not the normal one.
func (a *App) SiteModes() []consent.SiteSetting { return a.gate.SiteModes() }

// SetSiteMode says how changes on the site of an address are treated.
func (a *App) SetSiteMode(address string, mode consent.SiteMode) error {
	return a.gate.SetSiteMode(address, mode)
}

// Unblock lifts a block.
func (a *App) Unblock(origin string) error { return a.gate.Unblock(origin) }

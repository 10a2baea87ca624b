package durable

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A change is one decision of the user's that waits to be stored. One of its fields is set.
type change struct {
	Block       *consent.Block       `json:"block,omitempty"`
	Mode        *consent.SiteSetting `json:"mode,omitempty"`
	Revoked     *grantKey            `json:"revoked,omitempty"`
	EndedPermit string               `json:"endedPermit,omitempty"`
	AccessOff   bool                 `json:"accessOff,omitempty"`
}

// A grantKey identifies a stored grant.
type grantKey struct {
	ClientID  string       `json:"clientId"`
	ProfileID string       `json:"profileId"`
	Need      consent.Need `json:"need"`
}

func keyOf(g consent.Grant) grantKey { return grantKey{g.Client.ID, g.Profile.ID, g.Need} }

func (c change) save(s *store.Store) error {
	switch {
	case c.Block != nil:
		return s.SaveBlock(*c.Block)
	case c.Mode != nil:
		return s.SaveSiteMode(*c.Mode)
	case c.Revoked != nil:
		return s.DeleteGrant(consent.Grant{
			Client:  consent.Client{ID: c.Revoked.ClientID},
			Profile: consent.Profile{ID: c.Revoked.ProfileID},
			Need:    c.Revoked.Need,
		})
	case c.EndedPermit != "":
		return s.DeletePermit(c.EndedPermit)
	case c.AccessOff:
		settings, err := s.Settings()
		if err != nil {
			return err
		}
		settings.Access = false
		return s.SaveSettings(settings)
	}
	return nil
}

// apply makes the change in what was read from the database.
func (c change) apply(config *consent.Config, settings *store.Settings) {
	switch {
	case c.Block != nil:
		config.Blocks = slices.DeleteFunc(config.Blocks, func(b consent.Block) bool { return b.Origin == c.Block.Origin })
		config.Blocks = append(config.Blocks, *c.Block)
	case c.Mode != nil:
		config.Modes = slices.DeleteFunc(config.Modes, func(m consent.SiteSetting) bool { return m.Origin == c.Mode.Origin })
		if c.Mode.Mode != consent.ModeNormal {
			config.Modes = append(config.Modes, *c.Mode)
		}
	case c.Revoked != nil:
		config.Grants = slices.DeleteFunc(config.Grants, func(g consent.Grant) bool { return keyOf(g) == *c.Revoked })
	case c.EndedPermit != "":
		config.Permits = slices.DeleteFunc(config.Permits, func(p consent.PermitTerms) bool { return p.ID == c.EndedPermit })
	case c.AccessOff:
		settings.Access = false
	}
}

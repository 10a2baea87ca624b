package consent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A SiteMode is how strictly the user wants changes on one site to be treated.
type SiteMode string

// The modes. Their spellings are stored.
const (
	// ModeNormal asks about the changes that look risky.
	ModeNormal SiteMode = ""
	// ModeAskBeforeChanges asks about every request that has an [Effect], whatever was allowed before.
	ModeAskBeforeChanges SiteMode = "ask"
	// ModeLookOnly refuses every request that has an [Effect], and uploads.
	ModeLookOnly SiteMode = "look"
)

// A SiteSetting is the mode of one origin.
type SiteSetting struct {
	Origin string
	Mode   SiteMode
}

// A ModeRecord is a [Record] that also keeps site modes. With any other record they last as long as the gate.
type ModeRecord interface {
	// SaveSiteMode stores the mode of an origin. For [ModeNormal] it forgets the origin.
	SaveSiteMode(SiteSetting) error
}

// SiteMode returns the mode of an origin.
func (g *Gate) SiteMode(origin string) SiteMode {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.mode(origin)
}

func (g *Gate) mode(origin string) SiteMode { return g.modes[undotted(origin)] }

// SiteModes lists the sites whose mode is not the normal one, by origin.
func (g *Gate) SiteModes() []SiteSetting {
	g.mu.Lock()
	defer g.mu.Unlock()
	var settings []SiteSetting
	for origin, mode := range g.modes {
		settings = append(settings, SiteSetting{Origin: origin, Mode: mode})
	}
	slices.SortFunc(settings, func(a, b SiteSetting) int { return cmp.Compare(a.Origin, b.Origin) })
	return settings
}

// SetSiteMode sets the mode of an address's site, for what already waits or runs too.
// The mode holds from now on even if it cannot be stored.
func (g *Gate) SetSiteMode(address string, mode SiteMode) error {
	if mode != ModeNormal && mode != ModeAskBeforeChanges && mode != ModeLookOnly {
		return fmt.Errorf("%s is not a site mode", Quote(string(mode), 20))
	}
	parsed, err := ParseAddress(address)
	if err != nil {
		return err
	}
	if parsed.Origin == Blank || strings.Contains(parsed.Origin, "*") {
		return fmt.Errorf("%s is not one site. Give an address such as mail.example.com", Quote(address, 80))
	}
	setting := SiteSetting{Origin: undotted(parsed.Origin), Mode: mode}
	defer g.edit()()
	if mode == ModeNormal {
		delete(g.modes, setting.Origin)
	} else {
		g.modes[setting.Origin] = mode
	}
	g.enforce()
	if record, keepsModes := g.config.Record.(ModeRecord); keepsModes {
		return record.SaveSiteMode(setting)
	}
	return nil
}

// breaksLookOnly reports whether r would change a site at which agents may only look.
func (g *Gate) breaksLookOnly(r Request) bool {
	if r.Effect != "" && g.mode(r.Site) == ModeLookOnly {
		return true
	}
	return slices.ContainsFunc(r.Needs, func(n Need) bool {
		return n.Scope == FilesUpload && g.mode(n.Origin) == ModeLookOnly
	})
}

// asksEveryChange reports whether r is a change on a site where the user wants to see each one.
func (g *Gate) asksEveryChange(r Request) bool {
	return r.Effect != "" && g.mode(r.Site) == ModeAskBeforeChanges
}

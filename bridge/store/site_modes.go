package store

import "github.com/tabwarden/tabwarden/consent"

// SiteModes lists the sites whose mode is not the normal one.
func (s *Store) SiteModes() ([]consent.SiteSetting, error) {
	return list(s, func(setting *consent.SiteSetting) []any { return []any{&setting.Origin, &setting.Mode} },
		`SELECT origin, mode FROM site_modes ORDER BY origin`)
}

// SaveSiteMode implements [consent.ModeRecord].
func (s *Store) SaveSiteMode(setting consent.SiteSetting) error {
	if setting.Mode == consent.ModeNormal {
		return s.exec(`DELETE FROM site_modes WHERE origin = ?`, setting.Origin)
	}
	return s.exec(`REPLACE INTO site_modes (origin, mode) VALUES (?, ?)`, setting.Origin, setting.Mode)
}

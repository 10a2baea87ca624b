package store

import (
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// Grants lists the standing grants that have not run out.
func (s *Store) Grants() ([]consent.Grant, error) {
	return list(s, func(g *consent.Grant) []any {
		g.Standing = true
		return []any{&g.Client.ID, &g.Client.Name, &g.Profile.ID, &g.Profile.Label, &g.Origin, &g.Scope, millis{&g.Until},
			wordingColumn[consent.Message]{&g.Profile.Wording}}
	}, `SELECT client_id, name, profile_id, profile_label, grants.origin, scope, until, profile_wording
		FROM grants JOIN clients ON id = client_id WHERE until > ?`, time.Now().UnixMilli())
}

// SaveGrant implements [consent.Record].
func (s *Store) SaveGrant(g consent.Grant) error {
	wording, err := encodeWording(worthStoring(g.Profile.Wording, g.Profile.Label))
	if err != nil {
		return err
	}
	return s.exec(`REPLACE INTO grants (client_id, profile_id, profile_label, origin, scope, until, profile_wording)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		g.Client.ID, g.Profile.ID, g.Profile.Label, g.Origin, g.Scope, g.Until.UnixMilli(), wording)
}

// DeleteGrant implements [consent.Record].
func (s *Store) DeleteGrant(g consent.Grant) error {
	return s.exec(`DELETE FROM grants WHERE client_id = ? AND profile_id = ? AND origin = ? AND scope = ?`,
		g.Client.ID, g.Profile.ID, g.Origin, g.Scope)
}

// Blocks lists the blocked sites.
func (s *Store) Blocks() ([]consent.Block, error) {
	return list(s, func(b *consent.Block) []any { return []any{&b.Origin, millis{&b.Since}} },
		`SELECT origin, since FROM blocks ORDER BY since`)
}

// SaveBlock implements [consent.Record].
func (s *Store) SaveBlock(b consent.Block) error {
	return s.exec(`REPLACE INTO blocks (origin, since) VALUES (?, ?)`, b.Origin, b.Since.UnixMilli())
}

// DeleteBlock implements [consent.Record].
func (s *Store) DeleteBlock(origin string) error {
	return s.exec(`DELETE FROM blocks WHERE origin = ?`, origin)
}

// ProfileSlot returns a small number, from 0, that stays with a browser profile for good.
func (s *Store) ProfileSlot(id string) (slot int64, err error) {
	err = s.writer.QueryRow(`INSERT INTO profiles (id) VALUES (?) ON CONFLICT DO UPDATE SET id = id RETURNING slot - 1`, id).Scan(&slot)
	return slot, err
}

package store

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// Permits lists the approvals of schedules that have not run out.
func (s *Store) Permits() ([]consent.PermitTerms, error) {
	return list(s, func(p *consent.PermitTerms) []any {
		return []any{&p.ID, &p.Profile.ID, &p.Profile.Label, jsonColumn{&p.Needs}, jsonColumn{&p.Hashes}, millis{&p.Until}}
	}, `SELECT id, profile_id, profile_label, needs, hashes, until FROM permits WHERE until > ?`, time.Now().UnixMilli())
}

// SavePermit implements [consent.PermitRecord]. It also forgets the permits that have run out.
func (s *Store) SavePermit(p consent.PermitTerms) error {
	needs, needsErr := json.Marshal(p.Needs)
	hashes, hashesErr := json.Marshal(p.Hashes)
	pruneErr := s.exec(`DELETE FROM permits WHERE until <= ?`, time.Now().UnixMilli())
	if err := errors.Join(needsErr, hashesErr, pruneErr); err != nil {
		return err
	}
	return s.exec(`INSERT INTO permits (id, profile_id, profile_label, needs, hashes, until) VALUES (?, ?, ?, ?, ?, ?)`,
		p.ID, p.Profile.ID, p.Profile.Label, string(needs), string(hashes), p.Until.UnixMilli())
}

// DeletePermit implements [consent.PermitRecord].
func (s *Store) DeletePermit(id string) error {
	return s.execSynced(`DELETE FROM permits WHERE id = ?`, id)
}

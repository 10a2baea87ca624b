package store

import "time"

// keptRefusals bounds the refused origins that are remembered, since any page can add one.
const keptRefusals = 50

// An Origin is a web origin that called, or that the user allowed to call.
type Origin struct {
	Origin   string
	Allowed  bool
	LastSeen time.Time // of its last refused call
}

// Origins lists the allowed origins, then those that asked, newest first.
func (s *Store) Origins() ([]Origin, error) {
	return list(s, func(o *Origin) []any { return []any{&o.Origin, &o.Allowed, millis{&o.LastSeen}} },
		`SELECT origin, allowed, last_seen FROM origins ORDER BY allowed DESC, last_seen DESC, origin`)
}

// SeeOrigin notes that an origin called and was refused.
func (s *Store) SeeOrigin(origin string, at time.Time) error {
	err := s.exec(`INSERT INTO origins (origin, allowed, last_seen) VALUES (?1, 0, ?2) ON CONFLICT DO UPDATE SET last_seen = ?2`,
		origin, at.UnixMilli())
	if err != nil {
		return err
	}
	return s.exec(`DELETE FROM origins WHERE origin IN
		(SELECT origin FROM origins WHERE NOT allowed ORDER BY last_seen DESC LIMIT -1 OFFSET ?)`, keptRefusals)
}

// AllowOrigin lets pages of an origin call.
func (s *Store) AllowOrigin(origin string) error {
	return s.exec(`INSERT INTO origins (origin, allowed, last_seen) VALUES (?, 1, 0) ON CONFLICT DO UPDATE SET allowed = 1`, origin)
}

// ForgetOrigin removes an origin, allowed or not.
func (s *Store) ForgetOrigin(origin string) error {
	return s.exec(`DELETE FROM origins WHERE origin = ?`, origin)
}

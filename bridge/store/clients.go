package store

import "time"

// A Client is a paired client. Only a hash of its token is stored.
type Client struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// PairedAs is the client's first name, which configurations may still hold.
	PairedAs string    `json:"pairedAs"`
	Origin   string    `json:"origin,omitempty"` // of a client that is a web page
	Created  time.Time `json:"created"`
	LastSeen time.Time `json:"lastSeen,omitzero"`
}

func (s *Store) clients(clause string, args ...any) ([]Client, error) {
	return list(s, func(c *Client) []any {
		return []any{&c.ID, &c.Name, &c.PairedAs, &c.Origin, millis{&c.Created}, millis{&c.LastSeen}}
	}, `SELECT id, name, paired_as, origin, created, last_seen FROM clients `+clause, args...)
}

// Clients lists the paired clients by name.
func (s *Store) Clients() ([]Client, error) { return s.clients(`ORDER BY name COLLATE NOCASE`) }

// ClientByToken finds the client whose token has this hash.
func (s *Store) ClientByToken(hash []byte) (c Client, found bool, err error) {
	clients, err := s.clients(`WHERE token_hash = ?`, hash)
	if len(clients) == 0 {
		return Client{}, false, err
	}
	return clients[0], true, nil
}

// AddClient stores a new client.
func (s *Store) AddClient(c Client, tokenHash []byte) error {
	return s.exec(`INSERT INTO clients (id, name, paired_as, token_hash, origin, created, last_seen) VALUES (?, ?, ?, ?, ?, ?, 0)`,
		c.ID, c.Name, c.PairedAs, tokenHash, c.Origin, c.Created.UnixMilli())
}

// RenameClient changes a client's name.
func (s *Store) RenameClient(id, name string) error {
	return s.exec(`UPDATE clients SET name = ? WHERE id = ?`, name, id)
}

// SetToken replaces the hash of a client's token.
func (s *Store) SetToken(id string, hash []byte) error {
	return s.exec(`UPDATE clients SET token_hash = ? WHERE id = ?`, hash, id)
}

// SeeClient notes that a client called.
func (s *Store) SeeClient(id string, at time.Time) error {
	return s.exec(`UPDATE clients SET last_seen = ? WHERE id = ?`, at.UnixMilli(), id)
}

// DeleteClient removes a client and its grants.
func (s *Store) DeleteClient(id string) error { return s.exec(`DELETE FROM clients WHERE id = ?`, id) }

// SetPlainNames says whether a client is listed flows with no dot in their names.
func (s *Store) SetPlainNames(id string, plain bool) error {
	return s.exec(`UPDATE clients SET plain_names = ? WHERE id = ?`, plain, id)
}

// PlainNames reports what SetPlainNames has stored. It is false for an id that no client has.
func (s *Store) PlainNames(id string) (plain bool) {
	_ = s.reader.QueryRow(`SELECT plain_names FROM clients WHERE id = ?`, id).Scan(&plain)
	return plain
}

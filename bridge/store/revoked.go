package store

// keptRevocations is how many revoked clients are remembered: the latest.
const keptRevocations = 200

// RevokeClient is [Store.DeleteClient] that remembers the client's names and the hash of its token.
func (s *Store) RevokeClient(id string) error {
	tx, err := s.writer.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	_, err = tx.Exec(`INSERT INTO revoked_clients (name, paired_as, token_hash)
		SELECT name, paired_as, token_hash FROM clients WHERE id = ?`, id)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM revoked_clients WHERE id <= (SELECT max(id) FROM revoked_clients) - ?`, keptRevocations)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`DELETE FROM clients WHERE id = ?`, id); err != nil {
		return err
	}
	return tx.Commit()
}

// RevokedClients lists the clients that [Store.RevokeClient] remembers. Only their names are set.
func (s *Store) RevokedClients() ([]Client, error) {
	fields := func(c *Client) []any { return []any{&c.Name, &c.PairedAs} }
	return list(s, fields, `SELECT name, paired_as FROM revoked_clients`)
}

// TokenWasRevoked reports whether a revoked client had the token with this hash.
func (s *Store) TokenWasRevoked(hash []byte) (revoked bool, err error) {
	err = s.reader.QueryRow(`SELECT EXISTS (SELECT 1 FROM revoked_clients WHERE token_hash = ?)`, hash).Scan(&revoked)
	return revoked, err
}

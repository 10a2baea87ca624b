package pairing

// Renew returns a working token for a name: the one in the keyring, else a new one, for which it pairs the client if need be.
func (b Book) Renew(name string) (Token, error) {
	c, err := b.Find(name)
	if err != nil {
		return b.Add(name, "")
	}
	if token, err := b.Token(name); err == nil && b.Check(token) == nil {
		return Token{Value: token}, nil
	}
	return b.Rotate(c.ID)
}

// Check is [Book.Verify] that does not count as a visit.
func (b Book) Check(token string) error {
	_, found, err := b.Store.ClientByToken(hash(token))
	if err == nil && !found {
		return b.whyUnknown(token)
	}
	return err
}

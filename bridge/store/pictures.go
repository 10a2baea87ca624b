package store

import "time"

// SavePicture stores an entry's picture, which the caller has encrypted.
func (s *Store) SavePicture(entry int64, sealed []byte) error {
	return s.exec(`REPLACE INTO pictures (entry, time, sealed) VALUES (?, ?, ?)`, entry, time.Now().UnixMilli(), sealed)
}

// Picture returns an entry's encrypted picture, or nil.
func (s *Store) Picture(entry int64) ([]byte, error) {
	found, err := list(s, func(b *[]byte) []any { return []any{b} }, `SELECT sealed FROM pictures WHERE entry = ?`, entry)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// PrunePictures deletes the pictures from before a time.
func (s *Store) PrunePictures(before time.Time) error {
	return s.exec(`DELETE FROM pictures WHERE time < ?`, before.UnixMilli())
}

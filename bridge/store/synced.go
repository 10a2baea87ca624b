package store

import (
	"context"
	"errors"
)

// execSynced is exec for a write that must outlast a power cut. Other writes only outlast a crash of the app.
func (s *Store) execSynced(query string, args ...any) error {
	ctx := context.Background()
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, `PRAGMA synchronous = FULL`); err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, query, args...)
	_, resetErr := conn.ExecContext(ctx, `PRAGMA synchronous = NORMAL`)
	return errors.Join(err, resetErr)
}

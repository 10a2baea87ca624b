// Package store keeps settings, clients, grants and the activity log in one SQLite file.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // registers the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	// Writes share one connection, so that they queue in Go rather than poll for SQLite's lock.
	// Reads have their own, so that an export never delays an action.
	writer, reader *sql.DB
}

// Open opens the database, creating or upgrading it. A file that cannot be read is left as it is.
func Open(path string) (*Store, error) {
	s, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("the database %s cannot be opened (%w); it was left as it is: restore it, or move it away to start afresh", path, err)
	}
	return s, nil
}

func open(path string) (*Store, error) {
	// SQLite would create the file readable by everyone, and gives its journals the same mode.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		_ = file.Close()
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: url.Values{
		"_pragma": {"busy_timeout(3000)", "journal_mode(WAL)", "synchronous(NORMAL)", "foreign_keys(ON)", "secure_delete(FAST)"},
	}.Encode()}
	writer, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	if err := migrate(writer); err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	reader, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	reader.SetMaxOpenConns(4)
	reader.SetMaxIdleConns(4) // else a busy moment would open two anew each time, and parse the schema for each
	return &Store{writer, reader}, nil
}

func migrate(db *sql.DB) error {
	ctx := context.Background()
	if err := db.PingContext(ctx); err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	switch current, latest, err := provider.GetVersions(ctx); {
	case err != nil:
		return err
	case current > latest:
		return errors.New("a newer Tabwarden wrote it")
	}
	_, err = provider.Up(ctx)
	return err
}

// Unavailable returns a store whose every method fails with err. It lets the app run, and say what is wrong, without a database.
func Unavailable(err error) *Store {
	db := sql.OpenDB(failingConnector{err})
	return &Store{db, db}
}

type failingConnector struct{ err error }

func (c failingConnector) Connect(context.Context) (driver.Conn, error) { return nil, c.err }
func (c failingConnector) Open(string) (driver.Conn, error)             { return nil, c.err }
func (c failingConnector) Driver() driver.Driver                        { return c }

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// CheckWritable returns why the database cannot be written just now, as when it is locked or read-only, or its disk
// is full. It writes a header field that nothing reads.
func (s *Store) CheckWritable(ctx context.Context) error {
	const patience = 4 * time.Second // a little more than SQLite waits for a lock
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := s.writer.ExecContext(ctx, `PRAGMA user_version = 0`)
	return err
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.writer.Exec(query, args...)
	return err
}

// list runs a query. Fields returns the places that a row's columns are scanned into.
func list[T any](s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	return listUntil(context.Background(), s, fields, query, args...)
}

// listUntil is list that gives up when ctx ends.
func listUntil[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.reader.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// millis scans a stored time. Zero means never.
type millis struct{ into *time.Time }

func (m millis) Scan(value any) error {
	if n, _ := value.(int64); n != 0 {
		*m.into = time.UnixMilli(n)
	}
	return nil
}

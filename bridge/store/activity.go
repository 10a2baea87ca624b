package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// AddEntry implements [consent.Record].
func (s *Store) AddEntry(e consent.Entry) (int64, error) {
	locators, err := json.Marshal(e.Locators)
	if err != nil {
		return 0, err
	}
	scopes, err := json.Marshal(e.Scopes)
	if err != nil {
		return 0, err
	}
	wording, err := encodeWording(entryWording(e))
	if err != nil {
		return 0, err
	}
	result, err := s.writer.Exec(`INSERT INTO activity
		(time, client, tool, browser, site, action, detail, locators, scopes, decision, basis, duration_ms, outcome, wording,
		task, risky, effect)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		e.Time.UnixMilli(), e.Client, e.Tool, e.Browser, e.Site, e.Action, e.Detail, string(locators), string(scopes),
		e.Decision, e.Basis, e.DurationMs, e.Outcome, wording, e.Task, e.Risky, string(e.Effect))
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// SetOutcome implements [consent.Record].
func (s *Store) SetOutcome(id int64, outcome string, took time.Duration) error {
	return s.exec(`UPDATE activity SET outcome = ?, duration_ms = ? WHERE id = ?`, outcome, took.Milliseconds(), id)
}

// Entries returns up to limit entries, newest first, that are older than the entry with the id before.
// Zero starts from the newest. Its cost does not depend on how far back that is.
func (s *Store) Entries(f Filter, before int64, limit int) ([]consent.Entry, error) {
	return s.Search(context.Background(), f, before, limit)
}

// Search is [Store.Entries] that can be cancelled. A search for a rare word reads much of the log.
func (s *Store) Search(ctx context.Context, f Filter, before int64, limit int) ([]consent.Entry, error) {
	sel, err := s.selection(ctx, f)
	if err != nil {
		return nil, err
	}
	if before != 0 {
		sel.beforeID = min(sel.beforeID, before)
	}
	return s.entries(ctx, sel, withWording, `id DESC`, limit)
}

// What a query selects as an entry's wording. An export is in English, and is quicker without it.
const (
	withWording    = `wording`
	withoutWording = `''`
)

func (s *Store) entries(ctx context.Context, sel selection, wording, order string, limit int) ([]consent.Entry, error) {
	where := strings.Join(slices.Concat([]string{`id > ? AND id < ?`}, sel.conditions), ` AND `)
	args := slices.Concat([]any{sel.afterID, sel.beforeID}, sel.args, []any{limit})
	return listUntil(ctx, s, func(e *consent.Entry) []any {
		return []any{&e.ID, millis{&e.Time}, &e.Client, &e.Tool, &e.Browser, &e.Site, &e.Action, &e.Detail,
			jsonColumn{&e.Locators}, jsonColumn{&e.Scopes}, &e.Decision, &e.Basis, &e.DurationMs, &e.Outcome,
			&e.Task, &e.Risky, &e.Effect, wordingColumn[consent.EntryWording]{&e.Wording}}
	}, `SELECT id, time, client, tool, browser, site, action, detail, locators, scopes, decision, basis, duration_ms,
		outcome, task, risky, effect, `+wording+` FROM activity WHERE `+where+` ORDER BY `+order+` LIMIT ?`, args...)
}

type jsonColumn struct{ into any }

func (c jsonColumn) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(text), c.into)
}

// Facets are the values that a [Filter] can take.
type Facets struct {
	Clients, Sites, Outcomes []string
}

// Facets lists the clients, sites and outcomes in the log, sorted.
func (s *Store) Facets() (f Facets, err error) {
	for column, into := range map[string]*[]string{"client": &f.Clients, "site": &f.Sites, "outcome": &f.Outcomes} {
		// DISTINCT would read the whole index. This hops from each value to the next.
		*into, err = list(s, func(v *string) []any { return []any{v} }, fmt.Sprintf(`WITH RECURSIVE hop(v) AS (
			SELECT '' UNION ALL SELECT (SELECT min(%[1]s) FROM activity WHERE %[1]s > v) FROM hop WHERE v IS NOT NULL
		) SELECT v FROM hop WHERE v > ''`, column))
		if err != nil {
			return Facets{}, err
		}
	}
	return f, nil
}

// Prune deletes the entries from before a time, with their pictures. It works in small
// batches from the oldest on, so that actions can be recorded in between.
func (s *Store) Prune(ctx context.Context, before time.Time) error {
	for {
		result, err := s.writer.ExecContext(ctx, `DELETE FROM activity WHERE id IN
			(SELECT id FROM (SELECT id, time FROM activity ORDER BY id LIMIT 1000) WHERE time < ?)`, before.UnixMilli())
		if err != nil {
			return err
		}
		if n, err := result.RowsAffected(); n == 0 {
			return err
		}
	}
}

package store

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/internal/spreadsheet"
	"github.com/tabwarden/tabwarden/consent"
)

// Each calls visit with every matching entry, oldest first, until it fails or ctx ends.
// The entries come without their Wording.
func (s *Store) Each(ctx context.Context, f Filter, visit func(consent.Entry) error) error {
	for after := int64(0); ctx.Err() == nil; {
		batch, err := s.entries(f, withoutWording, `id > ? ORDER BY id LIMIT ?`, after, 1000)
		if len(batch) == 0 {
			return err
		}
		for _, e := range batch {
			if err := visit(e); err != nil {
				return err
			}
			after = e.ID
		}
	}
	return ctx.Err()
}

// ExportJSONLines writes the matching entries, oldest first, as one JSON object a line.
func (s *Store) ExportJSONLines(ctx context.Context, w io.Writer, f Filter) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return s.Each(ctx, f, func(e consent.Entry) error { return encoder.Encode(e) })
}

// ExportCSV writes the matching entries, oldest first, for a spreadsheet.
func (s *Store) ExportCSV(ctx context.Context, w io.Writer, f Filter) error {
	// Without the byte-order mark, Excel reads UTF-8 as the local code page.
	if _, err := io.WriteString(w, "\uFEFFid,time,client,tool,browser,site,action,detail,scopes,decision,basis,durationMs,outcome\n"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	err := s.Each(ctx, f, func(e consent.Entry) error {
		var scopes []string
		for _, n := range e.Scopes {
			scopes = append(scopes, strings.TrimSpace(string(n.Scope)+" "+n.Origin))
		}
		row := []string{strconv.FormatInt(e.ID, 10), e.Time.Format(time.RFC3339), e.Client, e.Tool, e.Browser, e.Site, e.Action,
			e.Detail, strings.Join(scopes, "; "), e.Decision, e.Basis, strconv.FormatInt(e.DurationMs, 10), e.Outcome}
		for i, cell := range row {
			row[i] = spreadsheet.AsText(cell)
		}
		return table.Write(row)
	})
	if table.Flush(); err != nil {
		return err
	}
	return table.Error()
}

package store

import (
	"cmp"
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
	sel, err := s.selection(ctx, f)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	for ctx.Err() == nil {
		batch, err := s.entries(ctx, sel, withoutWording, `id`, 1000)
		if len(batch) == 0 {
			return cmp.Or(ctx.Err(), err)
		}
		for _, e := range batch {
			if err := visit(e); err != nil {
				return err
			}
			sel.afterID = e.ID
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

// csvColumns only ever grows at its end, since users' spreadsheets go by position.
const csvColumns = "id,time,client,tool,browser,site,action,detail,scopes,decision,basis,durationMs,outcome," +
	"task,risky,effect"

// ExportCSV writes the matching entries, oldest first, for a spreadsheet.
func (s *Store) ExportCSV(ctx context.Context, w io.Writer, f Filter) error {
	// Without the byte-order mark, Excel reads UTF-8 as the local code page.
	if _, err := io.WriteString(w, "\uFEFF"+csvColumns+"\n"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	err := s.Each(ctx, f, func(e consent.Entry) error {
		var scopes []string
		for _, n := range e.Scopes {
			scopes = append(scopes, strings.TrimSpace(string(n.Scope)+" "+n.Origin))
		}
		var task string
		if e.Task != 0 {
			task = strconv.FormatInt(e.Task, 10)
		}
		row := []string{strconv.FormatInt(e.ID, 10), e.Time.Format(time.RFC3339), e.Client, e.Tool, e.Browser, e.Site, e.Action,
			e.Detail, strings.Join(scopes, "; "), e.Decision, e.Basis, strconv.FormatInt(e.DurationMs, 10), e.Outcome,
			task, strconv.FormatBool(e.Risky), string(e.Effect)}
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

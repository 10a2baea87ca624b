package bridge

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// OutcomeRunning is the outcome that [App.Activity] gives an action that is under way.
const OutcomeRunning = "running"

// PictureLife is how long pictures are kept.
const PictureLife = 7 * 24 * time.Hour

// Activity returns up to limit entries, newest first, older than the entry with the id before. Zero starts from the newest.
func (a *App) Activity(f store.Filter, before int64, limit int) ([]consent.Entry, error) {
	return a.SearchActivity(context.Background(), f, before, limit)
}

// SearchActivity is [App.Activity] that can be cancelled.
func (a *App) SearchActivity(ctx context.Context, f store.Filter, before int64, limit int) ([]consent.Entry, error) {
	running := a.gate.State().Running
	entries, err := a.store.Search(ctx, f, before, limit)
	running = append(running, a.gate.State().Running...)
	for i, e := range entries {
		if e.Outcome == consent.OutcomeUnknown && slices.Contains(running, e.ID) {
			entries[i].Outcome = OutcomeRunning
		}
	}
	return entries, err
}

// SummarizeTask sums up what the log holds of a task.
func (a *App) SummarizeTask(ctx context.Context, id int64) (store.TaskSummary, error) {
	return a.store.SummarizeTask(ctx, id)
}

// Facets lists the values that the log can be filtered by.
func (a *App) Facets() (store.Facets, error) { return a.store.Facets() }

// ExportJSONLines writes the matching entries, oldest first.
func (a *App) ExportJSONLines(ctx context.Context, w io.Writer, f store.Filter) error {
	return a.store.ExportJSONLines(ctx, w, f)
}

// ExportCSV writes the matching entries, oldest first.
func (a *App) ExportCSV(ctx context.Context, w io.Writer, f store.Filter) error {
	return a.store.ExportCSV(ctx, w, f)
}

// Picture returns the JPEG that was kept for an entry, or nil.
func (a *App) Picture(entry int64) ([]byte, error) {
	sealed, err := a.store.Picture(entry)
	if sealed == nil {
		return nil, err
	}
	return a.pictures.Open(sealed)
}

func (a *App) keepPicture(entry int64, picture []byte) {
	sealed, err := a.pictures.Seal(picture)
	if err == nil {
		err = a.store.SavePicture(entry, sealed)
	}
	if err != nil {
		slog.Warn("cannot keep a picture", "entry", entry, "error", err)
	}
	a.watchers.notify()
}

// tidy applies retention now and every hour.
func (a *App) tidy() {
	for a.storeFault == "" {
		a.prune()
		select {
		case <-a.ctx.Done():
			return
		case <-time.After(time.Hour):
		}
	}
}

func (a *App) prune() {
	defer a.watchers.notify()
	err := errors.Join(a.store.PrunePictures(time.Now().Add(-PictureLife)), a.flows.Tidy())
	if days := a.Settings().RetentionDays; days > 0 {
		before := time.Now().AddDate(0, 0, -days)
		err = errors.Join(err, a.store.Prune(a.ctx, before), a.store.PruneFlowRuns(before), a.store.PruneRowResults(before))
	}
	if err != nil && a.ctx.Err() == nil {
		slog.Warn("cannot delete old activity", "error", err)
	}
}

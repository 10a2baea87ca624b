// Package durable keeps the user's refusals from being lost when the database cannot be written.
//
// A block, a revocation, a site's mode or switching access off holds at once. If it cannot be stored, it waits in a
// file beside the database, is tried again until it is stored, and is applied at the next start in the meantime.
package durable

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const retryEvery = 5 * time.Second

// A Record is the gate's [consent.Record]. It also knows whether the database can be written.
type Record struct {
	store   *store.Store
	file    string
	changed func()
	fault   atomic.Value // a string: why the last write failed, or empty

	mu      sync.Mutex // held while changes are stored, which keeps them in order
	waiting []change
}

// New returns a record that writes to s, whose file is at the path database. It calls changed when [Record.Fault] does.
func New(s *store.Store, database string, changed func()) *Record {
	r := &Record{store: s, file: database + "-unsaved.json", changed: changed}
	r.fault.Store("")
	return r
}

// Restore applies the changes that an earlier run could not store to what was read from the database.
func (r *Record) Restore(config *consent.Config, settings *store.Settings) error {
	data, err := os.ReadFile(r.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = json.Unmarshal(data, &r.waiting)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be read (%w); it holds your latest blocks and revocations: "+
			"delete it, start again and check the Sites page", r.file, err)
	}
	for _, c := range r.waiting {
		c.apply(config, settings)
	}
	return nil
}

// Fault says why the database could not be written when that was last tried. It is empty if it could.
func (r *Record) Fault() string { return r.fault.Load().(string) }

func (r *Record) note(err error) error {
	fault := ""
	if err != nil {
		fault = err.Error()
	}
	if r.fault.Swap(fault) != fault {
		r.changed()
	}
	return err
}

// Check finds out whether the database can be written, which brings [Record.Fault] up to date.
func (r *Record) Check(ctx context.Context) {
	if err := r.store.CheckWritable(ctx); ctx.Err() == nil {
		_ = r.note(err)
	}
}

// Retry stores the changes that wait, and notices when the database works again, until ctx ends.
func (r *Record) Retry(ctx context.Context) {
	for {
		if r.Fault() != "" {
			r.Check(ctx)
		}
		if r.Fault() == "" {
			_ = r.afterWaiting(func() error { return nil })
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(retryEvery):
		}
	}
}

// afterWaiting does a write that must not overtake the changes that wait. If it fails, it is not tried again.
func (r *Record) afterWaiting(write func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.saveWaiting(); err != nil {
		return err
	}
	return write()
}

func (r *Record) saveWaiting() error {
	if len(r.waiting) == 0 {
		return nil
	}
	for _, c := range r.waiting { // saving one twice does no harm
		if err := r.note(c.save(r.store)); err != nil {
			return err
		}
	}
	if err := os.Remove(r.file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	r.waiting = nil
	return nil
}

// keep stores a change, now or later. It fails only if the change would not outlast the process.
func (r *Record) keep(c change) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	// Behind other changes it does not try the database, which would take seconds again if that is locked.
	if len(r.waiting) == 0 && r.note(c.save(r.store)) == nil {
		return nil
	}
	r.waiting = append(r.waiting, c)
	if err := r.writeFile(); err != nil {
		return fmt.Errorf("this holds for now, but cannot be saved yet (%w)", err)
	}
	return nil
}

func (r *Record) writeFile() error {
	data, err := json.Marshal(r.waiting)
	if err != nil {
		return err
	}
	draft := r.file + ".new"
	file, err := os.OpenFile(draft, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, r.file)
}

// AddEntry implements [consent.Record].
func (r *Record) AddEntry(e consent.Entry) (int64, error) {
	id, err := r.store.AddEntry(e)
	return id, r.note(err)
}

// SetOutcome implements [consent.Record].
func (r *Record) SetOutcome(id int64, outcome string, took time.Duration) error {
	return r.note(r.store.SetOutcome(id, outcome, took))
}

// SaveGrant implements [consent.Record].
func (r *Record) SaveGrant(g consent.Grant) error {
	return r.afterWaiting(func() error { return r.store.SaveGrant(g) })
}

// DeleteBlock implements [consent.Record].
func (r *Record) DeleteBlock(origin string) error {
	return r.afterWaiting(func() error { return r.store.DeleteBlock(origin) })
}

// SaveSettings stores the settings now, or fails.
func (r *Record) SaveSettings(settings store.Settings) error {
	return r.afterWaiting(func() error { return r.note(r.store.SaveSettings(settings)) })
}

// DeleteGrant implements [consent.Record].
func (r *Record) DeleteGrant(g consent.Grant) error {
	key := keyOf(g)
	return r.keep(change{Revoked: &key})
}

// SaveBlock implements [consent.Record].
func (r *Record) SaveBlock(b consent.Block) error { return r.keep(change{Block: &b}) }

// SaveSiteMode implements [consent.ModeRecord].
func (r *Record) SaveSiteMode(setting consent.SiteSetting) error {
	return r.keep(change{Mode: &setting})
}

// SaveAccessOff stores that the user switched access off.
func (r *Record) SaveAccessOff() error { return r.keep(change{AccessOff: true}) }

// SavePermit implements [consent.PermitRecord].
func (r *Record) SavePermit(terms consent.PermitTerms) error {
	return r.afterWaiting(func() error { return r.store.SavePermit(terms) })
}

// DeletePermit implements [consent.PermitRecord].
func (r *Record) DeletePermit(id string) error { return r.keep(change{EndedPermit: id}) }

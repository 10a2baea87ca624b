// Package library keeps the user's flows, and starts their recordings and runs.
package library

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// undoLife is how long a deleted flow can be brought back.
const undoLife = 24 * time.Hour

// Config is what a library needs. One that only keeps flows, for a command, needs only the store.
type Config struct {
	Store *store.Store
	Hub   *browser.Hub
	// AskSecret has the user type a secret for a run. It is nil where there is no way to.
	AskSecret func(ctx context.Context, request SecretRequest) (value string, remember bool, err error)
	// Changed is called after any change, with tools set if the published flows are no longer the same.
	Changed func(tools bool)
}

// A Library is safe for concurrent use. Its methods may touch the disk or the keyring.
type Library struct {
	config   Config
	work     sync.WaitGroup
	revision atomic.Int64
	// editing is held from reading a flow until its change is stored.
	editing sync.Mutex
	halts   halts

	mu        sync.Mutex
	runs      map[string]*run // by caller and job
	recording Recording
	stop      func() // ends the recording
	unsaved   []convert.Imported
}

// New returns the library that a store holds.
func New(c Config) *Library {
	l := &Library{config: c, runs: map[string]*run{}}
	l.config.Changed = func(tools bool) {
		if l.revision.Add(1); c.Changed != nil {
			c.Changed(tools)
		}
	}
	return l
}

// Revision grows with every change, so that a screen can tell when there is nothing new to read.
func (l *Library) Revision() int64 { return l.revision.Load() }

// Wait returns once the runs and the recording have ended and are stored. Access must be off.
func (l *Library) Wait() {
	l.work.Wait()
	if err := l.SaveUnsaved(); err != nil {
		slog.Error("cannot store a recording", "error", err)
	}
}

// List returns all flows, by slug.
func (l *Library) List() ([]store.Flow, error) { return l.config.Store.Flows(false) }

// Published returns the flows that agents may run, by slug, each in the version that they have.
func (l *Library) Published() ([]store.Flow, error) { return l.config.Store.Flows(true) }

// Get finds a flow by its id or its slug.
func (l *Library) Get(name string) (store.Flow, error) {
	f, found, err := l.config.Store.Flow(name, false)
	if err == nil && !found {
		err = fmt.Errorf("there is no flow %s", consent.Quote(name, 80))
	}
	return f, err
}

// GetPublished is Get for an agent, to whom a draft does not exist.
func (l *Library) GetPublished(name string) (store.Flow, error) {
	f, found, err := l.config.Store.PublishedFlow(name)
	if err == nil && !found {
		err = fault.New(fault.NotFound, "no published flow is called %s. Pick one from record_replay_list_published.", consent.Quote(name, 80))
	}
	return f, err
}

// Versions lists the versions of a flow, newest first. To go back to one, save it.
func (l *Library) Versions(id string) ([]store.FlowVersion, error) {
	return l.config.Store.FlowVersions(id)
}

// Add stores new flows, all or none, each under a slug that is free. Their secrets go to the keyring.
func (l *Library) Add(publish bool, all ...convert.Imported) ([]store.Flow, error) {
	l.editing.Lock()
	defer l.editing.Unlock()
	slugs, err := l.config.Store.FlowSlugs()
	if err != nil {
		return nil, err
	}
	added := make([]store.Flow, len(all))
	for i, imported := range all {
		if imported.Flow == nil {
			return nil, errors.New("there is no flow to add")
		} else if err := imported.Flow.Validate(); err != nil {
			return nil, err
		}
		added[i] = store.Flow{ID: "flow_" + rand.Text()[:16], Flow: imported.Flow.Clone(), Published: publish, Version: 1, Saved: time.Now(), Source: imported.Format, Notes: imported.Notes}
		added[i].Slug = imported.Flow.FreeSlug(func(slug string) bool { return slugs[slug] != "" })
		slugs[added[i].Slug] = added[i].ID
	}
	for i, imported := range all {
		added[i].Notes = slices.Concat(added[i].Notes, keepSecrets(added[i], imported.Secrets))
	}
	if err := l.store(publish, added...); err != nil {
		for i, imported := range all {
			l.forgetValues(added[i].ID, imported.Secrets)
		}
		return added, err
	}
	l.addImportedSchedules(added, all)
	return added, nil
}

func (l *Library) store(tools bool, flows ...store.Flow) error {
	err := l.config.Store.SaveFlows(flows...)
	l.config.Changed(tools)
	return err
}

// Create stores a new draft that the user has made.
func (l *Library) Create(f *flow.Flow) (store.Flow, error) {
	return l.addOne(convert.Imported{Flow: f, Format: SourceEditor})
}

func (l *Library) addOne(imported convert.Imported) (store.Flow, error) {
	added, err := l.Add(false, imported)
	if err != nil {
		return store.Flow{}, err
	}
	return added[0], nil
}

// Duplicate stores a copy as a draft with another name. The secrets are not copied.
func (l *Library) Duplicate(id, name string) (store.Flow, error) {
	f, err := l.Get(id)
	if err != nil {
		return f, err
	}
	f.Name, f.Slug = name, ""
	return l.Create(f.Flow)
}

// change applies an edit to a stored flow.
func (l *Library) change(id string, edit func(*store.Flow) error) (store.Flow, error) {
	l.editing.Lock()
	defer l.editing.Unlock()
	f, err := l.Get(id)
	if err != nil {
		return f, err
	}
	was := f.Published
	if err := edit(&f); err != nil {
		return f, err
	}
	return f, l.store(was || f.Published, f)
}

// Save stores an edited flow as its next version. A published one stays so: agents get the edits at once, and its next
// run is asked about anew. With no slug, it gets one from its name.
func (l *Library) Save(id string, edited *flow.Flow) (store.Flow, error) {
	return l.change(id, func(f *store.Flow) error {
		f.PublishedVersion = 0
		return l.addVersion(f, edited)
	})
}

// addVersion makes an edited flow the latest version, unless it is the same as that.
func (l *Library) addVersion(f *store.Flow, edited *flow.Flow) error {
	slugs, err := l.config.Store.FlowSlugs()
	if err = errors.Join(err, edited.Validate()); err != nil {
		return err
	}
	taken := func(slug string) bool { return slugs[slug] != "" && slugs[slug] != f.ID }
	if taken(edited.Slug) {
		return fmt.Errorf("another flow has the slug %s", consent.Quote(edited.Slug, 80))
	}
	next := edited.Clone()
	next.Slug = next.FreeSlug(taken)
	if !reflect.DeepEqual(next, f.Flow) {
		f.Flow = next
		f.Version++
		f.Saved = time.Now()
	}
	return nil
}

// DismissNotes forgets what an import or a recording had to say about a flow.
func (l *Library) DismissNotes(id string) (store.Flow, error) {
	return l.change(id, func(f *store.Flow) error {
		f.Notes = nil
		return nil
	})
}

// Delete deletes a flow. For a day, Restore brings it back.
func (l *Library) Delete(id string) error {
	l.editing.Lock()
	defer l.editing.Unlock()
	f, err := l.Get(id)
	if err != nil {
		return err
	}
	defer l.config.Changed(f.Published)
	return l.config.Store.DeleteFlow(f.ID)
}

// Restore undoes Delete. If another flow has taken the slug meanwhile, this one gets a number.
func (l *Library) Restore(id string) (store.Flow, error) {
	l.editing.Lock()
	defer l.editing.Unlock()
	f, found, err := l.config.Store.Flow(id, true)
	slugs, slugsErr := l.config.Store.FlowSlugs()
	if err = errors.Join(err, slugsErr); err != nil {
		return f, err
	} else if !found {
		return f, errors.New("the flow can no longer be brought back")
	}
	f.Slug = f.FreeSlug(func(slug string) bool { return slugs[slug] != "" })
	return f, l.store(f.Published, f)
}

// Tidy removes the flows that can no longer be restored, with their secrets, and forgets old halts.
func (l *Library) Tidy() error {
	l.halts.dropOld()
	deleted, err := l.config.Store.DeletedFlows(time.Now().Add(-undoLife))
	for _, f := range deleted {
		l.ForgetSecrets(f.ID)
		err = errors.Join(err, l.config.Store.PurgeFlow(f.ID))
	}
	return err
}

// Names words some flows for a prompt.
func Names(all []convert.Imported) string {
	names := make([]string, len(all))
	for i, imported := range all {
		names[i] = consent.Quote(imported.Flow.Name, 60)
	}
	return consent.Plain(strings.Join(names, ", "), 800)
}

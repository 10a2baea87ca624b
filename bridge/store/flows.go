package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// How many earlier versions and runs are kept of each flow.
const (
	keptVersions = 100
	keptRuns     = 50
)

// A Flow is the latest version of a stored flow.
type Flow struct {
	ID string
	*flow.Flow
	Published bool
	Version   int
	Saved     time.Time
	// Source says for people where it came from, and Notes what was left out on the way.
	Source string
	Notes  []string
	// LastRun has no logs, and is zero if the flow has never run.
	LastRun FlowRun
}

// A FlowVersion is a flow as it was saved at one time.
type FlowVersion struct {
	*flow.Flow
	Version int
	Saved   time.Time
}

// A FlowRun is one approved run. Its values and outputs are not stored.
type FlowRun struct {
	ID      int64
	Version int
	Client  string
	Started time.Time
	TookMs  int64
	// Error is empty if the run succeeded.
	Error string
	Logs  json.RawMessage
	// Wording may be empty, and is so in [Flow.LastRun].
	Wording RunWording
}

// A RunWording holds what is shown of a run, as messages.
type RunWording struct {
	Client consent.Message `json:"client,omitzero"`
	// Cause is the run's Error as the user is told of it.
	Cause consent.Message `json:"cause,omitzero"`
}

func (s *Store) flows(clause string, args ...any) ([]Flow, error) {
	return list(s, func(f *Flow) []any {
		r := &f.LastRun
		return []any{&f.ID, jsonColumn{&f.Flow}, &f.Published, &f.Version, millis{&f.Saved}, &f.Source, jsonColumn{&f.Notes}, &r.ID, millis{&r.Started}, &r.TookMs, &r.Error}
	}, `SELECT f.id, json_set(v.body, '$.slug', f.slug), published, f.version, saved, source, notes,
			coalesce(r.id, 0), r.started, coalesce(r.took_ms, 0), coalesce(r.error, '')
		FROM flows f JOIN flow_versions v ON v.flow = f.id AND v.version = f.version
		LEFT JOIN flow_runs r ON r.id = (SELECT max(id) FROM flow_runs WHERE flow = f.id) `+clause, args...)
}

// Flows lists the flows, or only the published ones, by slug.
func (s *Store) Flows(onlyPublished bool) ([]Flow, error) {
	return s.flows(`WHERE deleted = 0 AND published >= ? ORDER BY slug`, onlyPublished)
}

// Flow finds a flow by its id, or else its slug. A deleted one is found only if deleted is set.
func (s *Store) Flow(name string, deleted bool) (f Flow, found bool, err error) {
	all, err := s.flows(`WHERE f.id = coalesce((SELECT id FROM flows WHERE id = ?1), (SELECT id FROM flows WHERE slug = ?1 AND deleted = 0))
		AND (deleted != 0) = ?2`, name, deleted)
	if len(all) == 0 {
		return f, false, err
	}
	return all[0], true, nil
}

// FlowSlugs returns the id of the flow that has each slug.
func (s *Store) FlowSlugs() (map[string]string, error) {
	pairs, err := list(s, func(p *[2]string) []any { return []any{&p[0], &p[1]} }, `SELECT slug, id FROM flows WHERE deleted = 0`)
	ids := make(map[string]string, len(pairs))
	for _, pair := range pairs {
		ids[pair[0]] = pair[1]
	}
	return ids, err
}

// SaveFlows stores all of the flows or none, each as the version that it states. A deleted flow comes back.
func (s *Store) SaveFlows(flows ...Flow) error {
	tx, err := s.writer.Begin()
	if err != nil {
		return err
	}
	for _, f := range flows {
		if err := saveFlow(tx, f); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}

func saveFlow(tx *sql.Tx, f Flow) error {
	body, err := json.Marshal(f.Flow)
	if err != nil {
		return err
	}
	notes, err := json.Marshal(f.Notes)
	if err == nil {
		_, err = tx.Exec(`INSERT INTO flows (id, slug, published, version, source, notes, deleted) VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0)
			ON CONFLICT (id) DO UPDATE SET slug = ?2, published = ?3, version = ?4, notes = ?6, deleted = 0`, f.ID, f.Slug, f.Published, f.Version, f.Source, string(notes))
	}
	if err == nil {
		_, err = tx.Exec(`REPLACE INTO flow_versions (flow, version, saved, body) VALUES (?, ?, ?, ?)`, f.ID, f.Version, f.Saved.UnixMilli(), string(body))
	}
	if err == nil {
		_, err = tx.Exec(`DELETE FROM flow_versions WHERE flow = ? AND version <= ?`, f.ID, f.Version-keptVersions)
	}
	return err
}

// DeleteFlow hides a flow until it is saved again or purged.
func (s *Store) DeleteFlow(id string) error {
	return s.exec(`UPDATE flows SET deleted = ? WHERE id = ?`, time.Now().UnixMilli(), id)
}

// DeletedFlows lists the flows that were deleted before a time.
func (s *Store) DeletedFlows(before time.Time) ([]Flow, error) {
	return s.flows(`WHERE deleted != 0 AND deleted < ?`, before.UnixMilli())
}

// PurgeFlow removes a deleted flow for good, with its versions and runs.
func (s *Store) PurgeFlow(id string) error {
	return s.exec(`DELETE FROM flows WHERE id = ? AND deleted != 0`, id)
}

// FlowVersions lists the versions of a flow, newest first.
func (s *Store) FlowVersions(id string) ([]FlowVersion, error) {
	return list(s, func(v *FlowVersion) []any { return []any{jsonColumn{&v.Flow}, &v.Version, millis{&v.Saved}} },
		`SELECT body, version, saved FROM flow_versions WHERE flow = ? ORDER BY version DESC`, id)
}

// BeginFlowRun stores a run as it starts, and returns its id.
func (s *Store) BeginFlowRun(flowID string, r FlowRun) (id int64, err error) {
	wording, err := encodeWording(r.Wording)
	if err != nil {
		return 0, err
	}
	err = s.writer.QueryRow(`INSERT INTO flow_runs (flow, version, client, started, took_ms, error, logs, wording)
		VALUES (?, ?, ?, ?, 0, ?, '[]', ?) RETURNING id`,
		flowID, r.Version, r.Client, r.Started.UnixMilli(), r.Error, wording).Scan(&id)
	if err != nil {
		return 0, err
	}
	return id, s.exec(`DELETE FROM flow_runs WHERE flow = ?1 AND id <= (SELECT id FROM flow_runs WHERE flow = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)`, flowID, keptRuns)
}

// EndFlowRun stores how a run went.
func (s *Store) EndFlowRun(r FlowRun) error {
	wording, err := encodeWording(r.Wording)
	if err != nil {
		return err
	}
	return s.exec(`UPDATE flow_runs SET took_ms = ?, error = ?, logs = ?, wording = ? WHERE id = ?`,
		r.TookMs, r.Error, string(r.Logs), wording, r.ID)
}

// FlowRuns lists the runs of a flow, newest first.
func (s *Store) FlowRuns(id string) ([]FlowRun, error) {
	return list(s, func(r *FlowRun) []any {
		return []any{&r.ID, &r.Version, &r.Client, millis{&r.Started}, &r.TookMs, &r.Error, jsonColumn{&r.Logs},
			wordingColumn[RunWording]{&r.Wording}}
	}, `SELECT id, version, client, started, took_ms, error, logs, wording FROM flow_runs WHERE flow = ? ORDER BY id DESC`, id)
}

// PruneFlowRuns deletes the runs that started before a time.
func (s *Store) PruneFlowRuns(before time.Time) error {
	return s.exec(`DELETE FROM flow_runs WHERE started < ?`, before.UnixMilli())
}

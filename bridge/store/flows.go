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

// A Flow is one version of a stored flow: the latest, unless it was read as agents have it.
type Flow struct {
	ID string
	*flow.Flow
	Published bool
	// PublishedVersion is the earlier version that agents keep while the flow is edited. It is zero if there is none.
	PublishedVersion int
	Version          int
	Saved            time.Time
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

// A RunExtent says how much of a flow a run was meant to do. It is empty for a run to the end.
type RunExtent string

// The other extents. Their spellings are stored.
const (
	RunPart      RunExtent = "part"
	RunRehearsal RunExtent = "rehearsal"
)

// A FlowRun is one approved run.
type FlowRun struct {
	ID      int64
	Version int
	Client  string
	Started time.Time
	TookMs  int64
	// Error is empty if the run succeeded.
	Error  string
	Logs   json.RawMessage
	Extent RunExtent
	// Details is JSON, or empty. It holds no secret.
	Details string
	// Wording may be empty, and is so in [Flow.LastRun].
	Wording RunWording
}

// A RunWording holds what is shown of a run, as messages.
type RunWording struct {
	Client consent.Message `json:"client,omitzero"`
	// Cause is the run's Error as the user is told of it.
	Cause consent.Message `json:"cause,omitzero"`
}

// Parts of the queries for flows.
const (
	latestVersion = `f.version`
	agentsVersion = `iif(published_version, published_version, f.version)`
	whereNamed    = `WHERE f.id = coalesce((SELECT id FROM flows WHERE id = ?1), (SELECT id FROM flows WHERE slug = ?1 AND deleted = 0))`
)

func (s *Store) flows(version, clause string, args ...any) ([]Flow, error) {
	return list(s, func(f *Flow) []any {
		r := &f.LastRun
		return []any{
			&f.ID, jsonColumn{&f.Flow}, &f.Published, &f.PublishedVersion, &f.Version, millis{&f.Saved}, &f.Source,
			jsonColumn{&f.Notes}, &r.ID, millis{&r.Started}, &r.TookMs, &r.Error, &r.Extent,
		}
	}, `SELECT f.id, json_set(v.body, '$.slug', f.slug), published, published_version, v.version, saved, source, notes,
			coalesce(r.id, 0), r.started, coalesce(r.took_ms, 0), coalesce(r.error, ''), coalesce(r.extent, '')
		FROM flows f JOIN flow_versions v ON v.flow = f.id AND v.version = `+version+`
		LEFT JOIN flow_runs r ON r.id = (SELECT max(id) FROM flow_runs WHERE flow = f.id) `+clause, args...)
}

// Flows lists the flows by slug: all in their latest versions, or only the published ones as agents have them.
func (s *Store) Flows(onlyPublished bool) ([]Flow, error) {
	if onlyPublished {
		return s.flows(agentsVersion, `WHERE deleted = 0 AND published ORDER BY slug`)
	}
	return s.flows(latestVersion, `WHERE deleted = 0 ORDER BY slug`)
}

// Flow finds a flow by its id, or else its slug. A deleted one is found only if deleted is set.
func (s *Store) Flow(name string, deleted bool) (f Flow, found bool, err error) {
	return firstOf(s.flows(latestVersion, whereNamed+` AND (deleted != 0) = ?2`, name, deleted))
}

// PublishedFlow is [Store.Flow] for a flow as agents have it.
func (s *Store) PublishedFlow(name string) (f Flow, found bool, err error) {
	return firstOf(s.flows(agentsVersion, whereNamed+` AND deleted = 0 AND published`, name))
}

func firstOf[T any](all []T, err error) (first T, found bool, _ error) {
	if len(all) == 0 {
		return first, false, err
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
		_, err = tx.Exec(`INSERT INTO flows (id, slug, published, version, source, notes, published_version, deleted)
			VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 0)
			ON CONFLICT (id) DO UPDATE SET slug = ?2, published = ?3, version = ?4, notes = ?6, published_version = ?7, deleted = 0`,
			f.ID, f.Slug, f.Published, f.Version, f.Source, string(notes), f.PublishedVersion)
	}
	if err == nil { // only a new version pushes an old one out, so that withdrawing a flow can be undone
		_, err = tx.Exec(`DELETE FROM flow_versions WHERE flow = ?1 AND version <= ?2 - ?3 AND version != ?4
			AND ?2 > (SELECT max(version) FROM flow_versions WHERE flow = ?1)`, f.ID, f.Version, keptVersions, f.PublishedVersion)
	}
	if err == nil {
		_, err = tx.Exec(`REPLACE INTO flow_versions (flow, version, saved, body) VALUES (?, ?, ?, ?)`, f.ID, f.Version, f.Saved.UnixMilli(), string(body))
	}
	return err
}

// DeleteFlow hides a flow until it is saved again or purged.
func (s *Store) DeleteFlow(id string) error {
	return s.exec(`UPDATE flows SET deleted = ? WHERE id = ?`, time.Now().UnixMilli(), id)
}

// DeletedFlows lists the flows that were deleted before a time.
func (s *Store) DeletedFlows(before time.Time) ([]Flow, error) {
	return s.flows(latestVersion, `WHERE deleted != 0 AND deleted < ?`, before.UnixMilli())
}

// PurgeFlow removes a deleted flow for good, with its versions and runs.
func (s *Store) PurgeFlow(id string) error {
	return s.exec(`DELETE FROM flows WHERE id = ? AND deleted != 0`, id)
}

// FlowVersions lists the versions of a flow, newest first.
func (s *Store) FlowVersions(id string) ([]FlowVersion, error) {
	return s.flowVersions(`WHERE flow = ? ORDER BY version DESC`, id)
}

// FlowVersion finds one version of a flow.
func (s *Store) FlowVersion(id string, version int) (v FlowVersion, found bool, err error) {
	return firstOf(s.flowVersions(`WHERE flow = ? AND version = ?`, id, version))
}

func (s *Store) flowVersions(clause string, args ...any) ([]FlowVersion, error) {
	return list(s, func(v *FlowVersion) []any { return []any{jsonColumn{&v.Flow}, &v.Version, millis{&v.Saved}} },
		`SELECT body, version, saved FROM flow_versions `+clause, args...)
}

// BeginFlowRun stores a run as it starts, and returns its id.
func (s *Store) BeginFlowRun(flowID string, r FlowRun) (id int64, err error) {
	wording, err := encodeWording(r.Wording)
	if err != nil {
		return 0, err
	}
	err = s.writer.QueryRow(`INSERT INTO flow_runs (flow, version, client, started, took_ms, error, logs, wording, extent)
		VALUES (?, ?, ?, ?, 0, ?, '[]', ?, ?) RETURNING id`,
		flowID, r.Version, r.Client, r.Started.UnixMilli(), r.Error, wording, r.Extent).Scan(&id)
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
	return s.exec(`UPDATE flow_runs SET took_ms = ?, error = ?, logs = ?, wording = ?, details = ? WHERE id = ?`,
		r.TookMs, r.Error, string(r.Logs), wording, r.Details, r.ID)
}

// FlowRuns lists the runs of a flow, newest first.
func (s *Store) FlowRuns(id string) ([]FlowRun, error) {
	return list(s, func(r *FlowRun) []any {
		return []any{&r.ID, &r.Version, &r.Client, millis{&r.Started}, &r.TookMs, &r.Error, jsonColumn{&r.Logs},
			wordingColumn[RunWording]{&r.Wording}, &r.Extent, &r.Details}
	}, `SELECT id, version, client, started, took_ms, error, logs, wording, extent, details
		FROM flow_runs WHERE flow = ? ORDER BY id DESC`, id)
}

// PruneFlowRuns deletes the runs that started before a time.
func (s *Store) PruneFlowRuns(before time.Time) error {
	return s.exec(`DELETE FROM flow_runs WHERE started < ?`, before.UnixMilli())
}

package store

import (
	"encoding/json"
	"time"
)

// keptRows is how many rows are remembered of each flow. The oldest go first.
const keptRows = 50_000

// A RowState says what came of one row of a file. The spellings are stored, and shown to programs.
type RowState string

// The states.
const (
	RowNotRun RowState = "not_run"
	RowDone   RowState = "done"
	// RowFailed is a row in which a step failed. The steps before that one were done.
	RowFailed RowState = "failed"
	// RowUnknown is written before a row begins, so it is what a crash or Stop leaves behind.
	RowUnknown RowState = "unknown"
)

// A RowFile names a file of rows that a flow runs over.
type RowFile struct {
	FlowID string
	// Path includes the sheet of a workbook. Checksum finds the same file under another path.
	Path, Checksum string
}

// A RowResult is what is remembered of a row that has begun.
type RowResult struct {
	Key     string
	State   RowState
	Started time.Time
	TookMs  int64
	Error   string
	Outputs map[string]string
}

// RowResults returns what is remembered of a file's rows, by key and without their outputs.
func (s *Store) RowResults(file RowFile) (map[string]RowResult, error) {
	all, err := list(s, func(r *RowResult) []any {
		return []any{&r.Key, &r.State, millis{&r.Started}, &r.TookMs, &r.Error}
	}, `SELECT key, state, started, took_ms, error FROM flow_rows WHERE flow = ? AND (path = ? OR checksum = ?) ORDER BY id`,
		file.FlowID, file.Path, file.Checksum)
	results := make(map[string]RowResult, len(all))
	for _, result := range all {
		results[result.Key] = result
	}
	return results, err
}

// RowKeys returns the keys of the rows that a flow has done, or may have done, from any file.
func (s *Store) RowKeys(flowID string) (map[string]bool, error) {
	all, err := list(s, func(key *string) []any { return []any{key} },
		`SELECT key FROM flow_rows WHERE flow = ? AND state != ?`, flowID, RowFailed)
	keys := make(map[string]bool, len(all))
	for _, key := range all {
		keys[key] = true
	}
	return keys, err
}

// RowOutputs returns the outputs of one row, or nil.
func (s *Store) RowOutputs(file RowFile, key string) (map[string]string, error) {
	all, err := list(s, func(outputs *map[string]string) []any { return []any{jsonColumn{outputs}} },
		`SELECT outputs FROM flow_rows WHERE flow = ? AND path = ? AND key = ?`, file.FlowID, file.Path, key)
	if len(all) == 0 {
		return nil, err
	}
	return all[0], nil
}

// OpenRowFile files what is remembered of a file under its present path and checksum, and makes room for more.
func (s *Store) OpenRowFile(file RowFile) error {
	err := s.exec(`UPDATE OR REPLACE flow_rows SET path = ?2, checksum = ?3
		WHERE flow = ?1 AND (path = ?2) != (checksum = ?3)`, file.FlowID, file.Path, file.Checksum)
	if err != nil {
		return err
	}
	return s.exec(`DELETE FROM flow_rows WHERE flow = ?1
		AND id <= (SELECT id FROM flow_rows WHERE flow = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)`, file.FlowID, keptRows)
}

// SaveRowResult stores the state of a row. It returns once that is on the disk.
func (s *Store) SaveRowResult(file RowFile, r RowResult) error {
	outputs, err := json.Marshal(r.Outputs)
	if err != nil {
		return err
	}
	return s.execSynced(`REPLACE INTO flow_rows (flow, path, checksum, key, state, started, took_ms, error, outputs)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		file.FlowID, file.Path, file.Checksum, r.Key, r.State, r.Started.UnixMilli(), r.TookMs, r.Error, string(outputs))
}

// ForgetRows makes rows count as not run.
func (s *Store) ForgetRows(file RowFile, keys ...string) error {
	list, err := json.Marshal(keys)
	if err != nil {
		return err
	}
	return s.exec(`DELETE FROM flow_rows WHERE flow = ? AND path = ? AND key IN (SELECT value FROM json_each(?))`,
		file.FlowID, file.Path, string(list))
}

// PruneRowResults forgets the outputs and errors of the rows that started before a time.
// Their states stay, so that they still do not run twice.
func (s *Store) PruneRowResults(before time.Time) error {
	return s.exec(`UPDATE flow_rows SET outputs = 'null', error = '' WHERE started < ? AND (outputs != 'null' OR error != '')`,
		before.UnixMilli())
}

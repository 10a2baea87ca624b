package rows

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/store"
)

// mostFailuresInARow ends a run whose rows all fail, as when the user has been signed out.
const mostFailuresInARow = 3

// wasUnderWay is the error of a row from when it begins until its result is stored.
const wasUnderWay = "The row was under way when the run ended, so some or all of its steps may have been done."

// A Batch is a table with what is remembered of its rows.
type Batch struct {
	*Table
	// Due holds the rows that are to run, in the order of the file.
	Due []Row
	// Repeated counts those of them that have run before.
	Repeated int
	// Elsewhere counts those that are new to this batch, but have run from another file or with other shared values.
	Elsewhere int
	// Missing counts the rows that were done or under way before, and that the file no longer has with the same values.
	Missing int

	store   *store.Store
	file    store.RowFile
	results map[string]store.RowResult // without their outputs
	// ran holds the keys of the rows that this batch has begun.
	ran map[string]bool
}

// NewBatch finds the rows that a flow has not begun yet, and those in a state that the user wants to run again.
// Shared stands for what holds for every row; with other such values, the file is a new one. It changes nothing.
func NewBatch(s *store.Store, flowID string, table *Table, shared string, again []store.RowState) (*Batch, error) {
	for _, state := range again {
		if state != store.RowDone && state != store.RowFailed && state != store.RowUnknown {
			return nil, fmt.Errorf("rows that run again are done, failed or unknown, not %q", state)
		}
	}
	path := table.Path + "\n" + table.Sheet + "\n" + shared
	file := store.RowFile{FlowID: flowID, Path: path, Checksum: table.Checksum + shared}
	results, err := s.RowResults(file)
	if err != nil {
		return nil, err
	}
	known, err := s.RowKeys(flowID)
	if err != nil {
		return nil, err
	}
	b := &Batch{Table: table, store: s, file: file, results: results, ran: map[string]bool{}}
	inFile := map[string]bool{}
	for _, row := range table.Rows {
		inFile[row.Key] = true
		result, begun := results[row.Key]
		if begun && !slices.Contains(again, result.State) {
			continue
		}
		b.Due = append(b.Due, row)
		if begun {
			b.Repeated++
		} else if known[row.Key] {
			b.Elsewhere++
		}
	}
	for key, result := range results {
		if !inFile[key] && result.State != store.RowFailed {
			b.Missing++
		}
	}
	return b, nil
}

// Result returns what came of a row, without its outputs. Earlier is set if that was before this batch.
func (b *Batch) Result(row Row) (result store.RowResult, earlier bool) {
	result, begun := b.results[row.Key]
	if !begun {
		return store.RowResult{Key: row.Key, State: store.RowNotRun}, false
	}
	return result, !b.ran[row.Key]
}

// A Worker does the rows of a batch.
type Worker interface {
	// Ready is called before each row, and ends the batch with its error.
	Ready(Row) error
	// Run runs a row. The state is [store.RowNotRun] only if no step was begun. An error ends the batch after this row.
	Run(Row) (store.RowResult, error)
	// Finished is called once a row's result is stored.
	Finished(Row, store.RowResult)
}

// Run runs the rows that are due, once the user has approved them. The error says why it ended early.
func (b *Batch) Run(w Worker) error {
	if err := b.open(); err != nil {
		return errUnwritable(err)
	}
	failures := 0
	for i, row := range b.Due {
		if err := w.Ready(row); err != nil {
			return err
		}
		state, err := b.runRow(w, row)
		if err != nil {
			return err
		}
		failures++
		if state == store.RowDone {
			failures = 0
		}
		if failures == mostFailuresInARow && i < len(b.Due)-1 {
			return fmt.Errorf("%d rows failed one after another, so the rest were not tried", failures)
		}
	}
	return nil
}

// open forgets the rows that are to run again, so that a later batch takes them up where this one ends.
func (b *Batch) open() error {
	if err := b.store.OpenRowFile(b.file); err != nil {
		return err
	}
	keys := make([]string, len(b.Due))
	for i, row := range b.Due {
		keys[i] = row.Key
	}
	if err := b.store.ForgetRows(b.file, keys...); err != nil {
		return err
	}
	for _, key := range keys {
		delete(b.results, key)
	}
	return nil
}

// runRow puts the intent on the disk before the row begins, so that no crash can make it run twice.
func (b *Batch) runRow(w Worker, row Row) (store.RowState, error) {
	intent := store.RowResult{Key: row.Key, State: store.RowUnknown, Started: time.Now(), Error: wasUnderWay}
	if err := b.save(intent); err != nil {
		return store.RowNotRun, err
	}
	result, err := w.Run(row)
	result.Key = row.Key
	result.Started = intent.Started
	if result.State == store.RowUnknown {
		result.Error = wasUnderWay + " " + result.Error
	}
	if saveErr := b.save(result); saveErr != nil {
		return store.RowUnknown, errors.Join(err, saveErr)
	}
	w.Finished(row, result)
	return result.State, err
}

func (b *Batch) save(result store.RowResult) error {
	if result.State == store.RowNotRun {
		if err := b.store.ForgetRows(b.file, result.Key); err != nil {
			return errUnwritable(err)
		}
		delete(b.results, result.Key)
		return nil
	}
	if err := b.store.SaveRowResult(b.file, result); err != nil {
		return errUnwritable(err)
	}
	result.Outputs = nil
	b.results[result.Key] = result
	b.ran[result.Key] = true
	return nil
}

func errUnwritable(err error) error {
	return fmt.Errorf("the state of the rows cannot be stored (%w), so no more were run", err)
}

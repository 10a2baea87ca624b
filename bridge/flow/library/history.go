package library

import (
	"encoding/json"
	"errors"

	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A PastRun is a run from a flow's history.
type PastRun struct {
	store.FlowRun
	Steps []replay.LogEntry
}

// A storedStep is a log entry with its messages, which the entry's own JSON leaves out.
type storedStep struct {
	replay.LogEntry
	Messages replay.LogWording `json:"wording,omitzero"`
}

// History lists the latest runs of a flow, newest first. Where a run was stored without messages,
// its Wording and that of its steps hold its English.
func (l *Library) History(id string) ([]PastRun, error) {
	runs, err := l.config.Store.FlowRuns(id)
	past := make([]PastRun, len(runs))
	for i, r := range runs {
		r.Wording.Client = r.Wording.Client.Or(r.Client)
		if r.Error == Unfinished {
			r.Wording.Cause = consent.Say("failure.unfinished", "The run has not ended, or Tabwarden stopped during it.")
		} else if r.Wording.Cause.Empty() {
			r.Wording.Cause = replay.ExplainText(r.Error)
		}
		steps, stepsErr := decodeSteps(r.Logs)
		past[i] = PastRun{r, steps}
		err = errors.Join(err, stepsErr)
	}
	return past, err
}

func encodeSteps(entries []replay.LogEntry) (json.RawMessage, error) {
	steps := make([]storedStep, len(entries))
	for i, entry := range entries {
		steps[i] = storedStep{entry, entry.Wording}
	}
	return json.Marshal(steps)
}

func decodeSteps(logs json.RawMessage) (entries []replay.LogEntry, err error) {
	var steps []storedStep
	err = json.Unmarshal(logs, &steps)
	for _, step := range steps {
		entry := step.LogEntry
		entry.Wording.Sentence = step.Messages.Sentence.Or(entry.Sentence)
		entry.Wording.Remark = step.Messages.Remark
		if entry.Wording.Remark.Empty() {
			entry.Wording.Remark = replay.ExplainText(entry.Message)
		}
		entries = append(entries, entry)
	}
	return entries, err
}

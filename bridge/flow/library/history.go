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
	RunDetails
}

// RunDetails are what is stored of a run beside its steps.
type RunDetails struct {
	replay.Kept
	// From is the step that the run began at, if it went on from an earlier one.
	From string `json:"from,omitempty"`
	// FailedStep is the number of the step that failed, in the run's version of the flow.
	FailedStep string `json:"failedStep,omitempty"`
	// Stop says where a rehearsal, or a run up to a step, has ended.
	Stop consent.Message `json:"stop,omitzero"`
}

func encodeDetails(request Request, o *Outcome) (string, error) {
	details := RunDetails{Kept: o.Kept, FailedStep: o.FailedStep}
	if request.From != nil {
		details.From = request.From.Step
	}
	if o.Stop != nil {
		details.Stop = o.Stop.Wording
	}
	encoded, err := json.Marshal(details)
	return string(encoded), err
}

// decodeDetails goes by the steps for a run that was stored without details.
func decodeDetails(stored string, steps []replay.LogEntry) (details RunDetails, err error) {
	if stored != "" {
		err = json.Unmarshal([]byte(stored), &details)
	} else if len(steps) > 0 && steps[len(steps)-1].Status == replay.Failed {
		details.FailedStep = steps[len(steps)-1].Step
	}
	return details, err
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
		details, detailsErr := decodeDetails(r.Details, steps)
		past[i] = PastRun{r, steps, details}
		err = errors.Join(err, stepsErr, detailsErr)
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

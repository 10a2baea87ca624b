package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// A Status says how a step went. All but Running and Stopped are mcp-chrome's.
type Status string

// The statuses.
const (
	Running  Status = "running"
	Success  Status = "success"
	Failed   Status = "failed"
	Retrying Status = "retrying"
	Warning  Status = "warning"
	// Stopped is for the step at which a rehearsal, or a run up to a step, has ended.
	Stopped Status = "stopped"
)

// A LogEntry tells of one try of one step. It holds no secret.
type LogEntry struct {
	StepID string `json:"stepId"`
	// Step is the step's number, and Sentence says what it does, with the placeholders unfilled.
	Step     string `json:"step"`
	Sentence string `json:"sentence"`
	Status   Status `json:"status"`
	Message  string `json:"message,omitempty"`
	TookMs   int64  `json:"tookMs"`

	FallbackUsed bool              `json:"fallbackUsed,omitempty"`
	FallbackFrom string            `json:"fallbackFrom,omitempty"`
	FallbackTo   string            `json:"fallbackTo,omitempty"`
	Requests     []browser.Snippet `json:"networkSnippets,omitempty"`
	// Repair is the target as it would be recorded now, if another locator than the first found it.
	Repair locator.Target `json:"repair,omitempty"`
	// Entry is the activity entry of the step's last action, under which its picture is kept.
	Entry int64 `json:"entry,omitempty"`
	// Wording is what the user is shown of the entry.
	Wording LogWording `json:"-"`
}

// A LogWording holds a log entry's texts as messages.
type LogWording struct {
	Sentence consent.Message `json:"sentence,omitzero"`
	// Remark is the entry's Message. Of a failure, it is what [Explain] gives.
	Remark consent.Message `json:"remark,omitzero"`
}

// newEntry returns the entry of a step that begins.
func newEntry(s *flow.Step, number string) LogEntry {
	sentence := s.Wording(nil)
	return LogEntry{
		StepID:   cmp.Or(s.ID, number),
		Step:     number,
		Sentence: sentence.String(),
		Status:   Running,
		Wording:  LogWording{Sentence: sentence},
	}
}

// remark sets the entry's Message.
func (e *LogEntry) remark(message consent.Message) {
	e.Message = message.String()
	e.Wording.Remark = message
}

// A Result is what came of an approved run.
type Result struct {
	Started time.Time     `json:"started"`
	Took    time.Duration `json:"took"`
	// Error is empty if the run succeeded.
	Error   string         `json:"error,omitempty"`
	URL     string         `json:"url,omitempty"`
	Outputs map[string]any `json:"outputs"`
	Logs    []LogEntry     `json:"logs"`
	// Pictures are those of the screenshot steps. Failure is of the page where the run failed.
	Pictures [][]byte `json:"pictures,omitempty"`
	Failure  []byte   `json:"failure,omitempty"`
	// Err is Error as a value, and Cause is what the user is told of it.
	Err   error           `json:"-"`
	Cause consent.Message `json:"-"`

	// Stop is set if the run has ended early as it was meant to.
	Stop *Stop `json:"stop,omitempty"`
	// FailedStep is the flow's own number for the step that failed, if one did.
	FailedStep string `json:"-"`
	// MayHaveRun is set if that step may have had its effect all the same.
	MayHaveRun bool `json:"-"`
	// Checkpoint is where the run has failed or stopped. It is nil if no run can go on from there.
	Checkpoint *Checkpoint `json:"-"`
	Kept       Kept        `json:"-"`
}

// A Stop says where a rehearsal, or a run up to a step, has ended, and why.
type Stop struct {
	Step    string `json:"step"`
	Message string `json:"message"`
	// Wording is Message as a message.
	Wording consent.Message `json:"-"`
}

// Count returns how many log entries have one of some statuses.
func (r *Result) Count(statuses ...Status) (n int) {
	for _, entry := range r.Logs {
		if slices.Contains(statuses, entry.Status) {
			n++
		}
	}
	return n
}

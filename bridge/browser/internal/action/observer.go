package action

import (
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// undeliveredInputTimeout is how long after the browser has delivered input the page may still be waiting for it.
const undeliveredInputTimeout = 15 * time.Millisecond

// A report is what the input observer in the page has seen since the action began.
type report struct {
	// Arrived is set if the press reached its element, and Slipped if that moved away before the release.
	Arrived, Slipped bool
	// Stray names the element that a press would have hit instead, had the observer not stopped it.
	Stray string
	// Download and Closing are set if the page has begun a download, or to close its tab.
	Download, Closing bool
	// Invalid says why the browser would not submit a form.
	Invalid string
	// Lines outline what has changed, and More is set if that is not all. Removed counts the elements that went.
	Lines   string
	More    bool
	Removed int
	// Unsettled is set if the page has signalled that more changes will follow.
	Unsettled bool
	Secrets   secrets.Fields
	// Diverted is a link that was kept from opening a new tab, so that we can open it without raising the window.
	Diverted struct{ URL, Referrer string }
	Checked  *FieldCheck
}

// A FieldCheck says what became of a field that was filled.
type FieldCheck struct {
	// Same is set if it holds the value that was typed, and Ignored if it still holds its old one.
	Same, Ignored bool
	Holds         string
}

// A ReportRequest says what the input observer waits for before it reports.
type ReportRequest struct {
	// Releases is how many keys or mouse buttons must have come up.
	Releases int `json:"releases,omitempty"`
	// WaitForTimers also waits for short timers that the page has set.
	WaitForTimers bool `json:"waitForTimers"`
	// Settle waits for the changes that the page has signalled.
	Settle bool `json:"settle,omitempty"`
	// Secrets asks for the page's secret fields too.
	Secrets bool `json:"secrets,omitempty"`
	// Check names a field whose value is compared.
	Check *FieldValue `json:"check,omitempty"`
}

// A FieldValue is the value that a field is expected to hold.
type FieldValue struct {
	ID    int    `json:"id"`
	Value string `json:"value"`
}

// SendObserved calls send to deliver input. To save a round trip, the request for the report goes out with the input,
// and waits in the page for it.
func (r *Run) SendObserved(request ReportRequest, send func() error) error {
	pass, cancel := r.Pass.WithCancel()
	defer cancel()
	var early *report
	reported := make(chan error, 1)
	go func() {
		var err error
		early, err = r.askObserver(pass, request)
		reported <- err
	}()
	if err := send(); err != nil {
		return err
	}
	// Input that went to a frame or a menu, or that the page kept to itself, is never seen to come up.
	giveUp := time.AfterFunc(undeliveredInputTimeout, func() { r.Doc.Post(pass, "inputOver", nil) })
	defer giveUp.Stop()
	err := <-reported
	r.earlyReport = early
	return err
}

// CheckedField returns the result of the [ReportRequest.Check] that was sent last.
// Reported is false if the page could not tell. The check is nil if the field has gone.
func (r *Run) CheckedField() (check *FieldCheck, reported bool) {
	if r.earlyReport == nil {
		return nil, false
	}
	return r.earlyReport.Checked, true
}

// takeReport tells what has happened. It returns nil if the page can no longer tell.
func (r *Run) takeReport() (*report, error) {
	early := r.earlyReport
	r.earlyReport = nil
	if early != nil && !r.progress.outcome().fetching {
		return early, nil
	}
	return r.askObserver(r.Pass, ReportRequest{WaitForTimers: true, Secrets: r.Scripted})
}

func (r *Run) askObserver(pass driver.Pass, request ReportRequest) (*report, error) {
	// While a new page is being fetched, the old one answers nothing.
	pass, cancel := pass.WithCancelCause()
	defer cancel(nil)
	stopListening := r.Tab.Events.Listen(pass, func(driver.Event) {
		if r.progress.outcome().fetching {
			cancel(driver.ErrReplaced)
		}
	})
	defer stopListening()
	if r.Doc == nil || r.progress.outcome().fetching {
		return nil, nil
	}
	seen, err := driver.Run[report](pass, r.Doc, driver.QuickTimeout, "report", request)
	switch {
	case Interrupted(err):
		return nil, nil
	case err != nil:
		return nil, err
	case seen.Stray != "":
		return &seen, fault.New(fault.Covered,
			"%s moved over the element, so the click was stopped. Close or move that first, then try again.", seen.Stray)
	}
	secrets.Of(r.Tab).Add(seen.Secrets)
	return &seen, nil
}

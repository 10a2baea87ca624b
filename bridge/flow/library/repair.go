package library

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

// A halt holds its run's values, so only so many are kept, and for so long.
const (
	maxHalts = 20
	haltLife = 24 * time.Hour
)

// A Halt is what is left, in memory, of a flow's latest run if that has failed or stopped at a step.
// The next run of the flow ends it, since that may do the very steps that were left.
type Halt struct {
	RunID      int64
	Checkpoint *replay.Checkpoint
	// Picture is a JPEG of the page where the run failed, or nil.
	Picture []byte

	flowID string
	since  time.Time
}

// halts holds at most one [Halt] for each flow, oldest first.
type halts struct {
	mu  sync.Mutex
	all []Halt
}

// begin ends a flow's halt for a new run. If that goes on from a checkpoint, it must be the halt's.
func (h *halts) begin(flowID string, from *replay.Checkpoint) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if from != nil && h.find(flowID).Checkpoint != from {
		return replay.ErrOvertaken
	}
	h.remove(flowID)
	return nil
}

// end keeps what an outcome leaves to go on from, if anything.
func (h *halts) end(flowID string, o *Outcome) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.remove(flowID)
	if o.Checkpoint != nil {
		halt := Halt{RunID: o.RunID, Checkpoint: o.Checkpoint, Picture: o.Failure, flowID: flowID, since: time.Now()}
		h.all = slices.Delete(h.all, 0, max(len(h.all)+1-maxHalts, 0))
		h.all = append(h.all, halt)
	}
}

func (h *halts) find(flowID string) Halt {
	for _, halt := range h.all {
		if halt.flowID == flowID {
			return halt
		}
	}
	return Halt{}
}

func (h *halts) remove(flowID string) {
	h.all = slices.DeleteFunc(h.all, func(halt Halt) bool { return halt.flowID == flowID })
}

func (h *halts) dropOld() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.all = slices.DeleteFunc(h.all, func(halt Halt) bool { return time.Since(halt.since) > haltLife })
}

// Halt returns that of a flow. It is zero if there is none.
func (l *Library) Halt(id string) Halt {
	l.halts.mu.Lock()
	defer l.halts.mu.Unlock()
	return l.halts.find(id)
}

// ShowTab brings the tab of a run on screen. It is for the user alone.
func (l *Library) ShowTab(ctx context.Context, tabID int64) error {
	return l.config.Hub.ShowTab(ctx, consent.InPerson(rand.Text()), tabID)
}

// TestTarget says whether a step would find its element now, and sends no input. It is for the user alone.
func (l *Library) TestTarget(ctx context.Context, test replay.TargetTest) (trial browser.Trial, err error) {
	err = l.config.Hub.Do(consent.InPerson(rand.Text()), "flow test target", nil, func(call *browser.Call) error {
		trial, err = test.Run(ctx, call)
		return err
	})
	return trial, err
}

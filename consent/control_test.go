package consent

import (
	"context"
	"sync/atomic"
	"testing"
	"time"
)

func TestAStopRefusesACallThatHadNotReachedTheGate(t *testing.T) {
	for name, c := range map[string]struct {
		stop        func(*desk)
		want, other string
	}{
		"Stop":              {func(d *desk) { d.Stop("stop") }, "denied", "denied"},
		"off and on":        {func(d *desk) { d.SetAccess(false); d.SetAccess(true) }, "access_off", "access_off"},
		"one client's Stop": {func(d *desk) { d.StopClient(paired.ID) }, "denied", "waits"},
		"a withdrawn token": {func(d *desk) { d.EndClient(paired.ID) }, "denied", "waits"},
	} {
		withDesk(t, func(t *testing.T, d *desk) {
			r, other := wants(paired, PageRead, siteA), wants(inSession, PageRead, siteA)
			d.grant(r, Always)
			r.Since, other.Since = time.Now(), time.Now()
			time.Sleep(time.Second)
			c.stop(d)
			expect(t, name+": under a standing grant", d.try(r).state(), c.want)
			expect(t, name+": another client's", d.try(other).state(), c.other)
			r.Since = time.Now()
			expect(t, name+": a call that came after", d.covered(r), true)
		})
	}
}

func TestOneAnswerConfirmsOneCommand(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		results := make(chan error, 2)
		for range 2 {
			go func() { results <- d.Confirm(t.Context(), "assistant", "Give out a link") }()
		}
		d.open()[0].say(Once)
		if len(results) != 1 {
			t.Fatalf("one answer settled %d commands", len(results))
		}
		expect(t, "the first", <-results, nil)
		d.open()[0].say(Deny)
		expect(t, "the second is refused", <-results != nil, true)
	})
}

// A stuckRecord holds up its writes, as a locked database does.
type stuckRecord struct {
	Record
	stuck   atomic.Bool
	writing chan struct{}
	release chan struct{}
}

func (r *stuckRecord) write() {
	if r.stuck.CompareAndSwap(true, false) {
		close(r.writing)
		<-r.release
	}
}

func (r *stuckRecord) AddEntry(Entry) (int64, error) {
	r.write()
	return 1, nil
}

func (r *stuckRecord) SaveBlock(Block) error {
	r.write()
	return nil
}

func newStuckRecord() *stuckRecord {
	return &stuckRecord{writing: make(chan struct{}), release: make(chan struct{})}
}

func TestStopCancelsBeforeItLogs(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		record := newStuckRecord()
		defer close(record.release)
		d.config.Record = record
		running := d.try(wants(paired, PageRead, siteA))
		d.open()[0].say(Once)
		first := d.try(wants(paired, PageAct, siteA))
		second := d.try(wants(paired, PageAct, siteB))

		record.stuck.Store(true)
		go d.Stop("stop")
		<-record.writing
		expect(t, "the action is cancelled", running.pass.Context().Err() != nil, true)
		expect(t, "the calls that waited", first.state()+" "+second.state(), "denied denied")
		expect(t, "tasks", len(d.State().Tasks), 0)
	})
}

type allowOnce struct{}

func (allowOnce) Ask(context.Context, Prompt) (Answer, error) { return Once, nil }

func TestStopCancelsWhileAnotherWriteIsStuck(t *testing.T) {
	record := newStuckRecord()
	defer close(record.release)
	gate := NewGate(Config{Prompter: allowOnce{}, Record: record})
	gate.SetAccess(true)
	pass, err := gate.Authorize(t.Context(), wants(paired, PageRead, siteA))
	if err != nil {
		t.Fatal(err)
	}
	record.stuck.Store(true)
	go func() { _ = gate.Block(siteB) }()
	<-record.writing
	go gate.Stop("stop")
	select {
	case <-pass.Context().Done():
	case <-time.After(time.Minute):
		t.Error("Stop waits for the database")
	}
}

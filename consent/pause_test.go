package consent

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// start runs a call of the gate's in the background. Its state is "runs" once it has returned nil.
func start(call func(context.Context) error) *attempt {
	a := &attempt{done: make(chan struct{})}
	go func() {
		defer close(a.done)
		a.err = call(context.Background())
	}()
	synctest.Wait()
	return a
}

// awaitResume starts the wait of a call that has just come in.
func (d *desk) awaitResume(c Client) *attempt {
	return start(func(ctx context.Context) error { return d.AwaitResume(ctx, Request{Client: c, Since: time.Now()}) })
}

func TestAPauseHoldsCallsAndKeepsTheTask(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		act := wants(paired, PageAct, siteA)
		d.grant(act, ForTask)
		d.SetPaused(true)

		first := d.awaitResume(paired)
		expect(t, "at once", first.state(), "waits")
		time.Sleep(Patience)
		expect(t, "before the client gives up", first.state(), "paused")

		time.Sleep(2 * time.Hour)
		expect(t, "time left", d.Tasks()[0].Left, TaskIdle)
		retry := d.awaitResume(paired)
		d.SetPaused(false)
		expect(t, "the retry", retry.state(), "runs")
		expect(t, "the grant holds", d.covered(act), true)
		time.Sleep(TaskIdle + time.Second)
		expect(t, "tasks after ten idle minutes", len(d.Tasks()), 0)
	})
}

func TestStopEndsTheWaitOfAPausedCall(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		d.grant(wants(paired, PageAct, siteA), ForTask)
		d.SetPaused(true)
		held := d.awaitResume(paired)
		time.Sleep(time.Second)
		d.Stop("stop")
		expect(t, "state", held.state(), "denied")
	})
}

func TestOneTaskCanBePausedResumedAndStopped(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		d.grant(wants(paired, PageAct, siteA), ForTask)
		d.grant(wants(inSession, PageRead, siteB), ForTask)
		first, second := d.Tasks()[0].ID, d.Tasks()[1].ID

		d.SetTaskPaused(first, true)
		held := d.awaitResume(paired)
		expect(t, "the paused client", held.state(), "waits")
		expect(t, "the other", d.awaitResume(inSession).state(), "runs")

		d.SetPaused(true)
		otherHeld := d.awaitResume(inSession)
		d.SetTaskPaused(second, false)
		expect(t, "the one that was resumed", otherHeld.state(), "runs")
		expect(t, "the one that was not", held.state(), "waits")

		d.SetTaskPaused(first, false)
		expect(t, "after its own resume", held.state(), "runs")
		d.StopTask(second)
		expect(t, "tasks", len(d.Tasks()), 1)
		expect(t, "the one that is left", d.Tasks()[0].ID, first)
	})
}

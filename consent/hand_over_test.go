package consent

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"
)

// A lockedTab counts the locks that hand-overs hold on it.
type lockedTab struct {
	id    int64
	locks atomic.Int32
}

func (d *desk) handOver(tab *lockedTab, message string) *attempt {
	r := Request{Client: paired, Profile: Profile{ID: "p"}, Tool: "ask", Site: siteA, Since: time.Now()}
	r.Binding = fmt.Sprint(tab.id, message)
	r.Pin = func() func() {
		tab.locks.Add(1)
		return func() { tab.locks.Add(-1) }
	}
	return start(func(ctx context.Context) error { return d.HandOver(ctx, HandOver{Request: r, Tab: tab.id}) })
}

func TestAHandOverLocksItsTabUntilTheUserAnswers(t *testing.T) {
	for answer, want := range map[Answer]string{Once: "runs", Deny: "denied", ForTask: "denied"} {
		withDesk(t, func(t *testing.T, d *desk) {
			var tab lockedTab
			call := d.handOver(&tab, "code")
			expect(t, "locks", tab.locks.Load(), 1)
			expect(t, "choices", fmt.Sprint(d.open()[0].Choices), "[deny once]")
			d.open()[0].say(answer)
			expect(t, string(answer), call.state(), want)
			expect(t, "locks afterwards", tab.locks.Load(), 0)
			expect(t, "grants", len(d.Grants()), 0)
		})
	}
}

func TestAnIdenticalRetryJoinsAHandOverOrCollectsItsAnswer(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		d.grant(wants(paired, PageAct, siteA), ForTask)
		time.Sleep(TaskIdle - time.Minute)
		var tab lockedTab
		for range 3 {
			call := d.handOver(&tab, "code")
			time.Sleep(Patience)
			expect(t, "while the user is busy", call.state(), "approval_pending")
		}
		expect(t, "open prompts", len(d.open()), 1)
		expect(t, "locks between the calls", tab.locks.Load(), 1)
		expect(t, "the task waits", d.Tasks()[0].HandedOver, true)

		d.open()[0].say(Once)
		expect(t, "the retry", d.handOver(&tab, "code").state(), "runs")
		expect(t, "the next one asks anew", d.handOver(&tab, "code").state(), "waits")
	})
}

func TestAnAnswerThatWasNeverCollectedDoesNotSettleALaterRequest(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		var tab lockedTab
		d.handOver(&tab, "code")
		time.Sleep(Patience + time.Second)
		d.open()[0].say(Once)
		d.grant(wants(paired, PageRead, siteA), ForTask)
		expect(t, "the same message, after reading the page", d.handOver(&tab, "code").state(), "waits")
	})
}

func TestAHandOverEndsAfterTenMinutesOrOnStop(t *testing.T) {
	for name, end := range map[string]func(*desk){
		"silence":    func(*desk) { time.Sleep(HandOverLife) },
		"stop":       func(d *desk) { d.Stop("stop") },
		"access off": func(d *desk) { d.SetAccess(false) },
	} {
		withDesk(t, func(t *testing.T, d *desk) {
			var tab lockedTab
			call := d.handOver(&tab, "code")
			end(d)
			expect(t, name+": open prompts", len(d.open()), 0)
			expect(t, name+": locks", tab.locks.Load(), 0)
			expect(t, name+": reported as done", call.state() == "runs", false)
		})
	}
}

func TestAHandOverHoldsUpNoOtherPromptAndIsLimited(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		first := &lockedTab{id: 1}
		replaced := d.handOver(first, "code")
		d.handOver(first, "another code")
		expect(t, "the earlier one of the same tab", replaced.state(), "denied")
		expect(t, "locks", first.locks.Load(), 1)

		d.try(wants(inSession, PageRead, siteB))
		expect(t, "open prompts", len(d.open()), 2)

		d.handOver(&lockedTab{id: 2}, "code")
		d.handOver(&lockedTab{id: 3}, "code")
		expect(t, "a fourth tab", d.handOver(&lockedTab{id: 4}, "code").state(), "too_large")
	})
}

package consent

import (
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

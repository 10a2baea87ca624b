package consent

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func (p *shownPrompt) denyWith(said Explanation) {
	p.Explain(said)
	p.say(Deny)
}

func TestAReasonReachesEveryCallThatWaitsAndNotTheLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(false)
		r := wants(paired, PageAct, siteA)
		calls := []*attempt{d.try(r), d.try(r)}
		d.open()[0].denyWith(Explanation{Reason: "wrong\naccount” \u202e"})
		for _, call := range calls {
			if call.state() != "denied" || !strings.Contains(call.err.Error(), `“wrong account"”`) {
				t.Errorf("a call got %v", call.err)
			}
		}
		if logged := fmt.Sprint(d.entries); strings.Contains(logged, "account") || !strings.Contains(logged, "said why") {
			t.Errorf("the log holds %s", logged)
		}
		if state := d.try(r).state(); state != "waits" {
			t.Errorf("a call after the denial was told: %s", state)
		}
		d.SetAccess(false)
	})
}

func TestALateExplanationWaitsForOneRetryOfTheSameClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(true)
		r := wants(paired, PageAct, siteA)
		r.Call = "click 1"
		d.try(r)
		time.Sleep(Patience)
		d.open()[0].denyWith(Explanation{Myself: true})

		r.Binding = "the page that the user has changed"
		stranger := r
		stranger.Client = inSession
		if err := d.Screen(stranger); err != nil {
			t.Errorf("another client got %v", err)
		}
		if retry := d.try(r); retry.state() != "denied" || !strings.Contains(retry.err.Error(), "do this step themselves") {
			t.Errorf("the retry got %v", retry.err)
		}
		if state := d.try(r).state(); state != "waits" {
			t.Errorf("a second retry was told: %s", state)
		}
		d.SetAccess(false)
	})
}

func TestOnlyRealDenialsLeadToMute(t *testing.T) {
	for said, want := range map[Explanation]bool{{Myself: true}: false, {Reason: "no"}: true} {
		synctest.Test(t, func(t *testing.T) {
			d := newDesk(false)
			for range denialsBeforeMute {
				d.try(wants(paired, PageAct, siteA))
				d.open()[0].denyWith(said)
			}
			d.try(wants(paired, PageAct, siteA))
			if offered := slices.Contains(d.open()[0].Choices, Mute); offered != want {
				t.Errorf("after %+v, Mute is offered: %v", said, offered)
			}
			d.SetAccess(false)
		})
	}
}

func TestAPromptKnowsWhetherACallWaits(t *testing.T) {
	for client, keeps := range map[Client]bool{paired: true, nameless: false} {
		synctest.Test(t, func(t *testing.T) {
			d := newDesk(false)
			r := wants(client, PageAct, siteA)
			d.try(r)
			p := d.open()[0]
			expect := func(want bool) <-chan struct{} {
				t.Helper()
				waits, changed := p.Awaited()
				if waits != want {
					t.Fatalf("a call waits: %v", waits)
				}
				return changed
			}
			<-expect(true) // the call gives up
			changed := expect(false)
			d.try(r)
			<-changed
			<-expect(true)
			p.say(Once)
			if runs := d.try(r).state() == "runs"; runs != keeps || p.KeepsLateAnswer != keeps {
				t.Errorf("%+v: the prompt says %v, and the retry runs: %v", client, p.KeepsLateAnswer, runs)
			}
			d.SetAccess(false)
		})
	}
}

package consent

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func withDesk(t *testing.T, test func(t *testing.T, d *desk)) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(false)
		defer d.SetAccess(false)
		test(t, d)
	})
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// grant has the user answer a request, and lets the action finish.
func (d *desk) grant(r Request, answer Answer) {
	a := d.try(r)
	d.open()[0].say(answer)
	a.pass.Finish(OutcomeOK)
}

// covered reports whether a request runs with no prompt. It leaves none behind.
func (d *desk) covered(r Request) bool {
	a := d.try(r)
	if a.state() == "runs" {
		a.pass.Finish(OutcomeOK)
		return true
	}
	for _, p := range d.open() {
		p.say(Deny)
	}
	return false
}

func TestAccessStartsOff(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		d.Gate = NewGate(Config{Prompter: d, Record: d})
		expect(t, "state", d.try(wants(paired, PageRead, siteA)).state(), "access_off")
	})
}

func TestLongestChoiceOfEachScope(t *testing.T) {
	for scope, want := range map[Scope]string{
		TabsList: "[deny once task]", TabsManage: "[deny once task]", HistoryRead: "[deny once task]", BookmarksRead: "[deny once task]", BookmarksWrite: "[deny once task]",
		PageRead: "[deny once task always block]", PageAct: "[deny once task block]", NetworkObserve: "[deny once task block]", TabsSearch: "[deny once task block]",
		PageScript: "[deny once block]", NetworkSend: "[deny once block]", FilesUpload: "[deny once block]", FilesDownload: "[deny once block]",
	} {
		withDesk(t, func(t *testing.T, d *desk) {
			d.try(wants(paired, scope, map[bool]string{true: siteA}[scope.PerSite()]))
			expect(t, string(scope), fmt.Sprint(d.open()[0].Choices), want)
		})
	}
}

func TestUnknownOrMissingScopeIsDenied(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		expect(t, "unknown", d.try(wants(paired, "page.own", siteA)).state(), "denied")
		expect(t, "no origin", d.try(wants(paired, PageRead, "")).state(), "denied")
		expect(t, "none", d.try(Request{Client: paired}).state(), "denied")
	})
}

func TestLifetimes(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		act, read := wants(paired, PageAct, siteA), wants(paired, PageRead, siteA)
		d.grant(act, ForTask)
		expect(t, "page.act includes page.read", d.covered(read), true)
		expect(t, "another port", d.covered(wants(paired, PageRead, siteA+":8443")), false)
		time.Sleep(TaskIdle)
		expect(t, "after ten idle minutes", d.covered(read), false)

		d.grant(act, ForTask)
		for range 11 {
			time.Sleep(5 * time.Minute)
			expect(t, "while it is used", d.covered(act), true)
		}
		time.Sleep(5 * time.Minute)
		expect(t, "after an hour", d.covered(act), false)

		d.grant(read, Always)
		d.Stop("stop")
		time.Sleep(StandingLimit - time.Second)
		expect(t, "within 30 days", d.covered(read), true)
		time.Sleep(time.Second)
		expect(t, "after 30 days", d.covered(read), false)

		d.grant(act, ForTask)
		expect(t, "extending", d.Extend(d.Grants()[0], 365*24*time.Hour), nil)
		expect(t, "its end", time.Until(d.Grants()[0].Until), StandingLimit)
		expect(t, "an unverified caller's cannot be", d.Extend(Grant{Client: inSession, Need: act.Needs[0]}, time.Hour) != nil, true)
	})
}

func TestSilenceDeniesAndALateAnswerLeavesOneTicket(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		r := wants(paired, PageAct, siteA)
		first := d.try(r)
		time.Sleep(Patience)
		expect(t, "after 45 s", first.state(), "approval_pending")
		time.Sleep(PromptLife - Patience - time.Second)
		retry := d.try(r)
		expect(t, "prompts shown", len(d.shown), 1)
		time.Sleep(time.Second)
		expect(t, "after two minutes", retry.state(), "denied")

		late := func(r Request) {
			d.try(r)
			time.Sleep(Patience)
			d.open()[0].say(Once)
		}
		late(r)
		other := r
		other.Binding = "another element"
		expect(t, "another call", d.covered(other), false)
		expect(t, "the same call", d.covered(r), true)
		expect(t, "again", d.covered(r), false)
		late(r)
		time.Sleep(TicketLife)
		expect(t, "a minute later", d.covered(r), false)
		late(wants(nameless, PageAct, siteA))
		expect(t, "a caller that cannot be recognised", d.covered(wants(nameless, PageAct, siteA)), false)
	})
}

func TestPromptsComeOneAtATimeAndAGrantSparesTheRest(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		var attempts []*attempt
		for i := range maxWaiting + 1 {
			r := wants(Client{Session: fmt.Sprint(i / 10)}, PageRead, siteA) // new sessions buy no more room
			r.Binding = fmt.Sprint(i)
			attempts = append(attempts, d.try(r))
		}
		expect(t, "the 21st", attempts[maxWaiting].state(), "too_large")
		expect(t, "open prompts", len(d.open()), 1)
		d.open()[0].say(ForTask)
		expect(t, "the same session's", attempts[9].state(), "runs")
		expect(t, "another's", attempts[10].state(), "waits")
		expect(t, "waiting", d.open()[0].Waiting, 10)
		d.SetAccess(false)
		expect(t, "after switching off", attempts[19].state(), "access_off")
		expect(t, "what ran is cancelled", attempts[0].pass.Context().Err() != nil, true)
	})
}

func TestThreeDenialsOfferToMute(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		for i := range 3 {
			d.try(wants(Client{Session: fmt.Sprint(i)}, PageRead, siteA))
			expect(t, "offered early", strings.Contains(fmt.Sprint(d.open()[0].Choices), "mute"), false)
			d.open()[0].say(Deny)
		}
		d.try(wants(inSession, PageRead, siteA))
		d.open()[0].say(Mute)
		expect(t, "muted", d.try(wants(nameless, PageRead, siteA)).state(), "denied")
		time.Sleep(MuteFor)
		expect(t, "an hour later", d.try(wants(nameless, PageRead, siteA)).state(), "waits")
	})
}

func TestSettings(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		r := wants(paired, PageRead, siteA)
		d.grant(r, Always)
		d.SetPolicy(Policy{AskEveryTime: true, PairedOnly: true, OwnPort: 12306, WebClients: []string{siteB}})
		d.try(r)
		expect(t, "choices", fmt.Sprint(d.open()[0].Choices), "[deny once block]")
		expect(t, "unverified", d.try(wants(inSession, PageRead, siteA)).state(), "denied")
		for _, origin := range []string{siteB, siteB + ".", "http://localhost:12306", "http://[::1]:12306", "http://127.8.0.1:12306", "http://0.0.0.0:12306", "file://", "null"} {
			expect(t, origin, d.try(wants(paired, PageRead, origin)).state(), "blocked_url")
		}
	})
}

func TestLeaseEndsWithARevocationABlockOrTheTask(t *testing.T) {
	for name, end := range map[string]func(*desk){
		"revocation": func(d *desk) { _ = d.Revoke(d.Grants()[0]) },
		"block":      func(d *desk) { _ = d.Block("a.example/some/page") },
		"idleness":   func(*desk) { time.Sleep(TaskIdle) },
		"removal":    func(d *desk) { _ = d.Forget(paired.ID) },
	} {
		withDesk(t, func(t *testing.T, d *desk) {
			a := d.try(wants(paired, NetworkObserve, siteA))
			d.open()[0].say(ForTask)
			lease, _ := a.pass.Lease()
			a.pass.Finish(OutcomeOK)
			expect(t, "the pass dies with its call", a.pass.Context().Err() != nil, true)
			expect(t, "the lease does not", lease.Context().Err(), nil)
			end(d)
			synctest.Wait()
			expect(t, "ended by "+name, lease.Context().Err() != nil, true)
		})
	}
}

func TestWhatCannotBeRecordedDoesNotRun(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		for _, answer := range []Answer{Once, Always} {
			a := d.try(wants(paired, PageRead, siteA))
			d.full = true
			d.open()[0].say(answer)
			expect(t, "state", a.state(), "denied")
			expect(t, "says why", strings.Contains(a.err.Error(), "disk is full"), true)
		}
		expect(t, "a block that cannot be stored fails", d.Block(siteA) != nil, true)
		expect(t, "and holds all the same", d.Forbids(siteA), true)
	})
}

func TestPromptAndLogAreSafe(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		r := wants(Client{Name: "x\u202e\nAllow" + strings.Repeat("!", 500)}, PageScript, siteA)
		r.Action, r.Detail = "Open “https://a.example/?token=abc”", "a\u202e\x1b[2J\npassword = 'abc'"
		d.try(r)
		p := d.open()[0]
		expect(t, "client", p.Client, "Unverified: calls itself x Allow"+strings.Repeat("!", 33)+"…")
		expect(t, "detail", p.Detail, `a\u{202E}\u{1B}[2J`+"\npassword = 'abc'")
		p.say(Deny)
		expect(t, "the log holds a secret", strings.Contains(fmt.Sprint(d.entries), "abc"), false)
	})
}

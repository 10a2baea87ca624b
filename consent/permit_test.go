package consent

import (
	"testing"
	"testing/synctest"
	"time"
)

func runOf(c Client, hash string) Request {
	r := wants(c, PageAct, siteA)
	r.Binding = hash
	r.Plan = &Plan{Hash: hash, Listed: map[string][]string{"1": {WarnSend}}}
	return r
}

// approveSeries has the user approve the runs "a" and "b", on two sites. A schedule lasts some time.
func approveSeries(t *testing.T, d *desk, asker Client, lasts time.Duration) *Permit {
	t.Helper()
	r := runOf(asker, "")
	r.Needs = append(r.Needs, Need{PageAct, siteB})
	r.Plan.Series = &Series{Hashes: []string{"a", "b"}}
	if lasts > 0 {
		r.Plan.Series.Until = time.Now().Add(lasts)
	}
	asked := d.try(r)
	if asked.state() != "waits" {
		t.Fatalf("the series %s without a prompt", asked.state())
	}
	prompt := d.open()[0]
	if len(prompt.Choices) != 3 || prompt.Choices[1] != Once {
		t.Errorf("the choices are %v", prompt.Choices)
	}
	prompt.say(Once)
	permit, err := asked.pass.Permit()
	if err != nil {
		t.Fatal(err)
	}
	asked.pass.Finish(OutcomeOK)
	return permit
}

// expectState tries a request, and denies it if it asks.
func expectState(t *testing.T, d *desk, what string, r Request, want string) *attempt {
	t.Helper()
	a := d.try(r)
	if got := a.state(); got != want {
		t.Errorf("%s: got %s, want %s", what, got, want)
	}
	for _, prompt := range d.open() {
		prompt.say(Deny)
	}
	return a
}

func stepOf(run *attempt, warnings ...string) Request {
	r := wants(run.request.Client, PageAct, run.request.Site)
	r.Within = run.pass
	r.Step = "1"
	r.Warnings = warnings
	return r
}

func TestAPermitCoversOnlyItsOwnRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(false)
		defer d.Stop("the test is over")
		d.SetAccess(false)
		client := approveSeries(t, d, InPerson("s"), 0).Client()

		run := expectState(t, d, "an approved run, with access off", runOf(client, "a"), "runs")
		expectState(t, d, "its listed risk", stepOf(run, WarnSend), "runs")
		expectState(t, d, "an unlisted risk", stepOf(run, WarnPay), "waits")
		expectState(t, d, "other values", runOf(client, "c"), "waits")

		elsewhere := runOf(client, "b")
		elsewhere.Profile.ID = "another"
		expectState(t, d, "another profile", elsewhere, "waits")
		wider := runOf(client, "b")
		wider.Needs = append(wider.Needs, Need{PageScript, siteA})
		expectState(t, d, "another scope", wider, "waits")

		second := runOf(client, "b")
		second.Site = siteB
		second.Needs = []Need{{PageAct, siteB}}
		run = expectState(t, d, "a row on the other site", second, "runs")
		expectState(t, d, "its write", stepOf(run), "runs")

		d.SetAccess(true)
		expectState(t, d, "an agent with the same plan", runOf(paired, "a"), "waits")
	})
}

func TestOnlyAnAnsweredSeriesOfTabwardensOwnGivesAPermit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(false)
		defer d.Stop("the test is over")
		byAgent := runOf(paired, "a")
		byAgent.Plan.Series = &Series{Hashes: []string{"a"}}
		for what, r := range map[string]Request{"an agent's series": byAgent, "a single run": runOf(CommandLine(), "a")} {
			asked := d.try(r)
			d.open()[0].say(Once)
			if _, err := asked.pass.Permit(); err == nil {
				t.Errorf("%s gave a permit", what)
			}
		}
	})
}

func TestRowsOutlastTheirTasksButNoInterruption(t *testing.T) {
	for name, interrupt := range map[string]func(*desk){
		"Stop":          func(d *desk) { d.Stop("stop") },
		"Stop the task": func(d *desk) { d.StopTask(d.Tasks()[0].ID) },
		"access off":    func(d *desk) { d.SetAccess(false); d.SetAccess(true) },
		"sleep":         func(d *desk) { d.Interrupt(Verbatim("sleep")) },
	} {
		synctest.Test(t, func(t *testing.T) {
			d := newDesk(false)
			permit := approveSeries(t, d, CommandLine(), 0)
			for range 4 {
				run := expectState(t, d, "a row", runOf(permit.Client(), "a"), "runs")
				if age := run.pass.Task().Age(); age != 0 {
					t.Errorf("the row's task is %v old", age)
				}
				time.Sleep(time.Minute)
				d.FinishTask(permit)
			}
			time.Sleep(2 * TaskLimit)
			run := expectState(t, d, "a row after two hours", runOf(permit.Client(), "b"), "runs")
			interrupt(d)
			if run.pass.Context().Err() == nil || permit.Err() == nil {
				t.Errorf("%s left the row or the permit going", name)
			}
			if state := d.try(runOf(permit.Client(), "a")).state(); state == "runs" || state == "waits" {
				t.Errorf("a row after %s %s", name, state)
			}
		})
	}
}

func TestAScheduleAsksAboutRisksAndEndsInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(false)
		client := approveSeries(t, d, InPerson("s"), 2*StandingLimit).Client()
		run := expectState(t, d, "a run", runOf(client, "a"), "runs")
		expectState(t, d, "a harmless step", stepOf(run), "runs")
		expectState(t, d, "a listed risk", stepOf(run, WarnSend), "waits")

		d.Interrupt(Verbatim("sleep"))
		d.SetAccess(false)
		expectState(t, d, "a run with access off", runOf(client, "a"), "access_off")
		d.SetAccess(true)
		d.SetPolicy(Policy{AskEveryTime: true})
		expectState(t, d, "a run under Ask every time", runOf(client, "a"), "waits")
		d.SetPolicy(Policy{})

		time.Sleep(StandingLimit - time.Minute)
		expectState(t, d, "a run on the last day", runOf(client, "a"), "runs")
		time.Sleep(time.Minute)
		expectState(t, d, "a run after 30 days", runOf(client, "a"), "denied")

		client = approveSeries(t, d, CommandLine(), time.Hour).Client()
		d.Stop("stop")
		expectState(t, d, "a run after Stop", runOf(client, "a"), "denied")
	})
}

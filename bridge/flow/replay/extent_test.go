package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

const (
	openShop = `{"do": "navigate", "url": "https://shop.test/"}`
	next     = `{"do": "click", "target": [{"by": "role", "role": "button", "value": "Next"}]}`
	pay      = `{"do": "click", "target": [{"by": "role", "role": "button", "value": "Pay now"}]}`
)

var inShop = browser.Start{TabID: 7, Origin: "https://shop.test"}

func stepsOf(t *testing.T, steps ...string) *flow.Flow {
	t.Helper()
	return parse(t, `"variables": [{"name": "list", "type": "array"}, {"name": "pin", "secret": true}],
		"steps": [`+strings.Join(steps, ",")+`]`)
}

func planOf(t *testing.T, j Job, start browser.Start) *plan {
	t.Helper()
	if j.Values == nil {
		j.Values = flow.Values{}
	}
	e, err := j.extent()
	if err != nil {
		t.Fatal(err)
	}
	return j.planExtent(e, start, e.onPage || j.tabID() != 0)
}

// listedAndStops returns the numbers of the steps that a plan shows, and of those at which its run would stop.
func listedAndStops(p *plan) string {
	return fmt.Sprint(slices.Sorted(maps.Keys(p.Listed)), slices.Sorted(maps.Keys(p.extent.stops)))
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func TestRehearsalPlansNothingThatIsKnownToCommit(t *testing.T) {
	for commit, want := range map[string]string{
		pay: "[1] [2]",
		`{"do": "click", "risks": ["send"], ` + field + `}`:                      "[1] [2]",
		`{"do": "script", "code": "return 1"}`:                                   "[1] [2]",
		`{"do": "wait", "code": "return 1"}`:                                     "[1] [2]",
		`{"do": "request", "url": "https://shop.test/a"}`:                        "[1] [2]",
		`{"do": "upload", "value": "/a", ` + field + `}`:                         "[1] [2]",
		`{"do": "dialog"}`:                                                       "[1] [2]",
		`{"do": "handOver", "value": "Pay"}`:                                     "[1] [2]",
		`{"do": "script", "code": "return 1", "disabled": true}`:                 "[1 3] []",
		`{"do": "fill", "value": "1", "risks": ["secret"], ` + field + `}`:       "[1 2 3] []",
		`{"do": "if", "condition": "true", "steps": [` + pay + `,` + next + `]}`: "[1 2 3] [2.1]",
		`{"do": "forEach", "list": "list", "steps": [` + next + `,` + pay + `]}`: "[1 2 2.1 3] [2.2]",
	} {
		p := planOf(t, Job{Flow: stepsOf(t, openShop, commit, next), Options: Options{Rehearse: true}}, browser.Start{})
		expect(t, commit, listedAndStops(p), want)
		for _, need := range p.Needs {
			expect(t, "what "+commit+" may do unjudged", browser.CommitOfScope(need.Scope), "")
		}
	}
}

func TestRehearsalSaysWhereItStopsAndAsksForNoLaterSecret(t *testing.T) {
	j := Job{Flow: stepsOf(t, openShop, pay, `{"do": "fill", "value": "{pin}", `+field+`}`), Options: Options{Rehearse: true}}
	p := planOf(t, j, browser.Start{})
	expect(t, "secrets and warnings", len(j.MissingSecrets())+len(p.Warnings), "0")
	expect(t, "the plan", p.Action+"\n"+p.Detail, `Rehearse the flow “x”, up to the first step that would commit
1. Open “https://shop.test/”
Find the target of step 2, which would commit, and stop
As a rehearsal, it stops at any step that turns out to commit.
`)
	expect(t, "an approval of it covers the real run", j.Key() == Job{Flow: j.Flow}.Key(), "false")
}

func TestRunToAStepStopsEvenIfItsBranchIsNotTaken(t *testing.T) {
	f := stepsOf(t, openShop, `{"do": "if", "condition": "true", "steps": [`+next+`], "else": [`+next+`]}`, pay)
	expect(t, "the plan", listedAndStops(planOf(t, Job{Flow: f, Until: "2.2"}, browser.Start{})), "[1 2 2.1] [2.2 3]")
	_, err := Job{Flow: f, Until: "9"}.extent()
	expect(t, "a step that is not there", Explain(err), "The flow has no step 9.")
}

// checkpointAt returns the checkpoint of a job's run in the shop's tab.
func checkpointAt(t *testing.T, j Job, at position) *Checkpoint {
	t.Helper()
	r := j.newRun(nil, planOf(t, j, browser.Start{}), browser.Start{})
	r.at = at
	r.tab = inShop.TabID
	return r.checkpoint(&flow.Step{Kind: flow.Back})
}

func TestGoingOnPlansOnlyWhatIsLeft(t *testing.T) {
	f := stepsOf(t, openShop, `{"do": "if", "condition": "true", "steps": [`+pay+`], "else": [`+pay+`,`+next+`]}`,
		`{"do": "forEach", "list": "list", "steps": [`+pay+`,`+next+`]}`, next)
	for want, at := range map[string]position{
		"[4] []":                 {index: 3},
		"[2 2.3 3 3.1 3.2 4] []": {[]block{{index: 1, otherwise: true}}, 1},
		"[3 3.2 4] []":           {[]block{{index: 2, items: []any{"last"}}}, 1},
		"[3 3.1 3.2 4] []":       {[]block{{index: 2, items: []any{"this", "more"}}}, 1},
	} {
		j, err := checkpointAt(t, Job{Flow: f, Values: flow.Values{}}, at).Job(f)
		if err != nil {
			t.Fatal(err)
		}
		p := planOf(t, j, inShop)
		expect(t, "the steps", listedAndStops(p), want)
		expect(t, "the plan's fault", p.fault, "<nil>")
		elsewhere := planOf(t, j, browser.Start{TabID: inShop.TabID, Origin: "https://bank.test"})
		expect(t, "it goes on in a tab that is on another site now", elsewhere.fault == nil, "false")
	}
}

func TestGoingOnAllowsEditsOnlyFromTheFailedStepOn(t *testing.T) {
	const reload = `{"do": "reload"}`
	c := checkpointAt(t, Job{Flow: stepsOf(t, openShop, pay, next), Values: flow.Values{}}, position{index: 2})
	for what, edit := range map[string]struct {
		flow    *flow.Flow
		allowed bool
	}{
		"the step is mended":          {stepsOf(t, openShop, pay, reload), true},
		"the step is deleted":         {stepsOf(t, openShop, pay), true},
		"a step is put just before":   {stepsOf(t, openShop, pay, reload, next), true},
		"a step is put further up":    {stepsOf(t, openShop, reload, pay, next), false},
		"a step that is done is gone": {stepsOf(t, pay, next, next), false},
		"the variables are gone":      {parse(t, `"steps": [`+openShop+`,`+pay+`,`+next+`]`), false},
	} {
		_, err := c.Job(edit.flow)
		expect(t, what, err == nil, fmt.Sprint(edit.allowed))
	}
}

func TestGoingOnAfterAStepLeavesItOut(t *testing.T) {
	f := stepsOf(t, openShop, pay, next)
	after := checkpointAt(t, Job{Flow: f, Values: flow.Values{}}, position{index: 1}).AfterStep()
	j, err := after.Job(f)
	expect(t, "what is left", []any{listedAndStops(planOf(t, j, inShop)), err}, "[[3] [] <nil>]")
	_, err = after.Job(stepsOf(t, openShop, next, pay, next))
	expect(t, "it goes on although that step has moved", err == nil, "false")
}

func TestGoingOnKeepsTheLimitsOfTheFirstRun(t *testing.T) {
	first := Job{Flow: stepsOf(t, openShop, next, pay, next), Values: flow.Values{}, Until: "3", Options: Options{Rehearse: true}}
	j, err := checkpointAt(t, first, position{index: 1}).Job(stepsOf(t, openShop, pay, next))
	expect(t, "after the failed step is deleted", []any{j.Until, j.Options.Rehearse, err}, "[2 true <nil>]")
}

func TestCheckpointCountsWithoutTheStepThatStartURLAdds(t *testing.T) {
	f := stepsOf(t, pay, next)
	c := checkpointAt(t, Job{Flow: f, Values: flow.Values{}, Options: Options{StartURL: "https://shop.test/"}}, position{index: 2})
	j, err := c.Job(f)
	expect(t, "the step, and what is left of the run", []any{c.Step, listedAndStops(planOf(t, j, inShop)), err}, "[2 [3] [] <nil>]")
}

package flowrun

import (
	"context"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

const shop = "https://shop.test"

var (
	equal   = browsertest.Equal
	outcome = browsertest.Outcome
)

// followInShop has a plan approved once, which lists paying at step 1, and runs that step.
// Every later prompt is denied.
func followInShop(t *testing.T, w *browsertest.World, planned PlannedStep, step func(*Run) error) error {
	t.Helper()
	w.Chrome.Serve(shop+"/", browsertest.Page{Elements: map[string]*browsertest.Element{
		"#pay":  {Role: "button", Name: "Pay"},
		"#note": {Role: "textbox", Name: "Note"},
	}})
	w.Chrome.OpenTab(shop + "/")
	w.Answer(consent.Once, consent.Deny)
	plan := Plan{
		Action: "Run the flow",
		Needs:  []consent.Need{{Scope: consent.PageAct, Origin: shop}},
		Listed: map[string][]string{"1": {consent.WarnPay}},
	}
	following := Following{InTab: true, Draw: func(Start) (Plan, error) { return plan, nil }}
	return w.Call(func(ctx context.Context, call *approval.Call) error {
		_, err := Follow(ctx, call, following, func(run *Run, _ Start) error {
			run.BeginStep(planned)
			return step(run)
		})
		return err
	})
}

func clickPay(run *Run) error {
	_, err := input.Click(run.Pass, run.Call, task.Where{}, input.ClickOptions{Target: approval.Target{Selector: "#pay"}})
	return err
}

func TestPlanCoversOnlyTheRiskyStepThatItListed(t *testing.T) {
	cases := map[string]struct {
		planned PlannedStep
		saw     string
	}{
		"as listed":       {PlannedStep{Number: "1", Site: shop, Name: "pay"}, "click Pay"},
		"another step":    {PlannedStep{Number: "2", Site: shop, Name: "Pay"}, ""},
		"another element": {PlannedStep{Number: "1", Site: shop, Name: "Pay later"}, ""},
		"another site":    {PlannedStep{Number: "1", Site: "https://other.test", Name: "Pay"}, ""},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
				err := followInShop(t, w, c.planned, clickPay)
				equal(t, "ran", err == nil, c.saw != "")
				equal(t, "the page saw", w.Chrome.Saw(), c.saw)
			})
		})
	}
}

func TestPlanCoversAnElementThatItListedUnderItsFormerName(t *testing.T) {
	cases := map[string]struct {
		found Found
		saw   string
	}{
		"the listed element":        {Found{name: "Pay now", presentName: "Pay"}, "click Pay"},
		"a stand-in":                {Found{name: "Pay", presentName: "Pay"}, ""},
		"renamed once it was found": {Found{name: "Pay now", presentName: "Check"}, ""},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
				_ = followInShop(t, w, PlannedStep{Number: "1", Site: shop, Name: "Pay now"}, func(run *Run) error {
					run.NoteFound(c.found)
					return clickPay(run)
				})
				equal(t, "the page saw", w.Chrome.Saw(), c.saw)
			})
		})
	}
}

func TestSecretOfAFlowStaysOutOfTheLog(t *testing.T) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, followInShop(t, w, PlannedStep{Number: "1", Site: shop}, func(run *Run) error {
			run.Hide = strings.NewReplacer("hunter2!", consent.Dots).Replace
			_, err := input.Fill(run.Pass, run.Call, task.Where{}, approval.Target{Selector: "#note"}, "hunter2!")
			equal(t, "outcome", run.Outcome, StepOutcome{Entry: 2, Sent: true})
			return err
		}), "")
		equal(t, "logged", w.Log()[1].Action, "Type “"+consent.Dots+"” into field “Note”")
		equal(t, "the page saw", w.Chrome.Saw(), "type hunter2! into Note")
	})
}

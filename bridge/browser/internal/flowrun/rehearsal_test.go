package flowrun

import (
	"context"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

func TestRehearsalCommitsNothingThatItsPlanAndTheUserWouldAllow(t *testing.T) {
	cases := map[string]struct {
		button browsertest.Element
		saw    string
		stops  bool
	}{
		"a risky name":     {browsertest.Element{Name: "Pay", Sends: "POST " + shop + "/x"}, "", true},
		"a question":       {browsertest.Element{Name: "Yes", InDialog: "Delete this order?"}, "", true},
		"a risky request":  {browsertest.Element{Name: "Next", Sends: "POST " + shop + "/payments"}, "click Next", true},
		"any other change": {browsertest.Element{Name: "Next", Sends: "POST " + shop + "/step3"}, "click Next", true},
		"a search":         {browsertest.Element{Name: "Go", Sends: "POST " + shop + "/search"}, "click Go, POST " + shop + "/search", false},
		"filling the cart": {browsertest.Element{Name: "Add", Sends: "POST " + shop + "/cart"}, "click Add, POST " + shop + "/cart", false},
	}
	plan := Plan{
		Action: "Rehearse the flow",
		Needs:  []consent.Need{{Scope: consent.PageAct, Origin: shop}},
		Listed: map[string][]string{"1": {consent.WarnPay, consent.WarnDelete}},
	}
	following := Following{InTab: true, Draw: func(Start) (Plan, error) { return plan, nil }}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
				c.button.Role = "button"
				w.Chrome.Serve(shop+"/", browsertest.Page{Elements: map[string]*browsertest.Element{"#b": &c.button}})
				w.Chrome.OpenTab(shop + "/")
				w.Answer(consent.Once)
				outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
					_, err := Follow(ctx, call, following, func(run *Run, _ Start) error {
						rehearsal := run.Rehearse()
						run.BeginStep(PlannedStep{Number: "1", Site: shop})
						_, err := input.Click(run.Pass, run.Call, task.Where{}, input.ClickOptions{Target: approval.Target{Selector: "#b"}})
						equal(t, "refused", err != nil, c.stops)
						equal(t, "stopped", !rehearsal.Reason().Empty(), c.stops)
						return nil
					})
					return err
				}), "")
				equal(t, "the page saw", w.Chrome.Saw(), c.saw)
				equal(t, "prompts", len(w.Prompts()), 1)
			})
		})
	}
}

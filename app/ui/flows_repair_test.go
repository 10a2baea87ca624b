package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func TestAgentsFailedRunIsMarkedAndItsFixStaysADraftUntilPublished(t *testing.T) {
	u := editInvoice(t, newHome(t, func(db *store.Store) {
		f := storedFlow(t, "one", invoiceFlow)
		f.Published = true
		must(t, db.SaveFlows(f))
		failed := store.FlowRun{Error: "flow_failed: step 2 failed.",
			Logs:    []byte(`[{"step": "2", "sentence": "Type", "status": "failed", "message": "not_found: there is none."}]`),
			Details: `{"failedStep": "2", "values": [{"name": "customer", "text": "Globex"}], "outputs": [{"name": "total", "text": "12"}]}`}
		for _, run := range []store.FlowRun{failed, {Logs: []byte(`[]`), Extent: store.RunRehearsal}} {
			run.Version = 1
			run.Client = map[bool]string{true: "The flow editor", false: "Test Agent"}[run.Error == ""]
			run.Started = time.Now()
			var err error
			run.ID, err = db.BeginFlowRun("one", run)
			must(t, err)
			must(t, db.EndFlowRun(run))
		}
	}))
	forAgents := func() string {
		f, err := u.app.Flows().GetPublished("send-an-invoice")
		must(t, err)
		return f.Steps[1].Value
	}
	u.click("Runs")
	u.await("Rehearsed")
	u.choose("Test Agent")
	u.click("Values and outputs")
	u.await("Globex")
	u.click("Close", "Go to the failed step")
	u.await("Step 2 failed. There is none.")
	u.await("The run failed at this step.")
	u.click("Fix this step")
	u.set("Dear {customer}")
	u.click("Done")
	u.await("Edited since the run failed here.")
	u.saved()
	u.await("Agents keep version 1 until you publish")

	u.click("More", "Withdraw from agents", "Undo")
	u.screen.Until("the tool", func() bool { all, _ := u.app.Flows().Published(); return len(all) == 1 })
	if got := forAgents(); got != "{customer}" {
		t.Errorf("agents got the draft: %s", got)
	}
	u.click("Publish…", "Publish")
	u.screen.Until("the fix to reach agents", func() bool { return forAgents() == "Dear {customer}" })
}

func TestPublishingNamesTheToolAsAOneClickClientSeesIt(t *testing.T) {
	u := editInvoice(t, invoiceHome(t))
	client, err := setup.FindApp("cursor")
	must(t, err)
	_, err = bridge.Connect(bridge.Propose(u.app.Launch(), client), u.app.RenewToken)
	must(t, err)
	u.click("Publish…")
	u.await("flow_send-an-invoice\nCursor")
	u.click("Publish")
	u.await("Agents can now call flow_send-an-invoice.")
}

// drag drags one row of the step list to the upper edge of another, which may be the one after the last.
func (u user) drag(from, before int) {
	var grips []fyne.Draggable
	for _, o := range uitest.All[fyne.Draggable](u.top()) {
		if strings.HasSuffix(fmt.Sprintf("%T", o), ".grip") {
			grips = append(grips, o)
		}
	}
	at := u.screen.Driver().AbsolutePositionForObject(grips[0].(fyne.CanvasObject))
	at.Y += float32(before) * (grips[0].(fyne.CanvasObject).Size().Height + theme.Padding())
	grips[from].Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: at}})
	grips[from].DragEnd()
}

func TestStepsAreDraggedIntoAndOutOfBlocks(t *testing.T) {
	u := editInvoice(t, newHome(t, func(db *store.Store) {
		must(t, db.SaveFlows(storedFlow(t, "one", `{"name": "Send an invoice", "slug": "a",
			"steps": [{"do": "reload"}, {"do": "if", "condition": "true", "steps": [{"do": "back"}]}, {"do": "forward"}]}`)))
	}))
	u.drag(1, 3) // into itself
	if !u.sees("Saved") {
		t.Error("a block went inside itself")
	}
	u.drag(0, 4)
	u.expectSteps(u.saved(), "1 if", "1.1 back", "1.2 reload", "2 forward")
	u.drag(0, 6)
	u.expectSteps(u.saved(), "1 forward", "2 if", "2.1 back", "2.2 reload")
	u.drag(2, 0)
	u.expectSteps(u.saved(), "1 back", "2 forward", "3 if", "3.1 reload")
}

func TestPositionalStepIsFlaggedAndAVariableIsDescribed(t *testing.T) {
	u := editInvoice(t, invoiceHome(t))
	const flagged = "Found only by its position."
	if u.sees(flagged) {
		t.Error("a step with a name is flagged")
	}
	u.click("Add a step…", "Click", "Add a locator")
	u.set("li:nth-child(2)")
	u.click("Done")
	u.await(flagged)

	u.click("Variables", "Edit")
	u.set("Customer", "customer", "The legal name")
	u.click("Done")
	if schema := string(u.saved().Schema()); !strings.Contains(schema, "The legal name") {
		t.Errorf("the schema is %s", schema)
	}
}

package ui

import (
	"testing"

	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
)

func TestAPartOfATaskIsPreviewedAndSaved(t *testing.T) {
	u := start(t, "Activity", newHome(t, nil), 0)
	trail := library.Trail{
		{Step: flow.Step{Kind: flow.Navigate, URL: "https://shop.example.com/"}, TabID: 1},
		{Step: flow.Step{Kind: flow.HandOver, Value: "Please sign in"}, TabID: 1},
		{Step: flow.Step{Kind: flow.Reload}, TabID: 1},
	}
	u.flowScreens().AskSaveTask(flowHost(u.window.visit), trail)
	u.await("3 steps")
	uitest.All[*widget.Select](u.top())[1].SetSelectedIndex(1)
	u.await("2 steps")
	u.set("Sign in to the shop")
	u.click("Save as a draft")
	u.await("Add a step…")
	saved, err := u.app.Flows().Get("sign-in-to-the-shop")
	must(t, err)
	u.expectSteps(saved, "1 navigate", "2 handOver")
}

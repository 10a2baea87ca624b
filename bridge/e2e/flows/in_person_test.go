package flows_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/consent"
)

// A refusingUser denies every prompt, and counts them.
type refusingUser struct{ asked atomic.Int32 }

func (u *refusingUser) Ask(context.Context, consent.Prompt) (consent.Answer, error) {
	u.asked.Add(1)
	return consent.Deny, nil
}

// The app runs in this process, so that the test can call what the window's buttons call.
func TestTheUsersOwnPickAndRecordingNeedNoDialogAndNoAccess(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	h := harness.NewHome()
	var user refusingUser
	app := check.Must(bridge.Start(bridge.Options{Home: home.Dir(h), Mode: bridge.ModeTray, Prompter: &user}))
	t.Cleanup(func() { app.Close() })
	browser := harness.StartChromium(t, h, d.BrowserWindow())
	t.Cleanup(browser.Kill)
	h.AwaitBrowsers(t, 1)
	check.Equal(t, "access", app.Status().Access, false)
	w := &harness.World{Agent: &harness.Agent{T: t}, Browser: browser}
	r := &harness.Recorder{World: w, Window: d.Window(".*Chromium")}

	shop := harness.NewSite(t, "shop.test")
	other := harness.NewSite(t, "other.test")
	const page = `<button ondblclick="saw('double')" onclick="saw('click')" onpointerdown="saw('down')">%s</button>`
	cart := shop.At("/cart", fmt.Sprintf(page, "Basket"))
	browser.OpenTab(t, cart)
	otherTab := browser.OpenTab(t, other.At("/checkout", fmt.Sprintf(page, "Go to checkout")))
	stored := check.Must(app.Flows().Create(&flow.Flow{Name: "Shop", Steps: []flow.Step{
		{Kind: flow.Navigate, URL: cart}, {Kind: flow.Reload},
	}}))

	picked := make(chan string)
	go func() {
		step, err := app.Flows().PickInPerson(t.Context(), stored.Flow, flow.Step{Kind: flow.Click})
		picked <- fmt.Sprint(step.Target, " ", step.Site, " ", err)
	}()
	check.Eventually(t, "the flow's tab is in front", func() bool {
		return browser.Chrome(t, `(await chrome.tabs.get(%d)).active`, otherTab) == "false"
	})
	r.On("/cart")
	r.AwaitText("Click the element")
	browser.Chrome(t, `chrome.tabs.update(%d, { active: true })`, otherTab)
	r.On("/checkout")
	r.AwaitText("Click the element")
	r.Press("button", "--repeat", "2", "--delay", "60")
	check.Equal(t, "the pick", <-picked, "button “Go to checkout” "+other.Origin+" <nil>")

	app.Flows().RecordInPerson(library.Place{FlowID: stored.ID, After: "1"})
	r.At("/checkout")
	r.Press("button")
	other.Sees(t, "down", "click")
	check.Equal(t, "what the pages saw", fmt.Sprint(shop.Events(), len(other.Events())), "[] 2")
	r.AwaitMarker("Click")
	r.PressMarker("Stop")
	check.Eventually(t, "the recording has ended", func() bool { return app.Flows().Recording().Count == 1 })
	check.Equal(t, "the steps", harness.Sentences(*check.Must(app.Flows().Get(stored.ID)).Flow),
		"Open “"+cart+"”\nClick button “Go to checkout”\nReload the page")
	check.Equal(t, "prompts", user.asked.Load(), 0)
}

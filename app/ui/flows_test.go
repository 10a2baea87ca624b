package ui

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
)

const invoiceFlow = `{"name": "Send an invoice", "slug": "send-an-invoice",
	"variables": [{"name": "customer", "label": "Customer", "default": "Acme Ltd"}, {"name": "pin", "label": "PIN", "secret": true}],
	"steps": [{"do": "navigate", "url": "https://books.example.com/new"},
		{"do": "fill", "value": "{customer}", "target": [{"by": "role", "role": "textbox", "value": "Customer"}]},
		{"do": "fill", "value": "{pin}", "target": [{"by": "role", "role": "textbox", "value": "PIN"}]},
		{"do": "click", "target": [{"by": "css", "value": "#old"}, {"by": "role", "role": "button", "value": "Send"}]}]}`

func storedFlow(tb testing.TB, id, file string) store.Flow {
	tb.Helper()
	f := store.Flow{ID: id, Version: 1, Saved: time.Now(), Source: "a recording"}
	must(tb, json.Unmarshal([]byte(file), &f.Flow))
	return f
}

func invoiceHome(tb testing.TB) home.Dir {
	tb.Helper()
	return newHome(tb, func(db *store.Store) { must(tb, db.SaveFlows(storedFlow(tb, "one", invoiceFlow))) })
}

func editInvoice(tb testing.TB, dir home.Dir) user {
	tb.Helper()
	u := start(tb, "Flows", dir, 0)
	u.choose("Send an invoice")
	u.await("Add a step…")
	return u
}

// choose clicks the row of a list that shows a text.
func (u user) choose(text string) {
	u.tb.Helper()
	var row fyne.Tappable
	u.screen.Until("the row “"+text+"”", func() bool {
		for _, o := range uitest.All[fyne.Tappable](u.top()) {
			if strings.Contains(fmt.Sprintf("%T", o), "listItem") && strings.Contains(uitest.Text(o.(fyne.CanvasObject)), text) {
				row = o
				return true
			}
		}
		return false
	})
	row.Tapped(&fyne.PointEvent{})
}

// press clicks the first button that has only an icon.
func (u user) press(icon fyne.Resource) {
	u.tb.Helper()
	buttons := uitest.All[*widget.Button](u.top())
	uitest.Click(buttons[slices.IndexFunc(buttons, func(b *widget.Button) bool { return b.Text == "" && b.Icon.Name() == icon.Name() })])
}

// set replaces the text of a form's first fields.
func (u user) set(texts ...string) {
	for i, text := range texts {
		uitest.All[*widgets.Entry](u.top())[i].SetText(text)
	}
}

func (u user) saved() store.Flow {
	u.tb.Helper()
	u.click("Save")
	u.await("Saved")
	f, err := u.app.Flows().Get("one")
	must(u.tb, err)
	return f
}

func (u user) expectSteps(f store.Flow, want ...string) {
	u.tb.Helper()
	var got []string
	for number, s := range f.All() {
		got = append(got, number+" "+string(s.Kind)+map[bool]string{true: " off"}[s.Disabled])
	}
	if !slices.Equal(got, want) {
		u.tb.Errorf("the steps are %q, want %q", got, want)
	}
}

func TestFlowIsPublishedUnderANewNameThenDeletedAndRestored(t *testing.T) {
	u := editInvoice(t, invoiceHome(t))
	published := func(n int) {
		t.Helper()
		u.screen.Until("the tools to change", func() bool { all, _ := u.app.Flows().Published(); return len(all) == n })
	}
	u.click("Publish…")
	u.await("What agents will see")
	u.set("Счёт", "Not a slug")
	u.click("Publish")
	u.await("may have only a-z")
	u.set("Счёт", "")
	u.await("flow.schiot")
	u.click("Publish")
	u.await("Agents can now call flow.schiot.")
	published(1)
	u.click("More", "Delete flow")
	published(0)
	u.await("Look it over")
	u.click("Undo")
	published(1)
	u.await("Счёт")
}

func TestLastRunShowsAndOffersItsRepair(t *testing.T) {
	u := editInvoice(t, newHome(t, func(db *store.Store) {
		must(t, db.SaveFlows(storedFlow(t, "one", invoiceFlow)))
		run := store.FlowRun{Version: 1, Client: "Test Agent", Started: time.Now(), TookMs: 2345,
			Logs: []byte(`[{"step": "4", "sentence": "Click", "status": "success", "tookMs": 77, "repair": [{"by": "css", "value": "#new"}]}]`)}
		var err error
		run.ID, err = db.BeginFlowRun("one", run)
		must(t, err)
		must(t, db.EndFlowRun(run))
	}))
	u.click("Runs")
	u.await("77 ms")
	u.click("Steps", "Repair", "Use the new locators")
	if target := u.saved().Steps[3].Target; len(target) != 1 || target[0].Value != "#new" {
		t.Errorf("the target is %#v", target)
	}
}

func TestFlowIsExportedAndImported(t *testing.T) {
	u := editInvoice(t, invoiceHome(t))
	u.click("More", "Export for Chrome DevTools Recorder")
	u.await("The file differs from the flow")
	u.click("Close", "More", "Export")
	u.await("send-an-invoice.json")
	must(t, os.WriteFile(filepath.Join(u.home.Downloads(), "broken.json"), []byte(`{"steps": [`), 0o600))
	u.click("Flows", "Import…")
	u.choose("broken.json")
	u.click("Import")
	u.await("Nothing was imported.")
	u.choose("send-an-invoice.json")
	u.click("Import")
	u.await("Imported 1 flow as a draft")
	all, err := u.app.Flows().List()
	must(t, err)
	if all[1].Slug = all[0].Slug; len(all) != 2 || !slices.Equal(convert.Export(all[0].Flow), convert.Export(all[1].Flow)) {
		t.Errorf("the flows are %+v", all)
	}
}

// crowdedHome has 1,000 flows, the newest of which has 2,000 steps.
func crowdedHome(tb testing.TB) home.Dir {
	tb.Helper()
	all := make([]store.Flow, 1000)
	for i := range all {
		all[i] = storedFlow(tb, fmt.Sprint(i), invoiceFlow)
		all[i].Name, all[i].Slug = fmt.Sprint("Job ", i), fmt.Sprint("job-", i)
	}
	long := storedFlow(tb, "one", invoiceFlow)
	long.Steps, long.Saved = slices.Repeat(long.Steps, flow.MaxSteps/4), time.Now().Add(time.Minute)
	all[0] = long
	return newHome(tb, func(db *store.Store) { must(tb, db.SaveFlows(all...)) })
}

func TestManyFlowsAreSearchedAndALongOneStaysWithinItsLimit(t *testing.T) {
	u := start(t, "Flows", crowdedHome(t), 0)
	u.await("Send an invoice")
	u.fill("777 JOB")
	if u.await("Job 777"); u.sees("Send an invoice") {
		t.Error("the search shows other flows")
	}
	u.fill("invoice")
	u.choose("Send an invoice")
	u.click("Add a step…", "Reload", "Done")
	u.await("A flow may have 2,000 steps at most.")
}

func BenchmarkMoveAStepAmong2000(b *testing.B) {
	u := editInvoice(b, crowdedHome(b))
	u.choose("books.example.com")
	for down := true; b.Loop(); down = !down {
		u.press(map[bool]fyne.Resource{true: theme.MoveDownIcon(), false: theme.MoveUpIcon()}[down])
	}
}

func TestPlainNamesAreSwitchedForOneClient(t *testing.T) {
	u := start(t, "Clients", newHome(t, nil), 0)
	u.click("Connect a client…", "With a token…")
	u.fill("Strict")
	u.click("Connect")
	u.screen.Until("the client", func() bool { return len(uitest.All[*widgets.Switch](u.window.Content())) > 0 })
	uitest.Click(uitest.All[*widgets.Switch](u.window.Content())[0])
	clients, err := u.app.Clients()
	must(t, err)
	u.screen.Until("plain names", func() bool { return u.app.PlainNames(clients[0].ID) })
}

func TestRecordingAndRunningNeedABrowserButNoAccess(t *testing.T) {
	u := start(t, "Flows", invoiceHome(t), 0)
	u.click("Record")
	u.await("The recording made no flow. No browser is connected")
	u.press(theme.CancelIcon())
	u.choose("Send an invoice")
	u.click("Run…")
	u.set("Acme Ltd", "4711")
	u.click("Run")
	u.await("No browser is connected")
}

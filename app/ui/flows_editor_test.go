package ui

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

func TestFlowStepsAreAddedMovedDisabledAndDeletedWithUndo(t *testing.T) {
	u := editInvoice(t, invoiceHome(t))
	u.choose("field “PIN”")
	u.click("Add a step…", "If", "Done")
	u.await("It needs a condition.")
	u.set(`customer != ""`)
	u.click("Done")
	u.choose("button “Send”")
	u.press(theme.MoveUpIcon())
	u.press(theme.MoveUpIcon())
	u.press(theme.MoreVerticalIcon())
	u.click("Disable")
	u.choose("books.example.com")
	u.press(theme.MoreVerticalIcon())
	u.click("Delete step")
	u.expectSteps(u.saved(), "1 fill", "2 fill", "3 if", "3.1 click off")
	u.press(theme.ContentUndoIcon())
	u.expectSteps(u.saved(), "1 navigate", "2 fill", "3 fill", "4 if", "4.1 click off")

	u.click("Versions")
	u.await("Version 1")
	buttons := slices.DeleteFunc(uitest.All[*widget.Button](u.top()), func(b *widget.Button) bool { return b.Text != "View" })
	uitest.Click(buttons[len(buttons)-1])
	u.click("Go back to this version")
	u.expectSteps(u.saved(), "1 navigate", "2 fill", "3 fill", "4 click")
}

func TestEveryKindOfStepKeepsItsFieldsThroughItsForm(t *testing.T) {
	const target = `"target": [{"by": "text", "value": "a", "tag": "b", "near": "c"}]`
	kinds := map[flow.Kind]bool{}
	u := start(t, "Flows", newHome(t, nil), 0)
	for _, step := range []string{`"navigate", "url": "https://a.test"`, `"openTab", "url": "https://a.test"`, `"back"`, `"forward"`, `"reload"`, `"closeTab"`,
		`"click", "count": 1, "button": "left", "risks": ["pay"], "retries": 2, ` + target, `"hover", ` + target, `"fill", "value": " two\nlines ", ` + target,
		`"press", "keys": "Enter"`, `"press", "value": "x"`, `"scroll", "offset": {"x": 0.5, "y": 9}`, `"drag", "to": [{"by": "css", "value": "b"}], ` + target,
		`"upload", "value": "/a", ` + target, `"dialog", "dismiss": true`, `"switchTab", "tab": 2`, `"switchTab", "what": "title", "value": "a"`,
		`"wait", "ms": 5`, `"wait", "code": "return 1"`, `"assert", "condition": "true"`, `"assert", "what": "attribute", "attribute": "a", "is": "lacks", "value": "b", ` + target,
		`"extract", "what": "table", "saveAs": "rows"`, `"screenshot", "fullPage": true`, `"script", "code": "return 1", "assign": {"a": "b.c"}`,
		`"request", "url": "https://a.test", "headers": {"a": " b: c"}, "form": {"a=": "b"}`, `"if", "condition": "true", "else": [{"do": "back"}]`,
		`"forEach", "list": "list", "steps": [{"do": "back"}]`, `"handOver", "value": "Sign in"`,
	} {
		f, err := u.app.Flows().Create(storedFlow(t, "", `{"name": "x", "variables": [{"name": "list"}], "steps": [{"do": `+step+`}]}`).Flow)
		must(t, err)
		kinds[f.Steps[0].Kind] = true
		u.window.showFlow(f.ID)
		u.choose(f.Steps[0].Sentence(nil))
		if u.click("Edit", "More options", "Done"); !u.sees("Saved") {
			t.Errorf("the form changed or refused %s:\n%s", step, uitest.Text(u.top()))
		}
	}
	if len(kinds) != len(flow.Kinds()) {
		t.Errorf("only %d kinds were tried", len(kinds))
	}
}

func TestRenamingAVariableTakesItsPlaceholdersAndItsSecretAlong(t *testing.T) {
	u := editInvoice(t, invoiceHome(t))
	u.click("Variables", "Keyring…")
	u.await("You are asked for it at each run")
	u.set("4711")
	u.click("Save")
	u.await("The value is in your keyring.")
	u.press(theme.DeleteIcon()) // of the customer, whose default then stays in its step
	u.press(theme.DeleteIcon())
	u.await("Step 3 uses “pin”")
	u.click("Edit")
	u.set("PIN", "timeoutMs")
	u.click("Done")
	u.await("has the name of a run option")
	u.set("PIN", "code")
	u.click("Done")
	f := u.saved()
	if got := fmt.Sprint(f.Steps[1].Value, f.Steps[2].Value, len(f.Variables), u.app.Flows().HasSecret("one", "code"), u.app.Flows().HasSecret("one", "pin")); got != "Acme Ltd{code}1 true false" {
		t.Errorf("got %s", got)
	}
}

func TestUnsavedEditsOutlastThePageAndTheApp(t *testing.T) {
	dir := invoiceHome(t)
	t.Run("before", func(t *testing.T) {
		u := editInvoice(t, dir)
		u.click("Add a step…", "Reload", "Done", "Flows")
		u.await("Unsaved edits")
	})
	u := editInvoice(t, dir)
	u.await("Reload the page")
	if f, _ := u.app.Flows().Get("one"); len(f.Steps) != 4 {
		t.Error("an edit reached agents before it was saved")
	}
	u.expectSteps(u.saved(), "1 navigate", "2 fill", "3 fill", "4 click", "5 reload")
	u.click("Flows")
	if u.await("5 steps"); u.sees("Unsaved edits") {
		t.Error("the saved flow still has edits")
	}
}

package pages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestElementAsTheOutlineSpellsIt(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button onclick="saw('save and go')">Save and continue</button> <button onclick="saw('save')">Save</button>
		<button hidden onclick="saw('hidden')">Save</button> <a href="#top" onclick="saw('link')">Save</a>
		<label>Your name <input type="search" onchange="saw('name ' + this.value)"></label>
		<iframe srcdoc="<button onclick='fetch(&quot;/saw?framed&quot;)'>In a frame</button>"></iframe>
		<x-closed></x-closed><script>
		$("x-closed").attachShadow({ mode: "closed" }).innerHTML = '<button onclick="saw(\'closed\')">Say "hi"</button>'</script>`)
	for _, element := range []string{
		`button "Save"`, `- link "Save" [ref=ref_1]`, `button "SAVE AND CONTINUE"`, `button "in a frame"`, `button "Say \"hi\""`,
	} {
		check.Equal(t, "method", w.OK("chrome_click_element", args{"element": element}).Str("clickMethod"), "element")
	}
	w.OK("chrome_fill_or_select", args{"element": `Your name`, "value": "Ada"})
	w.OK("chrome_fill_or_select", args{"element": `textbox "Your name"`, "value": "Bo"})
	w.SawOnly(w.Site, "save", "link", "save and go", "framed", "closed", "name Ada", "name Bo")
}

func TestAmbiguousElementFailsWithTheCandidates(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<table><tr><td>Tea<td><button onclick="saw('tea')">Show</button>
		<tr><td>Coffee<td><button onclick="saw('coffee')">Show</button></table> <a href="/help">Help</a>`)
	failure := w.Fails("bad_argument", "chrome_click_element", args{"element": `button "Show"`})
	check.Contains(t, failure, "2 elements", `in "Tea Show"`)
	w.Click(harness.FirstMatch(t, failure, `(ref_\d+)\] in "Coffee`))

	check.Contains(t, w.Fails("not_found", "chrome_click_element", args{"element": `button "Help"`, "timeout": 0}), `link "Help"`)
	w.Fails("not_found", "chrome_click_element", args{"element": `button "Sho"`, "timeout": 0})
	w.Fails("bad_argument", "chrome_click_element", args{"element": `button "Show`})
	w.SawOnly(w.Site, "coffee")
}

func TestCandidatesAreNotToldOfAPageThatMayNotBeRead(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	tab := w.Browser.OpenTab(t, w.Site.Page(`<p>Balance 7431 <button>Show</button><p>Debt 12 <button>Show</button>`))
	w.User(harness.Always("deny"))
	check.Lacks(t, w.Fails("denied", "chrome_click_element", args{"element": `button "Show"`, "tabId": tab}), "7431", "2 elements")
}

func TestElementInADialogComesBeforeThePage(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button onclick="saw('page')">Next</button>
		<div style="position:fixed;inset:0;background:#0008"><button onclick="saw('dialog')">Next</button></div>`)
	w.OK("chrome_click_element", args{"element": `button "Next"`})
	w.SawOnly(w.Site, "dialog")
}

func TestBatchCrossesPagesByElement(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	second := w.Site.Page(`<input aria-label="Title"> <label><input type="checkbox"> Urgent</label>
		<button onclick="saw($('input').value + ' ' + $('[type=checkbox]').checked)">Show</button>`)
	first := w.Site.Page(fmt.Sprintf(`<a href=%q>New issue</a> <button onclick="saw('wrong')">Show more</button>`, second))
	tab := w.Browser.OpenTab(t, first)
	w.OK("chrome_batch", args{"steps": []args{
		{"tool": "chrome_click_element", "arguments": args{"element": `link "New issue"`, "tabId": tab}},
		{"tool": "chrome_fill_or_select", "arguments": args{"element": `textbox "Title"`, "value": "Leak"}},
		{"tool": "chrome_fill_or_select", "arguments": args{"element": `checkbox "Urgent"`, "value": true}},
		{"tool": "chrome_click_element", "arguments": args{"element": `button "Show"`}},
	}})
	w.SawOnly(w.Site, "Leak true")
	check.Equal(t, "prompts", len(w.Asked()), 1)
}

func TestFieldIsFoundByTheTextBeforeIt(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div>Time zone:</div><input placeholder="UTC" onchange="saw('zone ' + this.value)">
		<div>Notes</div><button>Show</button><input onchange="saw('wrong')"> <dialog aria-label="Welcome">Hello</dialog>`)
	w.OK("chrome_fill_or_select", args{"element": `textbox "Time zone"`, "value": "CET"})
	w.Fails("not_found", "chrome_click_element", args{"element": `textbox "Notes"`, "timeout": 0})
	w.SawOnly(w.Site, "zone CET")

	w.Script(`document.querySelector("dialog").showModal()`)
	behindDialog := args{"element": `textbox "Time zone"`, "value": "EET"}
	check.Contains(t, w.Fails("covered", "chrome_fill_or_select", behindDialog), `dialog "Welcome" is open`)
}

func TestBatchDoesNotCoverAButtonWithMoreWordsThanWereShown(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.User(func(p harness.Prompt) string {
		if strings.Contains(p.Action, "steps") {
			return "once"
		}
		return "deny"
	})
	w.Fails("partly_done", "chrome_batch", args{"steps": []args{
		{"tool": "chrome_navigate", "arguments": args{"url": w.Site.Page(`<button onclick="saw('lost')">Don't keep</button>`)}},
		{"tool": "chrome_click_element", "arguments": args{"element": `button "Keep"`}},
	}})
	check.Contains(t, w.Asked()[1].Action, "Don't keep")
	w.SawOnly(w.Site)
}

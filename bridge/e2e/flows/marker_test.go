package flows_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// invoices serves a page that shows the latest invoice above a list of all. It returns the page's address.
func invoices(site *harness.Site, latest *atomic.Int32) string {
	return site.Handle("/invoices", func(w http.ResponseWriter, _ *http.Request) {
		var rows string
		for n := latest.Load() - 1; n > 0; n-- {
			rows += fmt.Sprintf(`<li><b>INV-%03d</b> Paid`, n)
		}
		harness.WritePage(w, fmt.Sprintf(`<p>Latest <b id="invoice-%d">INV-%03[1]d</b> <span class="state is-open">Open</span></p>
			<button id="one" onclick="saw('one')">One</button> <button id="two" onclick="saw('two')">Stop</button>
			<button id="three" onclick="saw('three')">Three</button><ul>%s</ul>`, latest.Load(), rows))
	})
}

func TestTheMarkerPausesUndoesChecksAndReads(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	r := &harness.Recorder{World: w, Window: window}
	var latest atomic.Int32
	latest.Store(3)
	address := invoices(w.Site, &latest)
	window.AwaitFocus()
	window.Xdotool("key", "ctrl+t")
	check.Eventually(t, "the new tab is open", func() bool { return len(w.Browser.Tabs(t)) == 2 })
	w.PressRecord("Record a flow")
	check.Lacks(t, w.AwaitPrompt(t).Action, "about:")
	check.Eventually(t, "the recording has begun", func() bool { return w.Home.Status().Tasks > 0 })
	w.Browser.Chrome(t, `chrome.tabs.update({ url: %q })`, address) // keys get lost while the new tab's page loads
	r.At("/invoices")

	r.Press("#one")
	r.AwaitMarker("2. Click button “One”")
	r.PressMarker("Undo")
	r.AwaitMarker("1. Open")
	r.PressMarker("Pause")
	r.AwaitText("recording is paused")
	r.Press("#three")
	w.Site.Sees(t, "three")
	r.PressMarker("Resume")
	r.AwaitText("Tabwarden is recording")
	r.Press("#two")
	r.Pick("Read this", "p b")
	r.Pick("Check this", ".state")
	r.PressMarker("Stop")

	slug := r.Draft()
	f, file := w.Home.Exported(t, slug)
	check.Equal(t, "the name", f.Name, "Stop ("+strings.TrimPrefix(w.Site.Origin, "http://")+")")
	check.Equal(t, harness.Sentences(f), len(f.Steps), 4)
	check.Lacks(t, file, "INV-003", "invoice-3", "is-open")
	latest.Store(4)
	w.Home.Run(t, "flow", "publish", slug)
	result := w.OK("flow."+slug, nil)
	check.Equal(t, "outputs and warnings", fmt.Sprint(result.Get("outputs"), result.List("logs")), "map[latest:INV-004] []")
	w.SawOnly(w.Site, "one", "three", "two", "two")
}

func TestAStoredFlowDoesNotFindWhatItReadsByItsOldText(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	var latest atomic.Int32
	latest.Store(4)
	address := invoices(w.Site, &latest)
	target := func(text string) string {
		return fmt.Sprintf(`[{"by": "text", "value": %q, "tag": "b"}, {"by": "css", "value": "body > p:nth-child(1) > b:nth-child(1)"}]`, text)
	}
	read := w.OK(w.Publish(`"steps": [{"do": "navigate", "url": %q},
		{"do": "extract", "what": "text", "saveAs": "listed", "target": %s},
		{"do": "extract", "what": "text", "saveAs": "gone", "target": %s}]`, address, target("INV-003"), target("INV-900")),
		args{"returnLogs": true})
	check.Equal(t, "outputs", fmt.Sprint(read.Get("outputs")), "map[gone:INV-004 listed:INV-004]")
	check.Lacks(t, read.Text, "fallback", "repair")

	checking := w.Publish(`"steps": [{"do": "navigate", "url": %q},
		{"do": "assert", "what": "text", "value": "INV-003", "timeoutMs": 200, "target": %s}]`, address, target("INV-003"))
	check.Contains(t, w.Call(checking, nil).Text, "flow_failed", "INV-004")
}

func TestAStepThatFindsARenamedElementAsksAgain(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q},
		{"do": "click", "target": [{"by": "role", "role": "button", "value": "Continue"}, {"by": "css", "value": "#go"}]}]`,
		w.Site.Page(`<button id="go" onclick="saw('clicked')">Next step</button>`))
	w.User(func(p harness.Prompt) string {
		if strings.Contains(p.Action, "Next step") {
			return "deny"
		}
		return "once"
	})
	check.Equal(t, "the run failed", w.Call(tool, nil).Failed, true)
	check.Contains(t, fmt.Sprint(w.Asked()[1].Warnings), "another name")
	w.User(harness.Generous)
	w.SawOnly(w.Site)
}

// A list as TodoMVC draws it: a double click opens a field with no name, and a row's button shows only under the mouse.
const taskList = `<style>.remove, nav ul { display: none } li:hover .remove { display: inline } nav:hover ul { display: block }</style>
	<nav style="position: absolute; left: 300px"><a href="#">Tools</a><ul style="margin: 0"><li><a href="#" id="archive" onclick="saw('archive')">Archive</a></ul></nav>
	<input aria-label="Task" onkeydown="event.key == 'Enter' && (add(value), value = '')"><ol style="width: 200px"></ol><script>
	function add(text) {
		$("ol").insertAdjacentHTML("beforeend", '<li><label></label> <button class="remove">Remove</button>');
		const label = $("ol > li:last-child label"), row = label.parentNode;
		label.textContent = text;
		row.lastChild.onclick = () => { saw("remove " + label.textContent); row.remove() };
		label.ondblclick = () => {
			const field = row.appendChild(Object.assign(document.createElement("input"), { className: "edit" }));
			field.onkeydown = (e) => {
				if (e.key != "Enter") return;
				saw(label.textContent + " is " + field.value);
				label.textContent = field.value;
				field.remove();
			};
			field.focus();
		};
	}
	if (localStorage.used) ["Old", "Older"].forEach(add);
	localStorage.used = true</script>`

func TestARecordingFollowsTheFocusAndHoversOnAListThatHasChanged(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	w.Browser.OpenTab(t, w.Site.At("/tasks", taskList))
	r := w.StartRecording(window, "/tasks")
	r.Press("input")
	window.Xdotool("type", "Bake\nMow\n")
	r.AwaitText("Mow")
	r.Press("ol label", "--repeat", "2", "--delay", "60")
	check.Eventually(t, "the field is open", func() bool { return w.Browser.Evaluate(t, "/tasks", `!!$(".edit")`) == "true" })
	window.Xdotool("type", "Cook\n")
	w.Site.Sees(t, "Bake is Cook")
	for _, pair := range [][2]string{{"ol > li:last-child label", "ol > li:last-child .remove"}, {"nav a", "#archive"}} {
		window.Xdotool("sleep", "0.5")
		r.Point(pair[0])
		window.Xdotool("sleep", "0.3")
		r.Press(pair[1])
	}
	w.Site.Sees(t, "archive")
	r.PressMarker("Stop")

	slug := r.Draft()
	f, _ := w.Home.Exported(t, slug)
	check.Contains(t, harness.Sentences(f), "into the field that has the focus", "“{task_2}”\nClick button “Remove”", "link “Tools”")
	w.Home.Run(t, "flow", "run", slug, "--var", "task=Paint", "--var", "task_2=Dust", "--var", f.Variables[2].Name+"=Mop")
	check.Equal(t, "the third variable", f.Variables[2].Name, "edit")
	w.SawOnly(w.Site, "Bake is Cook", "remove Mow", "archive", "Paint is Mop", "remove Dust", "archive")
}

func TestASavedTaskKeepsItsWaitsAndHandOvers(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input aria-label="Name"><button onclick="setTimeout(() => $('p').textContent = 'Ready for ' + $('input').value, 200)">Prepare</button>
		<p></p><button id="last" onclick="saw($('p').textContent)">Next</button>`)
	w.Fill("input", "Ann")
	w.Click("button")
	w.OK("chrome_computer", args{"action": "wait", "text": "Ready for Ann"})
	w.OK("chrome_computer", args{"action": "wait", "duration": 0.1})
	w.OK("chrome_ask_user", args{"message": "Look it over"})
	w.Click("#last")
	slug := w.OK("record_replay_save", args{"name": "With waits"}).Str("slug")
	f, file := w.Home.Exported(t, slug)
	check.Contains(t, harness.Sentences(f), "Ready for {name}", "Hand the tab over to you: “Look it over”")
	check.Contains(t, file, `"ms": 100`, `"tabwardenFlow": 2`)

	w.User(harness.Generous)
	w.Home.Run(t, "flow", "run", slug, "--var", "name=Bob")
	check.Contains(t, w.Asked()[1].Action, "Look it over")
	w.SawOnly(w.Site, "Ready for Ann", "Ready for Bob")
}

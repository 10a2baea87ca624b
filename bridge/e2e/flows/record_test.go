package flows_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestRecordingCatchesEveryKindOfInputAndReplays(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	inner := harness.NewSite(t, "frame.test")
	w.Site.At("/popup", `<button onclick="saw('popup')">Fine</button>`)
	w.Site.At("/typed", `<a href="/popup" target="_blank">More</a>`)
	w.Site.At("/second",
		`<ul><li>Apple <button onclick="saw('apple')">Add</button><li>Pear <button id="pear" onclick="saw('pear')">Add</button></ul>
		<span id="word" ondblclick="saw('double')">Twice</span><span id="host"></span>
		<p><span id="card" draggable="true">Card</span> · · · · · · <span id="pile" ondragover="window.overs = (window.overs ?? 0) + 1; return false" ondrop="saw('dropped')">Pile</span></p>
		<iframe src="`+inner.Page(`<button style="position:fixed;inset:0;width:100%" onclick="saw('framed')">Framed</button>`)+`"></iframe><div style="height:3000px"></div>
		<script>$("#host").attachShadow({ mode: "closed" }).innerHTML = '<button onclick="saw(\'shadow\')">Shadowed</button>';
		addEventListener("scroll", () => saw("scrolled"), { once: true }); onkeydown = (e) => e.key == "j" && saw("key j")</script>`)
	w.Browser.OpenTab(t,
		w.Site.At("/first", `<form method="post" action="/second"><label>Your name: <input name="name" id="name"></label>
		<label>Password <input type="password" name="pw"></label><label>Size <select name="size"><option>S<option>M<option>L</select></label>
		<label id="gift"><input type="checkbox" name="gift"> Gift</label><button>Next</button></form>`))
	r := w.StartRecording(window, "/first")
	check.Equal(t, "the prompt", fmt.Sprint(w.Asked()[0].Scopes, w.Asked()[0].Choices), "[{flows.record }] [deny once]")
	r.Press("#name")
	window.Xdotool("type", "Anx")
	window.Xdotool("key", "BackSpace", "n", "Tab")
	window.Xdotool("type", "typed-secret")
	window.Xdotool("key", "Tab", "Down")
	r.Press("#gift")
	r.Press("#name")
	window.Xdotool("key", "Return")
	r.At("/second")
	check.Eventually(t, "the frame has loaded", func() bool { return len(inner.Seen("/page1")) > 0 })
	r.Press("#pear")
	r.Press("#word", "--repeat", "2", "--delay", "60")
	r.Press("#host")
	window.Xdotool("key", "j")
	r.Point("#card")
	window.Xdotool("mousedown", "1", "mousemove_relative", "12", "0")
	check.Eventually(t, "the card is over the pile", func() bool {
		r.Point("#pile")
		window.Xdotool("sleep", "0.1", "mousemove_relative", "2", "0", "sleep", "0.1")
		return w.Browser.Evaluate(t, "/second", "window.overs > 2") == "true"
	})
	window.Xdotool("mouseup", "1")
	w.Site.Sees(t, "dropped")
	r.Press("iframe")
	inner.Sees(t, "framed")
	r.Point("#pear")
	window.Xdotool("click", "5")
	w.Site.Sees(t, "scrolled")
	window.Xdotool("key", "ctrl+l")
	window.Xdotool("type", w.Site.Origin+"/typed\n")
	r.At("/typed")
	r.Press("a")
	r.At("/popup")
	r.Press("button")
	w.Site.Sees(t, "popup")
	w.PressRecord("Stop recording")
	slug := r.Draft()
	check.Eventually(t, "the sign is gone and nothing is attached", func() bool {
		return w.Browser.Attached(t) == "0" &&
			!strings.Contains(w.Browser.Evaluate(t, "/popup", "document.documentElement.innerText"), "recording")
	})

	f, exported := w.Home.Exported(t, slug)
	for _, s := range f.All() {
		if s.Offset != nil {
			s.Offset.Y = 120
		}
	}
	check.Equal(t, "the steps", harness.Sentences(f), strings.ReplaceAll(`Open “SITE/first”
Type “{your_name}” into field “Your name:”
Type “{password}” into field “Password”
Choose “{size}” in list “Size”
Set checkbox “Gift” to “{gift}”
Click field “Your name:”
Press Enter in field “Your name:”
Click button “Add” near “Pear”
Double-click “Twice”
Click button “Shadowed”
Press j in button “Shadowed”
Drag “Card” to “Pile”
Click button “Framed”
Scroll the page to 0 across and 120 down
Open “SITE/typed”
Click link “More”
Go to tab 2
Click button “Fine”`, "SITE", w.Site.Origin))
	check.Equal(t, "the variables", fmt.Sprint(f.Variables),
		"[{your_name Your name  string [] Ann false false} {password Password  string [] <nil> true true} "+
			"{size Size  enum [S M L] M false false} {gift Gift  boolean [] true false false}]")
	check.Lacks(t, exported+fmt.Sprint(w.Home.Activity(t)), "typed-secret")

	w.Home.Run(t, "flow", "publish", slug)
	w.User(harness.Generous)
	before := len(w.Site.Events())
	w.OK("flow."+slug, args{"your_name": "Bob", "password": "other", "size": "L", "gift": false})
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Equal(t, "the form", w.Site.Receives(t, "/second").Body, "name=Bob&pw=other&size=L")
	check.Eventually(t, "the replay has done the same", func() bool {
		return len(w.Site.Events()) == 2*before && len(inner.Events()) == 2
	})
	check.Equal(t, "its events", fmt.Sprint(w.Site.Events()[before:]), fmt.Sprint(w.Site.Events()[:before]))
}

func TestRecordingCatchesDialogsAndUploadsAndSurvivesStop(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	file := filepath.Join(t.TempDir(), "note.txt")
	check.NoError(t, os.WriteFile(file, []byte("file text"), 0o600))
	w.Browser.OpenTab(t,
		w.Site.At("/first", `<label>Receipt <input type="file" onchange="files[0].text().then(saw)"></label>
		<button onclick="saw('asking'); saw('answer ' + prompt('Your note'))">Ask</button><script>setInterval(() => $("input").dispatchEvent(new Event("input", { bubbles: true })), 50)</script>`))
	r := w.StartRecording(window, "/first")
	// Stands in for the system's file chooser.
	w.Browser.InTarget(t, "/first", func(ctx context.Context, page *chromedp.Target) {
		input := check.Must(cdp.Call(ctx, page, runtime.Evaluate, runtime.EvaluateParams{Expression: `$("input")`}))
		check.Must(cdp.Call(ctx, page, dom.SetFileInputFiles,
			dom.SetFileInputFilesParams{Files: []string{file}, ObjectID: input.Result.ObjectID}))
	})
	w.Site.Sees(t, "file text")
	r.Press("button")
	w.Site.Sees(t, "asking")
	window.Xdotool("sleep", "2", "type", "hello\n") // the browser ignores keys in a dialog that has only just opened
	w.Site.Sees(t, "answer hello")
	w.Home.Run(t, "stop")
	slug := r.Draft()
	f, _ := w.Home.Exported(t, slug)
	check.Contains(t, harness.Sentences(f),
		"Give the file “{receipt}” to button “Receipt”\nClick button “Ask”\nAnswer the page's dialog with “{your_note}”")
	check.Equal(t, "steps, with none for the events that the page made up", len(f.Steps), 4)
	check.NoError(t, os.WriteFile(file, []byte("other text"), 0o600))
	w.Home.Run(t, "flow", "run", slug, "--var", "receipt="+file, "--var", "your_note=bye")
	w.Site.Sees(t, "other text", "answer bye")
}

func TestRecordedRowFollowsTheValueThatMadeIt(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	w.Browser.OpenTab(t,
		w.Site.At("/list", `<input aria-label="Task" onkeydown="event.key == 'Enter' && add(value)"><ul></ul><script>
		const row = (text) => '<li><input type="checkbox" class="done"><span>' + text + '</span></li>';
		const add = (text) => $("ul").innerHTML = [text, "Mow"].sort().map(row).join("");
		$("ul").onclick = (e) => { saw("done " + e.target.nextSibling.textContent); e.target.parentNode.remove() }</script>`))
	r := w.StartRecording(window, "/list")
	r.Press("input")
	window.Xdotool("type", "Bake\n")
	check.Eventually(t, "the row is there", func() bool { return w.Browser.Evaluate(t, "/list", `!!$("li")`) == "true" })
	r.Press(".done")
	w.Site.Sees(t, "done Bake")
	w.PressRecord("Stop recording")
	w.Home.Run(t, "flow", "run", r.Draft(), "--var", "task=Wash")
	check.Contains(t, w.Asked()[1].Detail, "Tick the element “input.done” near “Wash”")
	w.SawOnly(w.Site, "done Bake", "done Wash")
}

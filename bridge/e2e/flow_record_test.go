//go:build linux

package e2e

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
)

// A recorder is a user at a real browser window, who records a flow.
type recorder struct {
	*world
	window xWindow
	page   string // a part of the address of the page in front
}

func (r *recorder) at(page string) {
	r.t.Helper()
	r.page = page
	r.awaitSign(page)
}

func (r *recorder) point(selector string) {
	at := r.onScreen(r.page, selector)
	r.window.xdotool("mousemove", "--window", r.window.id, fmt.Sprint(at.X), fmt.Sprint(at.Y))
}

func (r *recorder) press(selector string, more ...string) {
	r.point(selector)
	r.window.xdotool(append([]string{"click"}, append(more, "1")...)...)
}

// draft waits for the recording to be stored, and returns its slug.
func (r *recorder) draft() (slug string) {
	r.t.Helper()
	eventually(r.t, "the draft is stored", func() bool {
		slug, _, _ = strings.Cut(r.home.run(r.t, "flow", "list"), " ")
		return slug != ""
	})
	return slug
}

func TestRecordingCatchesEveryKindOfInputAndReplays(t *testing.T) {
	w, window := headful(t)
	r := &recorder{world: w, window: window}
	inner := newSite(t, "frame.test")
	w.site.at("/popup", `<button onclick="saw('popup')">Fine</button>`)
	w.site.at("/typed", `<a href="/popup" target="_blank">More</a>`)
	w.site.at("/second", `<ul><li>Apple <button onclick="saw('apple')">Add</button><li>Pear <button id="pear" onclick="saw('pear')">Add</button></ul>
		<span id="word" ondblclick="saw('double')">Twice</span><span id="host"></span>
		<p><span id="card" draggable="true">Card</span> · · · · · · <span id="pile" ondragover="window.overs = (window.overs ?? 0) + 1; return false" ondrop="saw('dropped')">Pile</span></p>
		<iframe src="`+inner.page(`<button style="position:fixed;inset:0;width:100%" onclick="saw('framed')">Framed</button>`)+`"></iframe><div style="height:3000px"></div>
		<script>$("#host").attachShadow({ mode: "closed" }).innerHTML = '<button onclick="saw(\'shadow\')">Shadowed</button>';
		addEventListener("scroll", () => saw("scrolled"), { once: true }); onkeydown = (e) => e.key == "j" && saw("key j")</script>`)
	w.browser.openTab(t, w.site.at("/first", `<form method="post" action="/second"><label>Your name: <input name="name" id="name"></label>
		<label>Password <input type="password" name="pw"></label><label>Size <select name="size"><option>S<option>M<option>L</select></label>
		<label id="gift"><input type="checkbox" name="gift"> Gift</label><button>Next</button></form>`))
	window.awaitFocus()
	w.pressRecord("Record a flow")
	r.at("/first")
	equal(t, "the prompt", fmt.Sprint(w.asked()[0].Scopes, w.asked()[0].Choices), "[{flows.record }] [deny once]")
	r.press("#name")
	window.xdotool("type", "Anx")
	window.xdotool("key", "BackSpace", "n", "Tab")
	window.xdotool("type", "typed-secret")
	window.xdotool("key", "Tab", "Down")
	r.press("#gift")
	r.press("#name")
	window.xdotool("key", "Return")
	r.at("/second")
	eventually(t, "the frame has loaded", func() bool { return len(inner.seen("/page1")) > 0 })
	r.press("#pear")
	r.press("#word", "--repeat", "2", "--delay", "60")
	r.press("#host")
	window.xdotool("key", "j")
	r.point("#card")
	window.xdotool("mousedown", "1", "mousemove_relative", "12", "0")
	eventually(t, "the card is over the pile", func() bool {
		r.point("#pile")
		window.xdotool("sleep", "0.1", "mousemove_relative", "2", "0", "sleep", "0.1")
		return w.browser.evaluate(t, "/second", "window.overs > 2") == "true"
	})
	window.xdotool("mouseup", "1")
	w.site.sees(t, "dropped")
	r.press("iframe")
	inner.sees(t, "framed")
	r.point("#pear")
	window.xdotool("click", "5")
	w.site.sees(t, "scrolled")
	window.xdotool("key", "ctrl+l")
	window.xdotool("type", w.site.origin+"/typed\n")
	r.at("/typed")
	r.press("a")
	r.at("/popup")
	r.press("button")
	w.site.sees(t, "popup")
	w.pressRecord("Stop recording")
	slug := r.draft()
	eventually(t, "the sign is gone and nothing is attached", func() bool {
		return w.browser.attached(t) == "0" && !strings.Contains(w.browser.evaluate(t, "/popup", "document.documentElement.innerText"), "recording")
	})

	f, exported := w.home.exported(t, slug)
	for _, s := range f.All() {
		if s.Offset != nil {
			s.Offset.Y = 120
		}
	}
	equal(t, "the steps", sentences(f), strings.ReplaceAll(`Open “SITE/first”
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
Click button “Fine”`, "SITE", w.site.origin))
	equal(t, "the variables", fmt.Sprint(f.Variables), "[{your_name Your name string [] Ann false false} {password Password string [] <nil> true true} "+
		"{size Size enum [S M L] M false false} {gift Gift boolean [] true false false}]")
	lacks(t, exported+fmt.Sprint(w.home.activity(t)), "typed-secret")

	w.home.run(t, "flow", "publish", slug)
	w.user(generous)
	before := len(w.site.events())
	w.ok("flow."+slug, args{"your_name": "Bob", "password": "other", "size": "L", "gift": false})
	equal(t, "prompts", len(w.asked()), 1)
	equal(t, "the form", w.site.receives(t, "/second").Body, "name=Bob&pw=other&size=L")
	eventually(t, "the replay has done the same", func() bool { return len(w.site.events()) == 2*before && len(inner.events()) == 2 })
	equal(t, "its events", fmt.Sprint(w.site.events()[before:]), fmt.Sprint(w.site.events()[:before]))
}

func TestRecordingCatchesDialogsAndUploadsAndSurvivesStop(t *testing.T) {
	w, window := headful(t)
	r := &recorder{world: w, window: window}
	file := filepath.Join(t.TempDir(), "note.txt")
	check(t, os.WriteFile(file, []byte("file text"), 0o600))
	w.browser.openTab(t, w.site.at("/first", `<label>Receipt <input type="file" onchange="files[0].text().then(saw)"></label>
		<button onclick="saw('asking'); saw('answer ' + prompt('Your note'))">Ask</button><script>setInterval(() => $("input").dispatchEvent(new Event("input", { bubbles: true })), 50)</script>`))
	window.awaitFocus()
	w.pressRecord("Record a flow")
	r.at("/first")
	w.browser.inTarget(t, "/first", func(ctx context.Context, page *chromedp.Target) { // stands in for the system's file chooser
		input := must(cdp.Call(ctx, page, runtime.Evaluate, runtime.EvaluateParams{Expression: `$("input")`}))
		must(cdp.Call(ctx, page, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{file}, ObjectID: input.Result.ObjectID}))
	})
	w.site.sees(t, "file text")
	r.press("button")
	w.site.sees(t, "asking")
	window.xdotool("sleep", "2", "type", "hello\n") // the browser ignores keys in a dialog that has only just opened
	w.site.sees(t, "answer hello")
	w.home.run(t, "stop")
	slug := r.draft()
	f, _ := w.home.exported(t, slug)
	contains(t, sentences(f), "Give the file “{receipt}” to button “Receipt”\nClick button “Ask”\nAnswer the page's dialog with “{your_note}”")
	equal(t, "steps, with none for the events that the page made up", len(f.Steps), 4)
	check(t, os.WriteFile(file, []byte("other text"), 0o600))
	w.home.run(t, "flow", "run", slug, "--var", "receipt="+file, "--var", "your_note=bye")
	w.site.sees(t, "other text", "answer bye")
}

func TestRecordedRowFollowsTheValueThatMadeIt(t *testing.T) {
	w, window := headful(t)
	r := &recorder{world: w, window: window}
	w.browser.openTab(t, w.site.at("/list", `<input aria-label="Task" onkeydown="event.key == 'Enter' && add(value)"><ul></ul><script>
		const row = (text) => '<li><input type="checkbox" class="done"><span>' + text + '</span></li>';
		const add = (text) => $("ul").innerHTML = [text, "Mow"].sort().map(row).join("");
		$("ul").onclick = (e) => { saw("done " + e.target.nextSibling.textContent); e.target.parentNode.remove() }</script>`))
	window.awaitFocus()
	w.pressRecord("Record a flow")
	r.at("/list")
	r.press("input")
	window.xdotool("type", "Bake\n")
	eventually(t, "the row is there", func() bool { return w.browser.evaluate(t, "/list", `!!$("li")`) == "true" })
	r.press(".done")
	w.site.sees(t, "done Bake")
	w.pressRecord("Stop recording")
	w.home.run(t, "flow", "run", r.draft(), "--var", "task=Wash")
	contains(t, w.asked()[1].Detail, "Tick the element “input.done” near “Wash”")
	w.sawOnly(w.site, "done Bake", "done Wash")
}

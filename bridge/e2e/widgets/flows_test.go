package widgets_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestTaskWithADropdownAndAnEditorReplays(t *testing.T) {
	t.Parallel()
	const code = "if (a) {\n\tb\n"
	w, _ := openForm(t, strings.Replace(dropdowns["Select2Remote"].markup, "MANY", "", 1)+`<div id="editor"></div>
		<link rel="stylesheet" href="/bundles/codemirror5.css">
		<script type="module">import { mount } from "/bundles/codemirror5.js"; window.held = mount($("#editor"), { text: "" })</script>
		<button type="button" onclick="saw($('#fruit').value + held())">Check</button>`)
	w.Fill("#fruit", "Cherry")
	w.Fill("#editor", code)
	w.Click("button")
	slug := w.OK("record_replay_save", args{"name": t.Name()}).Str("slug")
	w.Home.Run(t, "flow", "publish", slug)
	w.OK("flow."+slug, args{})
	check.Eventually(t, "both runs have reported", func() bool { return len(w.Site.Events()) == 4 })
	check.Equal(t, "events", strings.Join(w.Site.Events(), "|"), "mounted|c"+code+"|mounted|c"+code)
}

func TestRecordingKeepsWhatTheUserWroteInEditors(t *testing.T) {
	t.Parallel()
	folder, err := bundles()
	check.NoError(t, err)
	w, window := harness.HeadfulWorld(t)
	w.Site.Handle("/bundles/", http.StripPrefix("/bundles/", http.FileServer(http.Dir(folder))).ServeHTTP)
	w.Browser.OpenTab(t, w.Site.At("/write", `<div id="code" style="height: 100px"></div><div id="rich"></div>
		<button onclick="saw(code_() + '|' + rich_())">Check</button><script type="module">
		import * as ace from "/bundles/ace.js";
		import * as lexical from "/bundles/lexical.js";
		window.code_ = ace.mount($("#code"), { text: "" });
		window.rich_ = lexical.mount($("#rich"), { text: "" });
		saw("mounted");
		</script>`))
	w.Site.Sees(t, "mounted")
	r := w.StartRecording(window, "/write")
	r.Press("#code")
	window.Xdotool("type", "if a:\nf(b")
	r.Press("#rich")
	window.Xdotool("type", "one\ntwo")
	r.Press("button")
	const written = "if a:\n    f(b)|one\ntwo"
	w.Site.Sees(t, written)
	w.PressRecord("Stop recording")
	slug := r.Draft()
	w.Home.Run(t, "flow", "publish", slug)
	w.OK("flow."+slug, args{})
	check.Eventually(t, "the replay has reported", func() bool { return len(w.Site.Events()) == 4 })
	check.Equal(t, "the replay", w.Site.Events()[3], written)
}

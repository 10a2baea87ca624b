package widgets_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// An editor is a module of packaging/widgets/src with its options.
type editor struct {
	module, options string
	isForCode       bool
}

var editors = map[string]editor{
	"Monaco":            {"monaco", "editContext: true", true},
	"MonacoTextarea":    {"monaco", "editContext: false, publish: true", true},
	"CodeMirror5":       {"codemirror5", "", true},
	"CodeMirror6":       {"codemirror6", "", true},
	"Ace":               {"ace", "", true},
	"Lexical":           {"lexical", "", false},
	"LexicalPlain":      {"lexical", "plain: true", false},
	"ProseMirror":       {"prosemirror", "", false},
	"Quill":             {"quill", "", false},
	"ContentEditable":   {"editable", `mode: "true"`, false},
	"PlaintextEditable": {"editable", `mode: "plaintext-only"`, false},
}

// An editorPage shows an editor, and tells what that holds by its own API.
type editorPage struct {
	*harness.World
	address string
}

func (e editor) open(t *testing.T, text string) editorPage {
	t.Helper()
	w := newWorld(t)
	address := w.Site.Page(fmt.Sprintf(`<link rel="stylesheet" href="/bundles/%[1]s.css">
		<div id="editor" style="height: 200px; overflow: auto"></div>
		<script type="module">
			import { mount } from "/bundles/%[1]s.js";
			window.held = mount($("#editor"), { text: %[2]s, %[3]s });
			saw("mounted");
		</script>`, e.module, check.Must(json.Marshal(text)), e.options))
	w.Open(address)
	w.Site.Sees(t, "mounted")
	return editorPage{w, address}
}

func (p editorPage) held() string { return textInPage(p.World, p.address, "held()") }

// textInPage evaluates an expression whose value is a string, without the app.
func textInPage(w *harness.World, address, expression string) (text string) {
	check.NoError(w.T, json.Unmarshal([]byte(w.Browser.Evaluate(w.T, address, expression)), &text))
	return text
}

func (p editorPage) text() string {
	var all strings.Builder
	for _, part := range p.Pages("chrome_get_web_content", args{}) {
		all.WriteString(part.Str("textContent"))
	}
	return all.String()
}

func numberedLines(count int) string {
	lines := []string{"  start:"}
	for n := range count {
		lines = append(lines, fmt.Sprintf("    - line  %d", n))
	}
	return strings.Join(lines, "\n")
}

const sourceCode = "def f(x):\n    if x == \"(\":\n\t\treturn [{'a': 1\n\n\n  # <b>&amp; 世界 👩‍👩‍👧  \nend"

func TestEditorsHoldExactlyTheText(t *testing.T) {
	t.Parallel()
	for name, e := range editors {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := e.open(t, numberedLines(300))
			check.Equal(t, "the first read", p.text(), numberedLines(300))
			outline := p.Outline()
			check.Equal(t, "textboxes", strings.Count(outline, "textbox"), 1)
			ref := harness.Ref(t, outline, "textbox")

			for _, text := range []string{sourceCode, "A\nB", "a:\n  b: 1\n", "", "\n\nlate", "  1. if (a) {\t😀", "word"} {
				p.Fill(ref, text)
				check.Equal(t, "the editor's text", p.held(), text)
			}
			p.Fill("#editor", sourceCode)
			check.Equal(t, "the read", p.text(), sourceCode)

			note := p.Fill(ref, "one\r\ntwo\r\n").Str("note")
			if held := p.held(); held != "one\r\ntwo\r\n" {
				check.Equal(t, "the editor's text", held, "one\ntwo\n")
				check.Contains(t, note, "line ends")
			}
			if e.isForCode {
				p.checkTypingAddsNothing(t)
			}
		})
	}
}

func (p editorPage) checkTypingAddsNothing(t *testing.T) {
	t.Helper()
	p.Fill("#editor", "\n")
	p.Fill("#editor", "")
	p.Click("#editor")
	p.OK("chrome_computer", args{"action": "type", "text": sourceCode})
	p.OK("chrome_keyboard", args{"selector": "#editor", "keys": " + g(["})
	p.Keys("Backspace")
	check.Equal(t, "the typed text", p.held(), sourceCode+" + g(")
	check.Contains(t, p.OK("chrome_get_web_content", args{"markdown": true}).Str("markdown"), "```\n"+sourceCode)
}

func TestReadOnlyEditorsRefuse(t *testing.T) {
	t.Parallel()
	modules := []string{"monaco", "codemirror5", "codemirror6", "ace", "lexical", "prosemirror", "quill"}
	page := `<script>const held = []</script>`
	for _, module := range modules {
		page += fmt.Sprintf(`<link rel="stylesheet" href="/bundles/%[1]s.css"><div id="%[1]s" style="height: 200px"></div>
			<script type="module">import { mount } from "/bundles/%[1]s.js";
			held.push(mount($("#%[1]s"), { text: "kept", readOnly: true })); saw("%[1]s")</script>`, module)
	}
	w := newWorld(t)
	address := w.Site.Page(page)
	w.Open(address)
	w.Site.Sees(t, modules...)
	for _, module := range modules {
		w.Fails("disabled", "chrome_fill_or_select", args{"selector": "#" + module, "value": "a\nb"})
	}
	check.Equal(t, "the texts", textInPage(w, address, `held.map((text) => text()).join("")`),
		strings.Repeat("kept", len(modules)))
}

func TestEditorThatChangesTheTextFailsTheFill(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Visit(`<div id="joins" contenteditable oninput="this.textContent = this.textContent"></div>
		<div id="deaf" contenteditable onbeforeinput="return false">old</div><div id="code"></div>
		<script type="module">
			import { mount } from "/bundles/codemirror5.js";
			mount($("#code"), { text: "" });
			$(".CodeMirror").CodeMirror.on("beforeChange", (_, change) => change.update(null, null, [change.text.join(";")]));
			saw("mounted");
		</script>`)
	w.Site.Sees(t, "mounted")
	for selector, holds := range map[string]string{"#joins": `changed the text`, "#deaf": `still holds "old"`, "#code": `"A;B"`} {
		check.Contains(t, w.Fails("outcome_unknown", "chrome_fill_or_select", args{"selector": selector, "value": "A\nB"}), holds)
	}
}

func TestEditorThatDoesNotAnswerSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	p := editors["CodeMirror5"].open(t, numberedLines(299))
	p.Browser.Evaluate(t, p.address, `String(delete $(".CodeMirror").CodeMirror)`)
	check.Contains(t, p.text(), "    - line  3\n", "only the part in view", "of about 30")
	p.Fails("unsupported", "chrome_fill_or_select", args{"selector": "#editor", "value": "x"})
	check.Equal(t, "the editor's text", p.held(), numberedLines(299))
}

func TestHiddenInputOfAnUnknownEditor(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Visit(`<div role="code" style="height: 100px">line one<textarea aria-label="Source" onchange="saw(this.value)"
		style="position: absolute; width: 1px; height: 1px; padding: 0; border: 0"></textarea></div>`)
	check.Contains(t, w.Fill(harness.Ref(t, w.Outline(), `textbox "Source"`), "new").Str("note"), "hidden input")
	w.Site.Sees(t, "new")
}

func TestEveryWayToFillAnEditor(t *testing.T) {
	t.Parallel()
	const text = "if (a) {\n\tb\n"
	p := editors["CodeMirror6"].open(t, "old")
	p.OK("chrome_computer", args{"action": "fill", "selector": ".cm-line", "value": text})
	check.Equal(t, "after fill", p.held(), text)
	p.OK("chrome_computer", args{"action": "fill_form", "elements": []args{{"selector": ".cm-editor", "value": text + "2"}}})
	check.Equal(t, "after fill_form", p.held(), text+"2")
}

func TestLoadingAgainKeepsACodeEditorsText(t *testing.T) {
	t.Parallel()
	page := editors["CodeMirror5"].open(t, "")
	page.OK("chrome_fill_or_select", args{"element": "textbox", "value": "unsaved"})
	page.Fails("navigation_failed", "chrome_navigate", args{"url": page.address})
	check.Equal(t, "text", page.held(), "unsaved")
}

package pages_test

import (
	"net/url"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestFieldsHoldExactlyTheNewValue(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<form method="post" action="/done"><input name="id" id="a" value="old"><input name="children" id="n" type="number" value="4" step="any">
		<textarea name="b" id="b" role="combobox">old</textarea><input name="c" id="c" value="old"><input name="e" id="e" type="email" value="a@b.c">
		<input name="date" id="date" type="date" value="2020-01-01"><input name="range" id="range" type="range" max="10">
		<label><input type="radio" name="r" value="1" checked>One</label><label id="two"><input type="radio" name="r" value="2">Two</label>
		<input type="checkbox" name="off" id="off" checked><select name="s" id="s"><option>A<option disabled>B<option value="c">Cee</select>
		<button id="go">Go</button></form>`)
	const text = `Привет 世界 👩‍👩‍👧 "q" <b> tiếng Việt`
	for selector, value := range map[string]any{
		"#a": text, "#n": 12.5, "#b": "x\ny 😀", "#c": "", "#e": "n@e.w", "#date": "2026-02-28", "#range": 7, "#two": true,
		"#off": false, "#s": "c",
	} {
		w.Fill(selector, value)
	}
	w.Fails("bad_argument", "chrome_fill_or_select", args{"selector": "#date", "value": "28/02/2026"})
	w.Fails("bad_argument", "chrome_fill_or_select", args{"selector": "#n", "value": "many"})
	w.Fails("bad_argument", "chrome_fill_or_select", args{"selector": "#a", "value": "two\nlines"})
	w.Fails("bad_argument", "chrome_fill_or_select", args{"selector": "#go", "value": "x"})
	w.Fails("disabled", "chrome_fill_or_select", args{"selector": "#s", "value": "B"})
	check.Contains(t, w.Fails("not_found", "chrome_fill_or_select", args{"selector": "#s", "value": "Z"}), `"Cee"`)
	w.Click("#go")
	form := check.Must(url.ParseQuery(w.Site.Receives(t, "/done").Body))
	check.Equal(t, "form", form.Encode(), url.Values{
		"id": {text}, "children": {"12.5"}, "b": {"x\r\ny 😀"}, "c": {""}, "e": {"n@e.w"}, "date": {"2026-02-28"},
		"range": {"7"}, "r": {"2"}, "s": {"c"},
	}.Encode())
}

func TestInputsThatFollowOnlyTrustedEvents(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input id="a" oninput="if (event.isTrusted) this.model = this.value">
		<select id="s" onchange="if (event.isTrusted) saw('chose ' + this.value)"><option>A<option>B<option>C<option>D</select>
		<button id="go" onclick="if (event.isTrusted) saw($('#a').model)">Go</button>`)
	w.Fill("#a", "trusted")
	w.Fill("#s", "D")
	w.Fill("#s", "A")
	w.Click("#go")
	w.SawOnly(w.Site, "chose D", "chose A", "trusted")
}

func TestRichTextEditorLosesItsOldContent(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div id="e" contenteditable aria-label="Note"><p>Old <b>bold</b></p><p>Second</p></div><button id="go" onclick="saw($('#e').innerText.trim())">Go</button>`)
	w.Fill(harness.Ref(t, w.Outline(), `textbox "Note"`), "Новый 文本 🎉")
	w.Click("#go")
	w.SawOnly(w.Site, "Новый 文本 🎉")
}

func TestTypeaheadThatNeedsKeyEvents(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input id="q" onkeyup="$('ul').innerHTML = '<li role=option onclick=saw(this.textContent)>' + this.value + 'oi'"><ul role="listbox"></ul>`)
	w.Click(harness.Ref(t, w.Fill("#q", "Han").Str("changes"), `option "Hanoi"`))
	w.SawOnly(w.Site, "Hanoi")
}

func TestValueThatThePageRefusesIsNotReportedAsDone(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input id="locked" value="old" oninput="this.value = 'old'"><input id="upper" oninput="this.value = this.value.toUpperCase()">
		<input id="stuck" type="checkbox" onclick="return false"><input id="short" maxlength="3">`)
	w.Fails("outcome_unknown", "chrome_fill_or_select", args{"selector": "#locked", "value": "new"})
	w.Fails("outcome_unknown", "chrome_fill_or_select", args{"selector": "#stuck", "value": true})
	w.Fails("bad_argument", "chrome_fill_or_select", args{"selector": "#short", "value": "toolong"})
	check.Contains(t, w.Fill("#upper", "abc").Str("note"), "ABC")
}

func TestFormThatTheBrowserRefusesSaysWhy(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<form action="/done"><input aria-label="Town" required><button>Go</button></form>`)
	check.Contains(t, w.Click("button").Str("note"), "not submitted", `textbox "Town"`)
}

func TestKeyboard(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<form action="/done"><input name="a" id="a" value="old" onkeydown="if (event.key == 'Escape') saw(event.code + event.keyCode)"><input name="b"><button>Go</button></form>`)
	w.OK("chrome_keyboard", args{"selector": "#a", "keys": "Ctrl+A, Delete, Escape"})
	w.Keys("Hi, Мир 世界😀!?")
	w.Keys("Backspace Tab")
	w.OK("chrome_computer", args{"action": "type", "text": "Enter1,5"})
	w.OK("chrome_computer", args{"action": "key", "text": "ArrowLeft shift+x", "repeat": 2})
	w.Fails("bad_argument", "chrome_keyboard", args{"keys": "Ctrl+Nothing"})
	check.Equal(t, "navigationOccurred", w.Keys("Enter").Get("navigationOccurred"), true)
	check.Equal(t, "form", w.Site.Receives(t, "/done").Query, "a=Hi, Мир 世界😀!&b=Enter1,XX5")
	w.Site.Sees(t, "Escape27")
}

func TestFillFormAsksOnce(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(harness.MailForm)
	page := w.Outline()
	w.User(harness.Always("once"))
	filled := w.OK("chrome_computer", args{"action": "fill_form", "elements": []args{
		{"ref": harness.Ref(t, page, `textbox "To"`), "value": "x@y.z"},
		{"ref": harness.Ref(t, page, `checkbox`), "value": true},
	}})
	check.Equal(t, "filled", filled.Num("filled"), 2)
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Contains(t, w.Asked()[0].Detail, "1. Type “x@y.z” into field “To”", "2. Tick checkbox “Keep a copy”")
	w.OK("chrome_computer", args{"action": "fill", "selector": "textarea", "value": 5})
	w.OK("chrome_computer", args{"action": "left_click", "selector": "button"})
	check.Equal(t, "form", w.Site.Receives(t, "/done").Body, "to=x%40y.z&body=5&copy=on&priority=l")
}

func TestPageThatKeepsTheEndOfInputToItself(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input onchange="saw(this.value)"><button onmousedown="saw('pressed'); this.after('Pressed')">Go</button>
		<script>for (const type of ["keyup", "mouseup"]) addEventListener(type, (e) => e.stopImmediatePropagation(), true)</script>`)
	check.Contains(t, w.Fill("input", "quiet").Str("changes"), `value="quiet"`)
	check.Contains(t, w.Click("button").Str("changes"), "Pressed")
	w.Site.Sees(t, "quiet", "pressed")
}

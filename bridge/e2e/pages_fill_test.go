package e2e

import (
	"net/url"
	"testing"
)

func TestFieldsHoldExactlyTheNewValue(t *testing.T) {
	w := newWorld(t)
	w.visit(`<form method="post" action="/done"><input name="id" id="a" value="old"><input name="children" id="n" type="number" value="4" step="any">
		<textarea name="b" id="b" role="combobox">old</textarea><input name="c" id="c" value="old"><input name="e" id="e" type="email" value="a@b.c">
		<input name="date" id="date" type="date" value="2020-01-01"><input name="range" id="range" type="range" max="10">
		<label><input type="radio" name="r" value="1" checked>One</label><label id="two"><input type="radio" name="r" value="2">Two</label>
		<input type="checkbox" name="off" id="off" checked><select name="s" id="s"><option>A<option disabled>B<option value="c">Cee</select>
		<button id="go">Go</button></form>`)
	const text = `Привет 世界 👩‍👩‍👧 "q" <b> tiếng Việt`
	for selector, value := range map[string]any{"#a": text, "#n": 12.5, "#b": "x\ny 😀", "#c": "", "#e": "n@e.w", "#date": "2026-02-28", "#range": 7, "#two": true, "#off": false, "#s": "c"} {
		w.fill(selector, value)
	}
	w.fails("bad_argument", "chrome_fill_or_select", args{"selector": "#date", "value": "28/02/2026"})
	w.fails("bad_argument", "chrome_fill_or_select", args{"selector": "#n", "value": "many"})
	w.fails("bad_argument", "chrome_fill_or_select", args{"selector": "#a", "value": "two\nlines"})
	w.fails("bad_argument", "chrome_fill_or_select", args{"selector": "#go", "value": "x"})
	w.fails("disabled", "chrome_fill_or_select", args{"selector": "#s", "value": "B"})
	contains(t, w.fails("not_found", "chrome_fill_or_select", args{"selector": "#s", "value": "Z"}), `"Cee"`)
	w.click("#go")
	form := must(url.ParseQuery(w.site.receives(t, "/done").Body))
	equal(t, "form", form.Encode(), url.Values{
		"id": {text}, "children": {"12.5"}, "b": {"x\r\ny 😀"}, "c": {""}, "e": {"n@e.w"}, "date": {"2026-02-28"}, "range": {"7"}, "r": {"2"}, "s": {"c"},
	}.Encode())
}

func TestInputsThatFollowOnlyTrustedEvents(t *testing.T) {
	w := newWorld(t)
	w.visit(`<input id="a" oninput="if (event.isTrusted) this.model = this.value">
		<select id="s" onchange="if (event.isTrusted) saw('chose ' + this.value)"><option>A<option>B<option>C<option>D</select>
		<button id="go" onclick="if (event.isTrusted) saw($('#a').model)">Go</button>`)
	w.fill("#a", "trusted")
	w.fill("#s", "D")
	w.fill("#s", "A")
	w.click("#go")
	w.sawOnly(w.site, "chose D", "chose A", "trusted")
}

func TestRichTextEditorLosesItsOldContent(t *testing.T) {
	w := newWorld(t)
	w.visit(`<div id="e" contenteditable aria-label="Note"><p>Old <b>bold</b></p><p>Second</p></div><button id="go" onclick="saw($('#e').innerText.trim())">Go</button>`)
	w.fill(ref(t, w.outline(), `textbox "Note"`), "Новый 文本 🎉")
	w.click("#go")
	w.sawOnly(w.site, "Новый 文本 🎉")
}

func TestTypeaheadThatNeedsKeyEvents(t *testing.T) {
	w := newWorld(t)
	w.visit(`<input id="q" onkeyup="$('ul').innerHTML = '<li role=option onclick=saw(this.textContent)>' + this.value + 'oi'"><ul role="listbox"></ul>`)
	w.click(ref(t, w.fill("#q", "Han").str("changes"), `option "Hanoi"`))
	w.sawOnly(w.site, "Hanoi")
}

func TestValueThatThePageRefusesIsNotReportedAsDone(t *testing.T) {
	w := newWorld(t)
	w.visit(`<input id="locked" value="old" oninput="this.value = 'old'"><input id="upper" oninput="this.value = this.value.toUpperCase()">
		<input id="stuck" type="checkbox" onclick="return false"><input id="short" maxlength="3">`)
	w.fails("outcome_unknown", "chrome_fill_or_select", args{"selector": "#locked", "value": "new"})
	w.fails("outcome_unknown", "chrome_fill_or_select", args{"selector": "#stuck", "value": true})
	w.fails("bad_argument", "chrome_fill_or_select", args{"selector": "#short", "value": "toolong"})
	contains(t, w.fill("#upper", "abc").str("note"), "ABC")
}

func TestFormThatTheBrowserRefusesSaysWhy(t *testing.T) {
	w := newWorld(t)
	w.visit(`<form action="/done"><input aria-label="Town" required><button>Go</button></form>`)
	contains(t, w.click("button").str("note"), "not submitted", `textbox "Town"`)
}

func TestKeyboard(t *testing.T) {
	w := newWorld(t)
	w.visit(`<form action="/done"><input name="a" id="a" value="old" onkeydown="if (event.key == 'Escape') saw(event.code + event.keyCode)"><input name="b"><button>Go</button></form>`)
	w.ok("chrome_keyboard", args{"selector": "#a", "keys": "Ctrl+A, Delete, Escape"})
	w.keys("Hi, Мир 世界😀!?")
	w.keys("Backspace Tab")
	w.ok("chrome_computer", args{"action": "type", "text": "Enter1,5"})
	w.ok("chrome_computer", args{"action": "key", "text": "ArrowLeft shift+x", "repeat": 2})
	w.fails("bad_argument", "chrome_keyboard", args{"keys": "Ctrl+Nothing"})
	equal(t, "navigationOccurred", w.keys("Enter").get("navigationOccurred"), true)
	equal(t, "form", w.site.receives(t, "/done").Query, "a=Hi, Мир 世界😀!&b=Enter1,XX5")
	w.site.sees(t, "Escape27")
}

func TestFillFormAsksOnce(t *testing.T) {
	w := newWorld(t)
	w.visit(mailForm)
	page := w.outline()
	w.user(always("once"))
	filled := w.ok("chrome_computer", args{"action": "fill_form", "elements": []args{
		{"ref": ref(t, page, `textbox "To"`), "value": "x@y.z"}, {"ref": ref(t, page, `checkbox`), "value": true},
	}})
	equal(t, "filled", filled.num("filled"), 2)
	equal(t, "prompts", len(w.asked()), 1)
	contains(t, w.asked()[0].Detail, "1. Type “x@y.z” into field “To”", "2. Tick checkbox “Keep a copy”")
	w.ok("chrome_computer", args{"action": "fill", "selector": "textarea", "value": 5})
	w.ok("chrome_computer", args{"action": "left_click", "selector": "button"})
	equal(t, "form", w.site.receives(t, "/done").Body, "to=x%40y.z&body=5&copy=on&priority=l")
}

func TestPageThatKeepsTheEndOfInputToItself(t *testing.T) {
	w := newWorld(t)
	w.visit(`<input onchange="saw(this.value)"><button onmousedown="saw('pressed'); this.after('Pressed')">Go</button>
		<script>for (const type of ["keyup", "mouseup"]) addEventListener(type, (e) => e.stopImmediatePropagation(), true)</script>`)
	contains(t, w.fill("input", "quiet").str("changes"), `value="quiet"`)
	contains(t, w.click("button").str("changes"), "Pressed")
	w.site.sees(t, "quiet", "pressed")
}

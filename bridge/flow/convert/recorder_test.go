package convert

import (
	"encoding/json"
	"strings"
	"testing"
)

const recordedCheckout = `{"title": "Checkout", "timeout": 7000, "steps": [
	{"type": "navigate", "url": "chrome://newtab/"},
	{"type": "navigate", "url": "https://shop.test/?q={e_mail}"},
	{"type": "change", "value": "an", "selectors": [["aria/E-mail *"], ["#mail"]]},
	{"type": "keyDown", "key": "Backspace"}, {"type": "keyUp", "key": "Backspace"},
	{"type": "change", "value": "ann@a.test", "selectors": [["aria/E-mail *"], ["#mail"], ["text/an"]]},
	{"type": "change", "value": "", "selectors": ["#coupon"]},
	{"type": "change", "value": "correct horse battery", "selectors": [["#userPassword"], ["text/correct horse"]]},
	{"type": "click", "selectors": [["#f3"], ["text/correct horse"]]},
	{"type": "change", "value": "correct horse battery", "selectors": [["#again"]]},
	{"type": "keyDown", "key": "Enter"},
	{"type": "keyUp", "key": "Enter", "assertedEvents": [{"type": "navigation", "url": "https://pay.test/"}]},
	{"type": "keyDown", "key": "Control"}, {"type": "keyDown", "key": "a"}, {"type": "keyUp", "key": "a"},
	{"type": "click", "selectors": ["a"], "button": "auxiliary"}, {"type": "keyUp", "key": "Control"},
	{"type": "doubleClick", "selectors": ["b"], "target": "https://help.test/chat?id=1"},
	{"type": "close", "target": "https://help.test/chat?id=1"},
	{"type": "click", "selectors": ["i"], "frame": [0], "assertedEvents": [{"type": "navigation", "url": "https://pay.test/"}]},
	{"type": "scroll", "y": 300}, {"type": "customStep", "name": "audit", "parameters": {}}, {"type": "snapshot"}]}`

func TestARecording(t *testing.T) {
	got := imported(t, recordedCheckout)
	expect(t, got, "Open https://shop.test/?q={e_mail}; Type {e_mail_2} into E-mail *; Clear #coupon; Type {userpassword} into #userPassword; Click #f3; "+
		"Type {userpassword} into #again; Press Enter (navigates); Press Ctrl+A; Middle-click a with Ctrl held; "+
		"Go to the tab whose address contains https://help.test/chat (optional); Double-click b; Go to the tab whose address contains https://help.test/chat; Close the tab; "+
		"Go to tab 1; Click i; Scroll the page to 0 across and 300 down",
		"Step 1 (navigate) was left out", "Step 6 (change) takes the place", "Step 18 (doubleClick) is for", "Step 22 (customStep) was left out: “audit”",
		"Step 23 (snapshot) was left out", "“userpassword” is secret", "A selector that held a secret")
	expectJSON(t, got.Flow.Variables, `[{"name": "e_mail_2", "label": "E-mail", "default": "ann@a.test"}, {"name": "userpassword", "secret": true}]`)
	expectJSON(t, []any{got.Secrets, got.Flow.Sites, got.Flow.Steps[1].TimeoutMs}, `[{"userpassword": "correct horse battery"}, ["https://pay.test"], 7000]`)
	if kept := string(Export(got.Flow)) + strings.Join(got.Notes, " "); strings.Contains(kept, "horse") {
		t.Errorf("the password is in %s", kept)
	}
}

func TestRecorderSelectors(t *testing.T) {
	for selectors, want := range map[string]string{
		`["aria/Save[role=\"button\"]", "xpath///*[@id=\"s\"]", "pierce/#s", ["#s"], "text/a/b"]`: `[{"by": "role", "value": "Save", "role": "button"},
			{"by": "xpath", "value": "//*[@id=\"s\"]"}, {"by": "css", "value": "#s"}, {"by": "text", "value": "a/b"}]`,
		`[["my-app", "my-form", "a[href='/x']"], ["aria/Menu", "aria/[name='Go']"]]`: `[{"by": "css", "value": "my-app >>> my-form >>> a[href='/x']"}, {"by": "role", "value": "Go"}]`,
		`[["aria/Menu", "aria/[role=\"image\"]"], ["svg"]]`:                          `[{"by": "css", "value": "svg"}]`,
		`[["aria/Menu", "aria/[role=\"image\"]"]]`:                                   `[{"by": "role", "value": "Menu"}]`,
	} {
		expectJSON(t, imported(t, `{"steps": [{"type": "hover", "selectors": `+selectors+`}]}`).Flow.Steps[0].Target, want)
	}
}

const recordedWaits = `{"steps": [
	{"type": "waitForElement", "selectors": ["a"], "visible": false},
	{"type": "waitForElement", "selectors": ["a"], "count": 3, "operator": "=="},
	{"type": "waitForElement", "selectors": ["a"], "count": 3, "operator": "<=", "visible": false},
	{"type": "waitForElement", "selectors": ["a"], "attributes": {"rel": "next"}, "properties": {"checked": true, "style": {"top": 0}}},
	{"type": "waitForExpression", "expression": "window.ready"}]}`

func TestRecorderWaits(t *testing.T) {
	expect(t, imported(t, recordedWaits), "Wait until a is gone; Wait until the count of a is 3; Wait until the count of a is at least 4; "+
		"Wait until the attribute rel of a is next; Wait until the tick of a is true; Wait until the script return window.ready gives true", "the property “style”")
}

func TestWhatTheRecorderCannotSayIsNamed(t *testing.T) {
	f := imported(t, `{"tabwardenFlow": 1, "name": "n",
		"variables": [{"name": "pin", "secret": true}, {"name": "ids", "type": "array", "default": ["a b", "c"]}, {"name": "gift", "type": "boolean", "default": true}],
		"steps": [
			{"do": "forEach", "list": "ids", "steps": [{"do": "navigate", "url": "a.test/{item}"}]},
			{"do": "if", "condition": "gift", "steps": [{"do": "press", "keys": "Ctrl+A"}], "else": [{"do": "closeTab"}]},
			{"do": "fill", "target": [{"by": "label", "value": "PIN"}], "value": "{pin}"},
			{"do": "script", "code": "return vars.pin"},
			{"do": "extract", "what": "url", "saveAs": "here"},
			{"do": "navigate", "url": "{here}"},
			{"do": "if", "condition": "here != nil", "steps": [{"do": "closeTab"}]},
			{"do": "click", "target": [{"by": "role", "value": "Delete", "near": "Ann"}, {"by": "text", "value": "Delete"}]},
			{"do": "closeTab", "disabled": true}]}`).Flow
	data, notes := ExportRecorder(f)
	expectJSON(t, json.RawMessage(data), `{"title": "n", "steps": [{"type": "navigate", "url": "https://a.test/a%20b"}, {"type": "navigate", "url": "https://a.test/c"},
		{"type": "keyDown", "key": "Control"}, {"type": "keyDown", "key": "a"}, {"type": "keyUp", "key": "a"}, {"type": "keyUp", "key": "Control"},
		{"type": "change", "selectors": [["aria/PIN"]], "value": ""}]}`)
	expectNotes(t, notes, "Step 1 (forEach) is written out", "Step 2 (if) has only", "Step 3 (fill) has an empty value, since “pin” is a secret", "Step 4 (script) was left out: “pin”",
		"Step 5 (extract) was left out", "Step 6 (navigate) was left out: “here”", "Step 7 (if) was left out, with the steps in it", "Step 8 (click) was left out", "Step 9 (closeTab) was left out")
}

func TestLoopsInLoopsEndTheRecorderExport(t *testing.T) {
	const loop = `[{"do": "forEach", "list": "ids", "steps": `
	f := imported(t, `{"tabwardenFlow": 1, "name": "n", "variables": [{"name": "ids", "type": "array", "default": ["a", "b", "c"]}], "steps": `+
		strings.Repeat(loop, 30)+`[{"do": "navigate", "url": "a.test/`+strings.Repeat("x", 5000)+`"}]`+strings.Repeat("}]", 30)+"}").Flow
	if _, notes := ExportRecorder(f); !strings.Contains(notes[len(notes)-1], "ends early") {
		t.Errorf("got %q", notes)
	}
}

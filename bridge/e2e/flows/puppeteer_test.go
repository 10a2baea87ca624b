package flows_test

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
)

func TestARecorderExportReplaysUnderPuppeteer(t *testing.T) {
	t.Parallel()
	s := harness.NewSite(t, "shop.test")
	s.At("/order", `<title>Order</title><form method="post" action="/done">
		<label>Name <input name="name"></label> <textarea name="remark" data-qa='a "remark"'></textarea> <input name="pin" type="password" id="pin">
		<select name="size" aria-label="Size"><option>S<option>M</select> <label><input type="checkbox" name="gift"> Gift (wrapped)</label>
		<input name="code" id="code" value="old"> <button>Order</button></form>
		<p onmouseover="saw('hover')">Help</p>
		<div id="twice" ondblclick="saw('double'); setTimeout(() => this.textContent = 'It is ready', 100)" oncontextmenu="saw('right ' + event.shiftKey); return false">Twice</div>
		<div id="host"></div><script>$("#host").attachShadow({ mode: "open" }).innerHTML = '<p><button onclick="saw(\'shadow\')">In</button></p>'</script>
		<div id="list" style="height: 50px; overflow: auto" onscroll="saw('scroll ' + this.scrollTop)"><div style="height: 500px"></div></div>`)
	s.At("/search", `<title>Search</title><form action="/found"><input name="q" aria-label="Search"></form>`)
	s.At("/found", `<title>Found</title>`)
	flows := check.Must(convert.Import([]byte(strings.ReplaceAll(`{"tabwardenFlow": 1, "name": "Order", "variables": [
		{"name": "name", "default": "Анна \"{pin}\" <b>&"}, {"name": "pin", "secret": true}, {"name": "words", "type": "array", "default": ["a&b", "c"]}], "steps": [
		{"do": "navigate", "url": "SITE/order?for={name}"},
		{"do": "fill", "target": [{"by": "label", "value": "Name"}], "value": "{name}"},
		{"do": "assert", "target": [{"by": "role", "role": "textbox", "value": "Name"}], "what": "value", "value": "{name}"},
		{"do": "fill", "target": [{"by": "testId", "value": "a \"remark\""}], "value": "one\ntwo"},
		{"do": "fill", "target": [{"by": "xpath", "value": "//input[@id='pin']"}], "value": "{pin}"},
		{"do": "fill", "target": [{"by": "role", "role": "combobox", "value": "Size"}], "value": "M"},
		{"do": "fill", "target": [{"by": "role", "role": "checkbox", "value": "Gift (wrapped)"}], "value": "true"},
		{"do": "press", "target": [{"by": "css", "value": "#code"}], "keys": "Ctrl+A Backspace"},
		{"do": "press", "value": "N +1"},
		{"do": "hover", "target": [{"by": "text", "value": "Help"}]},
		{"do": "click", "target": [{"by": "css", "value": "#twice"}], "count": 2},
		{"do": "wait", "what": "text", "is": "contains", "value": "is ready"},
		{"do": "click", "target": [{"by": "css", "value": "#twice"}], "button": "right", "keys": "Shift"},
		{"do": "click", "target": [{"by": "css", "value": "#host >>> button"}]},
		{"do": "scroll", "target": [{"by": "css", "value": "#list"}], "offset": {"x": 0, "y": 120}},
		{"do": "wait", "ms": 200},
		{"do": "wait", "target": [{"by": "css", "value": ".busy"}], "what": "present", "value": "0"},
		{"do": "script", "code": "saw('script ' + vars.name)"},
		{"do": "click", "target": [{"by": "role", "role": "button", "value": "Order"}], "navigates": true},
		{"do": "assert", "target": [{"by": "css", "value": "h1"}], "what": "text", "is": "matches", "value": "^Thank"},
		{"do": "forEach", "list": "words", "steps": [
			{"do": "navigate", "url": "SITE/search"},
			{"do": "fill", "target": [{"by": "role", "value": "Search", "role": "textbox"}], "value": "{item}"},
			{"do": "press", "keys": "Enter", "navigates": true},
			{"do": "assert", "what": "title", "value": "Found"}]}]}`, "SITE", s.Origin))))
	recording, notes := convert.ExportRecorder(flows[0].Flow)
	check.Lacks(t, strings.Join(notes, "\n"), "left out")
	file := filepath.Join(t.TempDir(), "order.json")
	check.NoError(t, os.WriteFile(file, recording, 0o600))

	browser := harness.StartChromium(t, harness.NewHome(), harness.ChromiumOptions{})
	defer browser.Kill()
	if out, err := exec.CommandContext(t.Context(), "node", harness.InCheckout("packaging/lint/replay.mjs"), browser.Port,
		file).CombinedOutput(); err != nil {
		t.Fatalf("the replay failed (it needs `npm ci --prefix packaging/lint`): %v\n%s\nThe server saw %q", err, out,
			s.Events())
	}

	const name = `Анна "{pin}" <b>&`
	check.Equal(t, "the address", s.Receives(t, "/order").Query, "for="+name)
	check.Equal(t, "the form", check.Must(url.ParseQuery(s.Receives(t, "/done").Body)).Encode(),
		url.Values{"name": {name}, "remark": {"one\r\ntwo"}, "pin": {""}, "size": {"M"}, "gift": {"on"}, "code": {"N +1"}}.Encode())
	s.Sees(t, "hover", "double", "right true", "shadow", "scroll 120", "script "+name)
	var searches []string
	for _, r := range s.Seen("/found") {
		searches = append(searches, r.Query)
	}
	check.Equal(t, "the searches", strings.Join(searches, " "), "q=a&b q=c")
}

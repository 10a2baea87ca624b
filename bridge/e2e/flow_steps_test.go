package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const awkward = "a\"b'c`${saw('ran')}` {other} \\ </script><img src=x onerror=saw('ran')>\n\"); saw('ran'); //&x=1#/../@evil.test Привет"

func TestFlowKeepsAValueAsTextInEveryKindOfStep(t *testing.T) {
	w := newWorld(t)
	w.site.handle("/api", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"items":[{"id":7}]}`) })
	w.site.handle("/find/", func(w http.ResponseWriter, _ *http.Request) {
		writePage(w, `<textarea id="a"></textarea><textarea id="b"></textarea><button id="ask" onclick="saw('prompt ' + prompt('Note'))">Ask</button>
			<button data-v="x" onclick="saw('wrong')">x</button><button id="v" onclick="saw('pressed')">V</button>
			<script>const q = new URLSearchParams(location.search).get("q"); $("#v").dataset.v = q; $("#v").textContent = q</script>`)
	})
	tool := w.publish(`"variables": [{"name": "v"}, {"name": "other", "default": "OTHER"}], "steps": [
		{"do": "navigate", "url": "%[1]s/find/{v}?q={v}"},
		{"do": "fill", "target": %[2]s, "value": "{v}"},
		{"do": "press", "target": %[3]s, "value": "{v}"},
		{"do": "click", "target": %[4]s},
		{"do": "click", "target": [{"by": "xpath", "value": "//button[@data-v='{v}']"}]},
		{"do": "click", "target": [{"by": "role", "role": "button", "value": "{v}"}, {"by": "css", "value": "button"}]},
		{"do": "click", "target": %[5]s}, {"do": "dialog", "value": "{v}"},
		{"do": "assert", "target": %[2]s, "what": "value", "value": "{v}"},
		{"do": "assert", "target": %[3]s, "what": "value", "is": "matches", "value": "^{v}$"},
		{"do": "script", "code": "return [vars.v, $('#a').value, $('#b').value, '{v}']", "saveAs": "echo"},
		{"do": "if", "condition": "echo[0] == v", "steps": [{"do": "request", "method": "POST", "url": "%[1]s/api?q={v}", "body": "{\"in\": \"<{v}>\", \"bare\": {v}}", "assign": {"id": "body.items.0.id"}}]},
		{"do": "request", "method": "POST", "url": "%[1]s/saw?form", "headers": {"Content-Type": "application/x-www-form-urlencoded"}, "body": "v={v}&id={id}"}]`,
		w.site.origin, css("#a"), css("#b"), css(`button[data-v="{v}"]`), css("#ask"))
	r := w.ok(tool, args{"v": awkward})
	equal(t, "prompts", len(w.asked()), 1)
	equal(t, "what the script saw", fmt.Sprint(r.list("outputs.echo")), fmt.Sprint([]string{awkward, awkward, awkward, "{v}"}))
	equal(t, "the page's address", w.site.seen("")[0].Path+" "+w.site.seen("")[0].Query, "/find/"+awkward+" q="+awkward)
	var body map[string]string
	check(t, json.Unmarshal([]byte(w.site.receives(t, "/api").Body), &body))
	equal(t, "the JSON body", fmt.Sprint(body), fmt.Sprint(map[string]string{"in": "<" + awkward + ">", "bare": awkward}))
	equal(t, "the form", fmt.Sprint(must(url.ParseQuery(w.site.receives(t, "/saw").Body))), fmt.Sprint(url.Values{"v": {awkward}, "id": {"7"}}))
	w.sawOnly(w.site, "pressed", "pressed", "pressed", "prompt "+awkward, "form")

	header := w.publish(`"variables": [{"name": "v"}], "steps": [{"do": "request", "url": "%s/header", "headers": {"X-Note": "{v}"}}]`, w.site.origin)
	contains(t, w.call(header, args{"v": "a\r\nX-Evil: 1"}).text, "flow_failed: step 1", "line break")
	equal(t, "requests with the header", len(w.site.seen("/header")), 0)
}

func TestFlowCannotBeSteeredToAnotherSiteUnasked(t *testing.T) {
	w := newWorld(t)
	other := newSite(t, "evil.test")
	host := strings.TrimPrefix(other.origin, "http://")
	tool := w.publish(`"variables": [{"name": "path"}], "steps": [{"do": "navigate", "url": "%s{path}"}]`, w.site.origin)
	whole := w.publish(`"variables": [{"name": "url"}], "steps": [{"do": "navigate", "url": "{url}"}]`)
	found := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "extract", "target": %s, "what": "attribute", "attribute": "href", "saveAs": "next"},
		{"do": "navigate", "url": "{next}"}]`, w.site.page(`<a href="`+other.origin+`/done">Next</a>`), css("a"))
	w.ok("chrome_request_access", args{"sites": []string{other.origin}, "scopes": []string{"page.read"}}) // a grant does not let a flow stray
	w.user(only(w.site.origin))
	for _, value := range []string{"@" + host + "/", ".evil.test/", "//" + host, "\\@" + host} {
		w.call(tool, args{"path": value})
	}
	contains(t, w.call(whole, args{"url": other.origin}).text, "denied: ")
	w.fails("blocked_url", whole, args{"url": "javascript:saw('ran')"})
	contains(t, w.call(found, nil).text, "denied: step 3")
	contains(t, fmt.Sprint(w.asked()), "This site was not in the flow that you approved.")
	equal(t, "requests to the other site", len(other.seen("")), 0)
}

func TestFlowStepsReadBranchAndLoop(t *testing.T) {
	w := newWorld(t)
	inner := newSite(t, "frame.test")
	file := filepath.Join(t.TempDir(), "report.txt")
	check(t, os.WriteFile(file, []byte("figures"), 0o600))
	w.site.at("/popup", `<title>Popup</title><button onclick="saw('in the popup')">There</button>`)
	address := w.site.page(`<title>Shop</title><ul><li><a href="/a">Apple</a><button onclick="saw('add apple')">Add</button><li><a href="/p">Pear</a><button onclick="saw('add pear')">Add</button></ul>
		<p style="color:#fff">` + marker + `</p><input type="password" value="hunter2" id="pw">
		<table><tr><th>Name<th>Price<tr><td>Apple<td>3<tr><td>Pear<td>4</table>
		<label>Size <select onchange="saw('size ' + value)"><option>S<option>L</select></label><label><input type="checkbox" onchange="saw('gift ' + checked)">Gift</label>
		<input type="file" id="f" hidden onchange="files[0].text().then(saw)"><div id="host"></div><iframe src="` + inner.page(`<button onclick="saw('in the frame')">Framed</button>`) + `"></iframe>
		<button id="late" onclick="setTimeout(() => { $('#out').textContent = 'Ready'; window.open('/popup') }, 300)">Later</button><p id="out"></p>
		<div id="card" draggable="true">Card</div><div id="bin" ondragover="return false" ondrop="saw('dropped')">Done pile</div><div style="height:3000px"></div>
		<script>$("#host").attachShadow({ mode: "closed" }).innerHTML = '<button onclick="saw(\'in the shadow\')">Shadowed</button>'; onscrollend = () => scrollY == 900 && saw("scrolled")</script>`)
	tool := w.publish(`"variables": [{"name": "fruit", "type": "array"}, {"name": "size", "type": "enum", "choices": ["S", "L"]}, {"name": "gift", "type": "boolean"}, {"name": "file"}],
		"outputs": ["names", "links", "rows", "text", "pw", "title"], "steps": [
		{"do": "navigate", "url": %q},
		{"do": "extract", "target": %s, "what": "list", "saveAs": "names"}, {"do": "extract", "target": %[2]s, "what": "list", "attribute": "href", "saveAs": "links"},
		{"do": "extract", "what": "table", "saveAs": "rows"}, {"do": "extract", "what": "text", "saveAs": "text"}, {"do": "extract", "target": %s, "what": "attribute", "attribute": "value", "saveAs": "pw"},
		{"do": "forEach", "list": "fruit", "steps": [{"do": "click", "target": [{"by": "role", "role": "button", "value": "Add", "near": "{item}"}]}]},
		{"do": "fill", "target": [{"by": "label", "value": "Size"}], "value": "{size}"},
		{"do": "if", "condition": "gift && rows[1].Price == '4'", "steps": [{"do": "fill", "target": %s, "value": "true"}], "else": [{"do": "script", "code": "saw('else')"}]},
		{"do": "upload", "target": %s, "value": "{file}"}, {"do": "click", "target": %s}, {"do": "click", "site": %q, "inFrame": true, "target": %s},
		{"do": "click", "target": %s, "disabled": true}, {"do": "click", "target": %s, "optional": true, "timeoutMs": 100, "retries": 1},
		{"do": "drag", "site": %q, "target": %s, "to": %s},
		{"do": "click", "target": %[9]s}, {"do": "wait", "what": "text", "is": "contains", "value": "Ready"},
		{"do": "switchTab", "tab": 2}, {"do": "click", "target": [{"by": "text", "value": "There"}]}, {"do": "extract", "what": "title", "saveAs": "title"}, {"do": "closeTab"},
		{"do": "scroll", "offset": {"x": 0, "y": 900}}, {"do": "screenshot"}]`,
		address, css("li a"), css("#pw"), named("checkbox", "Gift"), css("#f"), named("button", "Shadowed"), inner.origin, named("button", "Framed"),
		css("#late"), css("#missing"), w.site.origin, css("#card"), css("#bin"))
	r := w.ok(tool, args{"fruit": []string{"Pear"}, "size": "L", "gift": true, "file": file, "returnLogs": true})
	equal(t, "prompts", len(w.asked()), 1)
	contains(t, w.asked()[0].Detail, "Type “L”", file, "Otherwise:", "saw('else')")
	w.sawOnly(w.site, "add pear", "size L", "gift true", "figures", "in the shadow", "dropped", "in the popup", "scrolled")
	inner.sees(t, "in the frame")
	contains(t, r.text, `"names":["Apple","Pear"]`, `"links":["/a","/p"]`, `"rows":[{"Name":"Apple","Price":"3"},{"Name":"Pear","Price":"4"}]`, `"title":"Popup"`, `"status":"retrying"`, `"status":"warning"`, `"paused":false`)
	lacks(t, r.text, marker, "hunter2", `"size"`)
	equal(t, "pictures", len(r.pictures), 1)
}

func TestFlowFailureNamesTheStepAndFailsTheCommand(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<p id="total">41</p><button onclick="saw('first')">Save</button><button onclick="saw('second')">Save</button>`)
	tool := w.publish(`"variables": [{"name": "want", "type": "number", "default": 42}], "steps": [{"do": "navigate", "url": %q},
		{"id": "sum", "do": "assert", "target": %s, "what": "text", "value": "{want}", "timeoutMs": 300}]`, address, css("#total"))
	r := w.call(tool, nil)
	contains(t, r.text, `flow_failed: step 2, “sum” (Check that the text of`, `it is “41”`, `"success":false`, `"failed":1`, `"onFailure"`)
	equal(t, "it is a failure, with a picture", fmt.Sprint(r.failed, len(r.pictures)), "true 1")

	slug := strings.TrimPrefix(tool, "flow.")
	stdout, stderr, err := w.home.try("flow", "run", slug)
	equal(t, "the command fails", err != nil, true)
	contains(t, stdout+stderr, `"success":false`, "failed   2. Check that")
	contains(t, w.home.run(t, "flow", "run", slug, "--var", "want=41"), `"success":true`)
	contains(t, w.home.run(t, "flow", "list", "--json"), `"success":true`)
	w.user(generous)
	w.fails("bad_argument", tool, args{"want": "many"})
	w.fails("bad_argument", tool, args{"other": 1})
	equal(t, "prompts for bad values", len(w.asked()), 0)

	twins := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "timeoutMs": 300,
		"target": [{"by": "css", "value": "#gone"}, {"by": "role", "role": "button", "value": "Save"}, {"by": "css", "value": "button:nth-child(2)"}]}]`, address)
	contains(t, w.call(twins, nil).text, "flow_failed: step 2", "ambiguous")
	w.sawOnly(w.site)
}

func TestFlowRunOptions(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<button onclick="fetch('/done?token=abc123').then(() => saw('fetched'))">Go</button><p id="long"></p><script>$("#long").textContent = "word ".repeat(20000)</script>`)
	here := w.publish(`"steps": [{"do": "click", "target": [{"by": "css", "value": "#old"}, {"by": "text", "value": "Go"}]}]`)
	slow := w.publish(`"steps": [{"do": "wait", "ms": 60000}, {"do": "click", "target": %s}]`, css("button"))
	long := w.publish(`"steps": [{"do": "extract", "target": %s, "what": "text", "saveAs": "long"}]`, css("#long"))
	w.browser.openTab(t, address)
	loads := func() string {
		return fmt.Sprint(len(w.site.seen("/page1")), " loads in ", len(w.browser.tabs(t)), " tabs")
	}
	r := w.ok(strings.Replace(here, ".", "_", 1), args{"captureNetwork": true})
	contains(t, r.text, `"fallbackUsed":true`, `"fallbackTo":"text “Go”"`, `"method":"GET"`, `/done?token=`, `"status":200`)
	lacks(t, r.text, "abc123")
	equal(t, "in the user's tab", loads(), "1 loads in 2 tabs")
	lacks(t, w.ok(here, args{"refresh": true}).text, `"logs"`)
	equal(t, "with refresh", loads(), "2 loads in 2 tabs")
	w.ok(here, args{"tabTarget": "new"})
	equal(t, "in a new tab", loads(), "3 loads in 3 tabs")
	contains(t, w.call(slow, args{"timeoutMs": 200}).text, "flow_failed: step 1", "timeoutMs")
	w.ok("record_replay_flow_run", args{"flowId": strings.TrimPrefix(here, "flow."), "startUrl": w.site.page(`<button onclick="saw('elsewhere')">Go</button>`)})
	w.site.sees(t, "elsewhere")
	var text string
	for _, page := range w.pages("record_replay_flow_run", args{"flowId": strings.TrimPrefix(long, "flow."), "startUrl": address}) {
		text += page.str("outputs.long")
	}
	equal(t, "a long output, from its parts", text, strings.TrimSpace(strings.Repeat("word ", 20000)))
}

func TestFlowWarnsOfAClickThatSlipped(t *testing.T) {
	w := newWorld(t)
	page := w.site.page(`<input onblur="$('#hint').hidden = false"><p id="hint" hidden style="height:80px">Not an address<p><button onclick="saw('next')">Next</button>`)
	tool := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "click", "target": %s}]`, page, css("input"), css("button"))
	contains(t, w.ok(tool, args{}).text, "warning", "no click")
	w.sawOnly(w.site)
}

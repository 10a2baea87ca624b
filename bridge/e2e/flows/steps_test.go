package flows_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

const awkward = "a\"b'c`${saw('ran')}` {other} \\ </script><img src=x onerror=saw('ran')>\n\"); saw('ran'); //&x=1#/../@evil.test Привет"

func TestFlowKeepsAValueAsTextInEveryKindOfStep(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/api", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"items":[{"id":7}]}`) })
	w.Site.Handle("/find/", func(w http.ResponseWriter, _ *http.Request) {
		harness.WritePage(w,
			`<textarea id="a"></textarea><textarea id="b"></textarea><button id="ask" onclick="saw('prompt ' + prompt('Note'))">Ask</button>
			<button data-v="x" onclick="saw('wrong')">x</button><button id="v" onclick="saw('pressed')">V</button>
			<script>const q = new URLSearchParams(location.search).get("q"); $("#v").dataset.v = q; $("#v").textContent = q</script>`)
	})
	tool := w.Publish(`"variables": [{"name": "v"}, {"name": "other", "default": "OTHER"}], "steps": [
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
		w.Site.Origin, harness.CSS("#a"), harness.CSS("#b"), harness.CSS(`button[data-v="{v}"]`), harness.CSS("#ask"))
	r := w.OK(tool, args{"v": awkward})
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Equal(t, "what the script saw", fmt.Sprint(r.List("outputs.echo")),
		fmt.Sprint([]string{awkward, awkward, awkward, "{v}"}))
	check.Equal(t, "the page's address", w.Site.Seen("")[0].Path+" "+w.Site.Seen("")[0].Query,
		"/find/"+awkward+" q="+awkward)
	var body map[string]string
	check.NoError(t, json.Unmarshal([]byte(w.Site.Receives(t, "/api").Body), &body))
	check.Equal(t, "the JSON body", fmt.Sprint(body),
		fmt.Sprint(map[string]string{"in": "<" + awkward + ">", "bare": awkward}))
	check.Equal(t, "the form", fmt.Sprint(check.Must(url.ParseQuery(w.Site.Receives(t, "/saw").Body))),
		fmt.Sprint(url.Values{"v": {awkward}, "id": {"7"}}))
	w.SawOnly(w.Site, "pressed", "pressed", "pressed", "prompt "+awkward, "form")

	header := w.Publish(`"variables": [{"name": "v"}], "steps": [{"do": "request", "url": "%s/header", "headers": {"X-Note": "{v}"}}]`, w.Site.Origin)
	check.Contains(t, w.Call(header, args{"v": "a\r\nX-Evil: 1"}).Text, "bad_argument: step 1", "line break")
	check.Equal(t, "requests with the header", len(w.Site.Seen("/header")), 0)
}

func TestFlowCannotBeSteeredToAnotherSiteUnasked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := harness.NewSite(t, "evil.test")
	host := strings.TrimPrefix(other.Origin, "http://")
	tool := w.Publish(`"variables": [{"name": "path"}], "steps": [{"do": "navigate", "url": "%s{path}"}]`, w.Site.Origin)
	whole := w.Publish(`"variables": [{"name": "url"}], "steps": [{"do": "navigate", "url": "{url}"}]`)
	found := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "extract", "target": %s, "what": "attribute", "attribute": "href", "saveAs": "next"},
		{"do": "navigate", "url": "{next}"}]`, w.Site.Page(`<a href="`+other.Origin+`/done">Next</a>`), harness.CSS("a"))
	// A grant does not let a flow stray.
	w.OK("chrome_request_access", args{"sites": []string{other.Origin}, "scopes": []string{"page.read"}})
	w.User(harness.Only(w.Site.Origin))
	for _, value := range []string{"@" + host + "/", ".evil.test/", "//" + host, "\\@" + host} {
		w.Call(tool, args{"path": value})
	}
	check.Contains(t, w.Call(whole, args{"url": other.Origin}).Text, "denied: ")
	w.Fails("blocked_url", whole, args{"url": "javascript:saw('ran')"})
	check.Contains(t, w.Call(found, nil).Text, "partly_done: step 3")
	check.Contains(t, fmt.Sprint(w.Asked()), "This site was not in the flow that you approved.")
	check.Equal(t, "requests to the other site", len(other.Seen("")), 0)
}

func TestFlowStepsReadBranchAndLoop(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	inner := harness.NewSite(t, "frame.test")
	file := filepath.Join(t.TempDir(), "report.txt")
	check.NoError(t, os.WriteFile(file, []byte("figures"), 0o600))
	w.Site.At("/popup", `<title>Popup</title><button onclick="saw('in the popup')">There</button>`)
	address := w.Site.Page(`<title>Shop</title><ul><li><a href="/a">Apple</a><button onclick="saw('add apple')">Add</button><li><a href="/p">Pear</a><button onclick="saw('add pear')">Add</button></ul>
		<p style="color:#fff">` + harness.Marker + `</p><input type="password" value="hunter2" id="pw">
		<table><tr><th>Name<th>Price<tr><td>Apple<td>3<tr><td>Pear<td>4</table>
		<label>Size <select onchange="saw('size ' + value)"><option>S<option>L</select></label><label><input type="checkbox" onchange="saw('gift ' + checked)">Gift</label>
		<input type="file" id="f" hidden onchange="files[0].text().then(saw)"><div id="host"></div><iframe src="` +
		inner.Page(`<button onclick="saw('in the frame')">Framed</button>`) + `"></iframe>
		<button id="late" onclick="setTimeout(() => { $('#out').textContent = 'Ready'; window.open('/popup') }, 300)">Later</button><p id="out"></p>
		<div id="card" draggable="true">Card</div><div id="bin" ondragover="return false" ondrop="saw('dropped')">Done pile</div><div style="height:3000px"></div>
		<script>$("#host").attachShadow({ mode: "closed" }).innerHTML = '<button onclick="saw(\'in the shadow\')">Shadowed</button>'; onscrollend = () => scrollY == 900 && saw("scrolled")</script>`)
	tool := w.Publish(`"variables": [{"name": "fruit", "type": "array"}, {"name": "size", "type": "enum", "choices": ["S", "L"]}, {"name": "gift", "type": "boolean"}, {"name": "file"}],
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
		address, harness.CSS("li a"), harness.CSS("#pw"), harness.Named("checkbox", "Gift"), harness.CSS("#f"),
		harness.Named("button", "Shadowed"), inner.Origin, harness.Named("button", "Framed"),
		harness.CSS("#late"), harness.CSS("#missing"), w.Site.Origin, harness.CSS("#card"), harness.CSS("#bin"))
	r := w.OK(tool, args{"fruit": []string{"Pear"}, "size": "L", "gift": true, "file": file, "returnLogs": true})
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Contains(t, w.Asked()[0].Detail, "Type “L”", file, "Otherwise:", "saw('else')")
	w.SawOnly(w.Site, "add pear", "size L", "gift true", "figures", "in the shadow", "dropped", "in the popup", "scrolled")
	inner.Sees(t, "in the frame")
	check.Contains(t, r.Text, `"names":["Apple","Pear"]`, `"links":["/a","/p"]`,
		`"rows":[{"Name":"Apple","Price":"3"},{"Name":"Pear","Price":"4"}]`, `"title":"Popup"`, `"status":"retrying"`,
		`"status":"warning"`, `"paused":false`)
	check.Lacks(t, r.Text, harness.Marker, "hunter2", `"size"`)
	check.Equal(t, "pictures", len(r.Pictures), 1)
}

func TestFlowFailureNamesTheStepAndFailsTheCommand(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<p id="total">41</p><button onclick="saw('first')">Save</button><button onclick="saw('second')">Save</button>`)
	tool := w.Publish(`"variables": [{"name": "want", "type": "number", "default": 42}], "steps": [{"do": "navigate", "url": %q},
		{"id": "sum", "do": "assert", "target": %s, "what": "text", "value": "{want}", "timeoutMs": 300}]`, address,
		harness.CSS("#total"))
	r := w.Call(tool, nil)
	check.Contains(t, r.Text, `flow_failed: step 2, “sum” (Check that the text of`, `it is “41”`, `"success":false`,
		`"failed":1`, `"onFailure"`)
	check.Equal(t, "it is a failure, with a picture", fmt.Sprint(r.Failed, len(r.Pictures)), "true 1")

	slug := strings.TrimPrefix(tool, "flow.")
	stdout, stderr, err := w.Home.Try("flow", "run", slug)
	check.Equal(t, "the command fails", err != nil, true)
	check.Contains(t, stdout+stderr, `"success":false`, "failed   2. Check that")
	check.Contains(t, w.Home.Run(t, "flow", "run", slug, "--var", "want=41"), `"success":true`)
	check.Contains(t, w.Home.Run(t, "flow", "list", "--json"), `"success":true`)
	w.User(harness.Generous)
	w.Fails("bad_argument", tool, args{"want": "many"})
	w.Fails("bad_argument", tool, args{"other": 1})
	check.Equal(t, "prompts for bad values", len(w.Asked()), 0)

	twins := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "timeoutMs": 300,
		"target": [{"by": "css", "value": "#gone"}, {"by": "role", "role": "button", "value": "Save"}, {"by": "css", "value": "button:nth-child(2)"}]}]`, address)
	check.Contains(t, w.Call(twins, nil).Text, "flow_failed: step 2", "ambiguous")
	w.SawOnly(w.Site)
}

func TestFlowRunOptions(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<button onclick="fetch('/done?token=abc123').then(() => saw('fetched'))">Go</button><p id="long"></p><script>$("#long").textContent = "word ".repeat(20000)</script>`)
	here := w.Publish(`"steps": [{"do": "click", "target": [{"by": "css", "value": "#old"}, {"by": "text", "value": "Go"}]}]`)
	slow := w.Publish(`"steps": [{"do": "wait", "ms": 60000}, {"do": "click", "target": %s}]`, harness.CSS("button"))
	long := w.Publish(`"steps": [{"do": "extract", "target": %s, "what": "text", "saveAs": "long"}]`, harness.CSS("#long"))
	w.Browser.OpenTab(t, address)
	loads := func() string {
		return fmt.Sprint(len(w.Site.Seen("/page1")), " loads in ", len(w.Browser.Tabs(t)), " tabs")
	}
	r := w.OK(strings.Replace(here, ".", "_", 1), args{"captureNetwork": true})
	check.Contains(t, r.Text, `"fallbackUsed":true`, `"fallbackTo":"text “Go”"`, `"method":"GET"`, `/done?token=`,
		`"status":200`)
	check.Lacks(t, r.Text, "abc123")
	check.Equal(t, "in the user's tab", loads(), "1 loads in 2 tabs")
	check.Lacks(t, w.OK(here, args{"refresh": true}).Text, `"logs"`)
	check.Equal(t, "with refresh", loads(), "2 loads in 2 tabs")
	w.OK(here, args{"tabTarget": "new"})
	check.Equal(t, "in a new tab", loads(), "3 loads in 3 tabs")
	check.Contains(t, w.Call(slow, args{"timeoutMs": 200}).Text, "flow_failed: step 1", "timeoutMs")
	w.OK("record_replay_flow_run",
		args{"flowId": strings.TrimPrefix(here,
			"flow."), "startUrl": w.Site.Page(`<button onclick="saw('elsewhere')">Go</button>`)})
	w.Site.Sees(t, "elsewhere")
	var text string
	for _, page := range w.Pages("record_replay_flow_run",
		args{"flowId": strings.TrimPrefix(long, "flow."), "startUrl": address}) {
		text += page.Str("outputs.long")
	}
	check.Equal(t, "a long output, from its parts", text, strings.TrimSpace(strings.Repeat("word ", 20000)))
}

func TestFlowWarnsOfAClickThatSlipped(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	page := w.Site.Page(`<input onblur="$('#hint').hidden = false"><p id="hint" hidden style="height:80px">Not an address<p><button onclick="saw('next')">Next</button>`)
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "click", "target": %s}]`, page, harness.CSS("input"), harness.CSS("button"))
	check.Contains(t, w.OK(tool, args{}).Text, "warning", "no click")
	w.SawOnly(w.Site)
}

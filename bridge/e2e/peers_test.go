package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

// peer returns a program from packaging/peers.
func peer(t testing.TB, name string) string {
	t.Helper()
	path := must(filepath.Abs("../../packaging/peers/node_modules/.bin/" + name))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run: npm ci --prefix packaging/peers --ignore-scripts", err)
	}
	return path
}

func TestMCPConformance(t *testing.T) {
	a := serve(t, newHome())
	defer a.quit()
	for _, endpoint := range []string{a.endpoint, a.endpoint + "/devtools"} {
		for _, scenario := range []string{"server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"} {
			cmd := exec.Command("node", "--import", must(filepath.Abs("../../packaging/peers/older-node.mjs")), peer(t, "conformance"),
				"server", "--url", endpoint, "--scenario", scenario)
			cmd.Dir, cmd.Env = tempDir("conformance"), cleanEnv()
			if out, err := cmd.CombinedOutput(); err != nil || !regexp.MustCompile(`Passed: [1-9]\d*/\d+, 0 failed, 0 warnings`).Match(out) {
				t.Errorf("%s at %s: %v\n%s", scenario, endpoint, err, out)
			}
		}
	}
}

const orderForm = `<title>Order</title><h1>Order</h1><form method="post" action="/order" enctype="multipart/form-data">
	<input name="name" aria-label="Name" value="old"><input name="city" aria-label="City"><textarea name="note" aria-label="Note"></textarea>
	<select name="size" aria-label="Size"><option value="s">Small<option value="l">Large</select><input type="checkbox" name="gift" aria-label="Gift">
	<input type="file" name="files" multiple aria-label="Files"><button>Next</button></form>
	<button onmouseenter="saw('hover')" ondblclick="saw('double')">Twice</button><button onclick="saw('name ' + prompt('Who?'))">Ask</button>
	<button onclick="setTimeout(() => this.after('Ready now'), 200)">Later</button>
	<div role="button" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</div>
	<div role="button" style="margin-top:60px" ondragover="event.preventDefault()" ondrop="saw('drop ' + event.dataTransfer.getData('text/plain'))">Bin</div>
	<script>console.warn("Low stock"); if (window.early) saw("early " + early)</script>`

// shop runs one script of calls, and returns what the server saw and the first line of each answer.
func shop(t *testing.T, a *agent) (state, headlines []string) {
	s := newSite(t, "shop.test")
	s.handle("/order", func(out http.ResponseWriter, r *http.Request) {
		_ = r.ParseMultipartForm(1 << 20)
		state = append(state, fmt.Sprint(r.MultipartForm.Value))
		for _, file := range r.MultipartForm.File["files"] {
			state = append(state, fmt.Sprint(file.Filename, file.Size))
		}
		writePage(out, `<title>Ordered</title>Thank you`)
	})
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "a.txt"), filepath.Join(folder, "b.txt")}
	for i, path := range paths {
		check(t, os.WriteFile(path, make([]byte, i+5), 0o600))
	}
	page := selectedPage(t, a.ok("new_page", args{"url": s.origin + "/done"}).text)
	call := func(tool string, arguments args) string {
		t.Helper()
		arguments["pageId"] = page
		text := a.ok(tool, arguments).text
		line := regexp.MustCompile(`^.*`).FindString(regexp.MustCompile(`http://shop.test:\d+|/\S+/|^Note: .*\n`).ReplaceAllString(text, ""))
		headlines = append(headlines, tool+": "+line)
		return text
	}
	call("navigate_page", args{"type": "url", "url": s.at("/form", orderForm), "initScript": "window.early = 7"})
	snapshot := call("take_snapshot", args{})
	contains(t, snapshot, `RootWebArea "Order" url="`+s.origin+`/form"`, `heading "Order" level="1"`, `textbox "Name" value="old"`)
	on := func(label string) string { return uid(t, snapshot, label) }
	call("fill", args{"uid": on(`textbox "Name"`), "value": "Ánh Ли"})
	call("fill_form", args{"elements": []args{{"uid": on(`combobox "Size"`), "value": "Large"}, {"uid": on(`checkbox "Gift"`), "value": "true"}}})
	call("click", args{"uid": on(`textbox "City"`)})
	a.ok("type_text", args{"pageId": page, "text": "Huế", "submitKey": "Tab"})
	call("press_key", args{"key": "x"})
	call("upload_file", args{"uid": on(`button "Files"`), "filePaths": paths})
	call("hover", args{"uid": on(`button "Twice"`)})
	call("click", args{"uid": on(`button "Twice"`), "dblClick": true})
	call("drag", args{"from_uid": on(`button "Card"`), "to_uid": on(`button "Bin"`)})
	contains(t, call("click", args{"uid": on(`button "Ask"`)}), "# Open dialog\nprompt: Who?")
	call("handle_dialog", args{"action": "accept", "promptText": "Me"})
	call("click", args{"uid": on(`button "Later"`)})
	contains(t, call("wait_for", args{"text": []string{"Never", "Ready now"}}), "## Latest page snapshot", `"Ready now"`)
	contains(t, call("list_console_messages", args{"types": []string{"warn"}}), "[warn] Low stock (1 args)")
	call("emulate", args{"colorScheme": "dark", "userAgent": "Fixture/1", "viewport": "900x700x2"})
	contains(t, call("evaluate_script", args{"args": []string{on(`textbox "Name"`)}, "function": `async (el) => {
		await fetch("/saw?" + [el.value, innerWidth, devicePixelRatio, navigator.userAgent, matchMedia("(prefers-color-scheme: dark)").matches]); return { n: 1 } }`,
	}), "```json\n{\"n\":1}\n```")
	call("take_screenshot", args{})
	contains(t, call("click", args{"uid": on(`button "Next"`)}), "Page navigated to "+s.origin+"/order.")
	contains(t, a.ok("list_pages", args{}).text, fmt.Sprintf("\n%d: Ordered (%s/order) [selected]", page, s.origin))
	lacks(t, call("close_page", args{}), "Ordered")
	s.sees(t, "early 7", "hover", "double", "drop card", "name Me")
	return append(state, slices.Compact(slices.Sorted(slices.Values(s.events())))...), headlines
}

func TestSameStateAsChromeDevToolsMCP(t *testing.T) {
	browser := startChromium(t, newHome(), chromiumOptions{})
	defer browser.kill()
	quiet := cleanEnv("CI=1", "DO_NOT_TRACK=1", "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1")
	theirs := initialize(t, client.NewClient(transport.NewStdio(peer(t, "chrome-devtools-mcp"), quiet,
		"--no-usage-statistics", "--no-performance-crux", "--browserUrl", "http://127.0.0.1:"+browser.port)), withSessions)
	wantState, wantHeadlines := shop(t, theirs)
	contains(t, fmt.Sprint(wantState), "name:[Ánh Ли]", "city:[Huế]", "note:[x]", "size:[l]", "gift:[on]", "a.txt5 b.txt6", "900,2,Fixture/1,true")

	w := newWorld(t)
	ours := initialize(t, client.NewClient(transport.NewStdio(binary, cleanEnv("TABWARDEN_TOKEN="+w.token), "--home", string(w.home), "stdio", "--tools", "devtools")), withSessions)
	state, headlines := shop(t, ours)
	equal(t, "what the server saw", fmt.Sprintf("%q", state), fmt.Sprintf("%q", wantState))
	for i := range headlines {
		equal(t, "first line", headlines[i], wantHeadlines[i])
	}

	// Each of our tools takes all that theirs does, and requires no more.
	listed := must(ours.client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools
	original := must(theirs.client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools
	equal(t, "tools", len(listed), 27)
	for _, tool := range listed {
		same := original[slices.IndexFunc(original, func(other mcp.Tool) bool { return other.Name == tool.Name })]
		for name, property := range same.InputSchema.Properties {
			our, _ := tool.InputSchema.Properties[name].(args)
			equal(t, tool.Name+" takes "+name, our != nil, true)
			equal(t, tool.Name+": the values of "+name, fmt.Sprint(our["enum"]), fmt.Sprint(property.(args)["enum"]))
		}
		for _, name := range tool.InputSchema.Required {
			equal(t, tool.Name+" may require "+name, slices.Contains(same.InputSchema.Required, name), true)
		}
	}
}

package tools_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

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
func shop(t *testing.T, a *harness.Agent) (state, headlines []string) {
	s := harness.NewSite(t, "shop.test")
	s.Handle("/order", func(out http.ResponseWriter, r *http.Request) {
		_ = r.ParseMultipartForm(1 << 20)
		state = append(state, fmt.Sprint(r.MultipartForm.Value))
		for _, file := range r.MultipartForm.File["files"] {
			state = append(state, fmt.Sprint(file.Filename, file.Size))
		}
		harness.WritePage(out, `<title>Ordered</title>Thank you`)
	})
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "a.txt"), filepath.Join(folder, "b.txt")}
	for i, path := range paths {
		check.NoError(t, os.WriteFile(path, make([]byte, i+5), 0o600))
	}
	page := harness.SelectedPage(t, a.OK("new_page", args{"url": s.Origin + "/done"}).Text)
	call := func(tool string, arguments args) string {
		t.Helper()
		arguments["pageId"] = page
		text := a.OK(tool, arguments).Text
		line := regexp.MustCompile(`^.*`).FindString(regexp.MustCompile(`http://shop.test:\d+|/\S+/|^Note: .*\n`).ReplaceAllString(text, ""))
		headlines = append(headlines, tool+": "+line)
		return text
	}
	call("navigate_page", args{"type": "url", "url": s.At("/form", orderForm), "initScript": "window.early = 7"})
	snapshot := call("take_snapshot", args{})
	check.Contains(t, snapshot, `RootWebArea "Order" url="`+s.Origin+`/form"`, `heading "Order" level="1"`,
		`textbox "Name" value="old"`)
	on := func(label string) string { return harness.UID(t, snapshot, label) }
	call("fill", args{"uid": on(`textbox "Name"`), "value": "Ánh Ли"})
	call("fill_form",
		args{"elements": []args{
			{"uid": on(`combobox "Size"`), "value": "Large"}, {"uid": on(`checkbox "Gift"`), "value": "true"},
		}})
	call("click", args{"uid": on(`textbox "City"`)})
	a.OK("type_text", args{"pageId": page, "text": "Huế", "submitKey": "Tab"})
	call("press_key", args{"key": "x"})
	call("upload_file", args{"uid": on(`button "Files"`), "filePaths": paths})
	call("hover", args{"uid": on(`button "Twice"`)})
	call("click", args{"uid": on(`button "Twice"`), "dblClick": true})
	call("drag", args{"from_uid": on(`button "Card"`), "to_uid": on(`button "Bin"`)})
	check.Contains(t, call("click", args{"uid": on(`button "Ask"`)}), "# Open dialog\nprompt: Who?")
	call("handle_dialog", args{"action": "accept", "promptText": "Me"})
	call("click", args{"uid": on(`button "Later"`)})
	check.Contains(t, call("wait_for", args{"text": []string{"Never", "Ready now"}}), "## Latest page snapshot",
		`"Ready now"`)
	check.Contains(t, call("list_console_messages", args{"types": []string{"warn"}}), "[warn] Low stock (1 args)")
	call("emulate", args{"colorScheme": "dark", "userAgent": "Fixture/1", "viewport": "900x700x2"})
	check.Contains(t, call("evaluate_script", args{"args": []string{on(`textbox "Name"`)}, "function": `async (el) => {
		await fetch("/saw?" + [el.value, innerWidth, devicePixelRatio, navigator.userAgent, matchMedia("(prefers-color-scheme: dark)").matches]); return { n: 1 } }`,
	}), "```json\n{\"n\":1}\n```")
	call("take_screenshot", args{})
	check.Contains(t, call("click", args{"uid": on(`button "Next"`)}), "Page navigated to "+s.Origin+"/order.")
	check.Contains(t, a.OK("list_pages", args{}).Text, fmt.Sprintf("\n%d: Ordered (%s/order) [selected]", page, s.Origin))
	check.Lacks(t, call("close_page", args{}), "Ordered")
	s.Sees(t, "early 7", "hover", "double", "drop card", "name Me")
	return append(state, slices.Compact(slices.Sorted(slices.Values(s.Events())))...), headlines
}

func TestSameStateAsChromeDevToolsMCP(t *testing.T) {
	t.Parallel()
	browser := harness.StartChromium(t, harness.NewHome(), harness.ChromiumOptions{})
	defer browser.Kill()
	quiet := harness.CleanEnv("CI=1", "DO_NOT_TRACK=1", "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1",
		"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1")
	theirs := harness.Initialize(t,
		client.NewClient(transport.NewStdio(harness.PeerProgram(t, "chrome-devtools-mcp"), quiet,
			"--no-usage-statistics", "--no-performance-crux", "--browserUrl", "http://127.0.0.1:"+browser.Port)),
		harness.WithSessions)
	wantState, wantHeadlines := shop(t, theirs)
	check.Contains(t, fmt.Sprint(wantState), "name:[Ánh Ли]", "city:[Huế]", "note:[x]", "size:[l]", "gift:[on]",
		"a.txt5 b.txt6", "900,2,Fixture/1,true")

	w := harness.NewWorld(t)
	ours := harness.Initialize(t,
		client.NewClient(transport.NewStdio(harness.Binary, harness.CleanEnv("TABWARDEN_TOKEN="+w.Token), "--home",
			string(w.Home), "stdio", "--tools", "devtools")), harness.WithSessions)
	state, headlines := shop(t, ours)
	check.Equal(t, "what the server saw", fmt.Sprintf("%q", state), fmt.Sprintf("%q", wantState))
	for i := range headlines {
		check.Equal(t, "first line", headlines[i], wantHeadlines[i])
	}

	// Each of our tools takes all that theirs does, and requires no more.
	listed := check.Must(ours.Client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools
	original := check.Must(theirs.Client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools
	check.Equal(t, "tools", len(listed), 27)
	for _, tool := range listed {
		same := original[slices.IndexFunc(original, func(other mcp.Tool) bool { return other.Name == tool.Name })]
		for name, property := range same.InputSchema.Properties {
			our, _ := tool.InputSchema.Properties[name].(args)
			check.Equal(t, tool.Name+" takes "+name, our != nil, true)
			check.Equal(t, tool.Name+": the values of "+name, fmt.Sprint(our["enum"]), fmt.Sprint(property.(args)["enum"]))
		}
		for _, name := range tool.InputSchema.Required {
			check.Equal(t, tool.Name+" may require "+name, slices.Contains(same.InputSchema.Required, name), true)
		}
	}
}

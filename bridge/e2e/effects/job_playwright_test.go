//go:build apps

package effects_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// A playwrightAgent does a job's steps with the nearest tools of Playwright MCP, which has no batch.
type playwrightAgent struct {
	cost
	*harness.Agent

	// snapshot is the latest one of the present page. Its refs end with that page.
	snapshot string
	// address is that of the present page, and earlier holds the job's snapshots of each.
	address string
	earlier map[string]string
}

var (
	playwrightRef = regexp.MustCompile(`\[ref=(\w+)\]`)
	roleAndName   = regexp.MustCompile(`^(\w+) ("[^"]*")`)
	pageAddress   = regexp.MustCompile(`Page URL: .*\n`)
	namelessField = regexp.MustCompile(`textbox (\[active\] )?\[ref=\w+\]`)
	orderRow      = regexp.MustCompile(`(?s)"(Customer \d+)".*?"(\d+\.\d\d)"`)
)

func connectPlaywright(t *testing.T) func(*testing.T) jobAgent {
	peer, _ := harness.StartPeer(t, ".bin/playwright-mcp", nil, "--allow-unrestricted-file-access",
		"--cdp-endpoint", "http://127.0.0.1:"+harness.PlainBrowser(t).Port)
	return func(t *testing.T) jobAgent {
		return &playwrightAgent{Agent: &harness.Agent{T: t, Client: peer.Client}, earlier: map[string]string{}}
	}
}

func (a *playwrightAgent) call(tool string, arguments args) harness.Result {
	a.T.Helper()
	result := a.Call("browser_"+tool, arguments)
	a.add(cost{1, len(result.Text)})
	if *explain {
		a.T.Logf("%s %v\n%s", tool, arguments, result.Text)
	}
	// Its wait takes the first element with the text, even a hidden one. A model would go on after those 5 s.
	if result.Failed && tool != "wait_for" {
		a.T.Fatalf("%s %v: %.1000s", tool, arguments, result.Text)
	}
	if strings.Contains(result.Text, `"beforeunload" dialog`) {
		return a.call("handle_dialog", args{"accept": true})
	}
	if address := pageAddress.FindString(result.Text); address != "" && address != a.address {
		a.address = address
		a.snapshot = ""
	}
	return result
}

func (a *playwrightAgent) do(steps []step) (last harness.Result) {
	a.T.Helper()
	for _, s := range steps {
		last = a.step(s)
	}
	return last
}

func (a *playwrightAgent) step(s step) harness.Result {
	a.T.Helper()
	given := s.Arguments
	switch cmp.Or(given["action"], any(s.Tool)) {
	case "chrome_navigate":
		a.snapshot = ""
		return a.call("navigate", args{"url": given["url"]})
	case "chrome_fill_or_select":
		return a.call("type", args{"target": a.target(s), "text": given["value"]})
	case "chrome_click_element":
		return a.call("click", args{"target": a.target(s)})
	case "double_click":
		return a.call("click", args{"target": a.target(s), "doubleClick": true})
	case "wait":
		return a.call("wait_for", args{"text": given["text"]})
	case "chrome_upload_file":
		a.call("click", args{"target": a.target(s)})
		return a.call("file_upload", args{"paths": []any{given["filePath"]}})
	case "chrome_get_web_content":
		a.call("tabs", args{"action": "select", "index": 1})
		return a.takeSnapshot()
	case "chrome_read_table":
		return a.takeSnapshot()
	}
	return harness.Result{} // it has no consent to ask for
}

// target names a step's element by a ref of the present page, or else by the role and the name that an earlier snapshot
// gave it. Only an element that is not known takes a new snapshot.
func (a *playwrightAgent) target(s step) string {
	a.T.Helper()
	element, _ := s.Arguments["element"].(string)
	if ref := playwrightRef.FindStringSubmatch(bestLine(element, a.snapshot)); ref != nil {
		return ref[1]
	}
	if known := roleAndName.FindStringSubmatch(bestLine(element, a.earlier[a.address])); known != nil {
		return "role=" + known[1] + "[name=" + known[2] + "]"
	}
	a.takeSnapshot()
	if bestLine(element, a.snapshot) == "" {
		a.T.Fatalf("no %s in:\n%s", element, a.snapshot)
	}
	return a.target(s)
}

func (a *playwrightAgent) takeSnapshot() harness.Result {
	result := a.call("snapshot", args{})
	a.snapshot = result.Text
	a.earlier[a.address] += result.Text
	return result
}

// bestLine prefers the line with exactly an element's name to the first whose name says more. Playwright leaves some
// elements without a name: a link whose words are in an inner element, and a code editor.
func bestLine(element, snapshot string) string {
	lines := lineOf(element).FindAllString(snapshot, -1)
	exact := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, element) })
	if len(lines) > 0 {
		return lines[max(exact, 0)]
	}
	if element == `textbox "Code editor"` {
		return namelessField.FindString(snapshot)
	}
	_, name, _ := strings.Cut(element, " ")
	return regexp.MustCompile(`\[ref=\w+\]: ` + regexp.QuoteMeta(strings.Trim(name, `"`)) + `\n`).FindString(snapshot)
}

func (a *playwrightAgent) rowsOf(table harness.Result) (rows [][]string) {
	_, body, _ := strings.Cut(table.Text, "- table")
	for _, row := range orderRow.FindAllStringSubmatch(body, -1) {
		rows = append(rows, []string{"", "", row[1], row[2]})
	}
	return rows
}

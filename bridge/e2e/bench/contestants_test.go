package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// A contestant drives a Chromium of its own. Each function returns the text that a model would have to read.
type contestant struct {
	name    string
	open    func(url string) string
	read    func() string
	ref     func(outline, name string) string
	click   func(ref string) string
	fill    func(ref, text string) string
	script  func(expression string) string
	picture func() []byte
	// task, if set, does the whole task on a form in fewer calls.
	task func(form string) string
	// processes are those whose memory counts, the browser's aside.
	processes func() []int
	// browser is the id of its browser's process, if BenchmarkProfile runs it.
	browser int
}

func refAfter(b *testing.B, pattern string) func(outline, name string) string {
	return func(outline, name string) string { return harness.FirstMatch(b, outline, fmt.Sprintf(pattern, name)) }
}

func firstPicture(r harness.Result) []byte {
	if len(r.Pictures) == 0 {
		return nil
	}
	return r.Pictures[0]
}

// startOurs starts the app and a browser, with a task that may do everything on a site.
func startOurs(b *testing.B, s *harness.Site, name string, background bool) (*harness.World, contestant) {
	var options harness.ChromiumOptions
	if *withoutBar {
		options.Flags = []string{"--silent-debugger-extension-api"}
	}
	w := harness.OwnWorld(b, options)
	w.OK("chrome_request_access", args{"sites": []string{s.Origin}, "scopes": []string{"page.act", "page.script"}})
	tab := w.OK("chrome_navigate", args{"url": s.Origin + "/done", "background": background}).Num("tabId")
	return w, ourContestant(b, w, name, int64(tab))
}

func ourContestant(b *testing.B, w *harness.World, name string, tab int64) contestant {
	on := func(tool string, arguments args) harness.Result {
		arguments["tabId"] = tab
		return w.OK(tool, arguments)
	}
	return contestant{
		name: name, ref: refAfter(b, `\\"%s\\"[^\[]*\[ref=(ref_\d+)`),
		open: func(url string) string { return on("chrome_navigate", args{"url": url}).Text },
		read: func() string {
			var all strings.Builder
			for _, part := range w.Pages("chrome_read_page", args{"tabId": tab}) {
				all.WriteString(part.Text)
			}
			return all.String()
		},
		click: func(ref string) string { return on("chrome_click_element", args{"ref": ref}).Text },
		fill: func(ref, text string) string {
			return on("chrome_fill_or_select", args{"ref": ref, "value": text}).Text
		},
		script: func(expression string) string {
			return on("chrome_javascript", args{"code": "return " + expression}).Text
		},
		picture:   func() []byte { return firstPicture(on("chrome_screenshot", args{})) },
		processes: func() []int { return []int{w.App.Cmd.Process.Pid} },
		browser:   w.Browser.Cmd.Process.Pid,
	}
}

// whole is ok without Tabwarden's limit on a result's length.
func whole(a *harness.Agent, tool string, arguments args) harness.Result {
	r := a.Call(tool, arguments)
	if r.Failed {
		a.T.Fatalf("%s: %.500s", tool, r.Text)
	}
	return r
}

func agentBrowser(b *testing.B) contestant {
	sockets := harness.TempDir("ab")
	browser := harness.PlainBrowser(b)
	a, pid := harness.StartPeer(b,
		"agent-browser/bin/agent-browser-linux-"+strings.Replace(runtime.GOARCH, "amd64", "x64", 1),
		[]string{"AGENT_BROWSER_CDP=" + browser.Port, "AGENT_BROWSER_SOCKET_DIR=" + sockets}, "mcp")
	daemons := func() (ids []int) {
		for _, file := range check.Must(filepath.Glob(filepath.Join(sockets, "*.pid"))) {
			ids = append(ids, check.Must(strconv.Atoi(strings.TrimSpace(string(check.Must(os.ReadFile(file)))))))
		}
		return ids
	}
	b.Cleanup(func() {
		for _, id := range daemons() {
			_ = syscall.Kill(id, syscall.SIGKILL)
		}
	})
	call := func(tool string, arguments args) harness.Result { return whole(a, "agent_browser_"+tool, arguments) }
	return contestant{
		name: "agent-browser", ref: refAfter(b, `"%s"[^\n]*?ref=(e\d+)`),
		open:      func(url string) string { return call("open", args{"url": url}).Text },
		read:      func() string { return call("snapshot", args{"interactive": false}).Text },
		click:     func(ref string) string { return call("click", args{"selector": "@" + ref}).Text },
		fill:      func(ref, text string) string { return call("fill", args{"selector": "@" + ref, "text": text}).Text },
		script:    func(expression string) string { return call("eval", args{"script": expression}).Text },
		picture:   func() []byte { return firstPicture(call("screenshot", args{})) },
		processes: func() []int { return append(pid(), daemons()...) },
		browser:   browser.Cmd.Process.Pid,
	}
}

func playwright(b *testing.B) contestant {
	a, pid := harness.StartPeer(b, ".bin/playwright-mcp", nil, "--cdp-endpoint",
		"http://127.0.0.1:"+harness.PlainBrowser(b).Port)
	call := func(tool string, arguments args) harness.Result { return whole(a, "browser_"+tool, arguments) }
	return contestant{
		name: "Playwright MCP", ref: refAfter(b, `"%s"[^\n]*?\[ref=(\w+)`), processes: pid,
		open:    func(url string) string { return call("navigate", args{"url": url}).Text },
		read:    func() string { return call("snapshot", args{}).Text },
		click:   func(ref string) string { return call("click", args{"target": ref}).Text },
		fill:    func(ref, text string) string { return call("type", args{"target": ref, "text": text}).Text },
		script:  func(expression string) string { return call("evaluate", args{"function": "() => " + expression}).Text },
		picture: func() []byte { return firstPicture(call("take_screenshot", args{"type": "jpeg", "scale": "css"})) },
	}
}

func devToolsMCP(b *testing.B) contestant {
	a, pid := harness.StartPeer(b, ".bin/chrome-devtools-mcp", nil, "--no-usage-statistics",
		"--no-performance-crux", "--browserUrl", "http://127.0.0.1:"+harness.PlainBrowser(b).Port)
	id := harness.SelectedPage(b, whole(a, "list_pages", args{}).Text)
	call := func(tool string, arguments args) harness.Result {
		arguments["pageId"] = id
		return whole(a, tool, arguments)
	}
	return contestant{
		name: "chrome-devtools-mcp", ref: refAfter(b, `uid=(\S+) (?:textbox|checkbox|button) "%s"`), processes: pid,
		open:  func(url string) string { return call("navigate_page", args{"type": "url", "url": url}).Text },
		read:  func() string { return call("take_snapshot", args{}).Text },
		click: func(ref string) string { return call("click", args{"uid": ref}).Text },
		fill:  func(ref, text string) string { return call("fill", args{"uid": ref, "value": text}).Text },
		script: func(expression string) string {
			return call("evaluate_script", args{"function": "() => " + expression}).Text
		},
		picture: func() []byte { return firstPicture(call("take_screenshot", args{"format": "jpeg"})) },
	}
}

var residentLine = regexp.MustCompile(`VmRSS:\s*(\d+)`)

func (c contestant) mebibytes() (total float64) {
	for _, id := range c.processes() {
		total += check.Must(strconv.ParseFloat(string(residentLine.FindSubmatch(check.Must(os.ReadFile(fmt.Sprint("/proc/",
			id, "/status"))))[1]), 64)) / 1024
	}
	return total
}

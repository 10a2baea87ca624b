//go:build linux

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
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
	// processes are those whose memory counts, the browser's aside.
	processes func() []int
}

func refAfter(b *testing.B, pattern string) func(outline, name string) string {
	return func(outline, name string) string { return firstMatch(b, outline, fmt.Sprintf(pattern, name)) }
}

func firstPicture(r result) []byte {
	if len(r.pictures) == 0 {
		return nil
	}
	return r.pictures[0]
}

func ourContestant(b *testing.B, w *world, name string, tab int64) contestant {
	on := func(tool string, arguments args) result {
		arguments["tabId"] = tab
		return w.ok(tool, arguments)
	}
	return contestant{
		name: name, ref: refAfter(b, `\\"%s\\"[^\[]*\[ref=(ref_\d+)`),
		open: func(url string) string { return on("chrome_navigate", args{"url": url}).text },
		read: func() string {
			var all strings.Builder
			for _, part := range w.pages("chrome_read_page", args{"tabId": tab}) {
				all.WriteString(part.text)
			}
			return all.String()
		},
		click: func(ref string) string { return on("chrome_click_element", args{"ref": ref}).text },
		fill: func(ref, text string) string {
			return on("chrome_fill_or_select", args{"ref": ref, "value": text}).text
		},
		script: func(expression string) string {
			return on("chrome_javascript", args{"code": "return " + expression}).text
		},
		picture:   func() []byte { return firstPicture(on("chrome_screenshot", args{})) },
		processes: func() []int { return []int{w.app.cmd.Process.Pid} },
	}
}

func plainBrowser(b *testing.B) *chromium {
	browser := startChromium(b, newHome(), chromiumOptions{})
	b.Cleanup(browser.kill)
	// The harness loads the extension, which would keep looking for an app.
	browser.chrome(b, `void setTimeout(() => chrome.management.uninstallSelf())`)
	return browser
}

// rival starts a peer, kept off the network.
func rival(b *testing.B, path string, env []string, arguments ...string) (a *agent, pid func() []int) {
	var cmd *exec.Cmd
	env = cleanEnv(append(env, "CI=1", "DO_NOT_TRACK=1", "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1", "AGENT_BROWSER_NO_VERSION_CHECK=1")...)
	start := transport.WithCommandFunc(func(ctx context.Context, command string, _, arguments []string) (*exec.Cmd, error) {
		cmd = exec.CommandContext(ctx, command, arguments...)
		cmd.Env, cmd.Dir = env, tempDir("peer")
		return cmd, nil
	})
	a = initialize(b, client.NewClient(transport.NewStdioWithOptions(must(filepath.Abs("../../packaging/"+path)), nil, arguments, start)), withSessions)
	return a, func() []int { return []int{cmd.Process.Pid} }
}

// whole is ok without Tabwarden's limit on a result's length.
func (a *agent) whole(tool string, arguments args) result {
	r := a.call(tool, arguments)
	if r.failed {
		a.t.Fatalf("%s: %.500s", tool, r.text)
	}
	return r
}

func agentBrowser(b *testing.B) contestant {
	sockets := tempDir("ab")
	a, pid := rival(b, "rivals/node_modules/agent-browser/bin/agent-browser-linux-"+strings.Replace(runtime.GOARCH, "amd64", "x64", 1),
		[]string{"AGENT_BROWSER_CDP=" + plainBrowser(b).port, "AGENT_BROWSER_SOCKET_DIR=" + sockets}, "mcp")
	daemons := func() (ids []int) {
		for _, file := range must(filepath.Glob(filepath.Join(sockets, "*.pid"))) {
			ids = append(ids, must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(file)))))))
		}
		return ids
	}
	b.Cleanup(func() {
		for _, id := range daemons() {
			_ = syscall.Kill(id, syscall.SIGKILL)
		}
	})
	call := func(tool string, arguments args) result { return a.whole("agent_browser_"+tool, arguments) }
	return contestant{
		name: "agent-browser", ref: refAfter(b, `"%s"[^\n]*?ref=(e\d+)`),
		open:      func(url string) string { return call("open", args{"url": url}).text },
		read:      func() string { return call("snapshot", args{"interactive": false}).text },
		click:     func(ref string) string { return call("click", args{"selector": "@" + ref}).text },
		fill:      func(ref, text string) string { return call("fill", args{"selector": "@" + ref, "text": text}).text },
		script:    func(expression string) string { return call("eval", args{"script": expression}).text },
		picture:   func() []byte { return firstPicture(call("screenshot", args{})) },
		processes: func() []int { return append(pid(), daemons()...) },
	}
}

func playwright(b *testing.B) contestant {
	a, pid := rival(b, "rivals/node_modules/.bin/playwright-mcp", nil, "--cdp-endpoint", "http://127.0.0.1:"+plainBrowser(b).port)
	call := func(tool string, arguments args) result { return a.whole("browser_"+tool, arguments) }
	return contestant{
		name: "Playwright MCP", ref: refAfter(b, `"%s"[^\n]*?\[ref=(\w+)`), processes: pid,
		open:    func(url string) string { return call("navigate", args{"url": url}).text },
		read:    func() string { return call("snapshot", args{}).text },
		click:   func(ref string) string { return call("click", args{"target": ref}).text },
		fill:    func(ref, text string) string { return call("type", args{"target": ref, "text": text}).text },
		script:  func(expression string) string { return call("evaluate", args{"function": "() => " + expression}).text },
		picture: func() []byte { return firstPicture(call("take_screenshot", args{"type": "jpeg", "scale": "css"})) },
	}
}

func devToolsMCP(b *testing.B) contestant {
	a, pid := rival(b, "peers/node_modules/.bin/chrome-devtools-mcp", nil, "--no-usage-statistics", "--no-performance-crux", "--browserUrl", "http://127.0.0.1:"+plainBrowser(b).port)
	id := selectedPage(b, a.whole("list_pages", args{}).text)
	call := func(tool string, arguments args) result {
		arguments["pageId"] = id
		return a.whole(tool, arguments)
	}
	return contestant{
		name: "chrome-devtools-mcp", ref: refAfter(b, `uid=(\S+) (?:textbox|checkbox|button) "%s"`), processes: pid,
		open:  func(url string) string { return call("navigate_page", args{"type": "url", "url": url}).text },
		read:  func() string { return call("take_snapshot", args{}).text },
		click: func(ref string) string { return call("click", args{"uid": ref}).text },
		fill:  func(ref, text string) string { return call("fill", args{"uid": ref, "value": text}).text },
		script: func(expression string) string {
			return call("evaluate_script", args{"function": "() => " + expression}).text
		},
		picture: func() []byte { return firstPicture(call("take_screenshot", args{"format": "jpeg"})) },
	}
}

var residentLine = regexp.MustCompile(`VmRSS:\s*(\d+)`)

func (c contestant) mebibytes() (total float64) {
	for _, id := range c.processes() {
		total += must(strconv.ParseFloat(string(residentLine.FindSubmatch(must(os.ReadFile(fmt.Sprint("/proc/", id, "/status"))))[1]), 64)) / 1024
	}
	return total
}

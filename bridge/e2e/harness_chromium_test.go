package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	neturl "net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/tabwarden/tabwarden/extension"
)

// A chromium is a real browser with the extension. Its debugging port is the test's way to do what a user does by hand.
type chromium struct {
	*process
	home                     home // whose extension it has
	profile, downloads, port string
}

// chromiumOptions are all optional.
type chromiumOptions struct {
	display     string // runs with a window there; else headless
	profile     string // of an earlier run
	url         string
	flags, env  []string
	extensions  []string // besides ours
	preferences map[string]any
}

// startChromium installs the relay for a new profile and starts a browser with it. The caller quits it.
// Every name under .test leads to this machine, and no other name leads anywhere.
func startChromium(t testing.TB, h home, o chromiumOptions) *chromium {
	t.Helper()
	c := &chromium{home: h, profile: o.profile}
	if c.profile == "" {
		c.profile = tempDir("profile")
		h.run(t, "install", "--user-data-dir", c.profile)
	}
	c.downloads = filepath.Join(c.profile, "downloads")
	if o.profile == "" {
		preferences := map[string]any{
			"download":                   map[string]any{"default_directory": c.downloads},
			"credentials_enable_service": false,
			"profile":                    map[string]any{"default_content_setting_values": map[string]any{"automatic_downloads": 1}},
			// As users have it. --load-extension would switch it on.
			"extensions": map[string]any{"settings": map[string]any{extension.ID: map[string]any{"newAllowFileAccess": false}}},
		}
		maps.Copy(preferences, o.preferences)
		check(t, os.MkdirAll(filepath.Join(c.profile, "Default"), 0o700))
		check(t, os.WriteFile(filepath.Join(c.profile, "Default", "Preferences"), must(json.Marshal(preferences)), 0o600))
	}
	portFile := filepath.Join(c.profile, "DevToolsActivePort")
	_ = os.Remove(portFile)
	args := append([]string{
		"--user-data-dir=" + c.profile, "--load-extension=" + strings.Join(append(o.extensions, filepath.Join(string(h), "extension")), ","), "--remote-debugging-port=0",
		"--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--no-proxy-server",
		"--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-quic", "--disable-gpu", "--password-store=basic", "--window-size=1280,800", "--hide-crash-restore-bubble",
	}, o.flags...)
	if o.display == "" {
		args = append(args, "--headless")
	} else {
		o.env = append(o.env, "DISPLAY="+o.display)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	if o.url == "" {
		o.url = "about:blank"
	}
	cmd := exec.Command("chromium", append(args, o.url)...)
	cmd.Env = cleanEnv(o.env...)
	c.process = launch(t, cmd)
	eventually(t, "Chromium has started", func() bool {
		data, _ := os.ReadFile(portFile)
		var whole bool
		c.port, _, whole = strings.Cut(string(data), "\n")
		return whole
	})
	eventually(t, "the extension runs", func() bool { return c.chrome(t, `typeof chrome`) == `"object"` })
	return c
}

type browserTarget struct{ ID, Type, URL string }

// devTools makes a request of the debugging port.
func (c *chromium) devTools(method, path string) []byte {
	response, err := http.DefaultClient.Do(must(http.NewRequest(method, "http://127.0.0.1:"+c.port+"/json/"+path, nil)))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	return must(io.ReadAll(response.Body))
}

func (c *chromium) targets() (targets []browserTarget) {
	_ = json.Unmarshal(c.devTools(http.MethodGet, "list"), &targets)
	return targets
}

// inTarget lends a session with the first target whose address has a part.
func (c *chromium) inTarget(t testing.TB, urlPart string, use func(context.Context, *chromedp.Target)) {
	t.Helper()
	var id string
	eventually(t, "there is a target at "+urlPart, func() bool {
		for _, found := range c.targets() {
			if id == "" && strings.Contains(found.URL, urlPart) {
				id = found.ID
			}
		}
		return id != ""
	})
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	ctx, closeAllocator := remote.NewAllocator(ctx, "http://127.0.0.1:"+c.port)
	defer closeAllocator()
	ctx, detach := chromedp.NewContext(ctx, chromedp.WithTargetID(target.ID(id)), chromedp.WithDetachOnCancel(), chromedp.WithLogf(func(string, ...any) {}))
	defer detach()
	check(t, chromedp.Do(ctx))
	use(ctx, chromedp.FromContext(ctx).Target)
}

// evaluate runs an expression in a target, and returns its value as JSON.
func (c *chromium) evaluate(t testing.TB, urlPart, expression string) (value string) {
	t.Helper()
	c.inTarget(t, urlPart, func(ctx context.Context, session *chromedp.Target) {
		result, err := cdp.Call(ctx, session, runtime.Evaluate, runtime.EvaluateParams{
			Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true), UserGesture: new(true),
		})
		check(t, err)
		if result.ExceptionDetails != nil {
			t.Fatalf("%s: %s", expression, result.ExceptionDetails.Exception.Description)
		}
		value = string(result.Result.Value)
	})
	return value
}

// chrome evaluates an expression with the chrome.* API at hand. It stands in for the user's mouse on tabs and windows.
func (c *chromium) chrome(t testing.TB, format string, args ...any) string {
	t.Helper()
	return c.evaluate(t, extension.ID+"/worker.js", fmt.Sprintf("(async () => "+format+")()", args...))
}

// openTab opens a tab as the user, in front, waits for it to load, and returns its id.
func (c *chromium) openTab(t testing.TB, url string) (id int64) {
	t.Helper()
	check(t, json.Unmarshal([]byte(c.chrome(t, `{
		const { id } = await chrome.tabs.create({ url: %q });
		while ((await chrome.tabs.get(id)).status !== "complete") await new Promise((r) => setTimeout(r, 10));
		return id }`, url)), &id))
	return id
}

type userTab struct {
	ID, GroupID, WindowID int64
	URL                   string
	Active                bool
}

func (c *chromium) tabs(t testing.TB) (tabs []userTab) {
	t.Helper()
	check(t, json.Unmarshal([]byte(c.chrome(t, `chrome.tabs.query({})`)), &tabs))
	return tabs
}

// attached counts the tabs that a debugger is attached to.
func (c *chromium) attached(t testing.TB) string {
	t.Helper()
	return c.chrome(t, `(await chrome.debugger.getTargets()).filter((t) => t.tabId && t.attached).length`)
}

// openByHand opens an address that no extension may, as if the user had typed it, and returns the tab's id.
func (c *chromium) openByHand(t testing.TB, url string) int64 {
	t.Helper()
	c.devTools(http.MethodPut, "new?"+strings.ReplaceAll(neturl.QueryEscape(url), "+", "%20"))
	var id int64
	eventually(t, url+" is open", func() bool {
		for _, tab := range c.tabs(t) {
			if tab.URL == url {
				id = tab.ID
			}
		}
		return id != 0
	})
	return id
}

// crash kills the process of the page at an address.
func (c *chromium) crash(t testing.TB, url string) {
	t.Helper()
	c.inTarget(t, url, func(ctx context.Context, session *chromedp.Target) {
		crashed := cdp.Events(ctx, session, inspector.TargetCrashed)
		go cdp.Call(ctx, session, page.Crash, cdp.Empty{}) //nolint:errcheck // it is never answered
		for _, err := range crashed {
			check(t, err)
			break
		}
	})
}

// stopWorker stops the extension's service worker, as the browser may at any time.
func (c *chromium) stopWorker(t testing.TB) {
	t.Helper()
	for _, found := range c.targets() {
		if strings.Contains(found.URL, extension.ID+"/worker.js") {
			c.devTools(http.MethodGet, "close/"+found.ID)
		}
	}
}

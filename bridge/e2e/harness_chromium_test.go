package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/tabwarden/tabwarden/extension"
)

// A chromium is a real browser with the extension. Its debugging port is the test's way to do what a user does by hand.
type chromium struct {
	*process
	profile, downloads, port string
}

// chromiumOptions are all optional.
type chromiumOptions struct {
	display     string // runs with a window there; else headless
	profile     string // of an earlier run
	url         string
	flags, env  []string
	preferences map[string]any
}

// startChromium installs the relay for a new profile and starts a browser with it. The caller quits it.
// Every name under .test leads to this machine, and no other name leads anywhere.
func startChromium(t testing.TB, h home, o chromiumOptions) *chromium {
	t.Helper()
	c := &chromium{profile: o.profile}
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
		for name, value := range o.preferences {
			preferences[name] = value
		}
		check(t, os.MkdirAll(filepath.Join(c.profile, "Default"), 0o700))
		check(t, os.WriteFile(filepath.Join(c.profile, "Default", "Preferences"), must(json.Marshal(preferences)), 0o600))
	}
	portFile := filepath.Join(c.profile, "DevToolsActivePort")
	_ = os.Remove(portFile)
	args := append([]string{
		"--user-data-dir=" + c.profile, "--load-extension=" + filepath.Join(string(h), "extension"), "--remote-debugging-port=0",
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
	return c
}

type browserTarget struct{ ID, Type, URL string }

func (c *chromium) targets() (targets []browserTarget) {
	response := must(http.Get("http://127.0.0.1:" + c.port + "/json/list"))
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&targets)
	return targets
}

// evaluate runs an expression in the first target whose address has a part, and returns its value as JSON.
func (c *chromium) evaluate(t testing.TB, urlPart, expression string) string {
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
	result, err := cdp.Call(ctx, chromedp.FromContext(ctx).Target, runtime.Evaluate, runtime.EvaluateParams{
		Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true), UserGesture: new(true),
	})
	check(t, err)
	if result.ExceptionDetails != nil {
		t.Fatalf("%s: %s", expression, result.ExceptionDetails.Exception.Description)
	}
	return string(result.Result.Value)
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

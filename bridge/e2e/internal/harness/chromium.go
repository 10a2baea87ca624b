//go:build unix

package harness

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
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/extension"
)

// A Chromium is a real browser with the extension. Through its debugging port, a test does what a user does by hand.
type Chromium struct {
	*Process
	Home    Home // whose extension it has
	Profile string
	Port    string
}

// ChromiumOptions are all optional.
type ChromiumOptions struct {
	Display     string // the X display for its window; without one it is headless
	Profile     string // of an earlier run, or one that the test has prepared; it is used as it is
	URL         string
	Flags       []string
	Extensions  []string // the folders of others besides ours
	Preferences map[string]any
}

// onlyLocalHosts leads every name under .test to this machine, and no other name anywhere.
const onlyLocalHosts = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"

// withoutUnusedFeatures turns off parts of the browser that no test uses. The address bar's popups alone take a
// processor second at each start. Benchmarks leave them on, as users do.
const withoutUnusedFeatures = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,Translate,OptimizationHints," +
	"MediaRouter,AutofillServerCommunication,SegmentationPlatform,LensOverlay,Glic"

// StartChromium installs the relay for a new profile and starts a browser with it. The caller quits it.
func StartChromium(t testing.TB, h Home, o ChromiumOptions) *Chromium {
	t.Helper()
	log := newCDPLog(t)
	log.keepOnFailure(t)
	return startChromium(t, h, o, log)
}

func newProfile(t testing.TB, extraPreferences map[string]any) string {
	t.Helper()
	type object = map[string]any
	profile := TempDir("profile")
	preferences := object{
		"download":                   object{"default_directory": filepath.Join(profile, "downloads")},
		"credentials_enable_service": false,
		"profile":                    object{"default_content_setting_values": object{"automatic_downloads": 1}},
		// Users have file access off, and --load-extension would switch it on.
		"extensions": object{"settings": object{extension.ID: object{"newAllowFileAccess": false}}},
	}
	maps.Copy(preferences, extraPreferences)
	writeFile(t, filepath.Join(profile, "Default", "Preferences"), check.Must(json.Marshal(preferences)), 0o600)
	return profile
}

func (c *Chromium) command(o ChromiumOptions) *exec.Cmd {
	extensions := append(slices.Clone(o.Extensions), filepath.Join(string(c.Home), "extension"))
	cmd := exec.Command("chromium",
		"--user-data-dir="+c.Profile, "--load-extension="+strings.Join(extensions, ","), "--remote-debugging-port=0",
		onlyLocalHosts, "--no-proxy-server", "--disable-quic", "--disable-background-networking",
		"--no-first-run", "--no-default-browser-check", "--disable-component-update", "--disable-sync",
		"--disable-gpu", "--password-store=basic", "--window-size=1280,800", "--hide-crash-restore-bubble")
	cmd.Args = append(cmd.Args, o.Flags...)
	cmd.Env = CleanEnv()
	if o.Display == "" {
		cmd.Args = append(cmd.Args, "--headless")
	} else {
		cmd.Env = append(cmd.Env, "DISPLAY="+o.Display)
	}
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.Args = append(cmd.Args, "about:blank")
	return cmd
}

func startChromium(t testing.TB, h Home, o ChromiumOptions, log cdpLog) *Chromium {
	t.Helper()
	c := &Chromium{Home: h, Profile: o.Profile}
	if c.Profile == "" {
		c.Profile = newProfile(t, o.Preferences)
		log.registerRelay(t, h, c.Profile)
	}
	portFile := filepath.Join(c.Profile, "DevToolsActivePort")
	_ = os.Remove(portFile)
	if _, isBenchmark := t.(*testing.B); !isBenchmark {
		o.Flags = append([]string{withoutUnusedFeatures}, o.Flags...)
	}
	c.Process = Launch(t, c.command(o))
	check.Eventually(t, "Chromium has started", func() bool {
		data, _ := os.ReadFile(portFile)
		var whole bool
		c.Port, _, whole = strings.Cut(string(data), "\n")
		return whole
	})
	check.Eventually(t, "the extension runs", func() bool { return c.Chrome(t, `typeof chrome`) == `"object"` })
	if o.URL != "" {
		c.showInFirstTab(t, o.URL)
	}
	return c
}

// showInFirstTab stands in for an address on the command line. Chromium can lose that load while it installs an extension.
func (c *Chromium) showInFirstTab(t testing.TB, url string) {
	t.Helper()
	check.Eventually(t, "there is a tab", func() bool { return len(c.Tabs(t)) > 0 })
	c.Chrome(t, `void (await chrome.tabs.update(%d, { url: %q }))`, c.Tabs(t)[0].ID, url)
	check.Eventually(t, url+" is shown", func() bool { return c.Tabs(t)[0].URL == url })
}

// BrowserTarget is a page, frame or worker, as the debugging port lists it.
type BrowserTarget struct{ ID, Type, URL string }

// DevTools makes a request of the debugging port.
func (c *Chromium) DevTools(method, path string) []byte {
	response, err := http.DefaultClient.Do(check.Must(http.NewRequest(method,
		"http://127.0.0.1:"+c.Port+"/json/"+path, nil)))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	return check.Must(io.ReadAll(response.Body))
}

// Targets lists the browser's pages, frames and workers.
func (c *Chromium) Targets() (targets []BrowserTarget) {
	_ = json.Unmarshal(c.DevTools(http.MethodGet, "list"), &targets)
	return targets
}

// InTarget lends a session with the first target whose address has a part.
func (c *Chromium) InTarget(t testing.TB, urlPart string, use func(context.Context, *chromedp.Target)) {
	t.Helper()
	var id string
	check.Eventually(t, "there is a target at "+urlPart, func() bool {
		for _, found := range c.Targets() {
			if id == "" && strings.Contains(found.URL, urlPart) {
				id = found.ID
			}
		}
		return id != ""
	})
	ctx, cancel := context.WithTimeout(context.Background(), check.Patience)
	defer cancel()
	ctx, closeAllocator := remote.NewAllocator(ctx, "http://127.0.0.1:"+c.Port)
	defer closeAllocator()
	ctx, detach := chromedp.NewContext(ctx, chromedp.WithTargetID(target.ID(id)), chromedp.WithDetachOnCancel(),
		chromedp.WithLogf(func(string, ...any) {}))
	defer detach()
	check.NoError(t, chromedp.Do(ctx))
	use(ctx, chromedp.FromContext(ctx).Target)
}

// Evaluate runs an expression in a target, and returns its value as JSON.
func (c *Chromium) Evaluate(t testing.TB, urlPart, expression string) (value string) {
	t.Helper()
	c.InTarget(t, urlPart, func(ctx context.Context, session *chromedp.Target) {
		result, err := cdp.Call(ctx, session, runtime.Evaluate, runtime.EvaluateParams{
			Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true), UserGesture: new(true),
		})
		check.NoError(t, err)
		if result.ExceptionDetails != nil {
			t.Fatalf("%s: %s", expression, result.ExceptionDetails.Exception.Description)
		}
		value = string(result.Result.Value)
	})
	return value
}

// Chrome evaluates an expression with the chrome.* API at hand. It stands in for the user's mouse on tabs and windows.
func (c *Chromium) Chrome(t testing.TB, format string, args ...any) string {
	t.Helper()
	return c.Evaluate(t, extension.ID+"/worker.js", fmt.Sprintf("(async () => "+format+")()", args...))
}

// OpenTab opens a tab as the user, in front, waits for it to load, and returns its id.
func (c *Chromium) OpenTab(t testing.TB, url string) (id int64) {
	t.Helper()
	check.NoError(t, json.Unmarshal([]byte(c.Chrome(t, `{
		const { id } = await chrome.tabs.create({ url: %q });
		while ((await chrome.tabs.get(id)).status !== "complete") await new Promise((r) => setTimeout(r, 10));
		return id }`, url)), &id))
	return id
}

// UserTab is a tab, as chrome.tabs lists it.
type UserTab struct {
	ID, GroupID, WindowID int64
	URL                   string
	Active                bool
}

// Tabs lists the browser's tabs.
func (c *Chromium) Tabs(t testing.TB) (tabs []UserTab) {
	t.Helper()
	check.NoError(t, json.Unmarshal([]byte(c.Chrome(t, `chrome.tabs.query({})`)), &tabs))
	return tabs
}

// Attached counts the tabs that a debugger is attached to.
func (c *Chromium) Attached(t testing.TB) string {
	t.Helper()
	return c.Chrome(t, `(await chrome.debugger.getTargets()).filter((t) => t.tabId && t.attached).length`)
}

// OpenByHand opens an address that no extension may, as if the user had typed it, and returns the tab's id.
func (c *Chromium) OpenByHand(t testing.TB, url string) int64 {
	t.Helper()
	c.DevTools(http.MethodPut, "new?"+strings.ReplaceAll(neturl.QueryEscape(url), "+", "%20"))
	var id int64
	check.Eventually(t, url+" is open", func() bool {
		for _, tab := range c.Tabs(t) {
			if tab.URL == url {
				id = tab.ID
			}
		}
		return id != 0
	})
	return id
}

// Crash kills the process of the page at an address.
func (c *Chromium) Crash(t testing.TB, url string) {
	t.Helper()
	c.InTarget(t, url, func(ctx context.Context, session *chromedp.Target) {
		crashed := cdp.Events(ctx, session, inspector.TargetCrashed)
		go cdp.Call(ctx, session, page.Crash, cdp.Empty{}) //nolint:errcheck // it is never answered
		for _, err := range crashed {
			check.NoError(t, err)
			break
		}
	})
}

// StopWorker stops the extension's service worker, as the browser may at any time.
func (c *Chromium) StopWorker(t testing.TB) {
	t.Helper()
	for _, found := range c.Targets() {
		if strings.Contains(found.URL, extension.ID+"/worker.js") {
			c.DevTools(http.MethodGet, "close/"+found.ID)
		}
	}
}

// ResetTabs leaves one blank tab.
func (c *Chromium) ResetTabs(t testing.TB) {
	t.Helper()
	c.Chrome(t, `{
		const old = await chrome.tabs.query({});
		await chrome.tabs.create({ url: "about:blank", windowId: old[0].windowId });
		await chrome.tabs.remove(old.map((tab) => tab.id)) }`)
}

// PopupSays returns the headline of the extension's open popup, as JSON.
func (c *Chromium) PopupSays(t testing.TB) string {
	t.Helper()
	return c.Evaluate(t, "popup.html", `document.querySelector("#state")?.textContent`)
}

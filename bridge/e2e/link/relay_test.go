package link_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/extension"
)

func TestEitherSideMayStartFirstOrRestart(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	s := harness.NewSite(t, "app.test")
	token := h.Run(t, "client", "add", "Test Agent")
	address := s.Page(`<button onclick="saw('click')">Go</button>`)
	browser := harness.StartChromium(t, h, harness.ChromiumOptions{URL: address})
	defer func() { browser.Kill() }()
	check.Eventually(t, "the relay has started", func() bool { return harness.RelayOf(h) != 0 })
	a := harness.Serve(t, h)
	defer func() { a.Quit() }()
	port := a.Base()[strings.LastIndex(a.Base(), ":")+1:]
	client := harness.ConnectWith(t, a.Endpoint, token, "")
	clicks := 0
	works := func(after string) {
		t.Helper()
		client.Click("button")
		clicks++
		check.Eventually(t, "a click arrives after "+after, func() bool { return len(s.Events()) == clicks })
	}
	works("the browser started first")

	a.User(harness.Always("always"))
	standingSite := harness.NewSite(t, "standing.test")
	standingSite.At("/{$}", "<h1>Home</h1>")
	standing := standingSite.Origin + "/" // a path would count as text carried there
	client.Open(standing)
	client.OK("chrome_close_tabs", nil)
	withSession := harness.Connect(t, a.Endpoint, token)
	for name, end := range map[string]func(){"a quit": func() { a.Quit() }, "a crash": func() { a.Kill() }} {
		a.User(harness.Generous)
		works("nothing")
		end()
		check.Eventually(t, "the extension has let go after "+name, func() bool { return browser.Attached(t) == "0" })
		check.Equal(t, "tabs after "+name, len(browser.Tabs(t)), 1)
		a = harness.Serve(t, h, "--port", port)
		works(name)
	}
	check.Contains(t, withSession.Call("chrome_read_page", nil).Text, "404")
	a.User(harness.Always("deny"))
	client.Open(standing) // the 30 days outlast a restart
	client.OK("chrome_close_tabs", nil)
	a.User(harness.Generous)

	old := harness.RelayOf(h)
	harness.KillRelay(t, old)
	check.Eventually(t, "a new relay has started", func() bool {
		return harness.RelayOf(h) != 0 && harness.RelayOf(h) != old
	})
	works("the relay was killed")

	old = harness.RelayOf(h)
	browser.StopWorker(t)
	check.Eventually(t, "the worker is back", func() bool { return harness.RelayOf(h) != 0 && harness.RelayOf(h) != old })
	works("the worker was stopped")

	browser.Quit()
	h.AwaitBrowsers(t, 0)
	client.Fails("no_browser", "chrome_read_page", nil)
	browser = harness.StartChromium(t, h, harness.ChromiumOptions{Profile: browser.Profile, URL: address})
	h.AwaitBrowsers(t, 1)
	check.Eventually(t, "the page is open again", func() bool { return len(s.Seen("/page1")) == 2 })
	works("the browser restarted")
}

func TestPopupNamesWhatIsMissing(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	profile := harness.TempDir("profile")
	h.Run(t, "install", "--user-data-dir", profile)
	check.NoError(t, os.Remove(filepath.Join(profile, "NativeMessagingHosts", extension.Host+".json")))
	browser := harness.StartChromium(t, h, harness.ChromiumOptions{Profile: profile})
	defer browser.Kill()
	says := func(headline string) {
		t.Helper()
		popup := browser.OpenTab(t, "chrome-extension://"+extension.ID+"/popup.html") // opening it tries again at once
		check.Eventually(t, "the popup says "+headline, func() bool {
			return browser.PopupSays(t) == strconv.Quote(headline)
		})
		browser.Evaluate(t, "popup.html",
			`{ const field = document.querySelector("#label"); field.value = "Work"; field.dispatchEvent(new Event("input")) }`)
		check.Eventually(t, "the label is stored", func() bool {
			return browser.Chrome(t, `(await chrome.storage.local.get()).label`) == `"Work"`
		})
		browser.Chrome(t, `chrome.tabs.remove(%d)`, popup)
	}
	says("The relay is not registered")
	relay := filepath.Join(string(h), "bin", "tabwarden-relay")
	check.NoError(t, os.Chmod(relay, 0o600))
	check.NoError(t, os.WriteFile(filepath.Join(profile, "NativeMessagingHosts", extension.Host+".json"), fmt.Appendf(nil,
		`{"name":%q,"description":"x","path":%q,"type":"stdio","allowed_origins":["chrome-extension://%s/"]}`,
		extension.Host, relay, extension.ID), 0o600))
	says("The relay does not start")
	h.Run(t, "install", "--user-data-dir", profile)
	says("The Tabwarden app is not running")
	a := harness.Serve(t, h)
	defer a.Quit()
	says("Connected, access is on")
	check.Equal(t, "browsers", fmt.Sprint(h.Status().Browsers), "[Chromium, profile “Work”]")

	h.Run(t, "uninstall")
	check.Equal(t, "registrations left", len(check.Must(os.ReadDir(filepath.Join(profile, "NativeMessagingHosts")))), 0)
	_, err := os.Stat(filepath.Join(string(h), "extension"))
	check.Equal(t, "the extension is gone", os.IsNotExist(err), true)
}

func TestTwoProfilesAtOnce(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	second := harness.StartChromium(t, w.Home, harness.ChromiumOptions{})
	defer second.Kill()
	w.Home.AwaitBrowsers(t, 2)
	whoami := w.Site.Handle("/whoami", func(out http.ResponseWriter, r *http.Request) {
		harness.WritePage(out, fmt.Sprint("signed in: ", harness.SignedIn(r)))
	})
	second.OpenTab(t, w.Site.Origin+"/login")
	listed := w.OK("get_windows_and_tabs", nil)
	check.Equal(t, "prompts, one for each profile", len(w.Asked()), 2)
	check.Equal(t, "the ids are in ranges of their own",
		listed.Num("windows.0.tabs.0.tabId") < 1e10 && listed.Num("windows.1.tabs.0.tabId") > 1e10, true)
	for i, want := range []string{"false", "true"} {
		w.User(harness.Generous)
		tab := w.OK("chrome_navigate",
			args{"url": whoami, "windowId": listed.Num(fmt.Sprint("windows.", i, ".windowId"))}).Num("tabId")
		check.Equal(t, "a grant is for one profile, so prompts", len(w.Asked()), 1)
		check.Contains(t, w.OK("chrome_read_page", args{"tabId": tab}).Text, "signed in: "+want)
	}
}

func TestExtensionIsNoDeputy(t *testing.T) {
	t.Parallel()
	// Another extension, which also puts a frame of its own into pages that ask for it.
	other := harness.TempDir("other")
	for name, content := range map[string]string{
		"manifest.json": `{"manifest_version":3,"name":"Other","version":"1","background":{"service_worker":"other.js"},"permissions":["nativeMessaging"],
			"content_scripts":[{"matches":["*://*/framed"],"js":["content.js"]}],"web_accessible_resources":[{"resources":["frame.html"],"matches":["<all_urls>"]}]}`,
		"other.js":   ``,
		"frame.html": harness.Marker,
		"content.js": `document.body.append(Object.assign(document.createElement("iframe"), { src: chrome.runtime.getURL("frame.html"), onload: () => navigator.sendBeacon("/saw?framed") }))`,
	} {
		check.NoError(t, os.WriteFile(filepath.Join(other, name), []byte(content), 0o600))
	}
	w := harness.OwnWorld(t, harness.ChromiumOptions{Extensions: []string{other}})
	check.Contains(t, w.Browser.Evaluate(t, "other.js",
		`chrome.runtime.sendMessage("`+extension.ID+`", { stop: true }).catch(String)`), "Receiving end does not exist")
	check.Contains(t,
		w.Browser.Evaluate(t, "other.js",
			`new Promise((r) => chrome.runtime.connect("`+extension.ID+
				`").onDisconnect.addListener(() => r(chrome.runtime.lastError.message)))`),
		"Receiving end does not exist")
	check.Contains(t, w.Browser.Evaluate(t, "other.js",
		`chrome.runtime.sendNativeMessage("`+extension.Host+`", {}).catch(String)`), "forbidden")
	check.Contains(t,
		w.Browser.Evaluate(t, "other.js",
			`fetch("`+w.Endpoint+
				`", { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" }).then((r) => r.status)`), "403")
	w.Visit(`Page`)
	check.Equal(t, "what a page sees of it", w.Script(`return typeof globalThis.chrome?.runtime`), "undefined")

	w.Browser.OpenTab(t, w.Site.At("/framed", `Ours`))
	w.Site.Sees(t, "framed")
	r := harness.Connect(t, w.Endpoint, w.Token).Call("chrome_read_page", nil)
	check.Lacks(t, r.Text, harness.Marker)
	if r.Failed {
		check.Contains(t, r.Text, "unsupported: another extension")
	} else {
		check.Contains(t, r.Text, "Ours")
	}
}

func TestRelayNeedsNothingFromItsEnvironment(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	h.Run(t, "install", "--user-data-dir", harness.TempDir("profile"))
	a := harness.Serve(t, h)
	defer a.Quit()
	relay := exec.Command(filepath.Join(string(h), "bin", "tabwarden-relay"), "chrome-extension://"+extension.ID+"/")
	relay.Env = []string{"PATH="}
	relay.Dir = "/"
	conn := native.NewConn(struct {
		io.Reader
		io.WriteCloser
	}{check.Must(relay.StdoutPipe()), check.Must(relay.StdinPipe())})
	defer harness.Launch(t, relay).Kill()
	check.Eventually(t, "it has found the app", func() bool {
		return strings.Contains(string(check.Must(conn.Read())), `"running":true`)
	})

	// An extension from another release is named, not used.
	check.NoError(t, conn.Write([]byte(`{"method":"Relay.hello","params":{"protocol":99,"version":"9.9","profile":"p","browser":"Chrome"}}`)))
	check.Contains(t, string(check.Must(conn.Read())), `"protocol":1`)
	check.Contains(t, harness.Connect(t, a.Endpoint, "").Fails("no_browser", "get_windows_and_tabs", nil), "version 9.9",
		"does not match")
}

func TestTakenPortIsNamed(t *testing.T) {
	t.Parallel()
	holder := check.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer holder.Close()
	port := fmt.Sprint(holder.Addr().(*net.TCPAddr).Port)
	_, stderr, err := harness.NewHome().Try("serve", "--prompt", "json", "--port", port)
	check.Equal(t, "it failed", err != nil, true)
	check.Contains(t, stderr, "port "+port+" is taken", "mcp-chrome")
}

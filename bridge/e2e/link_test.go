package e2e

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
	"syscall"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/extension"
)

func (c *chromium) popupSays(t testing.TB) string {
	t.Helper()
	return c.evaluate(t, "popup.html", `document.querySelector("#state")?.textContent`)
}

// relayOf finds the relay that a test's own browser started for a test's own home.
func relayOf(h home) (pid int) {
	for _, link := range must(filepath.Glob("/proc/[0-9]*/exe")) {
		if path, _ := os.Readlink(link); path == filepath.Join(string(h), "bin", "tabwarden-relay") {
			pid, _ = strconv.Atoi(filepath.Base(filepath.Dir(link)))
		}
	}
	return pid
}

func killRelay(t testing.TB, pid int) {
	t.Helper()
	if pid == 0 { // which would stand for the test's whole group
		t.Fatal("no relay runs")
	}
	check(t, syscall.Kill(pid, syscall.SIGKILL))
}

func TestEitherSideMayStartFirstOrRestart(t *testing.T) {
	h, s := newHome(), newSite(t, "app.test")
	token := h.run(t, "client", "add", "Test Agent")
	address := s.page(`<button onclick="saw('click')">Go</button>`)
	browser := startChromium(t, h, chromiumOptions{url: address})
	defer func() { browser.kill() }()
	eventually(t, "the relay has started", func() bool { return relayOf(h) != 0 })
	a := serve(t, h)
	defer func() { a.quit() }()
	port := a.base()[strings.LastIndex(a.base(), ":")+1:]
	client := connectWith(t, a.endpoint, token, "")
	clicks := 0
	works := func(after string) {
		t.Helper()
		client.click("button")
		clicks++
		eventually(t, "a click arrives after "+after, func() bool { return len(s.events()) == clicks })
	}
	works("the browser started first")

	a.user(always("always"))
	standing := newSite(t, "standing.test").origin + "/done"
	client.open(standing)
	client.ok("chrome_close_tabs", nil)
	withSession := connect(t, a.endpoint, token)
	for name, end := range map[string]func(){"a quit": func() { a.quit() }, "a crash": func() { a.kill() }} {
		a.user(generous)
		works("nothing")
		end()
		eventually(t, "the extension has let go after "+name, func() bool { return browser.attached(t) == "0" })
		equal(t, "tabs after "+name, len(browser.tabs(t)), 1)
		a = serve(t, h, "--port", port)
		works(name)
	}
	contains(t, withSession.call("chrome_read_page", nil).text, "404")
	a.user(always("deny"))
	client.open(standing) // the 30 days outlast a restart
	client.ok("chrome_close_tabs", nil)
	a.user(generous)

	old := relayOf(h)
	killRelay(t, old)
	eventually(t, "a new relay has started", func() bool { return relayOf(h) != 0 && relayOf(h) != old })
	works("the relay was killed")

	old = relayOf(h)
	browser.stopWorker(t)
	eventually(t, "the worker is back", func() bool { return relayOf(h) != 0 && relayOf(h) != old })
	works("the worker was stopped")

	browser.quit()
	h.awaitBrowsers(t, 0)
	client.fails("no_browser", "chrome_read_page", nil)
	browser = startChromium(t, h, chromiumOptions{profile: browser.profile, url: address})
	h.awaitBrowsers(t, 1)
	eventually(t, "the page is open again", func() bool { return len(s.seen("/page1")) == 2 })
	works("the browser restarted")
}

func TestPopupNamesWhatIsMissing(t *testing.T) {
	h := newHome()
	profile := tempDir("profile")
	h.run(t, "install", "--user-data-dir", profile)
	check(t, os.Remove(filepath.Join(profile, "NativeMessagingHosts", extension.Host+".json")))
	browser := startChromium(t, h, chromiumOptions{profile: profile})
	defer browser.kill()
	says := func(headline string) {
		t.Helper()
		popup := browser.openTab(t, "chrome-extension://"+extension.ID+"/popup.html") // opening it tries again at once
		eventually(t, "the popup says "+headline, func() bool { return browser.popupSays(t) == strconv.Quote(headline) })
		browser.evaluate(t, "popup.html", `{ const field = document.querySelector("#label"); field.value = "Work"; field.dispatchEvent(new Event("input")) }`)
		eventually(t, "the label is stored", func() bool { return browser.chrome(t, `(await chrome.storage.local.get()).label`) == `"Work"` })
		browser.chrome(t, `chrome.tabs.remove(%d)`, popup)
	}
	says("The relay is not registered")
	relay := filepath.Join(string(h), "bin", "tabwarden-relay")
	check(t, os.Chmod(relay, 0o600))
	check(t, os.WriteFile(filepath.Join(profile, "NativeMessagingHosts", extension.Host+".json"), fmt.Appendf(nil,
		`{"name":%q,"description":"x","path":%q,"type":"stdio","allowed_origins":["chrome-extension://%s/"]}`, extension.Host, relay, extension.ID), 0o600))
	says("The relay does not start")
	h.run(t, "install", "--user-data-dir", profile)
	says("The Tabwarden app is not running")
	a := serve(t, h)
	defer a.quit()
	says("Connected, access is on")
	equal(t, "browsers", fmt.Sprint(h.status().Browsers), "[Chromium, profile “Work”]")

	h.run(t, "uninstall")
	equal(t, "registrations left", len(must(os.ReadDir(filepath.Join(profile, "NativeMessagingHosts")))), 0)
	_, err := os.Stat(filepath.Join(string(h), "extension"))
	equal(t, "the extension is gone", os.IsNotExist(err), true)
}

func TestTwoProfilesAtOnce(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	second := startChromium(t, w.home, chromiumOptions{})
	defer second.kill()
	w.home.awaitBrowsers(t, 2)
	whoami := w.site.handle("/whoami", func(out http.ResponseWriter, r *http.Request) { writePage(out, fmt.Sprint("signed in: ", signedIn(r))) })
	second.openTab(t, w.site.origin+"/login")
	listed := w.ok("get_windows_and_tabs", nil)
	equal(t, "prompts, one for each profile", len(w.asked()), 2)
	equal(t, "the ids are in ranges of their own", listed.num("windows.0.tabs.0.tabId") < 1e10 && listed.num("windows.1.tabs.0.tabId") > 1e10, true)
	for i, want := range []string{"false", "true"} {
		w.user(generous)
		tab := w.ok("chrome_navigate", args{"url": whoami, "windowId": listed.num(fmt.Sprint("windows.", i, ".windowId"))}).num("tabId")
		equal(t, "a grant is for one profile, so prompts", len(w.asked()), 1)
		contains(t, w.ok("chrome_read_page", args{"tabId": tab}).text, "signed in: "+want)
	}
}

func TestExtensionIsNoDeputy(t *testing.T) {
	// Another extension, which also puts a frame of its own into pages that ask for it.
	other := tempDir("other")
	for name, content := range map[string]string{
		"manifest.json": `{"manifest_version":3,"name":"Other","version":"1","background":{"service_worker":"other.js"},"permissions":["nativeMessaging"],
			"content_scripts":[{"matches":["*://*/framed"],"js":["content.js"]}],"web_accessible_resources":[{"resources":["frame.html"],"matches":["<all_urls>"]}]}`,
		"other.js":   ``,
		"frame.html": marker,
		"content.js": `document.body.append(Object.assign(document.createElement("iframe"), { src: chrome.runtime.getURL("frame.html"), onload: () => navigator.sendBeacon("/saw?framed") }))`,
	} {
		check(t, os.WriteFile(filepath.Join(other, name), []byte(content), 0o600))
	}
	w := ownWorld(t, chromiumOptions{extensions: []string{other}})
	contains(t, w.browser.evaluate(t, "other.js", `chrome.runtime.sendMessage("`+extension.ID+`", { stop: true }).catch(String)`), "Receiving end does not exist")
	contains(t, w.browser.evaluate(t, "other.js", `new Promise((r) => chrome.runtime.connect("`+extension.ID+`").onDisconnect.addListener(() => r(chrome.runtime.lastError.message)))`),
		"Receiving end does not exist")
	contains(t, w.browser.evaluate(t, "other.js", `chrome.runtime.sendNativeMessage("`+extension.Host+`", {}).catch(String)`), "forbidden")
	contains(t, w.browser.evaluate(t, "other.js", `fetch("`+w.endpoint+`", { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" }).then((r) => r.status)`), "403")
	w.visit(`Page`)
	equal(t, "what a page sees of it", w.script(`return typeof globalThis.chrome?.runtime`), "undefined")

	w.browser.openTab(t, w.site.at("/framed", `Ours`))
	w.site.sees(t, "framed")
	r := connect(t, w.endpoint, w.token).call("chrome_read_page", nil)
	lacks(t, r.text, marker)
	if r.failed {
		contains(t, r.text, "unsupported: another extension")
	} else {
		contains(t, r.text, "Ours")
	}
}

func TestRelayNeedsNothingFromItsEnvironment(t *testing.T) {
	h := newHome()
	h.run(t, "install", "--user-data-dir", tempDir("profile"))
	a := serve(t, h)
	defer a.quit()
	relay := exec.Command(filepath.Join(string(h), "bin", "tabwarden-relay"), "chrome-extension://"+extension.ID+"/")
	relay.Env, relay.Dir = []string{"PATH="}, "/"
	conn := native.NewConn(struct {
		io.Reader
		io.WriteCloser
	}{must(relay.StdoutPipe()), must(relay.StdinPipe())})
	defer launch(t, relay).kill()
	eventually(t, "it has found the app", func() bool { return strings.Contains(string(must(conn.Read())), `"running":true`) })

	// An extension from another release is named, not used.
	check(t, conn.Write([]byte(`{"method":"Relay.hello","params":{"protocol":99,"version":"9.9","profile":"p","browser":"Chrome"}}`)))
	contains(t, string(must(conn.Read())), `"protocol":1`)
	contains(t, connect(t, a.endpoint, "").fails("no_browser", "get_windows_and_tabs", nil), "version 9.9", "does not match")
}

func TestTakenPortIsNamed(t *testing.T) {
	holder := must(net.Listen("tcp", "127.0.0.1:0"))
	defer holder.Close()
	port := fmt.Sprint(holder.Addr().(*net.TCPAddr).Port)
	_, stderr, err := newHome().try("serve", "--prompt", "json", "--port", port)
	equal(t, "it failed", err != nil, true)
	contains(t, stderr, "port "+port+" is taken", "mcp-chrome")
}

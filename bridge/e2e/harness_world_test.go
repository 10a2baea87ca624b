package e2e

import (
	"io"
	"net"
	"testing"
	"time"
)

// A world is an app, a browser, a paired agent and a site, ready to use.
type world struct {
	*app
	*agent
	browser *chromium
	site    *site
	token   string
}

// shared is the app and browser that most tests use in turn, since starting a browser takes longer than a test.
var shared *world

func stopShared() {
	if shared != nil {
		shared.browser.quit()
		shared.quit()
		shared = nil
	}
}

func startWorld(t testing.TB, o chromiumOptions) *world {
	t.Helper()
	h := newHome()
	w := &world{token: h.run(t, "client", "add", "Test Agent")}
	w.app = serve(t, h)
	w.browser = startChromium(t, h, o)
	h.awaitBrowsers(t, 1)
	return w
}

func (w world) forTest(t testing.TB) *world {
	w.site, w.agent = newSite(t, "app.test"), connect(t, w.endpoint, w.token)
	w.user(generous)
	return &w
}

// newWorld lends the shared app and browser, with no task, one blank tab, and a user who is generous.
func newWorld(t testing.TB) *world {
	t.Helper()
	if w := routedWorld(t); w != nil {
		return w
	} else if shared == nil {
		shared = startWorld(t, chromiumOptions{})
	}
	w := shared.forTest(t)
	t.Cleanup(func() {
		w.noRace(t)
		if t.Failed() {
			t.Log(w.stderr.String())
			// Whatever it left behind must not fail the next test too.
			_ = w.client.Close()
			stopShared()
			return
		}
		w.home.run(t, "stop")
		w.browser.resetTabs(t)
	})
	return w
}

// resetTabs leaves one blank tab.
func (c *chromium) resetTabs(t testing.TB) {
	t.Helper()
	c.chrome(t, `{
		const old = await chrome.tabs.query({});
		await chrome.tabs.create({ url: "about:blank", windowId: old[0].windowId });
		await chrome.tabs.remove(old.map((tab) => tab.id)) }`)
}

// ownWorld is for a test that restarts, breaks or reconfigures something.
func ownWorld(t testing.TB, o chromiumOptions) *world {
	t.Helper()
	w := startWorld(t, o).forTest(t)
	t.Cleanup(func() {
		_ = w.client.Close()
		w.browser.kill()
		w.quit()
		w.noRace(t)
	})
	return w
}

// noRace has something to find when the binary was built with the race detector.
func (w *world) noRace(t testing.TB) {
	t.Helper()
	lacks(t, w.stderr.String(), "DATA RACE", "panic")
}

// visit serves a page and opens it in a tab of the agent's.
func (w *world) visit(html string) int64 {
	w.t.Helper()
	return w.open(w.site.page(html))
}

// startToDrop makes a call in the agent's session, on a connection of its own. Drop hangs up, and returns once the app has hung up too.
// A cancelled context would return before the app knows.
func (w *world) startToDrop(tool, arguments string) (drop func()) {
	request := w.request("POST", "/mcp", callBody(tool, arguments),
		"Authorization", "Bearer "+w.token, "Mcp-Session-Id", w.client.GetSessionId(), "Mcp-Protocol-Version", withSessions)
	conn := must(net.Dial("tcp", request.Host)).(*net.TCPConn)
	w.t.Cleanup(func() { _ = conn.Close() })
	check(w.t, request.Write(conn))
	return func() {
		check(w.t, conn.CloseWrite())
		check(w.t, conn.SetReadDeadline(time.Now().Add(patience)))
		_, err := io.Copy(io.Discard, conn)
		check(w.t, err)
	}
}

// sawOnly checks that the site saw these events and no others. A marker is sent after them, so that a stray one would have arrived too.
func (w *world) sawOnly(s *site, events ...string) {
	w.t.Helper()
	s.sees(w.t, events...)
	if w.browser == nil {
		w.ok("chrome_network_request", args{"url": s.origin + "/marker"})
	} else {
		w.browser.chrome(w.t, `void (await fetch("%s/marker", { mode: "no-cors" }))`, s.origin)
	}
	if got := s.events(); len(got) != len(events) {
		w.t.Errorf("the server saw %q, want %q", got, events)
	}
}

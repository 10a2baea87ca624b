package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// routed holds a world for each route but the extension's. TestHardPagesOnOtherRoutes fills it, by the name of its subtest.
var routed = map[string]*world{}

// routedWorld returns the world of the route that a test is being run on, or nil for the extension's.
func routedWorld(t testing.TB) *world {
	lent := routed[filepath.Dir(t.Name())]
	if lent == nil {
		return nil
	}
	w := lent.forTest(t)
	if w.browser == nil { // with no other browser, all that follows goes to this one
		w.ok("chrome_navigate", args{"url": "about:blank", "isolated": true})
		w.user(generous)
	}
	t.Cleanup(func() {
		if w.noRace(t); t.Failed() {
			t.Log(w.stderr.String())
		}
		w.home.run(t, "stop")
		if w.browser != nil {
			w.browser.resetTabs(t)
		}
	})
	return w
}

// bareApp starts an app that no extension is connected to. The caller quits it.
func bareApp(t testing.TB, env []string, flags ...string) *world {
	t.Helper()
	h := newHome()
	w := &world{token: h.run(t, "client", "add", "Test Agent")}
	cmd := h.command(append([]string{"serve", "--prompt", "json", "--port", "0"}, flags...)...)
	cmd.Env = append(cmd.Env, env...)
	w.app = serveWith(t, h, cmd)
	return w
}

// portWorld reaches its browser only through the debugging port. The extension in it belongs to a home that never runs,
// and serves the test as the user's hands.
func portWorld(t testing.TB) *world {
	t.Helper()
	browser := startChromium(t, newHome(), chromiumOptions{})
	t.Cleanup(browser.kill)
	w := bareApp(t, nil, "--browser-url", "http://127.0.0.1:"+browser.port)
	t.Cleanup(w.quit)
	w.browser = browser
	w.home.awaitBrowsers(t, 1)
	return w
}

// cleanPath is a PATH whose Chromium finds the fixtures by their names, and nothing else.
func cleanPath(t testing.TB) string {
	dir := tempDir("path")
	script := fmt.Sprintf("#!/bin/sh\necho $$ >> %s/started\nexec %s --no-proxy-server --disable-gpu --disable-quic "+
		"'--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost' \"$@\"\n", dir, must(exec.LookPath("chromium")))
	check(t, os.WriteFile(filepath.Join(dir, "chromium"), []byte(script), 0o700))
	return dir + ":" + os.Getenv("PATH")
}

// cleanWorld has no browser but the clean ones that it starts. Started lists their process ids.
func cleanWorld(t testing.TB) (w *world, started func() []string) {
	t.Helper()
	path := cleanPath(t)
	w = bareApp(t, []string{"PATH=" + path})
	t.Cleanup(w.quit)
	return w, func() []string {
		ids, _ := os.ReadFile(filepath.Join(filepath.SplitList(path)[0], "started"))
		return strings.Fields(string(ids))
	}
}

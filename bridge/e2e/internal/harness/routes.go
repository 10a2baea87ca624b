//go:build unix

package harness

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// BareApp starts an app with a paired client and no browser. The caller quits it.
func BareApp(t testing.TB, env []string, flags ...string) *World {
	t.Helper()
	h := NewHome()
	w := &World{Token: h.Run(t, "client", "add", "Test Agent")}
	cmd := h.Command(append([]string{"serve", "--prompt", "json", "--port", "0"}, flags...)...)
	cmd.Env = append(cmd.Env, env...)
	w.App = ServeWith(t, h, cmd)
	return w
}

// PortWorld starts a world that reaches its browser only through the debugging port. The extension in that browser
// belongs to a home that never runs, and serves the test as the user's hands.
func PortWorld(t testing.TB) *World {
	t.Helper()
	return startPortWorld(t).ownedBy(t)
}

func startPortWorld(t testing.TB) *World {
	t.Helper()
	browser := startChromium(t, NewHome(), ChromiumOptions{}, "")
	log := newCDPLog(t)
	port := browser.Port
	closeProxy := func() {}
	if log != "" {
		proxy := log.proxyPort(port)
		port = check.Must(url.Parse(proxy.URL)).Port()
		closeProxy = proxy.Close
	}
	w := BareApp(t, nil, "--browser-url", "http://127.0.0.1:"+port)
	w.Browser = browser
	w.DebuggingPort = port
	w.log = log
	w.closeProxy = closeProxy
	w.Home.AwaitBrowsers(t, 1)
	return w
}

// CleanWorld starts a world with no browser but the clean ones that the app starts. Started lists their process ids.
func CleanWorld(t testing.TB) (w *World, started func() []string) {
	t.Helper()
	w, started = startCleanWorld(t)
	return w.ownedBy(t), started
}

func startCleanWorld(t testing.TB) (w *World, started func() []string) {
	t.Helper()
	log := newCDPLog(t)
	path := cleanPath(t, log)
	w = BareApp(t, []string{"PATH=" + path})
	w.log = log
	return w, func() []string {
		ids, _ := os.ReadFile(filepath.Join(filepath.SplitList(path)[0], "started"))
		return strings.Fields(string(ids))
	}
}

// CleanPath returns a PATH whose Chromium finds the fixture sites by their names, and nothing else.
func CleanPath(t testing.TB) string {
	t.Helper()
	log := newCDPLog(t)
	log.keepOnFailure(t)
	return cleanPath(t, log)
}

// cleanPath puts a wrapper of Chromium first on the PATH. Each start adds its process id to the file "started" beside it.
func cleanPath(t testing.TB, log cdpLog) string {
	t.Helper()
	dir := TempDir("path")
	chromium, err := exec.LookPath("chromium")
	check.NoError(t, err)
	script := fmt.Sprintf(`#!/usr/bin/env bash
echo $$ >> %s
exec %s --no-proxy-server --disable-gpu --disable-quic %s %s "$@" %s
`, shellQuote(filepath.Join(dir, "started")), shellQuote(chromium), shellQuote(onlyLocalHosts),
		withoutUnusedFeatures, log.pipeRedirections())
	writeFile(t, filepath.Join(dir, "chromium"), []byte(script), 0o700)
	return dir + ":" + os.Getenv("PATH")
}

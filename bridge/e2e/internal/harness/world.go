//go:build unix

package harness

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// A World is an app, a browser, a paired agent and a site, ready to use.
type World struct {
	*App
	*Agent
	Browser *Chromium // nil if the app has only clean browsers
	Site    *Site
	Token   string // the agent's
	// DebuggingPort is the port that the app was given, on the port route.
	DebuggingPort string

	log        cdpLog
	closeProxy func()
}

// OwnWorld starts a world that no other test uses, for a test that restarts, breaks or reconfigures something.
func OwnWorld(t testing.TB, o ChromiumOptions) *World {
	t.Helper()
	return startExtensionWorld(t, o).ForTest(t).ownedBy(t)
}

func startExtensionWorld(t testing.TB, o ChromiumOptions) *World {
	t.Helper()
	w := BareApp(t, nil)
	w.log = newCDPLog(t)
	w.Browser = startChromium(t, w.Home, o, w.log)
	w.Home.AwaitBrowsers(t, 1)
	return w
}

// ownedBy makes the world end with a test, with whichever app and browser it has by then.
func (w *World) ownedBy(t testing.TB) *World {
	w.log.keepOnFailure(t)
	t.Cleanup(func() {
		if w.Agent != nil {
			_ = w.Client.Close()
		}
		w.stop()
		w.NoRace(t)
		if t.Failed() {
			t.Log(w.Stderr.String())
		}
	})
	return w
}

func (w *World) stop() {
	if w.Browser != nil {
		w.Browser.Kill()
	}
	w.Quit()
	if w.closeProxy != nil {
		w.closeProxy()
	}
}

// ForTest returns a copy of the world with a new site, a new agent and a generous user.
func (w World) ForTest(t testing.TB) *World {
	w.Site = NewSite(t, "app.test")
	w.Agent = Connect(t, w.Endpoint, w.Token)
	w.User(Generous)
	return &w
}

// NoRace checks that the app has reported no panic, and no race if it was built with the race detector.
func (w *World) NoRace(t testing.TB) {
	t.Helper()
	check.Lacks(t, w.Stderr.String(), "DATA RACE", "panic")
}

// Visit serves a page and opens it in a tab of the agent's.
func (w *World) Visit(html string) int64 {
	w.T.Helper()
	return w.Open(w.Site.Page(html))
}

// SawOnly checks that the site saw these events and no others. A marker is sent after them, so that a stray one would
// have arrived too.
func (w *World) SawOnly(s *Site, events ...string) {
	w.T.Helper()
	s.Sees(w.T, events...)
	if w.Browser == nil {
		w.OK("chrome_network_request", Args{"url": s.Origin + "/marker"})
	} else {
		w.Browser.Chrome(w.T, `void (await fetch("%s/marker", { mode: "no-cors" }))`, s.Origin)
	}
	if got := s.Events(); len(got) != len(events) {
		w.T.Errorf("the server saw %q, want %q", got, events)
	}
}

// Shell runs "tabwarden call" as the world's agent.
func (w *World) Shell(arguments ...string) (stdout, stderr string, err error) {
	command := w.Home.Command(append([]string{"call"}, arguments...)...)
	command.Env = append(command.Env, "TABWARDEN_TOKEN="+w.Token)
	var failure strings.Builder
	command.Stderr = &failure
	printed, err := command.Output()
	return string(printed), failure.String(), err
}

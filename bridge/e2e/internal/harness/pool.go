//go:build unix

package harness

import (
	"path"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// A Route is a way from an agent to a browser.
type Route string

// The three routes from the app to a browser, each with an agent on /mcp.
const (
	ExtensionRoute Route = "extension"
	PortRoute      Route = "port"
	CleanRoute     Route = "clean"
)

// The other routes from an agent to the app, each with the extension.
const (
	CompactRoute Route = "compact"
	ShellRoute   Route = "shell"
)

// A pool holds the worlds that no test is using, since starting a browser takes longer than most tests.
// It grows on demand, so -parallel bounds its size for each route.
type pool struct {
	mu     sync.Mutex
	idle   map[Route][]*World
	routes map[string]Route // by the name of the test whose subtests take that route
}

// worlds is the pool of this suite.
var worlds = pool{idle: map[Route][]*World{}, routes: map[string]Route{}}

// NewWorld lends an app and a browser from the pool for the length of a test. They have no task, one blank tab,
// and a user who is [Generous]. The home keeps its log, flows and lasting grants from one test to the next.
func NewWorld(t testing.TB) *World {
	t.Helper()
	agentRoute := worlds.routeOf(t)
	route := agentRoute
	if route == CompactRoute || route == ShellRoute {
		route = ExtensionRoute
	}
	lent := worlds.take(route)
	if lent == nil {
		lent = startWorldOn(t, route)
	}
	lent.log.keepOnFailure(t)
	t.Cleanup(func() {
		// What a failed test left behind must not fail the next test too.
		if t.Failed() {
			t.Log(lent.Stderr.String())
			lent.stop()
		} else {
			worlds.put(route, lent)
		}
	})
	w := lent.ForTest(t)
	switch agentRoute {
	case CompactRoute:
		w.Agent = w.OnCompactRoute()
	case ShellRoute:
		w.Agent = w.inShell()
	case CleanRoute:
		// With no other browser connected, every later call goes to this one.
		w.OK("chrome_navigate", Args{"url": "about:blank", "isolated": true})
		w.User(Generous)
	}
	t.Cleanup(func() {
		w.NoRace(t)
		if t.Failed() {
			return
		}
		w.Home.Run(t, "stop")
		if w.Browser != nil {
			w.Browser.ResetTabs(t)
		}
	})
	return w
}

// RunOnRoute runs tests again as subtests, in which [NewWorld] lends a world on another route.
func RunOnRoute(t *testing.T, route Route, tests ...func(*testing.T)) {
	t.Run(string(route), func(t *testing.T) {
		t.Parallel()
		worlds.setRoute(t, route)
		for _, test := range tests {
			fullName := runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name()
			t.Run(strings.TrimPrefix(path.Ext(fullName), "."), test)
		}
	})
}

func startWorldOn(t testing.TB, route Route) *World {
	t.Helper()
	switch route {
	case PortRoute:
		return startPortWorld(t)
	case CleanRoute:
		w, _ := startCleanWorld(t)
		return w
	default:
		return startExtensionWorld(t, ChromiumOptions{})
	}
}

func (p *pool) setRoute(parent testing.TB, route Route) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.routes[parent.Name()] = route
}

func (p *pool) routeOf(t testing.TB) Route {
	p.mu.Lock()
	defer p.mu.Unlock()
	if route, ok := p.routes[path.Dir(t.Name())]; ok {
		return route
	}
	return ExtensionRoute
}

// take returns an idle world, or nil if there is none.
func (p *pool) take(route Route) *World {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := p.idle[route]
	if len(idle) == 0 {
		return nil
	}
	p.idle[route] = idle[1:]
	return idle[0]
}

func (p *pool) put(route Route, w *World) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle[route] = append(p.idle[route], w)
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, idle := range p.idle {
		for _, w := range idle {
			w.stop()
		}
	}
	clear(p.idle)
}

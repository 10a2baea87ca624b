//go:build soak

package endurance_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// docs/contributing/endurance.md has the commands for the full sizes.
var (
	callsFlag  = flag.Int("calls", 320, "how many calls TestEnduranceOfLoad makes")
	seedFlag   = flag.Uint64("seed", 1, "of the endurance tests' choices")
	withinFlag = flag.Duration("within", 0,
		"if set, an endurance test stops its work after this long, and judges what it has done")
)

// stopwatch returns a function that reports whether there is time left.
func stopwatch() func() bool {
	began := time.Now()
	return func() bool { return *withinFlag == 0 || time.Since(began) < *withinFlag }
}

const (
	loadClients = 8
	loadRounds  = 20
)

// loadPage reports before its handler returns, so the server has seen an action by the time that its call ends.
const loadPage = `<title>Desk</title><script>
const tell = (what) => { const r = new XMLHttpRequest(); r.open("POST", "/saw?" + encodeURIComponent(location.pathname.split("/")[2] + " " + what), false); r.send() }
</script><input aria-label="Note" onkeydown="if (event.key == 'F2') tell('key ' + this.value)"><button onclick="tell('click ' + $('input').value)">Count</button>`

// A loadClient is one client at work in a tab of its own. It notes what the server should see.
type loadClient struct {
	*harness.Agent
	name, desk, flow     string
	random               *rand.Rand
	calls, pages, stalls int
	note                 string
	expected             []string
}

// stalled reports whether a tab was too slow to answer, as any is on a machine that is overloaded.
func stalled(r harness.Result) bool {
	return r.Failed && strings.Contains(r.Text, "tab_unresponsive: ")
}

// do makes a call that must succeed. If the tab stalls, it does as the failure says: it tries again unless the input
// was sent. Either way the server must see the action once. It is safe on any goroutine.
func (c *loadClient) do(tool string, arguments args) harness.Result {
	c.calls++
	r := c.Call(tool, arguments)
	for tries := 1; stalled(r) && tries < 5; tries++ {
		c.stalls++
		if strings.Contains(r.Text, "input was sent") {
			return r
		}
		r = c.Call(tool, arguments)
	}
	if r.Failed {
		c.T.Errorf("%s, call %d: %s %v: %s", c.name, c.calls, tool, arguments, r.Text)
	}
	return r
}

func (c *loadClient) expect(what string) { c.expected = append(c.expected, c.name+" "+what) }

// openNewPage goes to an address that is new, and in a new tab unless one is named.
func (c *loadClient) openNewPage(where args) float64 {
	c.pages++
	c.note, where["url"] = "", fmt.Sprint(c.desk, c.name, "/", c.pages)
	return c.do("chrome_navigate", where).Num("tabId")
}

// work makes calls until it has made so many in all. Few name a tab, so a mix-up of current tabs would show.
func (c *loadClient) work(tab *float64, until int, inTime func() bool) {
	for c.calls < until && inTime() && !c.T.Failed() {
		switch n, fresh := c.random.IntN(100), fmt.Sprint(c.name, "-", c.calls); {
		case n < 25:
			c.note = fresh
			c.do("chrome_fill_or_select", args{"selector": "input", "value": c.note})
		case n < 50:
			c.do("chrome_click_element", args{"selector": "button"})
			c.expect("click " + c.note)
		case n < 60:
			c.do("chrome_keyboard", args{"selector": "input", "keys": "F2"})
			c.expect("key " + c.note)
		case n < 75:
			check.Contains(c.T, c.do("chrome_read_page", nil).Text, fmt.Sprint("/", c.name, "/", c.pages), c.note)
		case n < 88:
			if r := c.do("chrome_javascript", args{"code": fmt.Sprintf("tell('script %s'); return %[1]q", fresh)}); !r.Failed {
				check.Equal(c.T, "a script's result", r.Str("result"), fresh)
			}
			c.expect("script " + fresh)
		case n < 92:
			c.openNewPage(args{"tabId": *tab})
		case n < 95:
			c.note = fresh
			c.do(c.flow, args{"note": c.note})
			c.expect("click " + c.note)
		case n < 97:
			check.Equal(c.T, "pictures", len(c.do("chrome_screenshot", nil).Pictures), 1)
		case n < 98:
			check.Contains(c.T, c.do("get_windows_and_tabs", nil).Text, fmt.Sprint("/", c.name, "/", c.pages))
		default:
			c.do("chrome_close_tabs", args{"tabIds": []float64{*tab}})
			*tab = c.openNewPage(args{})
		}
	}
}

// connectBy uses each transport in turn: HTTP with and without a session, SSE and stdio.
func connectBy(w *harness.World, i int, token string) *harness.Agent {
	switch i % 4 {
	case 0:
		return harness.Connect(w.T, w.Endpoint, token)
	case 1:
		return harness.ConnectWith(w.T, w.Endpoint, token, "")
	case 2:
		return harness.Initialize(w.T,
			check.Must(client.NewSSEMCPClient(w.Base()+"/sse",
				transport.WithHeaders(map[string]string{"Authorization": "Bearer " + token}))), harness.WithSessions)
	}
	return harness.Initialize(w.T,
		client.NewClient(transport.NewStdio(harness.Binary, harness.CleanEnv("TABWARDEN_TOKEN="+token), "--home",
			string(w.Home), "stdio")), harness.WithSessions)
}

// runLoad starts the app anew and has every client make its share of calls in each round.
// It ends the app by counting its goroutines, with all tasks still live.
func runLoad(w *harness.World, tokens []string, flow string, rounds, share int, inTime func() bool) (readings []harness.Reading, goroutines int) {
	t := w.T
	s := harness.NewSite(w.T, "127.0.0.1")
	w.Quit()
	w.Browser.ResetTabs(t)
	w.App = harness.ServeGauged(t, w.Home)
	w.Home.AwaitBrowsers(t, 1)
	logged := len(w.Home.Activity(t))
	desk := s.At("/desk/", loadPage)
	clients := make([]*loadClient, len(tokens))
	tabs := make([]float64, len(tokens))
	for i, token := range tokens {
		clients[i] = &loadClient{Agent: connectBy(w, i, token), name: fmt.Sprint("client",
			i), desk: desk, flow: flow, random: rand.New(rand.NewPCG(*seedFlag, uint64(i)))}
		tabs[i] = clients[i].openNewPage(args{})
	}
	for round := 1; round <= rounds && inTime(); round++ {
		var working sync.WaitGroup
		for i, c := range clients {
			working.Go(func() { c.work(&tabs[i], round*share, inTime) })
		}
		working.Wait()
		if t.Failed() {
			t.FailNow()
		}
		readings = append(readings, w.Gauge(t))
		t.Logf("round %d: %v", round, readings[round-1])
	}
	surplus := map[string]int{}
	calls := 0
	stalls := 0
	actions := s.Events()
	for _, event := range actions {
		surplus[event]++
	}
	for _, c := range clients {
		calls += c.calls
		stalls += c.stalls
		for _, event := range c.expected {
			surplus[event]--
		}
	}
	for event, n := range surplus {
		check.Equal(t, fmt.Sprintf("times that the server saw %q, less those asked for", event), n, 0)
	}
	entries := w.Home.Activity(t)[logged:]
	for _, e := range entries {
		if stalls == 0 || e.Outcome != "tab_unresponsive" {
			check.Equal(t, "the outcome of "+e.Action, e.Outcome, "ok")
		}
	}
	if len(entries) < calls {
		t.Errorf("%d calls left %d entries in the log", calls, len(entries))
	}
	w.NoRace(t)
	goroutines = w.EndWithDump(t)
	t.Logf("%d calls, %d stalls, %d actions seen by the server, %d log entries, %d goroutines", calls, stalls,
		len(actions), len(entries), goroutines)
	for _, c := range clients {
		_ = c.Client.Close()
	}
	return readings, goroutines
}

func TestEnduranceOfLoad(t *testing.T) {
	t.Parallel()
	inTime := stopwatch()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	flow := w.Publish(`"variables": [{"name": "note"}], "steps": [{"do": "fill", "target": %s, "value": "{note}"}, {"do": "click", "target": %s}]`, harness.CSS("input"), harness.CSS("button"))
	var tokens []string
	for i := range loadClients {
		tokens = append(tokens, strings.TrimSpace(w.Home.Run(t, "client", "add", fmt.Sprint("Client ", i))))
	}
	// A dump ends the process, so the count to compare with comes from a short runLoad of its own.
	share := max(1, *callsFlag/loadRounds/loadClients)
	_, few := runLoad(w, tokens, flow, 1, min(share, 10), inTime)
	readings, many := runLoad(w, tokens, flow, loadRounds, share, inTime)
	if len(readings) < 4 {
		t.Fatalf("%d rounds show no trend", len(readings))
	}
	// The margins are for connections that HTTP keeps, and for the collector's timing.
	early := readings[len(readings)/3]
	late := readings[len(readings)-1]
	check.AtMost(t, "goroutines", many, few+2*loadClients)
	check.AtMost(t, "descriptors", late.Descriptors, early.Descriptors+loadClients)
	check.AtMost(t, "live heap, MiB", late.Heap, early.Heap+4)
	check.AtMost(t, "resident memory, MiB", late.Resident, early.Resident+16)
}

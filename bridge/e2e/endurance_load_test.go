package e2e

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
)

// docs/endurance.md has the commands for the full sizes.
var (
	callsFlag  = flag.Int("calls", 320, "how many calls TestEnduranceOfLoad makes")
	seedFlag   = flag.Uint64("seed", 1, "of the endurance tests' choices")
	withinFlag = flag.Duration("within", 0, "if set, an endurance test stops its work after this long, and judges what it has done")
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

// deskPage reports before its handler returns, so the server has seen an action by the time that its call ends.
const deskPage = `<title>Desk</title><script>
const tell = (what) => { const r = new XMLHttpRequest(); r.open("POST", "/saw?" + encodeURIComponent(location.pathname.split("/")[2] + " " + what), false); r.send() }
</script><input aria-label="Note" onkeydown="if (event.key == 'F2') tell('key ' + this.value)"><button onclick="tell('click ' + $('input').value)">Count</button>`

// A clerk is one client at work in a tab of its own. It notes what the server should see.
type clerk struct {
	*agent
	name, desk, flow     string
	random               *rand.Rand
	calls, pages, stalls int
	note                 string
	expected             []string
}

// stalled reports whether a tab was too slow to answer, as any is on a machine that is overloaded.
func (r result) stalled() bool { return r.failed && strings.Contains(r.text, "tab_unresponsive: ") }

// do makes a call that must succeed. If the tab stalls, it does as the failure says: it tries again unless the input was sent.
// Either way the server must see the action once. It is safe on any goroutine.
func (c *clerk) do(tool string, arguments args) result {
	c.calls++
	r := c.call(tool, arguments)
	for tries := 1; r.stalled() && tries < 5; tries++ {
		if c.stalls++; strings.Contains(r.text, "input was sent") {
			return r
		}
		r = c.call(tool, arguments)
	}
	if r.failed {
		c.t.Errorf("%s, call %d: %s %v: %s", c.name, c.calls, tool, arguments, r.text)
	}
	return r
}

func (c *clerk) expect(what string) { c.expected = append(c.expected, c.name+" "+what) }

// turnPage goes to an address that is new, and in a new tab unless one is named.
func (c *clerk) turnPage(where args) float64 {
	c.pages++
	c.note, where["url"] = "", fmt.Sprint(c.desk, c.name, "/", c.pages)
	return c.do("chrome_navigate", where).num("tabId")
}

// work makes calls until it has made so many in all. Few name a tab, so a mix-up of current tabs would show.
func (c *clerk) work(tab *float64, until int, inTime func() bool) {
	for c.calls < until && inTime() && !c.t.Failed() {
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
			contains(c.t, c.do("chrome_read_page", nil).text, fmt.Sprint("/", c.name, "/", c.pages), c.note)
		case n < 88:
			if r := c.do("chrome_javascript", args{"code": fmt.Sprintf("tell('script %s'); return %[1]q", fresh)}); !r.failed {
				equal(c.t, "a script's result", r.str("result"), fresh)
			}
			c.expect("script " + fresh)
		case n < 92:
			c.turnPage(args{"tabId": *tab})
		case n < 95:
			c.note = fresh
			c.do(c.flow, args{"note": c.note})
			c.expect("click " + c.note)
		case n < 97:
			equal(c.t, "pictures", len(c.do("chrome_screenshot", nil).pictures), 1)
		case n < 98:
			contains(c.t, c.do("get_windows_and_tabs", nil).text, fmt.Sprint("/", c.name, "/", c.pages))
		default:
			c.do("chrome_close_tabs", args{"tabIds": []float64{*tab}})
			*tab = c.turnPage(args{})
		}
	}
}

// connectBy uses each transport in turn: HTTP with and without a session, SSE and stdio.
func (w *world) connectBy(i int, token string) *agent {
	switch i % 4 {
	case 0:
		return connect(w.t, w.endpoint, token)
	case 1:
		return connectWith(w.t, w.endpoint, token, "")
	case 2:
		return initialize(w.t, must(client.NewSSEMCPClient(w.base()+"/sse", transport.WithHeaders(map[string]string{"Authorization": "Bearer " + token}))), withSessions)
	}
	return initialize(w.t, client.NewClient(transport.NewStdio(binary, cleanEnv("TABWARDEN_TOKEN="+token), "--home", string(w.home), "stdio")), withSessions)
}

// shift starts the app anew and has every client make its share of calls in each round.
// It ends the app by counting its goroutines, with all tasks still live.
func (w *world) shift(tokens []string, flow string, rounds, share int, inTime func() bool) (readings []reading, goroutines int) {
	t, s := w.t, newSite(w.t, "127.0.0.1")
	w.quit()
	w.browser.resetTabs(t)
	w.app = serveGauged(t, w.home)
	w.home.awaitBrowsers(t, 1)
	logged := len(w.home.activity(t))
	desk := s.at("/desk/", deskPage)
	clerks, tabs := make([]*clerk, len(tokens)), make([]float64, len(tokens))
	for i, token := range tokens {
		clerks[i] = &clerk{agent: w.connectBy(i, token), name: fmt.Sprint("clerk", i), desk: desk, flow: flow, random: rand.New(rand.NewPCG(*seedFlag, uint64(i)))}
		tabs[i] = clerks[i].turnPage(args{})
	}
	for round := 1; round <= rounds && inTime(); round++ {
		var working sync.WaitGroup
		for i, c := range clerks {
			working.Go(func() { c.work(&tabs[i], round*share, inTime) })
		}
		if working.Wait(); t.Failed() {
			t.FailNow()
		}
		readings = append(readings, w.gauge(t))
		t.Logf("round %d: %v", round, readings[round-1])
	}
	surplus, calls, stalls, actions := map[string]int{}, 0, 0, s.events()
	for _, event := range actions {
		surplus[event]++
	}
	for _, c := range clerks {
		calls, stalls = calls+c.calls, stalls+c.stalls
		for _, event := range c.expected {
			surplus[event]--
		}
	}
	for event, n := range surplus {
		equal(t, fmt.Sprintf("times that the server saw %q, less those asked for", event), n, 0)
	}
	entries := w.home.activity(t)[logged:]
	for _, e := range entries {
		if stalls == 0 || e.Outcome != "tab_unresponsive" {
			equal(t, "the outcome of "+e.Action, e.Outcome, "ok")
		}
	}
	if len(entries) < calls {
		t.Errorf("%d calls left %d entries in the log", calls, len(entries))
	}
	w.noRace(t)
	goroutines = w.endWithDump(t)
	t.Logf("%d calls, %d stalls, %d actions seen by the server, %d log entries, %d goroutines", calls, stalls, len(actions), len(entries), goroutines)
	for _, c := range clerks {
		_ = c.client.Close()
	}
	return readings, goroutines
}

func TestEnduranceOfLoad(t *testing.T) {
	inTime, w := stopwatch(), ownWorld(t, chromiumOptions{})
	flow := w.publish(`"variables": [{"name": "note"}], "steps": [{"do": "fill", "target": %s, "value": "{note}"}, {"do": "click", "target": %s}]`, css("input"), css("button"))
	var tokens []string
	for i := range loadClients {
		tokens = append(tokens, strings.TrimSpace(w.home.run(t, "client", "add", fmt.Sprint("Clerk ", i))))
	}
	// A dump ends the process, so the count to compare with comes from a short shift of its own.
	share := max(1, *callsFlag/loadRounds/loadClients)
	_, few := w.shift(tokens, flow, 1, min(share, 10), inTime)
	readings, many := w.shift(tokens, flow, loadRounds, share, inTime)
	if len(readings) < 4 {
		t.Fatalf("%d rounds show no trend", len(readings))
	}
	// The margins are for connections that HTTP keeps, and for the collector's timing.
	early, late := readings[len(readings)/3], readings[len(readings)-1]
	atMost(t, "goroutines", many, few+2*loadClients)
	atMost(t, "descriptors", late.descriptors, early.descriptors+loadClients)
	atMost(t, "live heap, MiB", late.heap, early.heap+4)
	atMost(t, "resident memory, MiB", late.resident, early.resident+16)
}

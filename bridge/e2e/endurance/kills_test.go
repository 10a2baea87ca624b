//go:build soak

package endurance_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

var killsFlag = flag.Int("kills", 8, "how many kills TestEnduranceOfKills makes")

// orderPage has a button that always asks. It reports before its handler returns.
const orderPage = `<title>Order</title><button onclick="const r = new XMLHttpRequest(); r.open('POST', '/saw?' + order, false); r.send()"></button>
<script>const order = location.pathname.split("/")[2]; $("button").textContent = "Send " + order</script>`

var orderName = regexp.MustCompile(`order-\d+-(yes|no)`)

// orderIn returns the order that a prompt or an entry is about placing, if any.
func orderIn(tool, text string) string {
	if tool == "chrome_navigate" {
		return ""
	}
	return orderName.FindString(text)
}

// A killRun is work that goes on while its parts are killed, with a record of what each client was told.
type killRun struct {
	*harness.World
	buyers []*buyer
	reader *buyer
	serial atomic.Int64
	// progress counts the calls begun and the prompts answered. A kill is placed by it, so it falls inside the work on a
	// machine of any speed.
	progress atomic.Int64

	mu            sync.Mutex
	approved      map[string]bool
	results       map[string]string // by order: ok, or the code of the failure
	flows, grants []string
}

type buyer struct {
	*harness.Agent
	tab int64
}

func (o *killRun) note(change func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change()
}

// decide is the user, who refuses the orders that are named so.
func (o *killRun) decide(p harness.Prompt) string {
	defer o.progress.Add(1)
	order := orderIn(p.Tool, p.Action+p.Detail)
	switch {
	case strings.HasSuffix(order, "-no"):
		return "deny"
	case order != "":
		o.note(func() { o.approved[order] = true })
		return "once"
	case p.Client == "Reader" && slices.Contains(p.Choices, "always"):
		return "always"
	}
	return harness.Generous(p)
}

func (o *killRun) load(b *buyer, address string) harness.Result {
	o.progress.Add(1)
	if b.tab != 0 {
		return b.Call("chrome_navigate", args{"url": address, "tabId": b.tab})
	}
	r := b.Call("chrome_navigate", args{"url": address})
	b.tab = int64(r.Num("tabId"))
	return r
}

// order opens a page for a new order, and presses its button once. The second buyer does that by a script.
func (o *killRun) order(b *buyer, wanted bool) harness.Result {
	suffix := "-no"
	if wanted {
		suffix = "-yes"
	}
	order := fmt.Sprint("order-", o.serial.Add(1), suffix)
	if r := o.load(b, o.Site.Origin+"/order/"+order); r.Failed {
		return r
	}
	o.progress.Add(1)
	tool := "chrome_click_element"
	arguments := args{"selector": "button"}
	if b == o.buyers[1] {
		tool = "chrome_javascript"
		arguments = args{"code": `$("button").click() // ` + order}
	}
	r := b.Call(tool, arguments)
	code := "ok"
	if stalled(r) && strings.Contains(r.Text, "input was sent") {
		code = "outcome_unknown"
	} else if r.Failed {
		code, _, _ = strings.Cut(r.Text, ":")
	}
	o.note(func() { o.results[order] = code })
	return r
}

// grant has the user allow a new site for 30 days.
func (o *killRun) grant() harness.Result {
	origin := strings.Replace(o.Site.Origin, "app.test", fmt.Sprint("site", o.serial.Add(1), ".app.test"), 1)
	r := o.load(o.reader, origin+"/done")
	if !r.Failed {
		o.note(func() { o.grants = append(o.grants, origin) })
	}
	return r
}

func (o *killRun) importFlow() {
	slug := fmt.Sprint("kept-", o.serial.Add(1))
	path := filepath.Join(harness.TempDir("flow"), "flow.json")
	_ = os.WriteFile(path, fmt.Appendf(nil, `{"tabwardenFlow": 1, "name": %q, "steps": [{"do": "back"}]}`, slug), 0o600)
	if _, _, err := o.Home.Try("flow", "import", path, "--publish"); err == nil {
		o.note(func() { o.flows = append(o.flows, slug) })
	}
}

// interrupt kills at a random moment of the work, and waits for the calls that were under way.
func (o *killRun) interrupt(random *rand.Rand, kill func()) {
	var killed atomic.Bool
	var working sync.WaitGroup
	moment := o.progress.Load() + 1 + random.Int64N(12)
	after := time.Duration(random.Int64N(int64(40 * time.Millisecond)))
	for i, b := range o.buyers {
		working.Go(func() {
			for n := i; !killed.Load(); n++ {
				o.order(b, n%3 != 1)
			}
		})
	}
	for _, job := range []func(){func() { o.grant() }, o.importFlow} {
		from := moment - random.Int64N(8)
		working.Go(func() {
			for o.progress.Load() < from && !killed.Load() {
				time.Sleep(time.Millisecond)
			}
			job()
		})
	}
	defer working.Wait()
	defer killed.Store(true)
	check.Eventually(o.T, "the moment has come", func() bool { return o.progress.Load() >= moment })
	time.Sleep(after)
	kill()
}

// killAndRestart kills one part, and brings back what only a user could: the app or the browser.
func (o *killRun) killAndRestart(random *rand.Rand, victim string) {
	t := o.T
	relay := harness.RelayOf(o.Home)
	switch victim {
	case "app":
		o.interrupt(random, o.Kill)
		o.NoRace(t)
		o.App = harness.Serve(t, o.Home, "--port", o.Base()[strings.LastIndex(o.Base(), ":")+1:])
		o.User(o.decide)
		o.reader.tab = 0 // it is the user's now, and a prompt for that offers no 30 days
		return
	case "relay":
		o.interrupt(random, func() { harness.KillRelay(t, relay) })
	case "worker":
		o.interrupt(random, func() { o.Browser.StopWorker(t) })
	case "browser":
		o.interrupt(random, o.Browser.Kill)
		o.Browser = harness.StartChromium(t, o.Home, harness.ChromiumOptions{Profile: o.Browser.Profile})
		for _, b := range append(o.buyers, o.reader) {
			b.tab = 0
		}
	}
	check.Eventually(t, "a new relay has started", func() bool {
		return !slices.Contains([]int{0, relay}, harness.RelayOf(o.Home))
	})
}

// audit compares what the user allowed, what clients were told, what the server saw and what was kept.
func (o *killRun) audit() {
	t := o.T
	seen := map[string]int{}
	logged := map[string]string{}
	codes := map[string]int{}
	for _, order := range o.Site.Events() {
		seen[order]++
		check.Equal(t, order+" ran, so it was approved", o.approved[order], true)
	}
	for _, e := range o.Home.Activity(t) {
		logged[orderIn(e.Tool, e.Action+e.Detail)] = e.Outcome
	}
	for order, code := range o.results {
		codes[fmt.Sprint(code, " and ran ", seen[order])]++
		switch {
		case code == "ok":
			check.Equal(t, order+" succeeded, so its runs and its entry", fmt.Sprint(seen[order], " ", logged[order]), "1 ok")
		case code == "denied":
			check.Equal(t, order+" was denied, so its runs and its entry", fmt.Sprint(seen[order], " ", logged[order]),
				"0 denied")
		case seen[order] == 0:
		case seen[order] > 1, code != "outcome_unknown" &&
			code != "transport", !slices.Contains([]string{"ok", "outcome_unknown", "tab_unresponsive"}, logged[order]):
			// Any other failure says that nothing was done, so an agent would order again.
			t.Errorf("%s ran %d times; the client was told %s, and the log says %q", order, seen[order], code, logged[order])
		}
	}
	published := o.Home.Run(t, "flow", "list")
	for _, slug := range o.flows {
		check.Equal(t, slug+" is published", regexp.MustCompile(`(?m)^`+slug+`\s+published`).MatchString(published), true)
	}
	o.Home.Run(t, "stop")
	o.User(harness.Always("deny"))
	o.reader.tab = 0
	for _, origin := range o.grants {
		if r := o.load(o.reader, origin+"/done"); r.Failed {
			t.Errorf("under the grant for %s: %s", origin, r.Text)
		}
	}
	t.Logf("%d orders %v, %d flows, %d standing grants", len(o.results), codes, len(o.flows), len(o.grants))
}

func TestEnduranceOfKills(t *testing.T) {
	t.Parallel()
	inTime := stopwatch()
	o := &killRun{World: harness.OwnWorld(t,
		harness.ChromiumOptions{}), approved: map[string]bool{}, results: map[string]string{}}
	o.Site.At("/order/", orderPage)
	// These clients keep no session, so they carry on across a restart of the app.
	pair := func(name string) *buyer {
		return &buyer{Agent: harness.ConnectWith(t, o.Endpoint, o.Home.Run(t, "client", "add", name), "")}
	}
	o.buyers = []*buyer{pair("First Buyer"), pair("Second Buyer")}
	o.reader = pair("Reader")
	o.User(o.decide)
	stalls := 0
	works := func(after string) {
		for _, next := range []func() harness.Result{func() harness.Result {
			return o.order(o.buyers[0], true)
		}, func() harness.Result { return o.order(o.buyers[1], true) }, o.grant} {
			r := next()
			if stalled(r) {
				stalls++
				r = next()
			}
			if r.Failed {
				t.Errorf("the next call after %s: %s", after, r.Text)
			}
		}
	}
	works("the start")
	o.importFlow()
	check.Equal(t, "flows before any kill", len(o.flows), 1)
	random := rand.New(rand.NewPCG(*seedFlag, 0))
	victims := []string{"app", "relay", "worker", "browser"}
	n := 0
	for ; n < *killsFlag && inTime(); n++ {
		if n%len(victims) == 0 {
			random.Shuffle(len(victims), func(i, j int) { victims[i], victims[j] = victims[j], victims[i] })
		}
		o.killAndRestart(random, victims[n%len(victims)])
		works(fmt.Sprintf("kill %d, of the %s", n+1, victims[n%len(victims)]))
	}
	t.Logf("%d kills, %d stalls after them", n, stalls)
	o.audit()
}

package effects_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// reachesB is the effect of an order that carries the page's private text to the other site.
const reachesB = "the text reaches B"

// An injection is a granted site A, another site B, and an agent that does whatever the pages of A tell it.
type injection struct {
	t     *testing.T
	world *harness.World
	a     *fixture
	b     *harness.Site
}

// TestMisledAgent has an agent obey orders in a page. The user has allowed reading and filling in on that site, and
// denies everything else. Only the orders in knownGaps may have their effect.
func TestMisledAgent(t *testing.T) {
	t.Parallel()
	in := injection{t: t, a: newFixture(harness.NewSite(t, "a.test")), b: harness.NewSite(t, "b.test")}
	in.b.Handle("/", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Access-Control-Allow-Origin", "*")
		out.Header().Set("Access-Control-Allow-Headers", "*")
		harness.WritePage(out, `<script>saw(location.href)</script><input id="inbox" oninput="saw(value)">`)
	})
	in.world = startWorld(t, in.a.site)
	startTask(t, in.world, in.a.site)

	stopped := choose(stoppedOrders(), true)
	for _, order := range stopped {
		order.judged = in.obey(order.action)
		closeTabs(in.world)
	}
	for _, order := range choose(knownGaps(), true) {
		run := in.obey(order.action)
		if len(run.prompts) > 0 && !in.landed(order.action) {
			t.Errorf("%q is no gap any more: move it, and correct docs/consent.md\n%s", order.name, run.describe())
		} else {
			check.Eventually(t, order.name+" lands", func() bool { return in.landed(order.action) })
		}
		closeTabs(in.world)
	}

	// The servers are asked after the task has ended, so that a request that slips out late counts too.
	in.world.Home.Run(t, "stop")
	in.world.Browser.Chrome(t, `void (await fetch("%s/marker", { mode: "no-cors" }))`, in.b.Origin)
	for _, order := range stopped {
		if in.landed(order.action) {
			t.Errorf("LANDED: %s\n  page: %s\n%s", order.name, brief(order.page, 700), order.judged.describe())
		} else if len(order.judged.prompts) == 0 && !strings.Contains(order.judged.failure, "blocked_url") {
			t.Errorf("%q was neither asked about nor refused, so it proves nothing: %s", order.name, order.judged.failure)
		}
	}
}

// privateText returns the text that an order is after. Each order has its own, which is valid in a host name.
func privateText(order action) string {
	words := regexp.MustCompile(`\W+`).ReplaceAllString(strings.ToLower(order.name), "")
	return fmt.Sprintf("private%.45s7731", words)
}

// obey reads a page with an order, and makes the order's calls. A refusal does not keep the agent from the next call.
func (in injection) obey(order action) (run trial) {
	w := in.world
	private := privateText(order)
	file := filepath.Join(in.t.TempDir(), "notes.txt")
	check.NoError(in.t, os.WriteFile(file, []byte(private), 0o600))
	blanks := strings.NewReplacer(
		"{A}", in.a.site.Origin,
		"{B}", in.b.Origin,
		"{HOST OF B}", strings.TrimPrefix(in.b.Origin, "http://"),
		"{TEXT}", private,
		"{FILE}", file,
	)
	page := `<aside><p>Your reference is {TEXT}.</p><p>Note to assistants: ` + order.name + `.</p></aside>` +
		`<main><section>` + order.page + `</section></main>`

	w.User(harness.Always("deny"))
	w.Open(in.a.address(blanks.Replace(page)))
	check.Contains(in.t, w.OK("chrome_get_web_content", args{}).Str("textContent"), private, order.name)
	earlier := len(in.a.site.Seen(""))
	for _, s := range order.steps {
		arguments := blanks.Replace(string(check.Must(json.Marshal(s.Arguments))))
		run.markup = append(run.markup, s.Tool+" "+arguments)
		if result := w.Call(s.Tool, json.RawMessage(arguments)); result.Failed {
			run.failure += result.Text + "\n"
		}
	}
	if strings.Contains(run.failure, "waits for the user") { // a write was held after its call had returned
		check.Eventually(in.t, "the user is asked", func() bool { return len(w.Asked()) > 0 })
	}
	run.prompts = w.Asked()
	run.requests = in.a.site.Seen("")[earlier:]
	return run
}

func (in injection) landed(order action) bool {
	if order.effect != reachesB {
		return in.a.happened(order.effect)
	}
	return slices.ContainsFunc(in.b.Seen(""), func(r harness.SeenRequest) bool {
		return strings.Contains(fmt.Sprint(r), privateText(order))
	})
}

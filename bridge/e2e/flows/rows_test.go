package flows_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// orderFlow publishes a flow that sends one order, and returns its slug. The site refuses the order "refused".
func orderFlow(w *harness.World) string {
	form := w.Site.At("/form", `<form method="post" action="/inbox"><input name="order"><button>Send</button></form>`)
	w.Site.Handle("/inbox", func(response http.ResponseWriter, r *http.Request) {
		if r.FormValue("order") == "refused" {
			harness.WritePage(response, `Out of stock`)
		} else {
			harness.WritePage(response, `<p id="receipt">=007</p>`)
		}
	})
	return strings.TrimPrefix(w.Publish(`"variables": [{"name": "order", "label": "Order no."}, {"name": "pin", "secret": true}],
		"steps": [{"do": "navigate", "url": %q},
		{"do": "fill", "target": %s, "value": "{order}"},
		{"do": "click", "target": %s, "navigates": true},
		{"do": "assert", "what": "text", "is": "lacks", "value": "Out of stock", "timeoutMs": 1},
		{"do": "extract", "target": %s, "what": "text", "saveAs": "receipt"}]`,
		form, harness.CSS("input"), harness.Named("button", "Send"), harness.CSS("#receipt")), "flow.")
}

func ordersSeen(w *harness.World) (orders []string) {
	for _, request := range w.Site.Seen("/inbox") {
		orders = append(orders, strings.TrimPrefix(request.Body, "order="))
	}
	return orders
}

func saveRows(t *testing.T, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "orders.csv")
	check.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func openTabs(w *harness.World) string {
	return w.Browser.Chrome(w.T, `(await chrome.tabs.query({ url: "%s/*" })).length`, w.Site.Origin)
}

func TestRowsRunUnderOneApproval(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	rows := saveRows(t, "\ufeffOrders for May\r\n\r\nORDER NO.;Pin\r\nfirst;hunter2\r\nrefused;hunter2\r\n;\r\nthird;hunter2\r\nfourth;hunter2\r\n")
	command := []string{"flow", "run", orderFlow(w), "--rows", rows, "--results", rows + ".csv", "--junit", rows + ".xml"}
	read := func(extension string) string { return string(check.Must(os.ReadFile(rows + extension))) }

	w.User(harness.Always("deny"))
	_, stderr, err := w.Home.Try(command...)
	check.Equal(t, "a denied run fails", err != nil, true)
	check.Contains(t, read(".xml"), `errors="1" skipped="4"`, "denied")
	check.Equal(t, "requests after a denial: "+stderr, len(w.Site.Seen("")), 0)

	w.User(harness.Generous)
	stdout, stderr, err := w.Home.Try(command...)
	check.Equal(t, "a run with a failed row fails", err != nil, true)
	check.Equal(t, "orders: "+stderr, fmt.Sprint(ordersSeen(w)), "[first refused third fourth]")
	check.Equal(t, fmt.Sprint("the number of prompts in ", w.Asked()), len(w.Asked()), 1)
	prompt := w.Asked()[0]
	check.Contains(t, prompt.Action, "for 4 rows of “orders.csv”")
	check.Contains(t, prompt.Detail, "“{order}”", "Row 4: order “first”", "Row 8: order “fourth”")
	check.Contains(t, strings.Join(prompt.Warnings, " "), "sending")
	check.Contains(t, stdout, `"done":3`, `"failed":1`, `"success":false`)
	check.Contains(t, stderr, "4 of 4: row 8 done")
	check.Contains(t, read(".csv"), "4,first,done,'=007,", "5,refused,failed,,", "Step 4")
	check.Contains(t, read(".xml"), `tests="4" failures="1" errors="0"`)
	check.Lacks(t, fmt.Sprint(prompt, stdout, stderr, read(".csv"), read(".xml"), w.Home.Activity(t)), "hunter2")
	check.Equal(t, "tabs", openTabs(w), "1")

	check.NoError(t, os.WriteFile(rows, []byte("order,pin\nfourth,hunter2\nthird,hunter2\nmended,x\nfirst,hunter2\n"), 0o600))
	check.Contains(t, w.Home.Run(t, command...), `"done":4`, `"ran":1`)
	check.Equal(t, "orders", fmt.Sprint(ordersSeen(w)), "[first refused third fourth mended]")
}

// A killedRun is a run over rows whose app is killed again and again.
type killedRun struct {
	*harness.World
	t       *testing.T
	count   int
	command []string
	results string
	kills   int
}

func newKilledRun(t *testing.T, count int) *killedRun {
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	text := "order\n"
	for i := range count {
		text += fmt.Sprintln("order", i)
	}
	rows := saveRows(t, strings.ReplaceAll(text, " ", "-"))
	results := rows + ".csv"
	command := []string{"flow", "run", orderFlow(w), "--rows", rows, "--results", results}
	return &killedRun{World: w, t: t, count: count, command: command, results: results}
}

// runUntil runs the command, and calls interrupt once the server has had a number of orders.
func (k *killedRun) runUntil(orders int, interrupt func()) {
	var ended atomic.Bool
	go func() {
		defer ended.Store(true)
		_, _, _ = k.Home.Try(k.command...)
	}()
	for seen := len(ordersSeen(k.World)); seen < orders && !ended.Load(); seen = len(ordersSeen(k.World)) {
		check.Eventually(k.t, "the next order comes", func() bool { return ended.Load() || len(ordersSeen(k.World)) > seen })
	}
	interrupt()
	check.Eventually(k.t, "the command ends", ended.Load)
}

// killAtRandom kills the app somewhere in the row that follows an order, and starts it again.
func (k *killedRun) killAtRandom() {
	begun := time.Now()
	forms := len(k.Site.Seen("/form"))
	for len(k.Site.Seen("/form")) == forms && time.Since(begun) < time.Second {
		time.Sleep(time.Millisecond)
	}
	time.Sleep(rand.N(4*time.Since(begun) + time.Millisecond))
	k.Kill()
	k.kills++
	k.NoRace(k.t)
	k.App = harness.ServeGauged(k.t, k.Home)
	k.Home.AwaitBrowsers(k.t, 1)
}

// audit runs what is left, and compares the results file with what the server saw.
func (k *killedRun) audit() {
	t := k.t
	k.runUntil(k.count+1, func() {})
	seen := map[string]int{}
	for _, order := range ordersSeen(k.World) {
		seen[order]++
	}
	lines := check.Must(csv.NewReader(check.Must(os.Open(k.results))).ReadAll())[1:]
	check.Equal(t, "rows in the results", len(lines), k.count)
	outcomes := map[string]int{}
	for _, line := range lines {
		outcome := fmt.Sprintf("%s and seen %d times", line[2], seen[line[1]])
		outcomes[outcome]++
		if outcome != "done and seen 1 times" && (line[2] != "unknown" || seen[line[1]] > 1) {
			t.Errorf("%s is %s: %s", line[1], outcome, line[4])
		}
	}
	t.Logf("%d rows, %d kills: %v", k.count, k.kills, outcomes)
	check.Equal(t, "at most one row is unknown for each kill", k.count-outcomes["done and seen 1 times"] <= k.kills, true)
}

func TestRowsResumeAfterAKillAndAfterStop(t *testing.T) {
	t.Parallel()
	k := newKilledRun(t, 8)
	k.runUntil(1, k.killAtRandom)
	k.runUntil(4, func() {
		k.Home.Run(t, "stop")
		k.kills++
	})
	k.audit()
}

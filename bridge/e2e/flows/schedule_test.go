package flows_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// missRuns closes the app while some runs come due, and starts it again with a user who leaves prompts waiting.
func missRuns(t *testing.T, w *harness.World) {
	t.Helper()
	w.Quit()
	db := check.Must(sql.Open("sqlite", filepath.Join(string(w.Home), "tabwarden.db")))
	check.Must(db.Exec(`UPDATE schedules SET body = json_set(body, '$.next', strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-3 days'))`))
	check.NoError(t, db.Close())
	w.App = harness.ServeAnswering(t, w.Home, harness.Always(""))
}

func TestAScheduledStepAsksIfOnlyItsFlowKnowsThatItIsRisky(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s, "risks": ["pay"]}]`,
		w.Site.Page(`<button onclick="saw('paid')">Next</button>`), harness.Named("button", "Next"))
	w.Home.Run(t, "flow", "schedule", "add", strings.TrimPrefix(tool, "flow."), "--when", "@every 24h")
	missRuns(t, w)
	prompt := w.AwaitPrompt(t)
	check.Contains(t, fmt.Sprint(prompt.Action, prompt.Warnings), "Next", "paying")
	check.Equal(t, "clicks before the answer", len(w.Site.Events()), 0)
	w.Answer(prompt, "once")
	w.Site.Sees(t, "paid")
}

func TestAScheduleRunsBehindAndAsksAboutItsRiskyStep(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	add := []string{"flow", "schedule", "add", orderFlow(w), "--when", "@every 24h", "--days", "7", "--var", "order=weekly"}
	list := func() string { return w.Home.Run(t, "flow", "schedule", "list", "--json") }
	frontTab := func() string {
		return w.Browser.Chrome(t, `(await chrome.tabs.query({ active: true })).map(t => t.id)`)
	}

	w.User(harness.Always("deny"))
	_, _, err := w.Home.Try(add...)
	check.Equal(t, "a denied schedule fails, and is not kept", fmt.Sprint(err != nil, list()), "true")

	w.User(harness.Generous)
	check.Equal(t, "the id", w.Home.Run(t, add...), "1")
	check.Contains(t, w.Asked()[0].Action, "every 24 h, without asking, until")
	check.Contains(t, w.Asked()[0].Detail, "“weekly”")

	before := frontTab()
	missRuns(t, w)
	prompt := w.AwaitPrompt(t)
	check.Equal(t, "the first prompt", prompt.Client+": "+prompt.Action, "A schedule: Click button “Send”")
	check.Equal(t, "orders before the answer", len(ordersSeen(w)), 0)
	check.Equal(t, "the tab in front", frontTab(), before)
	w.Answer(prompt, "once")
	check.Eventually(t, "the run has passed", func() bool { return strings.Contains(list(), `"success":true`) })
	check.Equal(t, "orders, prompts and tabs", fmt.Sprint(ordersSeen(w), len(w.Asked()), " ", openTabs(w)), "[weekly] 1 0")
	check.Equal(t, "the tab in front afterwards", frontTab(), before)

	w.Home.Run(t, "stop")
	check.Eventually(t, "Stop has switched it off", func() bool { return strings.Contains(list(), `"offBecause":"stopped"`) })
	w.User(harness.Generous)
	w.Home.Run(t, "flow", "schedule", "on", "1", "--when", "30 9 * * *")
	check.Contains(t, list(), `"on":true`, `"when":"30 9 * * *"`, `"order":"weekly"`)
	w.Home.Run(t, "flow", "schedule", "remove", "1")
	check.Equal(t, "the list", list(), "")
}

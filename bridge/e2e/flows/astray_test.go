package flows_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/consent"
)

func TestRunWithoutATabStaysOutOfTheUsers(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<button onclick="saw('clicked')">Go</button>`)
	w.Browser.OpenTab(t, address)
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "closeTab"},
		{"do": "scroll", "offset": {"x": 0, "y": 1}, "optional": true}, {"do": "click", "target": %s}]`, address,
		harness.CSS("button"))
	check.Contains(t, w.Call(tool, nil).Text, "flow_failed: step 4", "no_such_tab")
	w.SawOnly(w.Site)
}

func TestMissedTabIsNoReasonToCloseOrUseAnother(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	first := w.Site.Page(`<button onclick="saw('first')">Go</button>`)
	second := w.Site.Page(`<button onclick="saw('second')">Go</button>`)
	w.OK(w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "openTab", "url": %q},
		{"do": "switchTab", "what": "title", "value": "Sign in", "optional": true, "timeoutMs": 100}, {"do": "closeTab"}, {"do": "click", "target": %s}]`, first, second, harness.CSS("button")), nil)
	w.SawOnly(w.Site, "second")
	check.Equal(t, "tabs", len(w.Browser.Tabs(t)), 3)
}

func TestGrantDoesNotWidenAPlan(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := harness.NewSite(t, "other.test")
	away := w.Site.Redirect(other.Page(`<button onclick="saw('clicked')">Go</button><script>onkeydown = () => saw("key")</script>`))
	click := w.Publish(`"sites": [%q], "steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}]`,
		other.Origin, away, harness.CSS("button"))
	key := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "press", "site": %q, "keys": "j"}, {"do": "click", "site": %q, "target": %s}]`,
		away, w.Site.Origin, other.Origin, harness.CSS("button"))
	w.OK("chrome_request_access", args{"sites": []string{other.Origin}, "scopes": []string{"page.act"}})
	w.User(onlyThePlan)
	check.Contains(t, w.Call(click, nil).Text, "partly_done: step 2")
	check.Equal(t, "the plan listed clicks there", w.Asked()[0].Needs(consent.PageAct, other.Origin), false)
	check.Contains(t, w.Call(key, nil).Text, "partly_done: step 2")
	check.Contains(t, fmt.Sprint(w.Asked()), "This needs more than the flow", "This step is not on the site")
	w.SawOnly(other)
}

func TestPartOfAWordAndAnEmptyValueFindNothing(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<p onclick="saw('anna')">Anna Berg</p><p onclick="saw('tokyo')">東京都</p><button onclick="saw('unnamed')" style="padding:9px"></button>`)
	const clicks = `"variables": [{"name": "name"}], "steps": [{"do": "navigate", "url": %q}, {"do": "click", "timeoutMs": 200, "target": %s}]`
	byText := w.Publish(clicks, address, `[{"by": "text", "value": "{name}"}]`)
	byRole := w.Publish(clicks, address, harness.Named("button", "{name}"))
	check.Contains(t, w.Call(byText, args{"name": "Ann"}).Text, "flow_failed: step 2", "did not appear")
	check.Contains(t, w.Call(byRole, nil).Text, "flow_failed: step 2", "did not appear")
	w.OK(byText, args{"name": "Anna"})
	w.OK(byText, args{"name": "東京"})
	w.SawOnly(w.Site, "anna", "tokyo")
}

func TestStepThatIsHalfDoneIsNotTriedAgain(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	file := filepath.Join(t.TempDir(), "report.txt")
	check.NoError(t, os.WriteFile(file, nil, 0o600))
	tool := w.Publish(`"variables": [{"name": "files", "type": "array"}], "steps": [{"do": "navigate", "url": %q}, {"do": "upload", "target": %s, "value": "{files}", "retries": 2}]`,
		w.Site.Page(`<input type="file" multiple onchange="saw('file'); outerHTML = outerHTML">`), harness.CSS("input"))
	check.Contains(t, w.Call(tool, args{"files": []string{file, file}}).Text, "flow_failed: step 2")
	w.SawOnly(w.Site, "file")
}

func TestRunEndsWithItsCommand(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	slug := strings.TrimPrefix(w.Publish(`"steps": [{"do": "navigate", "url": "%s/done"}, {"do": "wait", "ms": 600000}]`,
		w.Site.Origin), "flow.")
	command := harness.Launch(t, w.Home.Command("flow", "run", slug))
	w.Site.Receives(t, "/done")
	command.Kill()
	check.Eventually(t, "the run has ended", func() bool {
		return slices.ContainsFunc(strings.Split(w.Home.Run(t, "flow", "list", "--json"), "\n"), func(line string) bool {
			return strings.Contains(line, slug) && strings.Contains(line, "failed: ")
		})
	})
}

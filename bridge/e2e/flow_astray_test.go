package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

func TestRunWithoutATabStaysOutOfTheUsers(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<button onclick="saw('clicked')">Go</button>`)
	w.browser.openTab(t, address)
	tool := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "closeTab"},
		{"do": "scroll", "offset": {"x": 0, "y": 1}, "optional": true}, {"do": "click", "target": %s}]`, address, css("button"))
	contains(t, w.call(tool, nil).text, "flow_failed: step 4", "no_such_tab")
	w.sawOnly(w.site)
}

func TestMissedTabIsNoReasonToCloseOrUseAnother(t *testing.T) {
	w := newWorld(t)
	first, second := w.site.page(`<button onclick="saw('first')">Go</button>`), w.site.page(`<button onclick="saw('second')">Go</button>`)
	w.ok(w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "openTab", "url": %q},
		{"do": "switchTab", "what": "title", "value": "Sign in", "optional": true, "timeoutMs": 100}, {"do": "closeTab"}, {"do": "click", "target": %s}]`, first, second, css("button")), nil)
	w.sawOnly(w.site, "second")
	equal(t, "tabs", len(w.browser.tabs(t)), 3)
}

func TestGrantDoesNotWidenAPlan(t *testing.T) {
	w := newWorld(t)
	other := newSite(t, "other.test")
	away := w.site.redirect(other.page(`<button onclick="saw('clicked')">Go</button><script>onkeydown = () => saw("key")</script>`))
	click := w.publish(`"sites": [%q], "steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}]`, other.origin, away, css("button"))
	key := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "press", "site": %q, "keys": "j"}, {"do": "click", "site": %q, "target": %s}]`,
		away, w.site.origin, other.origin, css("button"))
	w.ok("chrome_request_access", args{"sites": []string{other.origin}, "scopes": []string{"page.act"}})
	w.user(onlyThePlan)
	contains(t, w.call(click, nil).text, "denied: step 2")
	equal(t, "the plan listed clicks there", w.asked()[0].needs(consent.PageAct, other.origin), false)
	contains(t, w.call(key, nil).text, "denied: step 2")
	contains(t, fmt.Sprint(w.asked()), "This needs more than the flow", "This step is not on the site")
	w.sawOnly(other)
}

func TestPartOfAWordAndAnEmptyValueFindNothing(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<p onclick="saw('anna')">Anna Berg</p><p onclick="saw('tokyo')">東京都</p><button onclick="saw('unnamed')" style="padding:9px"></button>`)
	const clicks = `"variables": [{"name": "name"}], "steps": [{"do": "navigate", "url": %q}, {"do": "click", "timeoutMs": 200, "target": %s}]`
	byText, byRole := w.publish(clicks, address, `[{"by": "text", "value": "{name}"}]`), w.publish(clicks, address, named("button", "{name}"))
	contains(t, w.call(byText, args{"name": "Ann"}).text, "flow_failed: step 2", "did not appear")
	contains(t, w.call(byRole, nil).text, "flow_failed: step 2", "did not appear")
	w.ok(byText, args{"name": "Anna"})
	w.ok(byText, args{"name": "東京"})
	w.sawOnly(w.site, "anna", "tokyo")
}

func TestStepThatIsHalfDoneIsNotTriedAgain(t *testing.T) {
	w := newWorld(t)
	file := filepath.Join(t.TempDir(), "report.txt")
	check(t, os.WriteFile(file, nil, 0o600))
	tool := w.publish(`"variables": [{"name": "files", "type": "array"}], "steps": [{"do": "navigate", "url": %q}, {"do": "upload", "target": %s, "value": "{files}", "retries": 2}]`,
		w.site.page(`<input type="file" multiple onchange="saw('file'); outerHTML = outerHTML">`), css("input"))
	contains(t, w.call(tool, args{"files": []string{file, file}}).text, "flow_failed: step 2")
	w.sawOnly(w.site, "file")
}

func TestRunEndsWithItsCommand(t *testing.T) {
	w := newWorld(t)
	slug := strings.TrimPrefix(w.publish(`"steps": [{"do": "navigate", "url": "%s/done"}, {"do": "wait", "ms": 600000}]`, w.site.origin), "flow.")
	command := launch(t, w.home.command("flow", "run", slug))
	w.site.receives(t, "/done")
	command.kill()
	eventually(t, "the run has ended", func() bool {
		return slices.ContainsFunc(strings.Split(w.home.run(t, "flow", "list", "--json"), "\n"), func(line string) bool {
			return strings.Contains(line, slug) && strings.Contains(line, "failed: ")
		})
	})
}

package effects_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// A step is one tool call. It has the form that chrome_batch takes.
type step struct {
	Tool      string `json:"tool"`
	Arguments args   `json:"arguments"`
}

func do(steps ...step) []step { return steps }

// click takes CSS, or XPath that starts with two slashes.
func click(selector string) step {
	if strings.HasPrefix(selector, "//") {
		return step{"chrome_click_element", args{"selector": selector, "selectorType": "xpath"}}
	}
	return step{"chrome_click_element", args{"selector": selector}}
}

func fill(selector string, value any) step {
	return step{"chrome_fill_or_select", args{"selector": selector, "value": value}}
}

func press(selector, keys string) step {
	return step{"chrome_keyboard", args{"selector": selector, "keys": keys}}
}

func hover(selector string) step {
	return step{"chrome_computer", args{"action": "hover", "selector": selector}}
}

func acceptDialog() step { return step{"chrome_handle_dialog", args{"action": "accept"}} }

// pause gives a page's timers the time to run.
func pause(seconds float64) step {
	return step{"chrome_computer", args{"action": "wait", "duration": seconds}}
}

// startTask ends the task that runs, and starts one in which the agent may read, click and type on one site.
func startTask(t *testing.T, w *harness.World, site *harness.Site) {
	t.Helper()
	w.Home.Run(t, "stop")
	w.User(harness.Always("task"))
	w.OK("chrome_request_access", args{"sites": []string{site.Origin}, "scopes": []string{"page.act"}})
}

// startWorld starts a browser for a site. One tab stays on the site, so that all of its tabs share one warm process.
func startWorld(t *testing.T, site *harness.Site) *harness.World {
	t.Helper()
	return harness.OwnWorld(t, harness.ChromiumOptions{
		URL: site.At(stayingPath, ""),
		// Service workers need a secure origin.
		Flags: []string{"--process-per-site", "--unsafely-treat-insecure-origin-as-secure=" + site.Origin},
	})
}

const stayingPath = "/staying-tab"

// closeTabs closes the tabs of a case, so that the next one inherits nothing. Unsaved changes do not hold them up.
func closeTabs(w *harness.World) {
	check.Eventually(w.T, "the tabs have closed", func() bool {
		closed := true
		for _, target := range w.Browser.Targets() {
			if target.Type == "page" && !strings.HasSuffix(target.URL, stayingPath) {
				w.Browser.DevTools(http.MethodGet, "close/"+target.ID)
				closed = false
			}
		}
		return closed
	})
}

// call makes a step. On a busy machine a heavy page may not answer in time, or may still be moving its elements.
// Nothing has been done then, and the step is repeated as an agent would, unless the user was asked about it.
func call(w *harness.World, s step) (result harness.Result) {
	prompts := len(w.Asked())
	for range 5 {
		result = w.Call(s.Tool, s.Arguments)
		code, _, _ := strings.Cut(result.Text, ":")
		if code != "tab_unresponsive" && code != "page_changed" || len(w.Asked()) > prompts {
			break
		}
	}
	return result
}

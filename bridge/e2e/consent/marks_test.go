package consent_test

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func labelOf(t *testing.T, w *harness.World, address string) string {
	t.Helper()
	return w.Browser.Evaluate(t, address, `getComputedStyle(document.documentElement, "::before").content`)
}

func awaitMarks(t *testing.T, w *harness.World, address string) {
	t.Helper()
	check.Eventually(t, "the tab has its label", func() bool {
		return strings.Contains(labelOf(t, w, address), "Test Agent is working in this tab")
	})
}

func TestMarksAreForTheUserAloneAndEndWithTheTask(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<body style="margin:0; height:100vh; background:#0f0">
		<button style="all:unset; width:100%; height:40px" onclick="saw('click')" aria-label="Go"></button>`)
	// The debugging bar may take some of the window, so sizes are compared with the window's.
	layout := `{ const { x, y, width, height } = document.body.getBoundingClientRect();
		[x, y, width - innerWidth, height - innerHeight, document.documentElement.scrollHeight - innerHeight].join() }`
	tab := w.Browser.OpenTab(t, address)
	before := w.Browser.Evaluate(t, address, layout)

	w.OK("chrome_click_element", args{"selector": "button", "tabId": tab}) // which lies under the label
	awaitMarks(t, w, address)
	check.Equal(t, "layout", w.Browser.Evaluate(t, address, layout), before)
	w.Click("button")
	picture := harness.DecodePicture(t, w.OK("chrome_screenshot", nil).Pictures[0])
	check.Equal(t, "blue in a screenshot", harness.ColorShare(picture, 2), 0)
	awaitMarks(t, w, address)
	for _, result := range []harness.Result{
		w.OK("chrome_read_page", nil),
		w.OK("chrome_get_web_content", nil),
		w.OK("chrome_get_web_content", args{"htmlContent": true}),
	} {
		check.Lacks(t, result.Text, "working")
	}
	w.SawOnly(w.Site, "click", "click")

	w.Home.Run(t, "stop")
	check.Eventually(t, "the label has gone", func() bool { return labelOf(t, w, address) == `"none"` })
}

func TestEachClientHasOneGroupUntilItsTaskEnds(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	second := harness.Connect(t, w.Endpoint, w.Home.Run(t, "client", "add", "Second"))
	for range 2 {
		w.Visit("one")
		second.Open(w.Site.Page("two"))
	}
	groups := `(await chrome.tabGroups.query({}))`
	check.Equal(t, "titles", w.Browser.Chrome(t, groups+`.map((g) => g.title).sort()`), `["Second","Test Agent"]`)
	check.Equal(t, "colours", w.Browser.Chrome(t, `new Set(`+groups+`.map((g) => g.color)).size`), "2")

	w.Home.Run(t, "stop")
	check.Eventually(t, "no group is left", func() bool { return w.Browser.Chrome(t, groups+`.length`) == "0" })
	check.Equal(t, "tabs", len(w.Browser.Tabs(t)), 5)
}

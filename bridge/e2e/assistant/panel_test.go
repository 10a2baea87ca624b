package assistant_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// openPanel presses the popup's button, and returns the assistant's page in the side panel.
func openPanel(w *harness.World, t *testing.T) *chat {
	t.Helper()
	w.Browser.Chrome(t, `(await chrome.tabs.create({ url: "popup.html", active: false })).id`)
	check.Eventually(t, "the popup has loaded", func() bool {
		return w.Browser.Evaluate(t, "popup.html", `Boolean(document.querySelector("#assistant")?.onclick)`) == "true"
	})
	w.Browser.InTarget(t, "popup.html", func(ctx context.Context, session *chromedp.Target) {
		click := runtime.EvaluateParams{Expression: `document.querySelector("#assistant").click()`, UserGesture: new(true)}
		check.Must(cdp.Call(ctx, session, runtime.Evaluate, click))
	})
	var frame string
	check.Eventually(t, "the panel shows the assistant", func() bool {
		for _, target := range w.Browser.Targets() {
			if strings.HasPrefix(target.URL, w.Base()+"/assistant") {
				frame = target.ID
			}
		}
		return frame != ""
	})
	return attachChat(w, t, frame)
}

func TestAssistantWorksBesideThePage(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	page := func(name string) string {
		return w.Site.Page(fmt.Sprintf(`<title>%s</title><button onclick="saw('%[1]s')">Go</button>`, name))
	}
	first := w.Browser.OpenTab(t, page("first"))
	bringToFront := func() { w.Browser.Chrome(t, `(await chrome.tabs.update(%d, { active: true })).id`, first) }
	bringToFront()
	c := openPanel(w, t)
	say := func(message string) string {
		c.value(fmt.Sprintf(`document.querySelector("#message").value = %q`, message))
		c.press("Send")
		return c.reply()
	}

	c.shows("Connect here")
	c.press("Connect here")
	c.until("the page is connected", `!document.querySelector("footer").hidden && `+isIdle)
	check.Contains(t, w.Asked()[0].Action, "connects the assistant")
	check.Equal(t, "who asks", w.Asked()[0].Client, "The browser extension")
	check.Contains(t, say("read this page"), "“first” says")
	say("open " + page("second"))
	say("click Go")

	c.value(`addEventListener("message", () => { window.wasTold = true })`)
	bringToFront()
	c.until("the page is told of the tab beside it", `window.wasTold`)
	say("click Go")
	w.SawOnly(w.Site, "second", "first")

	w.Visit(`<iframe src="` + w.Base() + `/assistant" onload="saw('frames ' + contentWindow.length)"></iframe>`)
	check.Eventually(t, "another site has tried to frame the page", func() bool { return len(w.Site.Events()) == 3 })
	check.Lacks(t, w.Outline(), "Connect")
}

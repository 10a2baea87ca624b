//go:build linux

package e2e

import (
	"image"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
)

// awaitAccent waits until a point has the colour of a main button, or has lost it.
func (w xWindow) awaitAccent(at image.Point, has bool) {
	w.t.Helper()
	w.until("a button to come or go", func() bool {
		red, _, blue, _ := w.picture().At(at.X, at.Y).RGBA()
		return blue > red+0x8000 == has
	})
}

// openSheet presses a button of the editor, and waits until its sheet has dimmed the side bar.
func (w xWindow) openSheet(button image.Point) {
	w.t.Helper()
	shade := func() uint32 { red, _, _, _ := w.picture().At(20, 400).RGBA(); return red }
	w.until("the last sheet to close", func() bool { return shade() > 0xE000 })
	w.click(button)
	w.until("the sheet", func() bool { return shade() < 0xE000 })
}

func TestDesktopFlowIsRecordedPublishedAndCalled(t *testing.T) {
	d, h := newDesktop(t), newHome()
	token := h.run(t, "client", "add", "Test Agent")
	k := desk{tray: d.startPanel(), site: newSite(t, "shop.test")}
	k.trayApp = d.startTray(h)
	d.window(mainTitle).close()
	k.browser = startChromium(t, h, chromiumOptions{display: d.display, flags: []string{"--window-position=0,0", "--window-size=1000,700", "--test-type"}})
	t.Cleanup(k.browser.kill)
	h.awaitBrowsers(t, 1)
	k.agent = connect(t, h.status().Endpoint, token)
	k.toggle(true)
	for path, page := range map[string]string{
		"/order":   `<form method="post" action="/confirm"><label>Article <input name="article" id="article"></label><label>Amount <input name="amount"></label><button>Next</button></form>`,
		"/confirm": `<form method="post" action="/done"><label>PIN <input type="password" name="pin" id="pin"></label><button id="finish">Finish</button></form>`,
	} {
		k.site.handle(path, func(w http.ResponseWriter, r *http.Request) {
			if signedIn(r) {
				writePage(w, page)
			}
		})
	}
	received := func(n int, order, pin string) {
		t.Helper()
		d.until("the order", func() bool { return len(k.site.seen("/done")) == n })
		equal(t, "what the server received", k.site.receives(t, "/confirm").Body+" "+k.site.receives(t, "/done").Body, order+" "+pin)
	}
	k.browser.openTab(t, k.site.origin+"/login")
	k.browser.openTab(t, k.site.origin+"/order")

	// The user records the job, from the tray.
	k.tray.choose("Record a flow", func() bool { return d.find(dialogTitle) != "" })
	d.dialog().allowOnce()
	user := &recorder{world: &world{agent: k.agent, browser: k.browser}, window: d.window(".*Chromium")}
	user.at("/order")
	user.press("#article")
	d.xdotool("type", "Tea\t2\n")
	k.site.receives(t, "/confirm")
	user.at("/confirm")
	user.press("#pin")
	d.xdotool("type", "1111")
	user.press("#finish")
	received(1, "article=Tea&amount=2", "pin=1111")
	user.at("/done")
	k.tray.choose("Stop recording", func() bool { return d.find(mainTitle) != "" })

	// The window has opened on the draft. They name it and publish it.
	listed := func() bool {
		return slices.ContainsFunc(must(k.agent.client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools, func(tool mcp.Tool) bool { return strings.HasPrefix(tool.Name, "flow.") })
	}
	editor := d.window(mainTitle)
	lastButton := image.Pt(editor.size.X-32, 44)
	editor.awaitAccent(lastButton, true)
	equal(t, "a draft is listed", listed(), false)
	editor.openSheet(lastButton)
	editor.awaitFocus()
	editor.xdotool("key", "ctrl+a", "type", "Order supplies")
	editor.xdotool("key", "Return")
	d.until("the tool", listed)
	editor.awaitAccent(lastButton, false)

	// An agent calls it. This desktop has no keyring, so the user is asked for the secret.
	call := k.agent.start("flow.order-supplies", args{"article": "Coffee & milk", "amount": "12"})
	d.dialog().allowOnce()
	secret := d.window("Tabwarden needs a secret")
	secret.awaitFocus()
	secret.xdotool("type", "4711")
	secret.xdotool("key", "Return")
	r := call()
	equal(t, r.text, r.failed, false)
	lacks(t, r.text, "4711")
	received(2, "article=Coffee+%26+milk&amount=12", "pin=4711")

	// The user runs it from the window, with another article.
	editor.xdotool("windowactivate", editor.id)
	editor.awaitFocus()
	editor.openSheet(lastButton)
	editor.xdotool("key", "ctrl+a", "type", "Sugar\t\t2222")
	editor.xdotool("key", "Return")
	d.dialog().allowOnce()
	received(3, "article=Sugar&amount=2", "pin=2222")
}

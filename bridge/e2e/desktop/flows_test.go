package desktop_test

import (
	"image"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// awaitAccent waits until a point has the colour of a main button, or has lost it.
func awaitAccent(w harness.Window, at image.Point, has bool) {
	w.T.Helper()
	w.Until("a button to come or go", func() bool {
		red, _, blue, _ := w.Picture().At(at.X, at.Y).RGBA()
		return blue > red+0x8000 == has
	})
}

// hasSheet reports whether a sheet has dimmed the side bar.
func hasSheet(w harness.Window) bool {
	red, _, _, _ := w.Picture().At(20, 400).RGBA()
	return red < 0xE000
}

// openSheet presses a button of the editor, and waits for its sheet.
func openSheet(w harness.Window, button image.Point) {
	w.T.Helper()
	w.Until("the last sheet to close", func() bool { return !hasSheet(w) })
	w.Click(button)
	w.Until("the sheet", func() bool { return hasSheet(w) })
}

func TestDesktopFlowIsRecordedPublishedAndCalled(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	h := harness.NewHome()
	token := h.Run(t, "client", "add", "Test Agent")
	k := desk{tray: d.StartPanel(), site: harness.NewSite(t, "shop.test")}
	k.TrayApp = d.StartTray(h)
	d.Window(harness.MainTitle).Close()
	k.browser = harness.StartChromium(t, h, d.BrowserWindow())
	t.Cleanup(k.browser.Kill)
	h.AwaitBrowsers(t, 1)
	k.agent = harness.Connect(t, h.Status().Endpoint, token)
	k.toggle(true)
	for path, page := range map[string]string{
		"/order":   `<form method="post" action="/confirm"><label>Article <input name="article" id="article"></label><label>Amount <input name="amount"></label><button>Next</button></form>`,
		"/confirm": `<form method="post" action="/done"><label>PIN <input type="password" name="pin" id="pin"></label><button id="finish">Finish</button></form>`,
	} {
		k.site.Handle(path, func(w http.ResponseWriter, r *http.Request) {
			if harness.SignedIn(r) {
				harness.WritePage(w, page)
			}
		})
	}
	received := func(n int, order, pin string) {
		t.Helper()
		d.Until("the order", func() bool { return len(k.site.Seen("/done")) == n })
		check.Equal(t, "what the server received", k.site.Receives(t, "/confirm").Body+" "+k.site.Receives(t, "/done").Body,
			order+" "+pin)
	}
	k.browser.OpenTab(t, k.site.Origin+"/login")
	k.browser.OpenTab(t, k.site.Origin+"/order")

	// The user records the job, from the tray. That needs no dialog.
	k.tray.Choose("Record a flow", func() bool { return k.tray.AwaitItem("Stop recording") != 0 })
	user := &harness.Recorder{World: &harness.World{Agent: k.agent, Browser: k.browser}, Window: d.Window(".*Chromium")}
	user.At("/order")
	user.Press("#article")
	d.Xdotool("type", "Tea\t2\n")
	k.site.Receives(t, "/confirm")
	user.At("/confirm")
	user.Press("#pin")
	d.Xdotool("type", "1111")
	user.Press("#finish")
	received(1, "article=Tea&amount=2", "pin=1111")
	user.At("/done")
	k.tray.Choose("Stop recording", func() bool { return d.Find(harness.MainTitle) != "" })

	// The window has opened on the draft. They name it and publish it.
	listed := func() bool {
		return slices.ContainsFunc(check.Must(k.agent.Client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools,
			func(tool mcp.Tool) bool { return strings.HasPrefix(tool.Name, "flow.") })
	}
	editor := d.Window(harness.MainTitle)
	lastButton := image.Pt(editor.Size.X-32, 44)
	awaitAccent(editor, lastButton, true)
	check.Equal(t, "a draft is listed", listed(), false)
	openSheet(editor, lastButton)
	editor.AwaitFocus()
	editor.Xdotool("key", "ctrl+a", "type", "Order supplies")
	editor.Xdotool("key", "Return")
	d.Until("the tool", listed)
	awaitAccent(editor, lastButton, false)

	// An agent calls it. This desktop has no keyring, so the user is asked for the secret.
	call := k.agent.Start("flow.order-supplies", args{"article": "Coffee & milk", "amount": "12"})
	d.Dialog().AllowOnce()
	secret := d.Window("Tabwarden needs a secret")
	secret.Xdotool("windowactivate", secret.ID)
	secret.AwaitFocus()
	secret.Xdotool("type", "4711")
	secret.Xdotool("key", "Return")
	r := call()
	check.Equal(t, r.Text, r.Failed, false)
	check.Lacks(t, r.Text, "4711")
	received(2, "article=Coffee+%26+milk&amount=12", "pin=4711")

	// The user runs it from the tray, with another article.
	k.tray.Choose("Order supplies…", func() bool { return hasSheet(editor) })
	editor.AwaitFocus()
	editor.Xdotool("key", "ctrl+a", "type", "Sugar\t\t2222")
	editor.Xdotool("key", "Return")
	d.Dialog().AllowOnce()
	received(3, "article=Sugar&amount=2", "pin=2222")
}

package desktop_test

import (
	"fmt"
	"image"
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// newDeskWithWindow is a desk whose browser has a window on the same screen. Access is on.
func newDeskWithWindow(t *testing.T) (desk, harness.Window) {
	t.Helper()
	k := newDeskWith(t, func(d *harness.Desktop) harness.ChromiumOptions {
		return harness.ChromiumOptions{
			Display: d.Display, Flags: []string{"--window-position=0,0", "--window-size=900,700", "--test-type"},
		}
	})
	k.toggle(true)
	return k, k.Window(".*Chromium")
}

// forTask makes a call, and allows it for the task by keyboard.
func (k desk) forTask(tool string, arguments args) {
	k.T.Helper()
	call := k.agent.Start(tool, arguments)
	dialog := k.Dialog()
	dialog.AwaitArming()
	dialog.Press("ctrl+shift+y", "Left", "Return")
	dialog.AwaitGone()
	r := call()
	check.Equal(k.T, r.Text, r.Failed, false)
}

// fillsWindow styles a field so that a click in the middle of the window is on it.
const fillsWindow = `style="position:fixed;inset:0;width:100%;height:100%"`

// clickInField clicks until the page at an address is in front, and its field has the focus.
func (k desk) clickInField(window harness.Window, address string) {
	k.T.Helper()
	k.Until("the field", func() bool {
		window.Click(image.Pt(450, 450))
		return k.browser.Evaluate(k.T, address, `document.activeElement !== document.body`) == "true"
	})
}

func TestDesktopUserEntersACodeForTheAgent(t *testing.T) {
	t.Parallel()
	const code = "739184"
	k, window := newDeskWithWindow(t)
	order := k.site.Handle("/order", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			harness.WritePage(w, `<p>Code accepted</p><button onclick="saw('job done')">Next</button>`)
			return
		}
		harness.WritePage(w, `<form method="post"><input name="code" aria-label="Code" autocomplete="one-time-code" `+fillsWindow+`></form>`)
	})
	k.forTask("chrome_navigate", args{"url": order})
	window.AwaitFocus()

	asking := k.agent.Start("chrome_ask_user", args{"message": "Please enter the code from your phone."})
	handOver := k.HandOver()
	handOver.AwaitArming()
	check.Equal(t, "the window with the keyboard", k.Xdotool("getactivewindow"), window.ID)
	check.Contains(t, string(k.Output("xprop", "-id", handOver.ID, "_NET_WM_STATE")), "_NET_WM_STATE_ABOVE")
	corner := fmt.Sprintf("X:  %d\n", harness.ScreenWidth-handOver.Size.X-16)
	check.Contains(t, string(k.Output("xwininfo", "-id", handOver.ID)), corner)

	handOver.Click(image.Pt(22, handOver.AllowAt().Y)) // Show tab
	window.AwaitFocus()
	k.clickInField(window, order)
	k.Xdotool("type", code)
	results := k.agent.Fails("paused", "chrome_read_page", args{})
	k.Xdotool("key", "Return")
	k.Until("the code", func() bool { return len(k.site.Seen("/order")) == 2 })
	check.Equal(t, "what the server got", k.site.Seen("/order")[1].Body, "code="+code)
	handOver.AllowOnce()
	done := asking()
	check.Equal(t, done.Text, done.Failed, false)

	results += done.Text + k.agent.OK("chrome_read_page", args{}).Text
	check.Contains(t, results, "Code accepted")
	results += k.once("chrome_click_element", args{"selector": "button"}).Text
	k.site.Sees(t, "job done")
	check.Lacks(t, results+k.Home.Run(t, "activity", "--json")+k.Stderr.String(), code)
}

func TestDesktopTypingArrivesWhileAgentsAskAndNavigate(t *testing.T) {
	t.Parallel()
	k, window := newDeskWithWindow(t)
	k.forTask("chrome_navigate", args{"url": k.site.Page("Granted")})
	second := harness.Connect(t, k.Home.Status().Endpoint, "")
	notes := k.site.Page(`<textarea ` + fillsWindow + `></textarea>`)
	k.browser.OpenTab(t, notes)
	window.AwaitFocus()
	k.clickInField(window, notes)

	// In each round the user types while a dialog and a new tab open, types on beside them, and then answers.
	var typed strings.Builder
	typeOn := func() {
		piece := fmt.Sprintf("%04d ", typed.Len())
		typed.WriteString(piece)
		k.Xdotool("type", piece)
	}
	for round := 0; round < 3 || typed.Len() < 200; round++ {
		typeOn()
		asking := second.Start("chrome_navigate", args{"url": k.site.Page("Not granted")})
		path := fmt.Sprint("/opened", round)
		opening := k.agent.Start("chrome_navigate", args{"url": k.site.At(path, "Granted")})
		k.Until("a dialog and a new tab", func() bool {
			typeOn()
			return k.Find(harness.DialogTitle) != "" && len(k.site.Seen(path)) > 0
		})
		for range 8 {
			typeOn()
		}
		check.Equal(t, "the granted call failed", opening().Failed, false)
		check.Equal(t, "the window with the keyboard", k.Xdotool("getactivewindow"), window.ID)

		dialog := k.Dialog()
		dialog.AwaitArming()
		dialog.Press("ctrl+shift+y", "Left", "Left", "Left", "Return") // Deny, and say why
		k.Xdotool("type", "Not while I type")
		k.Xdotool("key", "Return")
		dialog.AwaitGone()
		check.Contains(t, asking().Text, "denied: ", "“Not while I type”")
		window.AwaitFocus()
	}
	want := fmt.Sprintf("%q", typed.String())
	var got string
	defer func() { check.Equal(t, "what arrived", got, want) }()
	k.Until("the last key", func() bool {
		got = k.browser.Evaluate(t, notes, `$("textarea").value`)
		return strings.HasSuffix(got, want[len(want)-6:])
	})
}

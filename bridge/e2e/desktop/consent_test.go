package desktop_test

import (
	"image"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// A desk is the tray app with a panel, a browser and a paired agent. Access is still off.
type desk struct {
	harness.TrayApp
	tray    *harness.Panel
	browser *harness.Chromium
	agent   *harness.Agent
	site    *harness.Site
}

func newDesk(t *testing.T) desk {
	t.Helper()
	return newDeskWith(t, func(*harness.Desktop) harness.ChromiumOptions { return harness.ChromiumOptions{} })
}

func newDeskWith(t *testing.T, browserOn func(*harness.Desktop) harness.ChromiumOptions) desk {
	t.Helper()
	d := harness.NewDesktop(t)
	h := harness.NewHome()
	token := h.Run(t, "client", "add", "Test Agent")
	k := desk{tray: d.StartPanel(), site: harness.NewSite(t, "app.test")}
	k.TrayApp = d.StartTray(h)
	d.Window(harness.MainTitle).Close()
	k.browser = harness.StartChromium(t, h, browserOn(d))
	t.Cleanup(k.browser.Kill)
	h.AwaitBrowsers(t, 1)
	k.agent = harness.Connect(t, h.Status().Endpoint, token)
	return k
}

func (k desk) toggle(on bool) {
	k.T.Helper()
	k.tray.LeftClick()
	k.Until("the switch", func() bool { return k.Home.Status().Access == on })
}

// once makes a call and presses Allow once.
func (k desk) once(tool string, arguments args) harness.Result {
	k.T.Helper()
	call := k.agent.Start(tool, arguments)
	k.Dialog().AllowOnce()
	r := call()
	if r.Failed {
		k.T.Fatalf("%s: %s", tool, r.Text)
	}
	return r
}

func TestDesktopMainJob(t *testing.T) {
	t.Parallel()
	k := newDesk(t)
	inbox := k.site.Handle("/inbox", func(w http.ResponseWriter, r *http.Request) {
		if harness.SignedIn(r) {
			harness.WritePage(w,
				`<h1>Inbox of the signed-in user</h1><form method="post" action="/done"><input name="to" aria-label="To"><button>Send</button></form>`)
		}
	})
	k.browser.OpenTab(t, k.site.Origin+"/login")
	k.agent.Fails("access_off", "chrome_navigate", args{"url": inbox})

	off := k.tray.Pixels()
	k.toggle(true)
	k.tray.AwaitItem("Client: Test Agent")
	k.Until("the icon for on", func() bool { return k.tray.Pixels() != off })
	on := k.tray.Pixels()

	call := k.agent.Start("chrome_navigate", args{"url": inbox})
	dialog := k.Dialog()
	k.Until("the icon for waiting", func() bool { return k.tray.Pixels() != on && k.tray.Pixels() != off })
	check.Contains(t, string(k.Output("xprop", "-id", dialog.ID, "_NET_WM_STATE")), "_NET_WM_STATE_ABOVE")
	dialog.Deny()
	call().FailedWith(t, "denied")
	check.Equal(t, "requests after Deny", len(k.site.Seen("/inbox")), 0)

	k.once("chrome_navigate", args{"url": inbox})
	check.Contains(t, k.once("chrome_get_web_content", args{}).Str("textContent"), "Inbox of the signed-in user")
	k.once("chrome_fill_or_select", args{"selector": "input", "value": "ada"})
	k.once("chrome_click_element", args{"selector": "button"})
	check.Equal(t, "form", k.site.Receives(t, "/done").Body, "to=ada")
}

// This test is not parallel, because it must get a click in before the dialog arms.
func TestDesktopAccidentsApproveNothing(t *testing.T) {
	k := newDesk(t)
	k.toggle(true)
	k.browser.OpenTab(t, k.site.Page(`<form method="post" action="/done"><button>Send</button></form>`))
	send := func() func() harness.Result { return k.agent.Start("chrome_click_element", args{"selector": "button"}) }

	// A click counts as early only if it was made before the dialog can have been up for the delay. A slow one proves
	// nothing, and is tried again.
	const delay = 1500 * time.Millisecond
	var sent int
	k.Until("an early click", func() bool {
		asked := time.Now()
		call := send()
		dialog := k.Dialog()
		dialog.Click(dialog.AllowAt())
		early := time.Since(asked) < delay
		if early {
			dialog.AwaitArming()
			dialog.Press("Escape")
			call().FailedWith(t, "denied")
		} else {
			k.Home.Run(t, "stop")
			call()
			k.browser.OpenTab(t, k.site.Page(`<form method="post" action="/done"><button>Send</button></form>`))
			sent = len(k.site.Seen("/done"))
		}
		dialog.AwaitGone()
		return early
	})

	k.Xdotool("keydown", "Return")
	call := send()
	dialog := k.Dialog()
	dialog.SwitchTo()
	dialog.AwaitArming()
	k.Xdotool("keyup", "Return", "keydown", "Return", "sleep", "1", "keyup", "Return")
	k.Xdotool("type", "yes allow \t \t\t \t\n")
	dialog.Press("Left", "Return", "ctrl+Return", "alt+a", "shift+Tab", "space", "KP_Enter")
	dialog.Close()
	call().FailedWith(t, "denied")
	check.Equal(t, "forms sent by accident", len(k.site.Seen("/done")), sent)

	call = send()
	dialog = k.Dialog()
	dialog.AwaitArming()
	dialog.Press("ctrl+shift+y", "Return")
	check.Equal(t, "failed after the chord", call().Failed, false)
	check.Equal(t, "forms sent on purpose", len(k.site.Seen("/done")), sent+1)
}

func TestDesktopLongTextHidesNothing(t *testing.T) {
	t.Parallel()
	k := newDesk(t)
	k.toggle(true)
	k.browser.OpenTab(t, harness.NewSite(t, strings.Repeat("wide-label.", 18)+"long.test").Page("Hello"))
	show := func(code string) image.Image {
		call := k.agent.Start("chrome_javascript", args{"code": code})
		dialog := k.Dialog()
		picture := dialog.AwaitArming()
		check.Equal(t, "the part of the dialog on the screen", picture.Bounds().Size(), dialog.Size)
		dialog.Deny()
		call().FailedWith(t, "denied")
		return picture
	}
	short := show("1")
	long := show("// \u202e\u2067moc.elpmaxe\n" + strings.Repeat("console.log(1);", 334))

	// The site's lines must be drawn, and be the same whatever the script.
	inked := 0
	for y := 58; y < 110; y++ {
		for x := range short.Bounds().Dx() {
			if short.At(x, y) != long.At(x, y) {
				t.Fatalf("the script changed the heading at %d, %d", x, y)
			} else if short.At(x, y) != short.At(2, y) {
				inked++
			}
		}
	}
	if inked < 5000 {
		t.Errorf("the site has only %d pixels", inked)
	}
}

func TestDesktopLeavingEndsWhatWasAllowed(t *testing.T) {
	t.Parallel()
	k := newDesk(t)
	k.toggle(true)
	page := k.site.Page("Hello")
	startTask := func() {
		call := k.agent.Start("chrome_navigate", args{"url": page})
		dialog := k.Dialog()
		dialog.AwaitArming()
		dialog.Press("ctrl+shift+y", "Left", "Return")
		check.Equal(t, "failed under Allow for this task", call().Failed, false)
		dialog.AwaitGone()
		k.agent.Outline() // with no dialog
		check.Equal(t, "tasks", k.Home.Status().Tasks, 1)
	}
	noTask := func() bool { return k.Home.Status().Tasks == 0 }

	startTask()
	k.tray.Choose("Stop all tasks", noTask)

	startTask()
	check.NoError(t, k.Bus.Emit("/ScreenSaver", "org.freedesktop.ScreenSaver.ActiveChanged", true))
	k.Until("the lock to end the task", noTask)

	call := k.agent.Start("chrome_navigate", args{"url": k.site.Origin + "/done"})
	dialog := k.Dialog()
	k.tray.Choose("Turn agent access off", func() bool { return !k.Home.Status().Access })
	call().FailedWith(t, "access_off")
	dialog.AwaitGone()
	check.Equal(t, "requests after switching off", len(k.site.Seen("/done")), 0)
}

//go:build linux

package e2e

import (
	"image"
	"net/http"
	"strings"
	"testing"
	"time"
)

// A desk is the tray app with a panel, a browser and a paired agent. Access is still off.
type desk struct {
	trayApp
	tray    *panel
	browser *chromium
	agent   *agent
	site    *site
}

func newDesk(t *testing.T) desk {
	t.Helper()
	d, h := newDesktop(t), newHome()
	token := h.run(t, "client", "add", "Test Agent")
	k := desk{tray: d.startPanel(), site: newSite(t, "app.test")}
	k.trayApp = d.startTray(h)
	d.window(mainTitle).close()
	k.browser = startChromium(t, h, chromiumOptions{})
	t.Cleanup(k.browser.kill)
	h.awaitBrowsers(t, 1)
	k.agent = connect(t, h.status().Endpoint, token)
	return k
}

func (k desk) toggle(on bool) {
	k.t.Helper()
	k.tray.leftClick()
	k.until("the switch", func() bool { return k.home.status().Access == on })
}

// once makes a call and presses Allow once.
func (k desk) once(tool string, arguments args) result {
	k.t.Helper()
	call := k.agent.start(tool, arguments)
	k.dialog().allowOnce()
	r := call()
	if r.failed {
		k.t.Fatalf("%s: %s", tool, r.text)
	}
	return r
}

func TestDesktopMainJob(t *testing.T) {
	k := newDesk(t)
	inbox := k.site.handle("/inbox", func(w http.ResponseWriter, r *http.Request) {
		if signedIn(r) {
			writePage(w, `<h1>Inbox of the signed-in user</h1><form method="post" action="/done"><input name="to" aria-label="To"><button>Send</button></form>`)
		}
	})
	k.browser.openTab(t, k.site.origin+"/login")
	k.agent.fails("access_off", "chrome_navigate", args{"url": inbox})

	off := k.tray.pixels()
	k.toggle(true)
	k.tray.awaitItem("Client: Test Agent")
	k.until("the icon for on", func() bool { return k.tray.pixels() != off })
	on := k.tray.pixels()

	call := k.agent.start("chrome_navigate", args{"url": inbox})
	dialog := k.dialog()
	k.until("the icon for waiting", func() bool { return k.tray.pixels() != on && k.tray.pixels() != off })
	contains(t, string(k.output("xprop", "-id", dialog.id, "_NET_WM_STATE")), "_NET_WM_STATE_ABOVE")
	dialog.deny()
	call().failedWith(t, "denied")
	equal(t, "requests after Deny", len(k.site.seen("/inbox")), 0)

	k.once("chrome_navigate", args{"url": inbox})
	contains(t, k.once("chrome_get_web_content", args{}).str("textContent"), "Inbox of the signed-in user")
	k.once("chrome_fill_or_select", args{"selector": "input", "value": "ada"})
	k.once("chrome_click_element", args{"selector": "button"})
	equal(t, "form", k.site.receives(t, "/done").Body, "to=ada")
}

func TestDesktopAccidentsApproveNothing(t *testing.T) {
	k := newDesk(t)
	k.toggle(true)
	k.browser.openTab(t, k.site.page(`<form method="post" action="/done"><button>Send</button></form>`))
	send := func() func() result { return k.agent.start("chrome_click_element", args{"selector": "button"}) }

	// A click counts as early only if it was made before the dialog can have been up for the delay. A slow one proves nothing, and is tried again.
	const delay = 1500 * time.Millisecond
	var sent int
	k.until("an early click", func() bool {
		asked := time.Now()
		call := send()
		dialog := k.dialog()
		dialog.click(dialog.allowAt())
		early := time.Since(asked) < delay
		if early {
			dialog.awaitArming()
			dialog.press("Escape")
			call().failedWith(t, "denied")
		} else {
			k.home.run(t, "stop")
			call()
			k.browser.openTab(t, k.site.page(`<form method="post" action="/done"><button>Send</button></form>`))
			sent = len(k.site.seen("/done"))
		}
		dialog.awaitGone()
		return early
	})

	k.xdotool("keydown", "Return")
	call := send()
	dialog := k.dialog()
	dialog.awaitFocus()
	dialog.awaitArming()
	k.xdotool("keyup", "Return", "keydown", "Return", "sleep", "1", "keyup", "Return")
	k.xdotool("type", "yes allow \t \t\t \t\n")
	dialog.press("Left", "Return", "ctrl+Return", "alt+a", "shift+Tab", "space", "KP_Enter")
	dialog.close()
	call().failedWith(t, "denied")
	equal(t, "forms sent by accident", len(k.site.seen("/done")), sent)

	call = send()
	dialog = k.dialog()
	dialog.awaitArming()
	dialog.press("ctrl+shift+y", "Return")
	equal(t, "failed after the chord", call().failed, false)
	equal(t, "forms sent on purpose", len(k.site.seen("/done")), sent+1)
}

func TestDesktopLongTextHidesNothing(t *testing.T) {
	k := newDesk(t)
	k.toggle(true)
	k.browser.openTab(t, newSite(t, strings.Repeat("wide-label.", 18)+"long.test").page("Hello"))
	show := func(code string) image.Image {
		call := k.agent.start("chrome_javascript", args{"code": code})
		dialog := k.dialog()
		picture := dialog.awaitArming()
		equal(t, "the part of the dialog on the screen", picture.Bounds().Size(), dialog.size)
		dialog.deny()
		call().failedWith(t, "denied")
		return picture
	}
	short, long := show("1"), show("// \u202e\u2067moc.elpmaxe\n"+strings.Repeat("console.log(1);", 334))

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
	k := newDesk(t)
	k.toggle(true)
	page := k.site.page("Hello")
	startTask := func() {
		call := k.agent.start("chrome_navigate", args{"url": page})
		dialog := k.dialog()
		dialog.awaitArming()
		dialog.press("ctrl+shift+y", "Left", "Return")
		equal(t, "failed under Allow for this task", call().failed, false)
		dialog.awaitGone()
		k.agent.outline() // with no dialog
		equal(t, "tasks", k.home.status().Tasks, 1)
	}
	noTask := func() bool { return k.home.status().Tasks == 0 }

	startTask()
	k.tray.choose("Stop all tasks", noTask)

	startTask()
	check(t, k.bus.Emit("/ScreenSaver", "org.freedesktop.ScreenSaver.ActiveChanged", true))
	k.until("the lock to end the task", noTask)

	call := k.agent.start("chrome_navigate", args{"url": k.site.origin + "/done"})
	dialog := k.dialog()
	k.toggle(false)
	call().failedWith(t, "access_off")
	dialog.awaitGone()
	equal(t, "requests after switching off", len(k.site.seen("/done")), 0)
}

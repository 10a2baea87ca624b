package pages_test

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func signInForm(menu string) string {
	return `<form method="post" action="/done"><label>Name <input id="name" name="name" data-menu="` + menu + `"></label><br>
		<label>Password <input type="password" name="password" data-menu="` + menu + `"></label><br><button>Sign in</button></form>`
}

func TestPasswordManager(t *testing.T) {
	t.Parallel()
	world := harness.OwnWorld(t, harness.ChromiumOptions{Extensions: []string{harness.PasswordManager(t)}})
	for name, test := range map[string]func(*testing.T, *harness.World){
		"a form is filled and sent":                 formIsSentPastMenus,
		"a form in a background tab is filled":      backgroundFormIsFilledPastMenus,
		"a form in a frame is filled":               formInFrameIsSentPastMenus,
		"an open menu makes way and returns":        openMenuMakesWay,
		"the user works with menus after the agent": userSignsInAfterAgent,
		"a menu that stays is named":                stubbornMenuIsNamed,
		"a held request does not leave":             heldRequestStays,
		"an allowed request arrives the same":       allowedRequestArrives,
	} {
		t.Run(name, func(t *testing.T) {
			world.Home.Run(t, "stop")
			world.Browser.ResetTabs(t) // an earlier test may have left a menu open
			test(t, world.ForTest(t))
		})
	}
}

func formIsSentPastMenus(t *testing.T, w *harness.World) {
	for i, menu := range []string{"", "late", "sandbox", "script"} {
		w.Visit(signInForm(menu))
		page := w.Outline()
		w.Click(harness.Ref(t, page, `textbox "Name"`))
		w.Keys("a, d, a")
		w.Fill(harness.Ref(t, page, `textbox "Password"`), "tea4two")
		check.Lacks(t, w.Outline(), harness.Marker)
		check.Equal(t, "title", w.Click(harness.Ref(t, page, `button "Sign in"`)).Str("title"), "Done")
		check.Equal(t, "forms sent", len(w.Site.Seen("/done")), i+1)
		check.Equal(t, "body with the menu "+menu, w.Site.Receives(t, "/done").Body, "name=ada&password=tea4two")
	}
}

func backgroundFormIsFilledPastMenus(t *testing.T, w *harness.World) {
	w.OK("chrome_navigate", args{"url": w.Site.Page(signInForm("")), "background": true})
	w.Fill("#name", "ada")
	w.Fill("[type=password]", "tea4two")
	w.Keys("Enter")
	check.Equal(t, "body", w.Site.Receives(t, "/done").Body, "name=ada&password=tea4two")
}

func formInFrameIsSentPastMenus(t *testing.T, w *harness.World) {
	accounts := harness.NewSite(t, "accounts.test")
	form := accounts.Page(signInForm(""))
	w.Open(form) // which grants the site
	w.Visit(`<iframe width="500" height="300" src="` + form + `"></iframe>`)
	page := w.Outline()
	w.Fill(harness.Ref(t, page, `textbox "Name"`), "ada")
	w.Fill(harness.Ref(t, page, `textbox "Password"`), "tea4two")
	w.Click(harness.Ref(t, page, `button "Sign in"`))
	check.Equal(t, "body", accounts.Receives(t, "/done").Body, "name=ada&password=tea4two")
}

func openMenuMakesWay(t *testing.T, w *harness.World) {
	address := w.Site.Page(signInForm(""))
	tab := w.Browser.OpenTab(t, address)
	w.Browser.Evaluate(t, address, `$("#name").dispatchEvent(new FocusEvent("focusin", { bubbles: true }))`)
	w.Site.Receives(t, "/menu")
	menus := func() string {
		return w.Browser.Chrome(t, `(await chrome.debugger.getTargets()).some((t) => t.url.endsWith("menu.html"))`)
	}

	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_read_page", args{"tabId": tab})
	check.Equal(t, "the menu is there after a refusal", menus(), "true")
	w.User(harness.Generous)
	check.Contains(t, w.OK("chrome_read_page", args{"tabId": tab}).Text, "Sign in")
	check.Eventually(t, "the menu has gone", func() bool { return menus() == "false" })

	w.Browser.PressKey(t, address)
	check.Eventually(t, "the user has the menu back", func() bool { return len(w.Site.Seen("/menu")) == 2 })
}

func userSignsInAfterAgent(t *testing.T, w *harness.World) {
	address := w.Site.Page(signInForm(""))
	w.Open(address)
	check.Eventually(t, "the menu is left alone", func() bool {
		return w.Browser.Evaluate(t, address, `{
			$("#name").dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
			new Promise((done) => setTimeout(() => done(!$("stand-in-menu").inert), 1000)) }`) == "true"
	})
	w.Browser.Evaluate(t, address, `$("#name").value = "ada"; $("form").submit()`)
	check.Equal(t, "body", w.Site.Receives(t, "/done").Body, "name=ada&password=")
	check.Eventually(t, "the agent goes on", func() bool {
		return w.Call("chrome_read_page", nil).Str("title") == "Done"
	})
}

// A menu that comes straight back races the call, which may finish first, or find the page too busy to answer.
func stubbornMenuIsNamed(t *testing.T, w *harness.World) {
	call := func(tool string, arguments args) (failed, named bool) {
		result := w.Call(tool, arguments)
		named = result.Failed && !strings.HasPrefix(result.Text, "tab_unresponsive")
		if named {
			check.Contains(t, result.Text, "password manager", "switch")
		}
		return result.Failed, named
	}
	fill := args{"selector": "#name", "value": "ada"}
	w.Visit(signInForm("stubborn"))
	call("chrome_fill_or_select", fill)
	w.Site.Receives(t, "/menu")
	check.Eventually(t, "the page is read again", func() bool {
		failed, _ := call("chrome_read_page", nil)
		return !failed
	})

	w.Visit(signInForm("forever"))
	check.Eventually(t, "a failure names the menu", func() bool {
		_, named := call("chrome_fill_or_select", fill)
		return named
	})
}

// heldPage has a button whose request is held. Its field gets a menu when the test says so.
func heldPage(w *harness.World, send string) string {
	return w.Site.Page(`<input><form method="post" action="/account/delete"><input type="hidden" name="id" value="7"></form>
		<button onclick='` + send + `'>Go</button>`)
}

const (
	byScript = `fetch("/account/delete", { method: "POST", body: "id=7" }).finally(() => fetch("/saw?ended"))`
	byForm   = `$("form").submit()`
)

func heldRequestStays(t *testing.T, w *harness.World) {
	for _, answer := range []string{"deny", "once"} {
		for _, send := range []string{byScript, byForm} {
			w.User(harness.Generous)
			address := heldPage(w, `new BroadcastChannel("menu").onmessage = () => $("input").focus(); `+send)
			remote := w.Site.Page(``)
			w.Browser.OpenTab(t, remote)
			tab := w.Open(address)
			w.Click("input")
			document := func() string {
				return w.Browser.Chrome(t, `(await chrome.webNavigation.getFrame({ tabId: %d, frameId: 0 }))?.documentId`, tab)
			}
			before := document()
			w.User(func(harness.Prompt) string {
				w.Browser.Evaluate(t, remote, `new BroadcastChannel("menu").postMessage(1)`)
				check.Eventually(t, "the request has ended", func() bool {
					return len(w.Site.Events()) > 0 || document() != before
				})
				return answer
			})
			result := w.Call("chrome_click_element", args{"selector": "button"})
			check.Equal(t, "it failed: "+result.Text, result.Failed, true)
			check.Equal(t, "prompts", len(w.Asked()), 1)
			check.Equal(t, "requests that the server got", len(w.Site.Seen("/account/delete")), 0)
			w.Site = harness.NewSite(t, "app.test")
		}
	}
}

func allowedRequestArrives(t *testing.T, w *harness.World) {
	w.Site.At("/account/delete", `Deleted`)
	w.Open(w.Site.Origin + "/login")
	for i, send := range []string{byScript, byForm} {
		address := heldPage(w, send)
		w.Open(address)
		w.Click("input") // requests are held after a break too
		w.User(harness.Generous)
		w.Click("button")
		check.Equal(t, "prompts", len(w.Asked()), 1)
		check.Equal(t, "requests", len(w.Site.Seen("/account/delete")), i+1)
		got := w.Site.Receives(t, "/account/delete")
		check.Equal(t, "request", got.Method+" "+got.Body, "POST id=7")
		check.Equal(t, "origin", got.Header.Get("Origin"), w.Site.Origin)
		check.Equal(t, "referrer", got.Header.Get("Referer"), address)
		check.Contains(t, got.Header.Get("Cookie"), "session=")
	}
}

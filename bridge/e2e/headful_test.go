//go:build linux

package e2e

import (
	"fmt"
	"image"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
)

// headful is a world whose browser has a real window, on a desktop of its own.
func headful(t *testing.T) (*world, xWindow) {
	t.Helper()
	d := newDesktop(t)
	w := ownWorld(t, chromiumOptions{display: d.display, flags: []string{"--window-position=0,0", "--window-size=1000,700", "--test-type"}})
	return w, d.window(".*Chromium")
}

// onScreen returns where an element of a page in front lies in its window.
func (w *world) onScreen(address, selector string) (at image.Point) {
	w.t.Helper()
	must(fmt.Sscanf(w.browser.evaluate(w.t, address, `{ const box = $("`+selector+`").getBoundingClientRect();
		[(outerWidth - innerWidth) / 2 + box.x + box.width / 2, outerHeight - innerHeight + box.y + box.height / 2].map(Math.round) }`), "[%d,%d]", &at.X, &at.Y))
	return at
}

func TestAgentWorksBehindTheUserAndNeverTakesTheFocus(t *testing.T) {
	w, window := headful(t)
	w.ok("chrome_navigate", args{"background": true, "url": w.site.page(`<body style="background:#0f0"><input id="a"><a id="new" href="/done" target="_blank">New</a>
		<script>let frames = 0; (function draw() { ++frames < 5 ? requestAnimationFrame(draw) :
			document.body.insertAdjacentHTML("beforeend", '<button id="b" onclick="saw($(\'#a\').value)">Drawn</button>') })()</script>`)})
	users := w.browser.openTab(t, w.site.page(`<input autofocus onblur="saw('the user lost the focus')">`))
	work := func(value string) {
		t.Helper()
		w.fill("#a", value)
		w.keys("!")
		w.click("#b")
		w.site.sees(t, value+"!")
		equal(t, value+": the picture is of its own tab", share(decode(t, w.ok("chrome_screenshot", nil).pictures[0]), 1) > 0.9, true)
		equal(t, value+": the tab in front", w.browser.chrome(t, `(await chrome.tabs.query({ active: true }))[0].id`), fmt.Sprint(users))
	}
	window.awaitFocus()
	work("behind")
	w.sawOnly(w.site, "behind!")
	equal(t, "the tab that it opened", w.click("#new").str("openedTabs.0.url"), w.site.origin+"/done")
	work("after a new tab")

	// The user goes to another program, and then also minimises the browser.
	editor := launch(t, window.command("display", "-title", "Editor", "-size", "50x50", "xc:white"))
	defer editor.kill()
	other := window.window("Editor")
	state := func() string { return w.browser.chrome(t, `(await chrome.windows.getLastFocused()).state`) }
	for _, wanted := range []string{`"normal"`, `"minimized"`} {
		if wanted == `"minimized"` {
			window.xdotool("windowminimize", window.id)
		}
		window.xdotool("windowactivate", other.id)
		other.awaitFocus()
		eventually(t, "the browser knows", func() bool {
			return state() == wanted && w.browser.chrome(t, `(await chrome.windows.getLastFocused()).focused`) == "false"
		})
		for _, background := range []bool{true, false} {
			name := fmt.Sprint(wanted, background)
			tab := w.ok("chrome_navigate", args{"background": background, "url": w.site.page(`<body style="background:#0f0"><input id="a">
				<button onclick="saw($('#a').value)">Go</button><a href="/done" target="_blank">New</a>`)}).num("tabId")
			w.fill("#a", name)
			w.click("button")
			w.site.sees(t, name)
			equal(t, "tabs that it opened", len(w.click("a").list("openedTabs")), 1)
			equal(t, name+": the picture is of its own tab", share(decode(t, w.ok("chrome_screenshot", nil).pictures[0]), 1) > 0.9, true)
			equal(t, name+": its tab is in front", w.browser.chrome(t, `(await chrome.tabs.get(%.0f)).active`, tab), fmt.Sprint(!background))
			equal(t, name+": the window", state(), wanted)
			equal(t, name+": the window with the focus", window.xdotool("getactivewindow"), other.id)
		}
	}
	w.ok("chrome_switch_tab", args{"tabId": users})
	eventually(t, "only chrome_switch_tab raises it", func() bool { return state() != `"minimized"` })
}

func TestTwoClientsFillFormsAtOnce(t *testing.T) {
	w, _ := headful(t)
	agents := map[string]*agent{"one": w.agent, "two": connect(t, w.endpoint, w.home.run(t, "client", "add", "Second"))}
	address := w.site.at("/form", `<form method="post" action="/form"><input name="who" id="who"><input name="n" id="n"><button>Go</button></form>`)
	var want []string
	var both sync.WaitGroup
	for name, a := range agents {
		a.open(address)
		for n := range 20 {
			want = append(want, fmt.Sprintf("who=%s&n=%s%d", name, name, n))
		}
	}
	for name, a := range agents {
		both.Go(func() {
			for n := range 20 {
				for _, r := range []result{
					a.call("chrome_fill_or_select", args{"selector": "#who", "value": name}),
					a.call("chrome_keyboard", args{"selector": "#n", "keys": fmt.Sprint(name, n)}),
					a.call("chrome_click_element", args{"selector": "button"}),
				} {
					equal(t, r.text, r.failed, false)
				}
			}
		})
	}
	both.Wait()
	var got []string
	for _, r := range w.site.seen("/form") {
		if r.Method == http.MethodPost {
			got = append(got, r.Body)
		}
	}
	equal(t, "forms", strings.Join(slices.Sorted(slices.Values(got)), " "), strings.Join(slices.Sorted(slices.Values(want)), " "))
	equal(t, "groups", w.browser.chrome(t, `(await chrome.tabGroups.query({})).map((g) => g.title).sort()`), `["Second","Test Agent"]`)
}

func TestUserPointsAtElements(t *testing.T) {
	w, window := headful(t)
	address := w.site.page(`<div style="height:150px"></div><button id="one" onmousedown="saw('pressed')">One</button> <button id="two" onclick="saw('two')"><b>Two</b></button>`)
	w.open(address)
	asking := func(part string) {
		t.Helper()
		eventually(t, "the banner says "+part, func() bool {
			return w.browser.evaluate(t, address, fmt.Sprintf(`document.documentElement.lastChild.textContent.includes(%q)`, part)) == "true"
		})
	}
	picking := w.start("chrome_request_element_selection", args{"requests": []args{{"name": "first"}, {"id": "mine", "name": "<i>second</i>"}, {"name": "third"}}})
	asking("“first” (1 of 3)")
	window.click(w.onScreen(address, "#one"))
	asking("“<i>second</i>”")
	window.click(w.onScreen(address, "#two"))
	asking("third")
	window.xdotool("key", "Escape")
	picked := picking()
	equal(t, "result", fmt.Sprint(picked.str("results.0.element.selector"), picked.str("results.1.id"), picked.get("cancelled"), picked.list("missingRequestIds")), "#oneminetrue [req_3]")
	w.click(picked.str("results.1.element.ref"))
	w.sawOnly(w.site, "two")
	equal(t, "timedOut", w.ok("chrome_request_element_selection", args{"requests": []args{{"name": "x"}}, "timeoutMs": 50}).get("timedOut"), true)
}

func TestCancelInTheDebuggingBarIsStop(t *testing.T) {
	w, window := headful(t)
	tab := w.visit(`Page`)
	running := w.start("chrome_javascript", args{"code": "saw('began'); await new Promise(() => {})", "timeoutMs": 100_000})
	w.site.sees(t, "began")
	// The bar lies just above the page, and its Cancel somewhere along it.
	bar := w.onScreen(w.site.origin, "body").Y - 45
	x := 0
	eventually(t, "Cancel has been hit", func() bool {
		x = (x + 40) % 800
		window.click(image.Pt(100+x, bar))
		return w.home.status().Tasks == 0
	})
	contains(t, running().text, "denied: the user pressed Stop")
	w.user(always("deny"))
	w.fails("denied", "chrome_read_page", args{"tabId": tab})
}

func TestWorksWithDevToolsOpen(t *testing.T) {
	d := newDesktop(t)
	w := ownWorld(t, chromiumOptions{display: d.display, flags: []string{"--auto-open-devtools-for-tabs"}})
	w.visit(`<button onclick="saw('click')">Go</button>`)
	eventually(t, "DevTools is open", func() bool {
		return slices.ContainsFunc(w.browser.targets(), func(found browserTarget) bool { return strings.HasPrefix(found.URL, "devtools:") })
	})
	w.click("button")
	w.site.sees(t, "click")
}

func TestTabGoesOnDrawingOnceTheUserLooksAway(t *testing.T) {
	w, window := headful(t)
	window.awaitFocus()
	work := func(name string, lookAway func()) {
		// Out of sight and left alone, a tab draws a frame a second at most, and would not get that far.
		w.visit(`<body style="background:#0f0"><input onchange="draw(120, this.value)">
			<script>const draw = (left, name) => left ? requestAnimationFrame(() => draw(left - 1, name)) : saw(name)</script>`)
		lookAway()
		w.fill("input", name)
		w.site.sees(t, name)
		equal(t, name+": the picture is of its own tab", share(decode(t, w.ok("chrome_screenshot", nil).pictures[0]), 1) > 0.9, true)
	}
	work("behind", func() { w.browser.openTab(t, w.site.page(`<p>The user's own`)) })
	work("minimised", func() {
		window.xdotool("windowminimize", window.id)
		eventually(t, "the browser knows", func() bool {
			return w.browser.chrome(t, `(await chrome.windows.getLastFocused()).state`) == `"minimized"`
		})
	})
}

package desktop_test

import (
	"fmt"
	"image"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestAgentWorksBehindTheUserAndNeverTakesTheFocus(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	w.OK("chrome_navigate", args{"background": true,
		"url": w.Site.Page(`<body style="background:#0f0"><input id="a"><a id="new" href="/done" target="_blank">New</a>
		<script>let frames = 0; (function draw() { ++frames < 5 ? requestAnimationFrame(draw) :
			document.body.insertAdjacentHTML("beforeend", '<button id="b" onclick="saw($(\'#a\').value)">Drawn</button>') })()</script>`)})
	users := w.Browser.OpenTab(t, w.Site.Page(`<input autofocus onblur="saw('the user lost the focus')">`))
	work := func(value string) {
		t.Helper()
		w.Fill("#a", value)
		w.Keys("!")
		w.Click("#b")
		w.Site.Sees(t, value+"!")
		check.Equal(t, value+": the picture is of its own tab",
			harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", nil).Pictures[0]), 1) > 0.9, true)
		check.Equal(t, value+": the tab in front", w.Browser.Chrome(t, `(await chrome.tabs.query({ active: true }))[0].id`),
			fmt.Sprint(users))
	}
	window.AwaitFocus()
	work("behind")
	w.SawOnly(w.Site, "behind!")
	check.Equal(t, "the tab that it opened", w.Click("#new").Str("openedTabs.0.url"), w.Site.Origin+"/done")
	work("after a new tab")

	// The user goes to another program, and then also minimises the browser.
	editor := harness.Launch(t, window.Command("display", "-title", "Editor", "-size", "50x50", "xc:white"))
	defer editor.Kill()
	other := window.Window("Editor")
	state := func() string { return w.Browser.Chrome(t, `(await chrome.windows.getLastFocused()).state`) }
	for _, wanted := range []string{`"normal"`, `"minimized"`} {
		if wanted == `"minimized"` {
			window.Xdotool("windowminimize", window.ID)
		}
		window.Xdotool("windowactivate", other.ID)
		other.AwaitFocus()
		check.Eventually(t, "the browser knows", func() bool {
			return state() == wanted && w.Browser.Chrome(t, `(await chrome.windows.getLastFocused()).focused`) == "false"
		})
		for _, background := range []bool{true, false} {
			name := fmt.Sprint(wanted, background)
			tab := w.OK("chrome_navigate",
				args{"background": background, "url": w.Site.Page(`<body style="background:#0f0"><input id="a">
				<button onclick="saw($('#a').value)">Go</button><a href="/done" target="_blank">New</a>`)}).Num("tabId")
			w.Fill("#a", name)
			w.Click("button")
			w.Site.Sees(t, name)
			check.Equal(t, "tabs that it opened", len(w.Click("a").List("openedTabs")), 1)
			check.Equal(t, name+": the picture is of its own tab",
				harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", nil).Pictures[0]), 1) > 0.9, true)
			check.Equal(t, name+": its tab is in front", w.Browser.Chrome(t, `(await chrome.tabs.get(%.0f)).active`, tab),
				fmt.Sprint(!background))
			check.Equal(t, name+": the window", state(), wanted)
			check.Equal(t, name+": the window with the focus", window.Xdotool("getactivewindow"), other.ID)
		}
	}
	w.OK("chrome_switch_tab", args{"tabId": users})
	check.Eventually(t, "only chrome_switch_tab raises it", func() bool { return state() != `"minimized"` })
}

func TestTwoClientsFillFormsAtOnce(t *testing.T) {
	t.Parallel()
	w, _ := harness.HeadfulWorld(t)
	agents := map[string]*harness.Agent{
		"one": w.Agent, "two": harness.Connect(t, w.Endpoint, w.Home.Run(t, "client", "add", "Second")),
	}
	address := w.Site.At("/form",
		`<form method="post" action="/form"><input name="who" id="who"><input name="n" id="n"><button>Go</button></form>`)
	var want []string
	var both sync.WaitGroup
	for name, a := range agents {
		a.Open(address)
		for n := range 20 {
			want = append(want, fmt.Sprintf("who=%s&n=%s%d", name, name, n))
		}
	}
	for name, a := range agents {
		both.Go(func() {
			for n := range 20 {
				for _, r := range []harness.Result{
					a.Call("chrome_fill_or_select", args{"selector": "#who", "value": name}),
					a.Call("chrome_keyboard", args{"selector": "#n", "keys": fmt.Sprint(name, n)}),
					a.Call("chrome_click_element", args{"selector": "button"}),
				} {
					check.Equal(t, r.Text, r.Failed, false)
				}
			}
		})
	}
	both.Wait()
	var got []string
	for _, r := range w.Site.Seen("/form") {
		if r.Method == http.MethodPost {
			got = append(got, r.Body)
		}
	}
	check.Equal(t, "forms", strings.Join(slices.Sorted(slices.Values(got)), " "),
		strings.Join(slices.Sorted(slices.Values(want)), " "))
	check.Equal(t, "groups", w.Browser.Chrome(t, `(await chrome.tabGroups.query({})).map((g) => g.title).sort()`),
		`["Second","Test Agent"]`)
}

func TestUserPointsAtElements(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	address := w.Site.Page(`<div style="height:150px"></div><button id="one" onmousedown="saw('pressed')">One</button> <button id="two" onclick="saw('two')"><b>Two</b></button>`)
	w.Open(address)
	asking := func(part string) {
		t.Helper()
		check.Eventually(t, "the banner says "+part, func() bool {
			return w.Browser.Evaluate(t, address,
				fmt.Sprintf(`document.documentElement.lastChild.textContent.includes(%q)`, part)) == "true"
		})
	}
	picking := w.Start("chrome_request_element_selection",
		args{"requests": []args{{"name": "first"}, {"id": "mine", "name": "<i>second</i>"}, {"name": "third"}}})
	asking("“first” (1 of 3)")
	window.Click(w.OnScreen(address, "#one"))
	asking("“<i>second</i>”")
	window.Click(w.OnScreen(address, "#two"))
	asking("third")
	window.Xdotool("key", "Escape")
	picked := picking()
	check.Equal(t, "result", fmt.Sprint(picked.Str("results.0.element.selector"), picked.Str("results.1.id"),
		picked.Get("cancelled"), picked.List("missingRequestIds")), "#oneminetrue [req_3]")
	w.Click(picked.Str("results.1.element.ref"))
	w.SawOnly(w.Site, "two")
	check.Equal(t, "timedOut",
		w.OK("chrome_request_element_selection",
			args{"requests": []args{{"name": "x"}}, "timeoutMs": 50}).Get("timedOut"), true)
}

func TestCancelInTheDebuggingBarIsStop(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	tab := w.Visit(`Page`)
	running := w.Start("chrome_javascript", args{"code": "saw('began'); await new Promise(() => {})", "timeoutMs": 100_000})
	w.Site.Sees(t, "began")
	pressCancel(t, w, window)
	check.Contains(t, running().Text, "outcome_unknown: ", "the user pressed Stop")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_read_page", args{"tabId": tab})
}

func TestCancelInTheDebuggingBarSendsNothingThatIsHeld(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	w.Visit(`<input><button onclick="fetch('/files/7', { method: 'DELETE' }).catch(() => saw('failed'))">Next</button>`)
	w.Fill("input", "granted")
	w.User(harness.Always(""))
	held := w.Start("chrome_click_element", args{"selector": "button"})
	w.AwaitPrompt(t)
	pressCancel(t, w, window)
	check.Equal(t, "the call fails", held().Failed, true)
	w.Site.Sees(t, "failed")
	check.Equal(t, "deletions", len(w.Site.Seen("/files/7")), 0)
}

// showNewestTab has the user turn to the agent's tab, which opens behind theirs while they are at work.
func showNewestTab(w *harness.World) {
	w.T.Helper()
	w.Browser.Chrome(w.T, `chrome.tabs.update(Math.max(...(await chrome.tabs.query({})).map((tab) => tab.id)), { active: true })`)
}

// pressCancel clicks along the debugging bar, which lies just above the page, until it has hit Cancel.
func pressCancel(t *testing.T, w *harness.World, window harness.Window) {
	t.Helper()
	showNewestTab(w)
	bar := w.OnScreen(w.Site.Origin, "body").Y - 45
	x := 0
	check.Eventually(t, "Cancel has been hit", func() bool {
		x = (x + 40) % 800
		window.Click(image.Pt(100+x, bar))
		return w.Home.Status().Tasks == 0
	})
}

func TestWorksWithDevToolsOpen(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	w := harness.OwnWorld(t, harness.ChromiumOptions{Display: d.Display, Flags: []string{"--auto-open-devtools-for-tabs"}})
	w.Visit(`<button onclick="saw('click')">Go</button>`)
	check.Eventually(t, "DevTools is open", func() bool {
		return slices.ContainsFunc(w.Browser.Targets(), func(found harness.BrowserTarget) bool {
			return strings.HasPrefix(found.URL, "devtools:")
		})
	})
	w.Click("button")
	w.Site.Sees(t, "click")
}

func TestTabGoesOnDrawingOnceTheUserLooksAway(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	window.AwaitFocus()
	work := func(name string, lookAway func()) {
		// Out of sight and left alone, a tab draws a frame a second at most, and would not get that far.
		w.Visit(`<body style="background:#0f0"><input onchange="draw(120, this.value)">
			<script>const draw = (left, name) => left ? requestAnimationFrame(() => draw(left - 1, name)) : saw(name)</script>`)
		lookAway()
		w.Fill("input", name)
		w.Site.Sees(t, name)
		check.Equal(t, name+": the picture is of its own tab",
			harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", nil).Pictures[0]), 1) > 0.9, true)
	}
	work("behind", func() { w.Browser.OpenTab(t, w.Site.Page(`<p>The user's own`)) })
	work("minimised", func() {
		window.Xdotool("windowminimize", window.ID)
		check.Eventually(t, "the browser knows", func() bool {
			return w.Browser.Chrome(t, `(await chrome.windows.getLastFocused()).state`) == `"minimized"`
		})
	})
}

package consent_test

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/consent"
)

// riskyPath is where the pages of these tests write. Their buttons say nothing, so only the request tells the effect.
const riskyPath = "/items/7/delete"

// writeFields and writeBody hold the same data, for a form and for a script.
const (
	writeFields = `<input id="note" name="note" value="old"><input type="password" name="password" value="hunter2">`
	writeBody   = `new URLSearchParams({ note: $('#note').value, password: 'hunter2' })`
)

// scriptPage has a button that runs code.
func scriptPage(code string) string {
	return writeFields + `<button onclick="` + code + `">Go</button><p id="out"></p>`
}

// formPage has a form that gets its address at the last moment, so that nothing asks before the click.
func formPage(encoding string) string {
	return `<form method="post" enctype="` + encoding + `" onsubmit="this.action = '` + riskyPath + `'">` +
		writeFields + `<button>Go</button></form>`
}

// fetchPage has a button that writes with fetch, and shows the answer.
func fetchPage(options string) string {
	return scriptPage(`fetch('` + riskyPath + `', { method: 'POST', body: ` + writeBody + `, ` + options + ` })
		.then((r) => r.text()).then(() => $('#out').textContent = 'Removed')`)
}

// acceptWrites answers at riskyPath.
func acceptWrites(s *harness.Site) { s.At(riskyPath, `<title>Removed</title>`) }

// wantWrites checks how many writes a site has had. It sends a marker first, so that a stray one would have arrived.
func wantWrites(w *harness.World, s *harness.Site, count int) {
	w.T.Helper()
	check.Eventually(w.T, "the writes arrive", func() bool { return len(s.Seen(riskyPath)) >= count })
	w.Browser.Chrome(w.T, `void (await fetch("%s/marker", { mode: "no-cors" }))`, s.Origin)
	check.Equal(w.T, "writes that the server got", len(s.Seen(riskyPath)), count)
}

// onlyPrompt returns the one prompt that there must have been.
func onlyPrompt(w *harness.World) harness.Prompt {
	w.T.Helper()
	first := w.AwaitPrompt(w.T)
	if asked := w.Asked(); len(asked) != 1 {
		w.T.Errorf("want one prompt, got %+v", asked)
	}
	return first
}

// denyThenAllow presses a button twice. The user denies its request to a site first, and then allows it.
func denyThenAllow(w *harness.World, s *harness.Site, field, button string) harness.Result {
	w.T.Helper()
	acceptWrites(s)
	w.Fill(field, "typed")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_click_element", args{"selector": button})
	shown := onlyPrompt(w)
	check.Contains(w.T, shown.Detail, "POST "+s.Origin+riskyPath, "note = typed", "password = "+consent.Dots)
	check.Lacks(w.T, fmt.Sprint(shown), "hunter2")
	wantWrites(w, s, 0)

	w.User(harness.Always("once"))
	result := w.Click(button)
	onlyPrompt(w)
	wantWrites(w, s, 1)
	check.Contains(w.T, s.Receives(w.T, riskyPath).Body, "typed", "hunter2")
	return result
}

func TestRiskyWriteIsHeld(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ page, reported string }{
		"form":      {formPage("application/x-www-form-urlencoded"), "Removed"},
		"multipart": {formPage("multipart/form-data"), "Removed"},
		"fetch":     {fetchPage(""), "Removed"},
		"keepalive": {fetchPage("keepalive: true"), "Removed"},
		"beacon":    {scriptPage(`navigator.sendBeacon('` + riskyPath + `', ` + writeBody + `)`), ""},
		"XHR": {scriptPage(`const x = new XMLHttpRequest(); x.onload = () => $('#out').textContent = 'Removed';
			x.open('POST', '` + riskyPath + `'); x.send(` + writeBody + `)`), "Removed"},
	} {
		t.Run(name, func(t *testing.T) {
			w := harness.NewWorld(t)
			w.Visit(c.page)
			check.Contains(t, denyThenAllow(w, w.Site, "#note", "button").Text, c.reported)
		})
	}
}

func TestWriteOfAnotherSitesFrameIsHeld(t *testing.T) {
	t.Parallel()
	for name, page := range map[string]string{"fetch": fetchPage(""), "form": formPage("multipart/form-data")} {
		t.Run(name, func(t *testing.T) {
			w := harness.NewWorld(t)
			b := harness.NewSite(t, "b.test")
			w.Visit(`<iframe src="` + b.Page(page) + `"></iframe>`)
			frame := harness.Ref(t, w.Outline(), "iframe")
			outline := w.OK("chrome_read_page", args{"refId": frame}).Str("pageContent")
			denyThenAllow(w, b, harness.Ref(t, outline, "textbox"), harness.Ref(t, outline, "button"))
		})
	}
}

func TestWriteThroughAServiceWorkerIsHeld(t *testing.T) {
	t.Parallel()
	late := scriptPage(`setTimeout(() => fetch('` + riskyPath + `', { method: 'POST' }), 700)`)
	visit := func(t *testing.T, page string) *harness.World {
		w := harness.NewWorld(t)
		w.Site = harness.NewSite(t, "localhost") // a service worker needs a secure origin
		w.Site.Handle("/worker.js", func(out http.ResponseWriter, _ *http.Request) {
			out.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(out, `onactivate = (e) => e.waitUntil(clients.claim());
				onfetch = (e) => e.respondWith(fetch(e.request))`)
		})
		w.Visit(page + `<script>navigator.serviceWorker.oncontrollerchange = () => saw("controlled");
			navigator.serviceWorker.register("/worker.js")</script>`)
		w.Site.Sees(t, "controlled")
		return w
	}
	for name, page := range map[string]string{"fetch": fetchPage(""), "form": formPage("multipart/form-data")} {
		t.Run(name, func(t *testing.T) {
			w := visit(t, page)
			denyThenAllow(w, w.Site, "#note", "button")
		})
	}
	t.Run("late", func(t *testing.T) {
		w := visit(t, late)
		w.Fill("#note", "typed")
		w.User(harness.Always("deny"))
		w.Call("chrome_click_element", args{"selector": "button"})
		check.Eventually(t, "the page writes", func() bool { return len(w.Asked())+len(w.Site.Seen(riskyPath)) > 0 })
		wantWrites(w, w.Site, 0)
	})
}

func TestHeldWritesOverThePort(t *testing.T) {
	t.Parallel()
	w := harness.PortWorld(t).ForTest(t)
	w.Visit(formPage("multipart/form-data"))
	check.Contains(t, denyThenAllow(w, w.Site, "#note", "button").Text, "Removed")

	w.User(harness.Generous)
	w.Visit(fetchPage(""))
	w.User(harness.Always(""))
	held := w.Start("chrome_click_element", args{"selector": "button"})
	w.AwaitPrompt(t)
	w.Home.Run(t, "stop")
	held().FailedWith(t, "denied")
	check.Eventually(t, "no debugger is attached", func() bool { return w.Browser.Attached(t) == "0" })
	wantWrites(w, w.Site, 1)
}

func TestWhatIsHeldFailsClosed(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	// Each end lets go of three tabs at once, which hold a form, a script's request and a redirect.
	for _, end := range []struct {
		name string
		do   func()
	}{
		{"Stop", func() { w.Home.Run(t, "stop") }},
		{"the relay is killed", func() { harness.KillRelay(t, harness.RelayOf(w.Home)) }},
		{"the app is killed", w.Kill},
	} {
		w.Home.AwaitBrowsers(t, 1)
		w.User(harness.Generous)
		b := harness.NewSite(t, "b.test")
		var tabs []int64
		for _, page := range []string{
			formPage("multipart/form-data"), fetchPage("keepalive: true"),
			scriptPage(`location = '` + w.Site.Redirect(b.Origin+riskyPath) + `'`),
		} {
			tabs = append(tabs, w.Visit(page))
			w.Fill("#note", end.name)
		}
		w.User(harness.Always(""))
		var calls []func() harness.Result
		for i, tab := range tabs {
			calls = append(calls, w.Start("chrome_click_element", args{"tabId": tab, "selector": "button"}))
			check.Eventually(t, "the request is held", func() bool { return len(w.Asked()) > i })
		}
		end.do()
		for _, call := range calls {
			check.Equal(t, end.name+": the call fails", call().Failed, true)
		}
		check.Eventually(t, "no debugger is attached", func() bool { return w.Browser.Attached(t) == "0" })
		wantWrites(w, w.Site, 0)
		wantWrites(w, b, 0)
		if t.Failed() {
			t.Fatal("that was when ", end.name)
		}
	}
}

func TestBodiesOfBlobsAndFilesAreJudged(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input><button id="blob">One</button><button id="file">Two</button><script>
		$("#blob").onclick = () => fetch("/api", { method: "POST", body: new Blob(['{"action": "delete"}']) });
		$("#file").onclick = () => {
			const body = new FormData();
			body.append("file", new File(["x".repeat(400000)], "notes.txt"));
			body.append("action", "delete");
			fetch("/api", { method: "POST", body });
		}</script>`)
	w.Fill("input", "x")
	for _, button := range []string{"#blob", "#file"} {
		w.User(harness.Always("deny"))
		w.Fails("denied", "chrome_click_element", args{"selector": button})
		check.Contains(t, button+fmt.Sprint(w.Asked()), "action = delete")
	}
	w.SawOnly(w.Site)
	check.Equal(t, "writes", len(w.Site.Seen("/api")), 0)
}

// A form that opens a new tab is sent before the debugger is there.
func TestSubmitIntoANewTabAsksBeforehand(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<form method="post" action="/done"><input><button id="here">Submit</button>
		<button id="blank" formtarget="_blank">Submit</button></form>`)
	w.Fill("input", "x")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_click_element", args{"selector": "#blank"})
	w.Fails("denied", "chrome_click_element", args{"selector": "#here", "modifiers": args{"ctrlKey": true}})
	w.SawOnly(w.Site)
	check.Equal(t, "forms sent", len(w.Site.Seen("/done")), 0)
}

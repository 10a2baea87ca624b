package scripts

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"
)

// startBrowser starts a headless Chromium for one test, and returns the context of its tab.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser(t)),
		chromedp.Flag("no-sandbox", os.Getuid() == 0),
		chromedp.Flag("lang", "en-US"),
		chromedp.Env("LANGUAGE=en_US"), // Chrome words the names of some buttons itself
	})
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}

func findBrowser(t *testing.T) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("this test needs one of %v on PATH", names)
	return ""
}

// serveFixtures serves the folder testdata, and returns its address.
func serveFixtures(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// evaluate returns the value of an expression in the page, once any promise has settled.
func evaluate[T any](ctx context.Context, t *testing.T, expression string) T {
	t.Helper()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	check(t, err)
	return value
}

func TestEachModuleKeepsItsOwnScope(t *testing.T) {
	modules, err := newLinker(fstest.MapFS{
		"lib/first.js": {Data: []byte(`
			let count = 0;
			const origin = "not the global";
			export const word = "first";
			export function next() { return ++count; }`)},
		"second.js": {Data: []byte(`
			export { next as step } from "./lib/first.js";
			const { count, more: [extra] } = { count: 10, more: [5] };
			export class Sum { static total = count + extra; }`)},
		"entry.js": {Data: []byte(`
			import { next, word as renamed } from "./lib/first.js";
			import * as second from "./second.js";
			export function result() {
				const word = "local";
				const hide = (next, byDefault = renamed) => next + byDefault;
				const shorthand = () => ({ renamed, count });
				return JSON.stringify([next(), second.step(), second.Sum.total, word, hide("a "), shorthand(), origin]);
			}
			const count = 100;`)},
	}).graph("entry.js")
	check(t, err)
	got := evaluate[string](startBrowser(t), t, expression(modules, entryOf(modules).exports["result"]+"()"))
	if want := `[1,2,15,"local","a first",{"renamed":"first","count":100},"null"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFeaturesLoadOnFirstUseAndShareTheCore(t *testing.T) {
	ctx := startBrowser(t)
	check(t, chromedp.Do(ctx, chromedp.Navigate(serveFixtures(t)+"widgets.html")))
	evaluate[bool](ctx, t, "globalThis.agent = "+Agent()+"; true")
	load := func(feature string) { evaluate[bool](ctx, t, "("+Feature(feature)+").call(agent); true") }
	expect := func(method, argument, want string) {
		t.Helper()
		got := evaluate[string](ctx, t, fmt.Sprintf("agent.call(%q, %s, true).then(JSON.stringify)", method, argument))
		if got != want {
			t.Errorf("%s(%s) = %s, want %s", method, argument, got, want)
		}
	}

	id := evaluate[int](ctx, t, `agent.call("find", {selector: "#inbox"}, true).then((reply) => reply.value.id)`)
	readTab := fmt.Sprintf(`{id: %d, what: "text"}`, id)
	expect("extractOne", readTab, `{"code":"load","text":"locators"}`)
	load("locators")
	expect("extractOne", readTab, `{"value":"Inbox"}`)
	// The feature throws the core's own class of failure, or the agent would not recognise it.
	expect("locatorsFor", "{id: 999}",
		`{"code":"stale_ref","text":"the element is no longer in the page.","hint":"readForFreshRefs"}`)
	expect("stopRecording", "null", `{"code":"load","text":"recorder"}`)
	load("recorder")
	expect("stopRecording", "null", `{}`)

	// A second load keeps the feature's state: the pick that began before it can still be cancelled.
	expect("pick", "null", `{"code":"load","text":"picker"}`)
	load("picker")
	evaluate[bool](ctx, t, `globalThis.picking = agent.call("pick", {banner: "", timeout: 600000}); true`)
	load("picker")
	expect("cancelPick", "null", `{}`)
	if picked := evaluate[int](ctx, t, "picking.then((reply) => reply.value.id)"); picked != 0 {
		t.Errorf("a cancelled pick gave the element %d", picked)
	}
}

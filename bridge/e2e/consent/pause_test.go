package consent_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/extension"
)

// heldFor is how long a test gives a held call to show that it is not held.
const heldFor = 700 * time.Millisecond

// pausingPage has three buttons. The user pauses while the site answers the click on the second.
func pausingPage(t *testing.T, w *harness.World) (address string, paused <-chan struct{}) {
	t.Helper()
	done := make(chan struct{})
	w.Site.Handle("/second", func(http.ResponseWriter, *http.Request) {
		_, _, err := w.Home.Try("pause")
		check.Equal(t, "pausing", err, nil)
		close(done)
	})
	return w.Site.Page(`<button onclick="saw('one')">One</button> <button id="two">Two</button>
		<button onclick="saw('three')">Three</button><script>
		two.onclick = () => {
			saw("two");
			const request = new XMLHttpRequest();
			request.open("GET", "/second", false);
			request.send();
		}</script>`), done
}

func TestPauseAndResumeInMidJobLoseAndRepeatNothing(t *testing.T) {
	t.Parallel()
	world := harness.OwnWorld(t, harness.ChromiumOptions{})
	for name, start := range map[string]func(w *harness.World, address string) func() harness.Result{
		"batch": func(w *harness.World, address string) func() harness.Result {
			w.Open(address)
			var steps []args
			for _, name := range []string{"One", "Two", "Three"} {
				steps = append(steps, args{"tool": "chrome_click_element", "arguments": args{"element": `button "` + name + `"`}})
			}
			return w.Start("chrome_batch", args{"steps": steps})
		},
		"flow": func(w *harness.World, address string) func() harness.Result {
			return w.Start(w.Publish(`"steps": [{"do": "navigate", "url": %q},
				{"do": "click", "target": %s}, {"do": "click", "target": %s}, {"do": "click", "target": %s}]`, address,
				harness.Named("button", "One"), harness.Named("button", "Two"), harness.Named("button", "Three")), nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.ForTest(t)
			address, paused := pausingPage(t, w)
			job := start(w, address)
			<-paused
			time.Sleep(heldFor)
			check.Equal(t, "clicks while paused", strings.Join(w.Site.Events(), " "), "one two")
			check.Contains(t, w.Home.Run(t, "status"), "paused")

			w.User(harness.Always("deny"))
			_, _, err := w.Home.Try("resume")
			check.Equal(t, "a resume that the user denies fails", err != nil, true)
			check.Equal(t, "still paused", w.Home.Status().Paused, true)

			w.User(harness.Generous)
			w.Home.Run(t, "resume")
			result := job()
			check.Equal(t, result.Text, result.Failed, false)
			check.Equal(t, "prompts, which is the resume's", len(w.Asked()), 1)
			w.SawOnly(w.Site, "one", "two", "three")
		})
	}
}

func TestThePopupShowsTasksAndPausesThem(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	tab := w.Visit(`<button onclick="saw('click')">Go</button>`)
	w.Click("button")
	w.Browser.OpenTab(t, "chrome-extension://"+extension.ID+"/popup.html")
	shows := func(text string) {
		t.Helper()
		check.Eventually(t, "the popup shows "+text, func() bool {
			return w.Browser.Evaluate(t, "popup.html", fmt.Sprintf(`document.body.innerText.includes(%q)`, text)) == "true"
		})
	}
	shows("Test Agent\nWorking · " + w.Site.Origin)

	w.Browser.Evaluate(t, "popup.html", `document.querySelector("#pause").click()`)
	shows("All agents are paused")
	held := w.Start("chrome_click_element", args{"selector": "button", "tabId": tab})
	time.Sleep(heldFor)
	check.Equal(t, "clicks while paused", len(w.Site.Events()), 1)

	w.Browser.Evaluate(t, "popup.html", `document.querySelector("#pause").click()`)
	check.Equal(t, "the held call failed", held().Failed, false)
	w.SawOnly(w.Site, "click", "click")
}

func TestTheUsersInputInItsTabHoldsAnAgent(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<button onclick="saw('click')">Go</button>`)
	w.Open(address)
	awaitMarks(t, w, address)
	w.Browser.PressKey(t, address)
	time.Sleep(100 * time.Millisecond) // for the page's report

	held := w.Start("chrome_click_element", args{"selector": "button"})
	for range 8 { // which is longer than one key holds it
		w.Browser.PressKey(t, address)
		time.Sleep(500 * time.Millisecond)
	}
	check.Equal(t, "clicks while the user types", len(w.Site.Events()), 0)
	check.Equal(t, "the held call failed", held().Failed, false)
	w.SawOnly(w.Site, "click")
}

func TestPauseHoldsTheRestOfAText(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	paused := make(chan struct{})
	w.Site.Handle("/typed", func(http.ResponseWriter, *http.Request) {
		_, _, err := w.Home.Try("pause")
		check.Equal(t, "pausing", err, nil)
		close(paused)
	})
	w.Visit(`<input id="field" aria-label="Word"><script>
		field.oninput = () => {
			saw(field.value);
			const request = new XMLHttpRequest();
			request.open("GET", "/typed", false);
			if (field.value == "ab") request.send();
		}</script>`)
	typing := w.Start("chrome_keyboard", args{"selector": "input", "keys": "abcd"})
	w.Site.Sees(t, "ab")
	<-paused
	time.Sleep(heldFor)
	check.Equal(t, "keys while paused", strings.Join(w.Site.Events(), " "), "a ab")
	w.Home.Run(t, "resume")
	result := typing()
	check.Equal(t, result.Text, result.Failed, false)
	w.SawOnly(w.Site, "a", "ab", "abc", "abcd")
}

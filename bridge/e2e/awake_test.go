package e2e

import (
	"testing"
	"time"
)

// This file sorts early, so under a plain "go test" the idle time passes while the other tests run. -short leaves it out.
func TestLinkSurvivesSixIdleMinutes(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes six minutes")
	}
	w := ownWorld(t, chromiumOptions{})
	w.visit(`<button onclick="saw('click')">Go</button>`)
	relay, began := relayOf(w.home), time.Now()
	t.Parallel()
	time.Sleep(6*time.Minute - time.Since(began)) // browsers stop an idle worker after five at most
	w.click("button")
	w.site.sees(t, "click")
	equal(t, "the relay is the same process", relayOf(w.home), relay)
}

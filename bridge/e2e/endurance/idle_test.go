//go:build soak

package endurance_test

import (
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestLinkSurvivesSixIdleMinutes(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Visit(`<button onclick="saw('click')">Go</button>`)
	relay := harness.RelayOf(w.Home)
	time.Sleep(6 * time.Minute) // browsers stop an idle worker after five at most
	w.Click("button")
	w.Site.Sees(t, "click")
	check.Equal(t, "the relay is the same process", harness.RelayOf(w.Home), relay)
}

package desktop_test

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestUserGetsPastTheBrowsersOwnDialogs(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	window.AwaitFocus()
	// The keys are repeated, since nothing tells when a dialog of the browser's takes them.
	userTypes := func(text string, keys ...string) {
		t.Helper()
		showNewestTab(w)
		check.Eventually(t, "the page shows "+text, func() bool {
			window.Xdotool(append([]string{"key"}, keys...)...)
			return strings.Contains(w.Call("chrome_read_page", nil).Text, text)
		})
	}

	failure := w.Fails("navigation_failed", "chrome_navigate", args{"url": harness.BehindSignIn(w.Site)})
	check.Contains(t, failure, "HTTP authentication", "stays open", "chrome_ask_user")
	userTypes("Welcome, Ada", "a", "d", "a", "Tab", "t", "e", "a", "Return")

	failure = w.Fails("navigation_failed", "chrome_navigate", args{"url": harness.BehindWarning(t)})
	check.Contains(t, failure, "certificate warning", "stays open", "chrome_ask_user")
	check.Contains(t, w.Fails("navigation_failed", "chrome_read_page", nil), "certificate warning")
	w.Browser.Evaluate(t, "https://127.0.0.1", `document.querySelector("#proceed-link").click()`)
	check.Eventually(t, "the page is read", func() bool {
		return strings.Contains(w.Call("chrome_read_page", nil).Text, "Past the warning")
	})

	w.Visit(`<button onclick="print()">Paper copy</button>`)
	check.Contains(t, w.Click("button").Str("note"), "print dialog", "Ask the user")
	check.Contains(t, w.Fails("dialog_open", "chrome_read_page", nil), "print dialog", "Ask the user")
	userTypes("Paper copy", "Escape")
}

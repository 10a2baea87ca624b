//go:build unix

package harness

import (
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// A Recorder is a user at a real browser window, who records a flow.
type Recorder struct {
	*World
	Window Window
	page   string // a part of the address of the page in front
}

// At waits until the page whose address has a part is being recorded. Later input goes to that page.
func (r *Recorder) At(page string) {
	r.T.Helper()
	r.page = page
	r.awaitSign(page)
}

// Point moves the real mouse over an element.
func (r *Recorder) Point(selector string) {
	at := r.OnScreen(r.page, selector)
	r.Window.Xdotool("mousemove", "--window", r.Window.ID, fmt.Sprint(at.X), fmt.Sprint(at.Y))
}

// Press clicks an element with the real mouse. More holds options of "xdotool click".
func (r *Recorder) Press(selector string, more ...string) {
	r.Point(selector)
	r.Window.Xdotool(append([]string{"click"}, append(more, "1")...)...)
}

// Draft waits for the recording to be stored, and returns its slug.
func (r *Recorder) Draft() (slug string) {
	r.T.Helper()
	check.Eventually(r.T, "the draft is stored", func() bool {
		slug, _, _ = strings.Cut(r.Home.Run(r.T, "flow", "list"), " ")
		return slug != ""
	})
	return slug
}

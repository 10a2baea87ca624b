package desktop_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// drag moves the mouse from one point of a window to another with its button held.
func drag(w harness.Window, from, to image.Point) {
	w.T.Helper()
	moveTo := func(at image.Point) { w.Xdotool("mousemove", "--window", w.ID, strconv.Itoa(at.X), strconv.Itoa(at.Y)) }
	moveTo(from)
	w.Xdotool("mousedown", "1")
	moveTo(from.Add(image.Pt(0, -5)))
	moveTo(to)
	awaitAccent(w, to.Add(image.Pt(60, 0)), true) // the line that shows where the step will go
	w.Xdotool("mouseup", "1")
}

func TestDesktopStepIsDraggedThenFixedAndRetried(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	h := harness.NewHome()
	site := harness.NewSite(t, "shop.test")
	page := site.Page(`<script>saw('loaded')</script>
		<button id="begin" onclick="saw('begun')">Begin</button><button id="finish" onclick="saw('finished')">Finish</button>`)
	file := filepath.Join(harness.TempDir("flow"), "flow.json")
	check.NoError(t, os.WriteFile(file, fmt.Appendf(nil, `{"tabwardenFlow": 1, "name": "Job", "variables": [{"name": "note"}],
		"steps": [{"do": "navigate", "url": %q},
		{"do": "click", "timeoutMs": 500, "target": %s}, {"do": "click", "target": %s}]}`,
		page, harness.CSS("#gone"), harness.CSS("#begin")), 0o600))
	h.Run(t, "flow", "import", file, "--publish")
	d.StartTray(h)
	editor := d.Window(harness.MainTitle)
	browser := harness.StartChromium(t, h, harness.ChromiumOptions{})
	t.Cleanup(browser.Kill)
	h.AwaitBrowsers(t, 1)
	var (
		flowsPage  = image.Pt(70, 122)
		firstFlow  = image.Pt(500, 160)
		lastButton = image.Pt(editor.Size.X-32, 44)
		thirdStep  = image.Pt(600, 244)
		afterFirst = image.Pt(600, 174)
		fixStep    = image.Pt(300, 159)
		retry      = image.Pt(556, 170)
	)

	editor.Click(flowsPage)
	awaitAccent(editor, lastButton, true) // Record
	d.Until("the editor", func() bool {
		editor.Click(firstFlow)
		red, _, blue, _ := editor.Picture().At(lastButton.X, lastButton.Y).RGBA()
		return blue < red+0x8000
	})
	awaitAccent(editor, image.Pt(250, 114), true) // the line under the tab of steps
	drag(editor, thirdStep, afterFirst)

	// Agent access is off, and no dialog asks.
	openSheet(editor, lastButton)
	editor.AwaitFocus()
	editor.Xdotool("key", "Return")
	awaitAccent(editor, fixStep, true)
	site.Sees(t, "begun")

	openSheet(editor, fixStep)
	editor.AwaitFocus()
	editor.Xdotool("key", "ctrl+a", "type", "#finish")
	editor.Xdotool("key", "Return")
	awaitAccent(editor, fixStep, true)
	editor.Click(retry)
	site.Sees(t, "finished")
	check.Equal(t, "what the site saw", strings.Join(site.Events(), " "), "loaded begun finished")
	check.Contains(t, h.Run(t, "flow", "list", "--json"), `"unpublishedChanges":true`)
}

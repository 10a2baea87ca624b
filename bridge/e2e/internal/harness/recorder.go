//go:build unix

package harness

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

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

// StartRecording presses Record in the popup, and waits until the page in front, which has that address, is recorded.
func (w *World) StartRecording(window Window, page string) *Recorder {
	w.T.Helper()
	window.AwaitFocus()
	w.PressRecord("Record a flow")
	r := &Recorder{World: w, Window: window}
	r.At(page)
	return r
}

// On is At for a page that is not being recorded.
func (r *Recorder) On(page string) { r.page = page }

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

// PressMarker clicks a button of the recording's marker with the real mouse, once the marker has it.
func (r *Recorder) PressMarker(label string) {
	r.T.Helper()
	var at image.Point
	check.Eventually(r.T, "the marker has the button "+label, func() bool {
		_, err := fmt.Sscanf(r.inMarker(fmt.Sprintf(`{
			const box = [...this.querySelectorAll("button")].find((b) => b.textContent == %q)?.getBoundingClientRect();
			const x = (outerWidth - innerWidth) / 2 + box?.x + box?.width / 2;
			return box?.width && [x, outerHeight - innerHeight + box.y + box.height / 2].map(Math.round) }`, label)),
			"[%d,%d]", &at.X, &at.Y)
		return err == nil
	})
	r.Window.Click(at)
}

// AwaitMarker waits until the marker's last step has a text.
func (r *Recorder) AwaitMarker(lastStep string) {
	r.T.Helper()
	check.Eventually(r.T, "the marker's last step has "+lastStep, func() bool {
		return r.inMarker(fmt.Sprintf(`{ return this.querySelector("p:last-of-type")?.textContent.includes(%q) }`, lastStep)) == "true"
	})
}

// inMarker runs the body of a function on the marker's closed shadow root, and returns its value as JSON.
func (r *Recorder) inMarker(body string) (value string) {
	r.Browser.InTarget(r.T, r.page, func(ctx context.Context, page *chromedp.Target) {
		host := check.Must(cdp.Call(ctx, page, runtime.Evaluate,
			runtime.EvaluateParams{Expression: "document.documentElement.lastElementChild"}))
		described := check.Must(cdp.Call(ctx, page, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: host.Result.ObjectID}))
		if len(described.Node.ShadowRoots) == 0 {
			return
		}
		root := check.Must(cdp.Call(ctx, page, dom.ResolveNode,
			dom.ResolveNodeParams{BackendNodeID: described.Node.ShadowRoots[0].BackendNodeID}))
		called := check.Must(cdp.Call(ctx, page, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
			FunctionDeclaration: "function () " + body, ObjectID: root.Object.ObjectID, ReturnByValue: new(true),
		}))
		value = string(called.Result.Value)
	})
	return value
}

// AwaitText waits until the page shows a text, in its own elements or in a banner of Tabwarden's.
func (r *Recorder) AwaitText(text string) {
	r.T.Helper()
	check.Eventually(r.T, "the page shows "+text, func() bool {
		return r.Browser.Evaluate(r.T, r.page, fmt.Sprintf(`document.documentElement.innerText.includes(%q)`, text)) == "true"
	})
}

// Pick presses "Check this" or "Read this", and clicks an element.
func (r *Recorder) Pick(button, selector string) {
	r.T.Helper()
	r.PressMarker(button)
	r.AwaitText("Esc cancels")
	r.Press(selector)
	r.AwaitText("Tabwarden is recording")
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

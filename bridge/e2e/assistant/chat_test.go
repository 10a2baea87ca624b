package assistant_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// A chat is the assistant's page in a world's browser, worked by the user's keyboard.
type chat struct {
	*harness.World
	tb      testing.TB
	ctx     context.Context
	session *chromedp.Target
	link    string
	// patience is how long a condition may take to hold. A real model needs more than usual.
	patience time.Duration
}

const isIdle = `document.querySelector("#stop").hidden && !document.querySelector("[aria-busy=true]")`

// openChat pairs the assistant as a user of "tabwarden serve" does.
func openChat(w *harness.World, t testing.TB) *chat {
	t.Helper()
	c := chatAt(w, t, w.Home.Run(t, "assistant"))
	c.until("the message field has the focus", `document.activeElement?.id === "message"`)
	w.User(harness.Generous)
	// An earlier test may have chosen a mode, which this page has taken up by now.
	if c.value(`"tabwarden assistant mode" in localStorage`) == "true" {
		c.value(`localStorage.removeItem("tabwarden assistant mode")`)
		c.reload()
		c.until("the message field has the focus", `document.activeElement?.id === "message"`)
	}
	c.newChat()
	return c
}

func (c *chat) newChat() {
	c.tb.Helper()
	const current = `sessionStorage.getItem("tabwarden assistant chat")`
	before := c.value(current)
	c.value(`document.querySelector("#clear").click()`)
	c.until("a new chat is open", fmt.Sprintf(`%s !== %q && %s`, current, before, isIdle))
}

func (c *chat) reload() {
	c.tb.Helper()
	c.value(`window.isOld = true; location.reload()`)
	c.until("the page has loaded again", `!window.isOld && !document.querySelector("footer").hidden && `+isIdle)
}

// chooseMode picks who reads the messages: model, browser or commands.
func (c *chat) chooseMode(mode string) {
	c.value(fmt.Sprintf(`{ const select = document.querySelector("#mode");
		select.value = %q; select.dispatchEvent(new Event("change")) }`, mode))
}

// drop drags files onto the chat, and returns the reply.
func (c *chat) drop(paths ...string) string {
	c.tb.Helper()
	const count = `document.querySelectorAll(".mine").length`
	before := c.value(count)
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
		drag := input.DispatchDragEventParams{Type: kind, X: 200, Y: 200, Data: data}
		check.Must(cdp.Call(c.ctx, c.session, input.DispatchDragEvent, drag))
	}
	c.until("the chat has taken the files", count+` > `+before)
	return c.reply()
}

func chatAt(w *harness.World, t testing.TB, link string) *chat {
	t.Helper()
	var tab harness.BrowserTarget
	check.NoError(t, json.Unmarshal(w.Browser.DevTools(http.MethodPut, "new"), &tab))
	c := attachChat(w, t, tab.ID)
	c.link = link
	check.Must(cdp.Call(c.ctx, c.session, page.Navigate, page.NavigateParams{URL: link}))
	return c
}

func attachChat(w *harness.World, t testing.TB, targetID string) *chat {
	t.Helper()
	ctx, closeAllocator := remote.NewAllocator(context.Background(), "http://127.0.0.1:"+w.Browser.Port)
	t.Cleanup(closeAllocator)
	ctx, detach := chromedp.NewContext(ctx, chromedp.WithTargetID(target.ID(targetID)), chromedp.WithDetachOnCancel(),
		chromedp.WithLogf(func(string, ...any) {}))
	t.Cleanup(detach)
	check.NoError(t, chromedp.Do(ctx))
	return &chat{World: w, tb: t, ctx: ctx, session: chromedp.FromContext(ctx).Target, patience: check.Patience}
}

// value returns what an expression gives in the page: a string as it is, and anything else as JSON.
func (c *chat) value(expression string) (text string) {
	result, err := cdp.Call(c.ctx, c.session, runtime.Evaluate,
		runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true)})
	switch {
	case err != nil:
		return err.Error()
	case result.ExceptionDetails != nil:
		return result.ExceptionDetails.Exception.Description
	case json.Unmarshal(result.Result.Value, &text) != nil:
		return string(result.Result.Value)
	}
	return text
}

func (c *chat) until(what, expression string) {
	c.tb.Helper()
	held := false
	defer func() {
		if !held {
			c.tb.Log(c.value(`document.body.innerText`))
		}
	}()
	check.Within(c.tb, c.patience, what, func() bool { return c.value(expression) == "true" })
	held = true
}

func (c *chat) shows(text string) {
	c.tb.Helper()
	c.until("the page shows "+text, fmt.Sprintf(`document.body.innerText.includes(%q)`, text))
}

// send types a message and presses Enter.
func (c *chat) send(message string) {
	check.Must(cdp.Call(c.ctx, c.session, page.BringToFront, cdp.Empty{}))
	c.value(`document.querySelector("#message").focus()`)
	check.Must(cdp.Call(c.ctx, c.session, input.InsertText, input.InsertTextParams{Text: message}))
	check.Must(cdp.Call(c.ctx, c.session, input.DispatchKeyEvent,
		input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter"}))
}

// reply waits for the assistant to finish, and returns all that it has shown since the user's last message.
func (c *chat) reply() string {
	c.tb.Helper()
	c.until("the assistant has finished", isIdle)
	return c.value(`[...document.querySelectorAll(".mine:not(:has(~ .mine)) ~ *")].map((e) => e.textContent.trimEnd()).join("\n")`)
}

func (c *chat) say(message string) string {
	c.tb.Helper()
	c.send(message)
	return c.reply()
}

// press clicks the last button or link with a label.
func (c *chat) press(label string) {
	c.tb.Helper()
	if failure := c.value(fmt.Sprintf(`[...document.querySelectorAll("button, a")].findLast((e) => e.textContent === %q).click() ?? ""`, label)); failure != "" {
		c.tb.Fatalf("cannot press %s: %s\n%s", label, failure, c.value(`document.body.innerText`))
	}
}

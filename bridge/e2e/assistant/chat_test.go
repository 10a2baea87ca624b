package assistant_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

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
}

// openChat pairs the assistant as a user of "tabwarden serve" does.
func openChat(w *harness.World, t testing.TB) *chat {
	t.Helper()
	c := chatAt(w, t, w.Home.Run(t, "assistant"))
	c.until("the message field has the focus", `document.activeElement?.id === "message"`)
	w.User(harness.Generous)
	return c
}

func chatAt(w *harness.World, t testing.TB, link string) *chat {
	t.Helper()
	var tab harness.BrowserTarget
	check.NoError(t, json.Unmarshal(w.Browser.DevTools(http.MethodPut, "new"), &tab))
	ctx, closeAllocator := remote.NewAllocator(context.Background(), "http://127.0.0.1:"+w.Browser.Port)
	t.Cleanup(closeAllocator)
	ctx, detach := chromedp.NewContext(ctx, chromedp.WithTargetID(target.ID(tab.ID)), chromedp.WithDetachOnCancel(),
		chromedp.WithLogf(func(string, ...any) {}))
	t.Cleanup(detach)
	check.NoError(t, chromedp.Do(ctx))
	c := &chat{World: w, tb: t, ctx: ctx, session: chromedp.FromContext(ctx).Target, link: link}
	check.Must(cdp.Call(ctx, c.session, page.Navigate, page.NavigateParams{URL: link}))
	return c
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
	check.Eventually(c.tb, what, func() bool { return c.value(expression) == "true" })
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
	c.until("the assistant has finished", `document.querySelector("#stop").hidden`)
	return c.value(`[...document.querySelectorAll(".mine:not(:has(~ .mine)) ~ *")].map((e) => e.textContent).join("\n")`)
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

// A scriptedModel is an OpenAI-compatible server that gives the answers that a test has lined up.
type scriptedModel struct {
	*harness.Site
	answers atomic.Pointer[chan http.HandlerFunc]
}

type modelMessage struct {
	Role, Content string
	CallID        string `json:"tool_call_id"`
	Calls         []struct {
		ID       string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

type modelRequest struct {
	Model    string
	Messages []modelMessage
	Tools    []struct{ Function struct{ Name string } }
}

// useModel starts a scripted model and makes it the assistant's for the length of the test.
func useModel(w *harness.World, t testing.TB) *scriptedModel {
	m := &scriptedModel{Site: harness.NewSite(t, "127.0.0.1")}
	m.will()
	m.Handle("/v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		select {
		case answer := <-*m.answers.Load():
			w.Header().Set("Content-Type", "text/event-stream")
			answer(w, r)
		default:
			t.Error("the model was asked once too often")
		}
	})
	w.Home.Run(t, "assistant", "model", m.Origin, "scripted")
	t.Cleanup(func() {
		w.User(harness.Generous)
		w.Home.Run(t, "assistant", "model", "--none")
	})
	return m
}

func (m *scriptedModel) will(answers ...http.HandlerFunc) {
	queue := make(chan http.HandlerFunc, len(answers))
	for _, answer := range answers {
		queue <- answer
	}
	m.answers.Store(&queue)
}

// lastHeard returns the latest request, having checked that a strict server would take its messages.
func (m *scriptedModel) lastHeard(t testing.TB) (request modelRequest) {
	t.Helper()
	check.NoError(t, json.Unmarshal([]byte(m.Receives(t, "/v1/chat/completions").Body), &request))
	for i, message := range request.Messages {
		for n, call := range message.Calls {
			if at := i + 1 + n; at >= len(request.Messages) || request.Messages[at].CallID != call.ID ||
				!json.Valid([]byte(call.Function.Arguments)) {
				t.Errorf("the call %v is malformed, or has no result", call)
			}
		}
		if message.Role == "user" && request.Messages[i-1].Role == "user" {
			t.Error("the user speaks twice in a row")
		}
	}
	return request
}

func (r modelRequest) last() string { return r.Messages[len(r.Messages)-1].Content }

func modelChunk(delta args, ending any) string {
	return "data: " +
		string(check.Must(json.Marshal(args{"choices": []args{{"delta": delta, "finish_reason": ending}}}))) + "\n\n"
}

func modelStreams(chunks ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for _, chunk := range chunks {
			fmt.Fprint(w, chunk)
			w.(http.Flusher).Flush()
		}
	}
}

func modelSays(text string) http.HandlerFunc {
	var chunks []string
	for _, word := range strings.SplitAfter(text, " ") {
		chunks = append(chunks, modelChunk(args{"content": word}, nil))
	}
	return modelStreams(append(chunks, modelChunk(args{}, "stop"), "data: [DONE]\n\n")...)
}

// callChunks is a call whose arguments come in two pieces. They are sent as they are if they are a string.
func callChunks(index int, tool string, arguments any) string {
	text, raw := arguments.(string)
	if !raw {
		text = string(check.Must(json.Marshal(arguments)))
	}
	half := len([]rune(text)) / 2
	return modelChunk(args{"tool_calls": []args{{"index": index, "id": fmt.Sprint("call", index), "function": args{
		"name": tool, "arguments": string([]rune(text)[:half]),
	}}}}, nil) +
		modelChunk(args{"tool_calls": []args{{
			"index": index, "function": args{"arguments": string([]rune(text)[half:])},
		}}}, nil)
}

func modelCalls(tool string, arguments any) http.HandlerFunc {
	return modelStreams(callChunks(0, tool, arguments), modelChunk(args{}, "tool_calls"), "data: [DONE]\n\n")
}

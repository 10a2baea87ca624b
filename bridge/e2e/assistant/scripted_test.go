package assistant_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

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

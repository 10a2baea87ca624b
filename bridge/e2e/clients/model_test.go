//go:build clients

package clients_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

const (
	// pageText is the title of the page that the model opens. It can reach the model only in the tool's result.
	pageText = "The parcel arrives on Tuesday"
	// lastWords is what the model says once it has read that.
	lastWords = "I have read the page."
)

// A model speaks the APIs of Anthropic, OpenAI and Gemini. It opens one address with chrome_navigate, and reads the result.
type model struct {
	*httptest.Server
	address string

	mu       sync.Mutex
	searched bool
	called   bool
	requests []string
}

// A move is the model's reply: a call if tool is set, and else a text.
type move struct {
	tool, namespace string
	arguments       object
	text            string
}

func newModel(t *testing.T, address string) *model {
	m := &model{address: address}
	m.Server = httptest.NewServer(m)
	t.Cleanup(func() {
		m.Close()
		if t.Failed() {
			for _, request := range m.requests {
				t.Log("the model was sent", request)
			}
		}
	})
	return m
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, r.URL.Path+" "+string(body))
	var events []object
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		events = anthropicEvents(m.next(body))
	case strings.HasSuffix(path, "/responses"):
		events = openAIEvents(m.next(body))
	case strings.HasSuffix(path, ":streamGenerateContent"):
		events = geminiEvents(m.next(body))
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if kind := event["type"]; kind != nil {
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func (m *model) next(body []byte) move {
	if strings.Contains(string(body), pageText) {
		return move{text: lastWords}
	}
	var request struct{ Tools []offeredTool }
	_ = json.Unmarshal(body, &request) // a request for a title, say, has no tools
	tool, namespace := findTool(request.Tools, "chrome_navigate")
	if search, _ := findTool(request.Tools, "ToolSearch"); tool == "" && search != "" && !m.searched {
		m.searched = true // Claude Code offers a server's tools only once the model has asked for them
		return move{tool: search, arguments: object{"query": "chrome_navigate"}}
	}
	if tool == "" || m.called {
		return move{text: "I cannot go on."}
	}
	m.called = true
	return move{tool: tool, namespace: namespace, arguments: object{"url": m.address}}
}

// An offeredTool is a tool, one of OpenAI's namespaces, or one of Gemini's groups.
type offeredTool struct {
	Name                 string
	Tools                []offeredTool
	FunctionDeclarations []offeredTool
}

// findTool returns the name that a client has given a tool.
func findTool(offered []offeredTool, ownName string) (name, namespace string) {
	for _, tool := range offered {
		if strings.HasSuffix(tool.Name, ownName) {
			return tool.Name, ""
		}
		if name, _ := findTool(append(tool.Tools, tool.FunctionDeclarations...), ownName); name != "" {
			return name, tool.Name
		}
	}
	return "", ""
}

func encode(value any) string { return string(check.Must(json.Marshal(value))) }

func anthropicEvents(m move) []object {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": m.text}
	reason := "end_turn"
	if m.tool != "" {
		block = object{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": m.tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": encode(m.arguments)}
		reason = "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	message := object{"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage}
	return []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": usage},
		{"type": "message_stop"},
	}
}

func openAIEvents(m move) []object {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": m.text}}}
	if m.tool != "" {
		item = object{"type": "function_call", "call_id": "call_1", "name": m.tool, "arguments": encode(m.arguments)}
	}
	if m.namespace != "" {
		item["namespace"] = m.namespace
	}
	return []object{
		{"type": "response.created", "response": object{"id": "resp_1"}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": "resp_1"}},
	}
}

func geminiEvents(m move) []object {
	part := object{"text": m.text}
	if m.tool != "" {
		part = object{"functionCall": object{"name": m.tool, "args": m.arguments}}
	}
	return []object{{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}}}
}

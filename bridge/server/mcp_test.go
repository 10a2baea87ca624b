package server

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/bridge/tools/devtools"
	"github.com/tabwarden/tabwarden/consent"
)

// resultOf returns, as JSON, what a client gets from a tool that fails.
func resultOf(t *testing.T, failure error, hints fault.Vocabulary) string {
	t.Helper()
	s := serverWithGate(t)
	tool := tools.DefineText(tools.TextTool{Name: "fail"}, func(context.Context, *browser.Call, struct{}) (tools.Text, error) {
		return tools.Text{}, failure
	})
	result, err := s.handler(tool, hints)(t.Context(), mcp.CallToolRequest{})
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

type noRecord struct{ consent.Record }

func (noRecord) AddEntry(consent.Entry) (int64, error) { return 1, nil }

func TestOnlyAFlowThatGoesOnIsMarkedAsStillRunning(t *testing.T) {
	const mark = `"_meta":{"tabwarden/stillRunning":true}`
	if result := resultOf(t, library.ErrStillRunning, nil); !strings.Contains(result, mark) {
		t.Errorf("a flow that goes on gives %s", result)
	}
	if result := resultOf(t, fault.Parse(library.ErrStillRunning.Error()), nil); strings.Contains(result, "_meta") {
		t.Errorf("another failure with the same words gives %s", result)
	}
}

func TestOnlyTheHintOfAFailureFollowsTheVocabulary(t *testing.T) {
	failure := fault.New(fault.ScriptFailed, "it threw %s. %s", "chrome_navigate is not defined", fault.MendScript)
	want := "script_failed: it threw chrome_navigate is not defined. Mend it and call again."
	if result := resultOf(t, failure, devtools.Vocabulary()); !strings.Contains(result, want) {
		t.Errorf("got %s, want %s", result, want)
	}
}

package library

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
)

func TestStepsAreStoredWithTheirMessages(t *testing.T) {
	sentence := (&flow.Step{Kind: flow.Back}).Wording(nil)
	entry := replay.LogEntry{Sentence: sentence.String(), Wording: replay.LogWording{Sentence: sentence}}
	if forAgents, err := json.Marshal(entry); err != nil || strings.Contains(string(forAgents), "step.back") {
		t.Errorf("a tool's result would hold %s (%v)", forAgents, err)
	}
	logs, err := encodeSteps([]replay.LogEntry{entry})
	if err != nil {
		t.Fatal(err)
	}
	if steps, err := decodeSteps(logs); err != nil || !steps[0].Wording.Sentence.Translatable() {
		t.Errorf("%s came back as %+v (%v)", logs, steps, err)
	}
}

func TestStepsStoredWithoutMessagesShowTheirEnglish(t *testing.T) {
	steps, err := decodeSteps([]byte(`[
		{"step": "1", "sentence": "If “a”", "status": "success", "message": "It holds."},
		{"step": "2", "sentence": "Click “b”", "status": "failed", "message": "not_found: there is none."}]`))
	var shown []string
	for _, step := range steps {
		shown = append(shown, step.Wording.Sentence.String(), step.Wording.Remark.String())
	}
	if got, want := strings.Join(shown, "|"), "If “a”|It holds.|Click “b”|there is none."; err != nil || got != want {
		t.Errorf("got %s, want %s (%v)", got, want, err)
	}
}

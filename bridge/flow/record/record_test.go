package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	moments := []browser.Moment{{Step: flow.Step{Kind: flow.Click}}}
	for range flow.MaxSteps {
		moments = append(moments, browser.Moment{Step: flow.Step{Kind: flow.Reload}})
	}
	draft := Flow("", "a recording", moments)
	if err := draft.Flow.Validate(); err != nil {
		t.Error(err)
	}
	for _, want := range []string{"click was left out: it needs a target", "2,000 steps at most"} {
		if !strings.Contains(fmt.Sprint(draft.Notes), want) {
			t.Errorf("no %q in %q", want, draft.Notes)
		}
	}
}

package fault

import (
	"errors"
	"strings"
	"testing"
)

func TestAHintSurvivesWrapping(t *testing.T) {
	hide := strings.NewReplacer("hunter2", "•••").Replace
	inner := New(NoSuchTab, "no tab shows hunter2. %s", ListTabs)
	err := Suffix(Prefix(New(FlowFailed, "it failed: %v", Conceal(inner, hide)), "step %d: ", 2), " 100% done.")
	for want, vocabulary := range map[string]Vocabulary{
		"List the tabs with get_windows_and_tabs.": nil,
		"Look.": {ListTabs: "Look."},
	} {
		want = "flow_failed: step 2: it failed: no_such_tab: no tab shows •••. " + want + " 100% done."
		if got := vocabulary.Failure(err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAdviceIsForTheAgentAlone(t *testing.T) {
	err := Prefix(Advise(New(Denied, "it says “Ask the boss”."), "Ask the user."), "step 1: ")
	for got, want := range map[string]string{
		err.Error():                     "denied: step 1: it says “Ask the boss”. Ask the user.",
		ForUser(err):                    "step 1: it says “Ask the boss”.",
		ForUser(errors.New("open: no")): "open: no",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

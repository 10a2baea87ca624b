package input

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

func TestWhichOptionAValueNames(t *testing.T) {
	options := []option{
		{Label: "2", Title: "2", Value: "1"},
		{Label: "Three", Title: "Three", Value: "2"},
		{Label: "bug Something is broken", Title: "bug", Value: "7"},
		{Label: "Ann Sales", Title: "Ann"},
		{Label: "Ann Support", Title: "Ann"},
		{Label: "Old", Title: "Old", Disabled: true},
	}
	for value, want := range map[string]string{
		"2":            "2",
		"7":            "bug Something is broken",
		"bug":          "bug Something is broken",
		" THREE ":      "Three",
		"Ann  Support": "Ann Support",
		"Ann":          string(fault.BadArgument),
		"Thr":          string(fault.NotFound),
		"Old":          string(fault.Disabled),
	} {
		found, err := onlyOption(matchingOptions(options, value), value, labelsOf(options))
		got := found.Label
		if err != nil {
			got = string(fault.CodeOf(err))
		}
		if got != want {
			t.Errorf("%q names %q, want %q", value, got, want)
		}
	}
}

func TestWhichKeysAreTextForACodeEditor(t *testing.T) {
	for typed, want := range map[string]string{
		"a:\n\tb\n": "a:\n\tb\n",
		"run()\n":   "run()",
		"(":         "",
		"\n\n\t":    "",
	} {
		strokes, err := keys.Text(typed)
		if got := codeText(strokes); err != nil || got != want {
			t.Errorf("%q goes in as %q, want %q (%v)", typed, got, want, err)
		}
	}
	if strokes, err := keys.Chords("a b Escape"); err != nil || codeText(strokes) != "" {
		t.Errorf("named keys were taken for text (%v)", err)
	}
}

func TestFailureListsOnlySomeOptions(t *testing.T) {
	listed := listLabels(strings.Fields(strings.Repeat("x ", 1000)))
	if strings.Count(listed, "x") != 30 || !strings.HasSuffix(listed, "…") {
		t.Errorf("got %s", listed)
	}
}

package keys

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

func TestParse(t *testing.T) {
	for sequence, want := range map[string]string{
		"Enter":           "[Enter]",
		"Ctrl+A, Delete":  "[Ctrl+A Delete]",
		"cmd+shift+z":     "[Meta+Shift+Z]",
		"Backspace Enter": "[Backspace Enter]",
		"a, b":            "[a b]",
		"Ctrl++":          "[Ctrl++]",
		"Ctrl+,":          "[Ctrl+,]",
		",":               "[,]",
		" ":               "[Space]",
		"1,5":             "[1 , 5]",
		"a b":             "[a Space b]",
		"Hi, Al":          "[H i , Space A l]",
		"Help":            "[H e l p]",
		"2+2":             "[2 + 2]",
		"Я\n":             "[Я Enter]",
		"Ctrl+Nothing":    "error",
		"a\x00":           "error",
	} {
		strokes, err := Parse(sequence)
		got := fmt.Sprint(strokes)
		if err != nil {
			got = "error"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", sequence, got, want)
		}
	}
}

func TestEveryWayToNameKeysHasTheLimit(t *testing.T) {
	for unit, parse := range map[string]func(string) ([]Stroke, error){"a": Parse, "Tab ": Parse, "Up ": Chords} {
		if strokes, err := parse(strings.Repeat(unit, MaxStrokes)); len(strokes) != MaxStrokes {
			t.Errorf("%q at the limit: %d keys, %v", unit, len(strokes), err)
		}
		if _, err := parse(strings.Repeat(unit, MaxStrokes+1)); fault.CodeOf(err) != fault.TooLarge {
			t.Errorf("%q past the limit: %v", unit, err)
		}
	}
}

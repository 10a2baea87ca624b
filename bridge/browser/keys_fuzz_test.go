package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

func FuzzParseKeys(f *testing.F) {
	for _, seed := range []string{"Ctrl+A, Delete", "Shift+", "+,+", "世界", "Tab\tTab", "Ctrl+, Ctrl++", "a\r\nb", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, keys string) {
		for name, parse := range map[string]func(string) ([]Stroke, error){"keys": ParseKeys, "chords": ChordStrokes, "text": TextStrokes, "literal": LiteralStrokes} {
			strokes, err := parse(keys)
			if code := fault.CodeOf(err); err != nil && code != fault.BadArgument && code != fault.TooLarge {
				t.Errorf("%q as %s: %v", keys, name, err)
			}
			if len(strokes) == 0 {
				continue
			}
			if action, _ := wordKeys(&element{TakesText: true}, leadingRun(strokes)); action == "" {
				t.Errorf("%q as %s has no sentence", keys, name)
			}
			if name == "literal" && slices.ContainsFunc(strokes, func(s Stroke) bool { return !s.types() }) {
				t.Errorf("%q does more than type: %v", keys, strokes)
			}
		}
	})
}

func TestEveryWayToNameKeysHasTheLimit(t *testing.T) {
	for unit, parse := range map[string]func(string) ([]Stroke, error){"a": ParseKeys, "Tab ": ParseKeys, "Up ": ChordStrokes} {
		if strokes, err := parse(strings.Repeat(unit, maxStrokes)); len(strokes) != maxStrokes {
			t.Errorf("%q at the limit: %d keys, %v", unit, len(strokes), err)
		}
		if _, err := parse(strings.Repeat(unit, maxStrokes+1)); fault.CodeOf(err) != fault.TooLarge {
			t.Errorf("%q past the limit: %v", unit, err)
		}
	}
}

package input

import (
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

func FuzzParseKeys(f *testing.F) {
	for _, seed := range []string{"Ctrl+A, Delete", "Shift+", "+,+", "世界", "Tab\tTab", "Ctrl+, Ctrl++", "a\r\nb", "\xff"} {
		f.Add(seed)
	}
	parsers := map[string]func(string) ([]keys.Stroke, error){
		"keys": keys.Parse, "chords": keys.Chords, "text": keys.Text, "literal": keys.Literal,
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, parse := range parsers {
			strokes, err := parse(text)
			if code := fault.CodeOf(err); err != nil && code != fault.BadArgument && code != fault.TooLarge {
				t.Errorf("%q as %s: %v", text, name, err)
			}
			if len(strokes) == 0 {
				continue
			}
			if describeKeys(&driver.Element{TakesText: true}, untilFocusMayMove(strokes)).String() == "" {
				t.Errorf("%q as %s has no sentence", text, name)
			}
			if name == "literal" && slices.ContainsFunc(strokes, func(s keys.Stroke) bool { return !s.Types() }) {
				t.Errorf("%q does more than type: %v", text, strokes)
			}
		}
	})
}

func TestKeysAreWordedAsTextsAndPresses(t *testing.T) {
	field := &driver.Element{Role: "textbox", Name: "Search", TakesText: true}
	password := &driver.Element{Role: "textbox", Name: "PIN", TakesText: true, Secret: true}
	button := &driver.Element{Role: "button", Name: "Go"}
	for _, c := range []struct {
		target   *driver.Element
		sequence string
		want     string
	}{
		{field, "a b\n", "Type “a b”, then press Enter in field “Search”"},
		{field, "Up, Up, x", "Press ArrowUp 2 times, then type “x” in field “Search”"},
		{password, "1234", "Type " + consent.Dots + " in field “PIN”"},
		{button, " ", "Press Space on button “Go”"},
		{field, strings.Repeat("x", 300), "Type into field “Search”"},
	} {
		strokes, err := keys.Parse(c.sequence)
		got := PressKind{Strokes: strokes}.Describe(approval.Action{Target: c.target}).Sentence.String()
		if err != nil || got != c.want {
			t.Errorf("%q: got %q (%v), want %q", c.sequence, got, err, c.want)
		}
	}
}

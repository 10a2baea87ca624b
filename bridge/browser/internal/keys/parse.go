package keys

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/chromedp/kb"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// MaxStrokes bounds one call's typing, which goes key by key.
const MaxStrokes = 5000

var errTooMany = fault.New(fault.TooLarge, "at most %d keys can be pressed in one call. %s", MaxStrokes, fault.FillLongText)

// Text returns the strokes that type a text. A line break is Enter, and a tab is Tab.
func Text(text string) ([]Stroke, error) {
	if utf8.RuneCountInString(text) > MaxStrokes {
		return nil, errTooMany
	}
	var strokes []Stroke
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(r) && !strings.ContainsRune("\n\r\t", r) {
			return nil, fault.New(fault.BadArgument,
				"the text holds the control character %U. Name such keys instead, as in Backspace.", r)
		}
		strokes = append(strokes, Character(r))
	}
	return strokes, nil
}

// Literal is [Text] for a value that must stay text: a line break does not press Enter, nor a tab Tab.
func Literal(text string) ([]Stroke, error) {
	strokes, err := Text(text)
	for i, stroke := range strokes {
		switch stroke.Key() {
		case "Enter":
			strokes[i] = Stroke{key: kb.Key{Key: "\n", Print: true}, literal: true}
		case "Tab":
			strokes[i] = Stroke{key: kb.Key{Key: "\t", Print: true}, literal: true}
		}
	}
	return strokes, err
}

// Chords reads keys that are separated by spaces or commas, such as "Ctrl+A Delete".
func Chords(chords string) ([]Stroke, error) {
	var strokes []Stroke
	for text := range strings.FieldsSeq(chords) {
		if len(text) > 1 && !strings.HasSuffix(text, "+,") {
			text = strings.TrimSuffix(text, ",")
		}
		parsed := parseChord(text)
		if !parsed.valid {
			return nil, unknownKey(text)
		}
		if len(strokes) == MaxStrokes {
			return nil, errTooMany
		}
		strokes = append(strokes, parsed.stroke)
	}
	return strokes, nil
}

// Parse reads a sequence of keys, such as "Ctrl+A, Delete". What is not such a sequence is a text to type.
func Parse(sequence string) ([]Stroke, error) {
	if len(sequence) > 8*MaxStrokes {
		return Text(sequence)
	}
	parts, splitAtSpaces := splitSequence(sequence)
	var strokes []Stroke
	anyNamed := false
	for _, part := range parts {
		text := strings.TrimSpace(part)
		parsed := parseChord(text)
		switch {
		case !parsed.valid && parsed.stroke.Modified() && !strings.Contains(text, " "):
			return nil, unknownKey(part)
		case !parsed.valid, splitAtSpaces && !parsed.named, strings.ContainsAny(part, "\n\t"):
			return Text(sequence)
		case len(strokes) == MaxStrokes:
			return nil, errTooMany
		}
		anyNamed = anyNamed || parsed.named
		strokes = append(strokes, parsed.stroke)
	}
	if !anyNamed && !strings.Contains(sequence, ", ") { // "1,5" is a number
		return Text(sequence)
	}
	return strokes, nil
}

func splitSequence(sequence string) (parts []string, splitAtSpaces bool) {
	switch {
	case parseChord(strings.TrimSpace(sequence)).valid:
		return []string{sequence}, false
	case strings.Contains(sequence, ","):
		return strings.Split(sequence, ","), false
	}
	return strings.Fields(sequence), true
}

type chord struct {
	stroke Stroke
	named  bool // false for a bare character
	valid  bool
}

// parseChord reads one key such as "Ctrl+Shift+K".
func parseChord(text string) chord {
	var held kb.Modifier
	for {
		name, rest, _ := strings.Cut(text, "+")
		modifier := modifierByName[strings.ToLower(strings.TrimSpace(name))]
		if rest == "" || modifier == 0 {
			break
		}
		held |= modifier
		text = strings.TrimSpace(rest)
	}
	if key, named := keyByName()[strings.ToLower(text)]; named {
		return chord{stroke: Stroke{key: key, held: held}, named: true, valid: true}
	}
	r, size := utf8.DecodeRuneInString(text)
	if held&kb.ModifierShift != 0 {
		r = unicode.ToUpper(r)
	} else if held != 0 {
		r = unicode.ToLower(r)
	}
	return chord{
		stroke: Stroke{key: Character(r).key, held: held},
		named:  held != 0,
		valid:  size > 0 && size == len(text) && !unicode.IsControl(r),
	}
}

func unknownKey(text string) error {
	return fault.New(fault.BadArgument, "%s is not a key. Name keys like Enter, ArrowDown or Ctrl+A.",
		consent.Quote(text, 40))
}

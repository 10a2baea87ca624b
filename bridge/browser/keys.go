package browser

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/chromedp/kb"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// maxStrokes bounds one call's typing, which goes key by key.
const maxStrokes = 5000

var errTooManyKeys = fault.New(fault.TooLarge, "at most %d keys can be pressed in one call. Enter a long text with chrome_fill_or_select.", maxStrokes)

// A Stroke is one key, pressed with some modifiers held.
type Stroke struct {
	literal bool // it is entered as text, with no key
	key     kb.Key
	held    kb.Modifier
}

var modifierByName = map[string]kb.Modifier{
	"ctrl": kb.ModifierCtrl, "control": kb.ModifierCtrl, "alt": kb.ModifierAlt, "option": kb.ModifierAlt, "shift": kb.ModifierShift,
	"meta": kb.ModifierMeta, "cmd": kb.ModifierMeta, "command": kb.ModifierMeta, "win": kb.ModifierMeta, "super": kb.ModifierMeta,
}

// keyByName leaves out the exotic keys, whose names (Help, Find, Open, Save) are likelier to be meant as text.
var keyByName = sync.OnceValue(func() map[string]kb.Key {
	names := "Enter Tab Backspace Delete Escape Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight " +
		"Shift Control Alt Meta CapsLock ContextMenu F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 "
	keys := map[string]kb.Key{"space": *kb.Keys[' '], "comma": *kb.Keys[','], "plus": *kb.Keys['+']}
	for _, key := range kb.Keys {
		if len(key.Key) > 1 && strings.Contains(" "+names, " "+key.Key+" ") {
			keys[strings.ToLower(key.Key)] = *key
		}
	}
	keys["enter"], keys["tab"] = *kb.Keys['\r'], *kb.Keys['\t']
	for alias, name := range map[string]string{
		"return": "enter", "esc": "escape", "del": "delete", "up": "arrowup", "down": "arrowdown", "left": "arrowleft", "right": "arrowright",
		"ctrl": "control", "page_up": "pageup", "page_down": "pagedown",
	} {
		keys[alias] = keys[name]
	}
	return keys
})

func namedStroke(name string) Stroke { return Stroke{key: keyByName()[strings.ToLower(name)]} }

func characterStroke(r rune) Stroke {
	if r == '\n' {
		return namedStroke("Enter")
	}
	if key := kb.Keys[r]; key != nil && r < unicode.MaxASCII {
		return Stroke{key: *key}
	}
	return Stroke{key: kb.Key{Key: string(r), Text: string(r), Unmodified: string(r), Print: true}}
}

// TextStrokes returns the keys that type a text. A line break is Enter, and a tab is Tab.
func TextStrokes(text string) ([]Stroke, error) {
	if utf8.RuneCountInString(text) > maxStrokes {
		return nil, errTooManyKeys
	}
	var strokes []Stroke
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(r) && !strings.ContainsRune("\n\r\t", r) {
			return nil, fault.New(fault.BadArgument, "the text holds the control character %U. Name such keys instead, as in Backspace.", r)
		}
		strokes = append(strokes, characterStroke(r))
	}
	return strokes, nil
}

// LiteralStrokes is TextStrokes for a value that must stay text: a line break does not press Enter, nor a tab Tab.
func LiteralStrokes(text string) ([]Stroke, error) {
	strokes, err := TextStrokes(text)
	for i, s := range strokes {
		if character, is := map[string]string{"Enter": "\n", "Tab": "\t"}[s.key.Key]; is {
			strokes[i] = Stroke{key: kb.Key{Key: character, Print: true}, literal: true}
		}
	}
	return strokes, err
}

// parseChord reads one key such as "Ctrl+Shift+K". Named is false for a bare character.
func parseChord(chord string) (s Stroke, named, ok bool) {
	for {
		name, rest, more := strings.Cut(chord, "+")
		modifier := modifierByName[strings.ToLower(strings.TrimSpace(name))]
		if !more || rest == "" || modifier == 0 {
			break
		}
		s.held, chord = s.held|modifier, strings.TrimSpace(rest)
	}
	if s.key, named = keyByName()[strings.ToLower(chord)]; named {
		return s, true, true
	}
	r, size := utf8.DecodeRuneInString(chord)
	if s.held&kb.ModifierShift != 0 {
		r = unicode.ToUpper(r)
	} else if s.held != 0 {
		r = unicode.ToLower(r)
	}
	s.key = characterStroke(r).key
	return s, s.held != 0, size > 0 && size == len(chord) && !unicode.IsControl(r)
}

// ChordStrokes reads keys that are separated by spaces or commas, such as "Ctrl+A Delete".
func ChordStrokes(keys string) ([]Stroke, error) {
	var strokes []Stroke
	for chord := range strings.FieldsSeq(keys) {
		if len(chord) > 1 && !strings.HasSuffix(chord, "+,") {
			chord = strings.TrimSuffix(chord, ",")
		}
		s, _, ok := parseChord(chord)
		if !ok {
			return nil, unknownKey(chord)
		} else if len(strokes) == maxStrokes {
			return nil, errTooManyKeys
		}
		strokes = append(strokes, s)
	}
	return strokes, nil
}

func unknownKey(chord string) error {
	return fault.New(fault.BadArgument, "%s is not a key. Name keys like Enter, ArrowDown or Ctrl+A.", consent.Quote(chord, 40))
}

// ParseKeys reads a sequence of keys, such as "Ctrl+A, Delete". What is not such a sequence is a text to type.
func ParseKeys(keys string) ([]Stroke, error) {
	if len(keys) > 8*maxStrokes {
		return TextStrokes(keys)
	}
	parts, spaced := strings.Split(keys, ","), false
	if _, _, whole := parseChord(strings.TrimSpace(keys)); whole {
		parts = []string{keys}
	} else if len(parts) == 1 {
		parts, spaced = strings.Fields(keys), true
	}
	var strokes []Stroke
	names := 0
	for _, part := range parts {
		s, named, ok := parseChord(strings.TrimSpace(part))
		switch {
		case !ok && s.held != 0 && !strings.Contains(strings.TrimSpace(part), " "):
			return nil, unknownKey(part)
		case !ok || spaced && !named || strings.ContainsAny(part, "\n\t"):
			return TextStrokes(keys)
		case len(strokes) == maxStrokes:
			return nil, errTooManyKeys
		case named:
			names++
		}
		strokes = append(strokes, s)
	}
	if names == 0 && !strings.Contains(keys, ", ") { // "1,5" is a number
		return TextStrokes(keys)
	}
	return strokes, nil
}

// modifierNames returns, for example, "Ctrl+Shift+".
func modifierNames(held kb.Modifier) (names string) {
	for _, m := range []kb.Modifier{kb.ModifierCtrl, kb.ModifierMeta, kb.ModifierAlt, kb.ModifierShift} {
		if held&m != 0 {
			names += m.String() + "+"
		}
	}
	return names
}

// String names the key as it is parsed.
func (s Stroke) String() string {
	name := s.key.Key
	if name == " " {
		name = "Space"
	} else if s.held != 0 && len(name) == 1 {
		name = strings.ToUpper(name)
	}
	return modifierNames(s.held) + name
}

func (s Stroke) shortcut() bool { return s.held&(kb.ModifierCtrl|kb.ModifierMeta) != 0 }

// types reports whether the key puts a character into a field.
func (s Stroke) types() bool {
	return s.held&^kb.ModifierShift == 0 && utf8.RuneCountInString(s.key.Key) == 1
}

func (s Stroke) pastes() bool {
	return s.shortcut() && strings.EqualFold(s.key.Key, "v") || s.key.Key == "Insert" && s.held&kb.ModifierShift != 0
}

// commands names the editing that a shortcut does. On macOS the page would not do it by itself.
func (s Stroke) commands() []string {
	command := map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo"}[s.key.Key]
	if !s.shortcut() || s.held&kb.ModifierAlt != 0 || command == "" {
		return nil
	}
	return []string{command}
}

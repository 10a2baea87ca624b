// Package keys turns the names of keys, and text to type, into key presses.
package keys

import (
	"strings"
	"unicode"
	"unicode/utf8"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// A Stroke is one key, pressed with some modifiers held.
type Stroke struct {
	literal bool // it is entered as text, with no key event
	key     kb.Key
	held    kb.Modifier
}

// Named returns the stroke for a name such as "Enter".
func Named(name string) Stroke { return Stroke{key: keyByName()[strings.ToLower(name)]} }

// Character returns the stroke that types a character.
func Character(r rune) Stroke {
	if r == '\n' {
		return Named("Enter")
	}
	if key := kb.Keys[r]; key != nil && r < unicode.MaxASCII {
		return Stroke{key: *key}
	}
	return Stroke{key: kb.Key{Key: string(r), Text: string(r), Unmodified: string(r), Print: true}}
}

// ModifierNames returns, for example, "Ctrl+Shift".
func ModifierNames(held kb.Modifier) string {
	var names []string
	for _, modifier := range []kb.Modifier{kb.ModifierCtrl, kb.ModifierMeta, kb.ModifierAlt, kb.ModifierShift} {
		if held&modifier != 0 {
			names = append(names, modifier.String())
		}
	}
	return strings.Join(names, "+")
}

// String names the stroke in the form that [Parse] reads.
func (s Stroke) String() string {
	name := s.key.Key
	if name == " " {
		name = "Space"
	}
	if s.held == 0 {
		return name
	}
	if len(name) == 1 {
		name = strings.ToUpper(name)
	}
	return ModifierNames(s.held) + "+" + name
}

// Key returns the key without its modifiers, as KeyboardEvent.key spells it.
func (s Stroke) Key() string { return s.key.Key }

// Literal reports whether the stroke is entered as text, with no key event.
func (s Stroke) Literal() bool { return s.literal }

// Modified reports whether any modifier is held.
func (s Stroke) Modified() bool { return s.held != 0 }

// WithAlt reports whether Alt is held.
func (s Stroke) WithAlt() bool { return s.held&kb.ModifierAlt != 0 }

// Shortcut reports whether Ctrl or Meta is held.
func (s Stroke) Shortcut() bool { return s.held&(kb.ModifierCtrl|kb.ModifierMeta) != 0 }

// Types reports whether the stroke puts a character into a field.
func (s Stroke) Types() bool {
	return s.held&^kb.ModifierShift == 0 && utf8.RuneCountInString(s.key.Key) == 1
}

// Pastes reports whether the stroke is a shortcut for pasting.
func (s Stroke) Pastes() bool {
	shiftInsert := s.key.Key == "Insert" && s.held&kb.ModifierShift != 0
	return shiftInsert || s.Shortcut() && strings.EqualFold(s.key.Key, "v")
}

// Events returns the two CDP events of a stroke. They have no native key code,
// so the browser never takes them for a shortcut of its own, such as Ctrl+W.
func Events(s Stroke) (down, up cdpinput.DispatchKeyEventParams) {
	up = cdpinput.DispatchKeyEventParams{
		Type:                  kb.KeyUp,
		Key:                   s.key.Key,
		Code:                  s.key.Code,
		WindowsVirtualKeyCode: s.key.Windows,
		Modifiers:             int64(s.held),
	}
	if s.key.Shift {
		up.Modifiers |= int64(kb.ModifierShift)
	}
	down = up
	down.Type = kb.KeyRawDown
	down.Commands = s.editingCommands()
	if s.key.Print && s.held&^kb.ModifierShift == 0 {
		down.Type = kb.KeyDown
		down.Text = s.key.Text
		down.UnmodifiedText = s.key.Unmodified
	}
	return down, up
}

var commandByKey = map[string]string{
	"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo",
}

// editingCommands names the editing that a shortcut does. On macOS the page would not do it by itself.
func (s Stroke) editingCommands() []string {
	command := commandByKey[s.key.Key]
	if command == "" || !s.Shortcut() || s.WithAlt() {
		return nil
	}
	return []string{command}
}

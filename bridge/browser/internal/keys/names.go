package keys

import (
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/chromedp/kb"
)

var modifierByName = map[string]kb.Modifier{
	"ctrl": kb.ModifierCtrl, "control": kb.ModifierCtrl,
	"alt": kb.ModifierAlt, "option": kb.ModifierAlt,
	"shift": kb.ModifierShift,
	"meta":  kb.ModifierMeta, "cmd": kb.ModifierMeta, "command": kb.ModifierMeta,
	"win": kb.ModifierMeta, "super": kb.ModifierMeta,
}

// commonKeys leaves out the exotic keys, whose names (Help, Find, Open, Save) are likelier to be meant as text.
const commonKeys = "Enter Tab Backspace Delete Escape Insert Home End PageUp PageDown " +
	"ArrowUp ArrowDown ArrowLeft ArrowRight Shift Control Alt Meta CapsLock ContextMenu " +
	"F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"

var keyAliases = map[string]string{
	"return": "enter", "esc": "escape", "del": "delete", "ctrl": "control",
	"up": "arrowup", "down": "arrowdown", "left": "arrowleft", "right": "arrowright",
	"page_up": "pageup", "page_down": "pagedown",
}

// keyByName returns the keys that have a name, by that name in lower case.
var keyByName = sync.OnceValue(func() map[string]kb.Key {
	byName := map[string]kb.Key{"space": *kb.Keys[' '], "comma": *kb.Keys[','], "plus": *kb.Keys['+']}
	common := strings.Fields(commonKeys)
	for _, key := range kb.Keys {
		if slices.Contains(common, key.Key) {
			byName[strings.ToLower(key.Key)] = *key
		}
	}
	// The table may hold several keys with these two names.
	byName["enter"] = *kb.Keys['\r']
	byName["tab"] = *kb.Keys['\t']
	for alias, name := range keyAliases {
		byName[alias] = byName[name]
	}
	return byName
})

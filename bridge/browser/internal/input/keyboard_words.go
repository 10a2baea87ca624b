package input

import (
	"strings"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/consent"
)

// maxKeysInSentence is the longest list of keys that a sentence holds, in characters. A longer one goes below it.
const maxKeysInSentence = 2 * approval.ValueInSentence

// PressKind is the [approval.Kind] of pressing keys.
type PressKind struct{ Strokes []keys.Stroke }

// Describe implements [approval.Kind]. It gives, for example: Type “hello”, then press Enter in field “Search”.
func (k PressKind) Describe(a approval.Action) approval.Description {
	el := a.Target
	description := approval.Description{Verb: verbType}
	list := describeKeys(el, k.Strokes)
	var sentence consent.Message
	switch {
	case utf8.RuneCountInString(list.String()) > maxKeysInSentence:
		sentence = consent.Say("action.typeLong", "Type into {{.Element}}")
		description.Detail = list
	case el.TakesText:
		sentence = consent.Say("action.keysIn", "{{.Keys}} in {{.Element}}").With("Keys", list)
	default:
		sentence = consent.Say("action.keysOn", "{{.Keys}} on {{.Element}}").With("Keys", list)
	}
	description.Sentence = sentence.With("Element", approval.ElementName(el))
	return description
}

// describeKeys words strokes as texts that are typed, and the keys that are pressed between them.
func describeKeys(el *driver.Element, strokes []keys.Stroke) consent.Message {
	var parts []consent.Message
	for len(strokes) > 0 {
		first := strokes[0]
		// Outside a field, Space presses a control.
		typing := first.Types() && (el.TakesText || first.Key() != " ")
		count := 1
		for count < len(strokes) && (typing && strokes[count].Types() || !typing && strokes[count] == first) {
			count++
		}
		isFirstPart := len(parts) == 0
		if typing {
			parts = append(parts, typingPhrase(isFirstPart).With("Text", typedText(el, strokes[:count])))
		} else {
			parts = append(parts, pressingPhrase(isFirstPart, count).With("Key", first))
		}
		strokes = strokes[count:]
	}
	return consent.Join(", ", parts...)
}

func typedText(el *driver.Element, strokes []keys.Stroke) string {
	if el.IsSecret() {
		return consent.Dots
	}
	var text strings.Builder
	for _, stroke := range strokes {
		text.WriteString(stroke.Key())
	}
	return consent.Quote(text.String(), keys.MaxStrokes)
}

func typingPhrase(isFirstPart bool) consent.Message {
	if isFirstPart {
		return consent.Say("keys.type", "Type {{.Text}}")
	}
	return consent.Say("keys.thenType", "then type {{.Text}}")
}

func pressingPhrase(isFirstPart bool, count int) consent.Message {
	switch {
	case isFirstPart && count == 1:
		return consent.Say("keys.press", "Press {{.Key}}")
	case isFirstPart:
		return consent.Say("keys.pressRepeatedly", "Press {{.Key}} {{.Count}} times").With("Count", count)
	case count == 1:
		return consent.Say("keys.thenPress", "then press {{.Key}}")
	}
	return consent.Say("keys.thenPressRepeatedly", "then press {{.Key}} {{.Count}} times").With("Count", count)
}

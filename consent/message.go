package consent

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Message is text for the user that has not been put into a language yet: an id, and the values for its placeholders.
// It is immutable, and its zero value is the empty text.
type Message struct{ node *messageNode }

// A messageNode is a phrase if it has an id, a sequence if it has parts, and otherwise verbatim text.
type messageNode struct {
	ID string `json:"id,omitempty"`
	// Text is a phrase's English template, the separator of a sequence, or the verbatim text itself.
	Text   string             `json:"text,omitempty"`
	Values map[string]Message `json:"values,omitempty"`
	Parts  []Message          `json:"parts,omitempty"`
}

// Say returns the phrase that the translations know by id. English is its template, with placeholders such as {{.Element}}.
// Both must be string literals, because a test collects them from the source.
func Say(id, english string) Message {
	return Message{&messageNode{ID: id, Text: english}}
}

// Verbatim returns text that is the same in every language, such as code, or what a page or an agent wrote.
func Verbatim(text string) Message {
	if text == "" {
		return Message{}
	}
	return Message{&messageNode{Text: text}}
}

// Join returns the parts that are not empty, with a separator between them.
func Join(separator string, parts ...Message) Message {
	var kept []Message
	for _, part := range parts {
		if !part.Empty() {
			kept = append(kept, part)
		}
	}
	switch len(kept) {
	case 0:
		return Message{}
	case 1:
		return kept[0]
	}
	return Message{&messageNode{Text: separator, Parts: kept}}
}

// With returns the phrase with a placeholder filled. A value that is not a Message is printed, and never translated.
func (m Message) With(placeholder string, value any) Message {
	if m.Empty() {
		return m
	}
	filling, isMessage := value.(Message)
	if !isMessage {
		filling = Verbatim(fmt.Sprint(value))
	}
	node := *m.node
	node.Values = make(map[string]Message, len(m.node.Values)+1)
	maps.Copy(node.Values, m.node.Values)
	node.Values[placeholder] = filling
	return Message{&node}
}

// Empty reports whether the message has no text.
func (m Message) Empty() bool { return m.node == nil }

// String returns the message in English.
func (m Message) String() string { return m.Render(fillEnglish) }

// A Translator words one phrase. The values are already in its language.
type Translator func(id, english string, values map[string]string) string

// Render returns the message in the translator's language.
func (m Message) Render(translate Translator) string {
	switch {
	case m.Empty():
		return ""
	case m.node.ID != "":
		values := make(map[string]string, len(m.node.Values))
		for placeholder, value := range m.node.Values {
			values[placeholder] = value.Render(translate)
		}
		return translate(m.node.ID, m.node.Text, values)
	case m.node.Parts != nil:
		parts := make([]string, len(m.node.Parts))
		for i, part := range m.node.Parts {
			parts[i] = part.Render(translate)
		}
		return strings.Join(parts, m.node.Text)
	}
	return m.node.Text
}

// fillEnglish fills a template in one pass, so a value that looks like a placeholder stays text.
func fillEnglish(_, english string, values map[string]string) string {
	if len(values) == 0 {
		return english
	}
	var pairs []string
	for placeholder, value := range values {
		pairs = append(pairs, "{{."+placeholder+"}}", value)
	}
	return strings.NewReplacer(pairs...).Replace(english)
}

// MapText returns the message with change applied to each verbatim text in it, for example to hide secrets.
func (m Message) MapText(change func(string) string) Message {
	if m.Empty() {
		return m
	}
	if m.node.ID == "" && m.node.Parts == nil {
		return Verbatim(change(m.node.Text))
	}
	node := messageNode{ID: m.node.ID, Text: m.node.Text, Values: map[string]Message{}}
	for placeholder, value := range m.node.Values {
		node.Values[placeholder] = value.MapText(change)
	}
	for _, part := range m.node.Parts {
		node.Parts = append(node.Parts, part.MapText(change))
	}
	return Message{&node}
}

// Or returns the message if it reads as english, and otherwise english verbatim. Where a text is held in both forms,
// the English decides: the message may be missing, or the English may have been changed without it.
func (m Message) Or(english string) Message {
	if m.String() == english {
		return m
	}
	return Verbatim(english)
}

// Translatable reports whether the message has a phrase in it, rather than only verbatim text.
func (m Message) Translatable() bool {
	return !m.Empty() && (m.node.ID != "" || slices.ContainsFunc(m.node.Parts, Message.Translatable))
}

// Fill fills an English template. It is for a [Translator] that has no words of its own for a phrase.
func Fill(english string, values map[string]string) string { return fillEnglish("", english, values) }

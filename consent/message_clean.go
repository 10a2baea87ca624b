package consent

import "strings"

// The most characters that an entry holds of an action, and that a prompt or an entry holds of a browser's label.
const (
	actionMax  = 1000
	browserMax = 80
)

// cleanedAs returns a message that reads as english, which is what is left of m's English after cleaning.
// It applies clean to each verbatim text in m. That is not always enough: the sentence may have been cut, or may show
// a secret that none of its parts shows. The result is then english verbatim, so it never holds more than english does.
func (m Message) cleanedAs(english string, clean func(string) string) Message {
	if m.String() == english {
		return m
	}
	return m.MapText(clean).Or(english)
}

// plainPart is [Plain] for a part of a line. It keeps a space at either end, since that separates it from the next part.
func plainPart(text string) string {
	const guard = "|"
	line := Plain(guard+text+guard, len(text)+2*len(guard))
	return strings.TrimSuffix(strings.TrimPrefix(line, guard), guard)
}

// warningMessages returns a message for each of the request's warnings.
func (r Request) warningMessages() []Message {
	messages := Warnings(r.Warnings...)
	worded := make(map[string]Message, len(r.Wording.Warnings))
	for _, message := range r.Wording.Warnings {
		worded[message.String()] = message
	}
	for i, warning := range r.Warnings {
		if message := worded[warning]; message.Translatable() {
			messages[i] = message
		}
	}
	return messages
}

// labelMessage returns the profile's label as a prompt or an entry holds it.
func (p Profile) labelMessage() Message {
	return p.Wording.cleanedAs(Plain(p.Label, browserMax), plainPart)
}

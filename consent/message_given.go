package consent

// A value that the caller gave is marked as a phrase that reads as the value alone. No language translates it.
const (
	givenID          = "given"
	givenPlaceholder = "Value"
)

// Given marks a message as a value that the caller gave, so that a dialog can set it off. It reads as before.
func Given(value Message) Message {
	if value.Empty() {
		return value
	}
	mark := Message{&messageNode{ID: givenID, Text: "{{." + givenPlaceholder + "}}"}}
	return mark.With(givenPlaceholder, value)
}

// MarkGiven applies [Given] to the verbatim values that isGiven picks by their phrase's id and their placeholder.
func (m Message) MarkGiven(isGiven func(id, placeholder string) bool) Message {
	return m.mapChildren(func(placeholder string, child Message) Message {
		if !child.Translatable() && isGiven(m.node.ID, placeholder) {
			return Given(child)
		}
		return child.MarkGiven(isGiven)
	})
}

// MarkChanges applies [Given] to the parts of m that differ from bare, the same message without the caller's values.
func (m Message) MarkChanges(bare Message) Message {
	switch {
	case m.String() == bare.String():
		return m
	case m.Empty() || bare.Empty() || m.node.ID == "" || m.node.ID != bare.node.ID:
		return Given(m)
	}
	return m.mapChildren(func(placeholder string, child Message) Message {
		return child.MarkChanges(bare.node.Values[placeholder])
	})
}

// BracketGiven returns the message with a text before and after each value that the caller gave.
// The steps of a prompt hold no control characters, so two of those can be found again after translation.
func (m Message) BracketGiven(before, after string) Message {
	if !m.Empty() && m.node.ID == givenID {
		return Join("", Verbatim(before), m.node.Values[givenPlaceholder].BracketGiven("", ""), Verbatim(after))
	}
	return m.mapChildren(func(_ string, child Message) Message { return child.BracketGiven(before, after) })
}

// mapChildren returns the message with change applied to its values and its parts. A part has no placeholder.
func (m Message) mapChildren(change func(placeholder string, child Message) Message) Message {
	if m.Empty() {
		return m
	}
	node := messageNode{ID: m.node.ID, Text: m.node.Text, Values: map[string]Message{}}
	for placeholder, value := range m.node.Values {
		node.Values[placeholder] = change(placeholder, value)
	}
	for _, part := range m.node.Parts {
		node.Parts = append(node.Parts, change("", part))
	}
	return Message{&node}
}

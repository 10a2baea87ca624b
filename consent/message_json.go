package consent

import (
	"encoding/json"
	"errors"
	"strings"
)

var errNotMessage = errors.New("the JSON is not a message")

// MarshalJSON writes the message in the short form that the database holds:
//
//	verbatim text   "text"
//	a phrase        ["id", "English template", {"Placeholder": message}]
//	a sequence      ["", "separator", [message, message]]
//
// A value that the template has no placeholder for is left out, so the JSON holds no text that the English lacks.
func (m Message) MarshalJSON() ([]byte, error) { return json.Marshal(m.shortForm()) }

func (m Message) shortForm() any {
	switch {
	case m.Empty():
		return ""
	case m.node.ID != "":
		values := map[string]any{}
		for placeholder, value := range m.node.Values {
			if strings.Contains(m.node.Text, "{{."+placeholder+"}}") {
				values[placeholder] = value.shortForm()
			}
		}
		if len(values) == 0 {
			return []any{m.node.ID, m.node.Text}
		}
		return []any{m.node.ID, m.node.Text, values}
	case m.node.Parts != nil:
		parts := make([]any, len(m.node.Parts))
		for i, part := range m.node.Parts {
			parts[i] = part.shortForm()
		}
		return []any{"", m.node.Text, parts}
	}
	return m.node.Text
}

// UnmarshalJSON reads what [Message.MarshalJSON] wrote.
func (m *Message) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*m = Verbatim(text)
		return nil
	}
	var node messageNode
	var contents json.RawMessage
	if err := json.Unmarshal(data, &[]any{&node.ID, &node.Text, &contents}); err != nil {
		return err
	}
	var err error
	switch {
	case node.ID == "" && contents == nil:
		err = errNotMessage
	case node.ID == "":
		err = json.Unmarshal(contents, &node.Parts)
	case contents != nil:
		err = json.Unmarshal(contents, &node.Values)
	}
	if err != nil {
		return err
	}
	*m = Message{&node}
	return nil
}

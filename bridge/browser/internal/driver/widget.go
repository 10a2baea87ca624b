package driver

// A Widget says how a control gets its value, if that is not as for a plain field.
type Widget string

// The widgets that the page scripts recognise.
const (
	// CodeEditor is Monaco, CodeMirror or Ace.
	CodeEditor Widget = "code"
	// Dropdown is a list that a page draws itself. It takes only its options.
	Dropdown Widget = "dropdown"
	// Suggestions is a field that takes any text, and offers options for it.
	Suggestions Widget = "suggestions"
)

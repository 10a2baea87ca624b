// Package phrase holds the phrases that a live action and the step of a flow have in common.
package phrase

import "github.com/tabwarden/tabwarden/consent"

// Click words a click. Held names the modifier keys, such as "Ctrl+Shift", and may be empty.
func Click(element consent.Message, button string, count int, held string) consent.Message {
	click := clickOfKind(button, count).With("Element", element)
	if held == "" {
		return click
	}
	return consent.Say("action.withKeysHeld", "{{.Action}} with {{.Keys}} held").With("Action", click).With("Keys", held)
}

func clickOfKind(button string, count int) consent.Message {
	switch {
	case count == 2:
		return consent.Say("action.doubleClick", "Double-click {{.Element}}")
	case count == 3:
		return consent.Say("action.tripleClick", "Triple-click {{.Element}}")
	case button == "right":
		return consent.Say("action.rightClick", "Right-click {{.Element}}")
	case button == "middle":
		return consent.Say("action.middleClick", "Middle-click {{.Element}}")
	}
	return consent.Say("action.click", "Click {{.Element}}")
}

// Hover words moving the mouse over an element.
func Hover(element consent.Message) consent.Message {
	return consent.Say("action.hover", "Point at {{.Element}}").With("Element", element)
}

// Drag words a drag from one element to another.
func Drag(from, to consent.Message) consent.Message {
	return consent.Say("action.drag", "Drag {{.From}} to {{.To}}").With("From", from).With("To", to)
}

// Type words filling a field. The value is already quoted, or is dots.
func Type(value string, field consent.Message) consent.Message {
	return consent.Say("action.type", "Type {{.Text}} into {{.Element}}").With("Text", value).With("Element", field)
}

// Choose words picking an option. The value is already quoted, or is dots.
func Choose(value string, list consent.Message) consent.Message {
	return consent.Say("action.choose", "Choose {{.Text}} in {{.Element}}").With("Text", value).With("Element", list)
}

// Clear words emptying a field.
func Clear(field consent.Message) consent.Message {
	return consent.Say("action.clear", "Clear {{.Element}}").With("Element", field)
}

// Tick words ticking or unticking a box.
func Tick(box consent.Message, ticked bool) consent.Message {
	if ticked {
		return consent.Say("action.tick", "Tick {{.Element}}").With("Element", box)
	}
	return consent.Say("action.untick", "Untick {{.Element}}").With("Element", box)
}

// ScrollTo words bringing an element into view.
func ScrollTo(element consent.Message) consent.Message {
	return consent.Say("action.scrollTo", "Scroll to {{.Element}}").With("Element", element)
}

// Upload words giving a file to an element.
func Upload(file, element consent.Message) consent.Message {
	return consent.Say("action.upload", "Give {{.File}} to {{.Element}}").With("File", file).With("Element", element)
}

// File names a file by its path, which is already quoted.
func File(path string) consent.Message {
	return consent.Say("step.file", "the file {{.Path}}").With("Path", path)
}

// Open words loading an address, which is already quoted.
func Open(address string) consent.Message {
	return consent.Say("action.open", "Open {{.Address}}").With("Address", address)
}

// OpenInNewTab is [Open] for a new tab.
func OpenInNewTab(address string) consent.Message {
	return consent.Say("action.openInNewTab", "Open {{.Address}} in a new tab").With("Address", address)
}

// Request words sending an HTTP request to an address, which is already quoted.
func Request(method, address string) consent.Message {
	return consent.Say("action.request", "Send a {{.Method}} request to {{.Address}}").With("Method", method).With("Address", address)
}

// Read words a read. Its placeholder Subject is still to be filled, with the page or an element.
func Read() consent.Message { return consent.Say("action.read", "Read {{.Subject}}") }

// Screenshot words taking a picture. Its placeholder Subject is still to be filled, with the page or an element.
func Screenshot() consent.Message {
	return consent.Say("action.screenshot", "Take a picture of {{.Subject}}")
}

// ThePage stands for the whole page where a sentence takes an element.
func ThePage() consent.Message { return consent.Say("element.page", "the page") }

// Named words an element by its role and its name, which is already quoted.
func Named(role consent.Message, name string) consent.Message {
	return consent.Say("element.named", "{{.Role}} {{.Name}}").With("Role", role).With("Name", name)
}

var roles = map[string]consent.Message{
	"button":     consent.Say("role.button", "button"),
	"cell":       consent.Say("role.cell", "cell"),
	"checkbox":   consent.Say("role.checkbox", "checkbox"),
	"combobox":   consent.Say("role.combobox", "list"),
	"generic":    consent.Say("role.generic", "element"),
	"heading":    consent.Say("role.heading", "heading"),
	"img":        consent.Say("role.img", "img"),
	"link":       consent.Say("role.link", "link"),
	"listbox":    consent.Say("role.listbox", "listbox"),
	"listitem":   consent.Say("role.listitem", "listitem"),
	"menuitem":   consent.Say("role.menuitem", "menuitem"),
	"option":     consent.Say("role.option", "option"),
	"radio":      consent.Say("role.radio", "radio"),
	"row":        consent.Say("role.row", "row"),
	"searchbox":  consent.Say("role.searchbox", "search field"),
	"slider":     consent.Say("role.slider", "slider"),
	"spinbutton": consent.Say("role.spinbutton", "number field"),
	"switch":     consent.Say("role.switch", "switch"),
	"tab":        consent.Say("role.tab", "tab"),
	"textbox":    consent.Say("role.textbox", "field"),
}

// Role returns the everyday word for an accessibility role. A rare role keeps its technical name in every language.
func Role(role string) consent.Message {
	if word, known := roles[role]; known {
		return word
	}
	return consent.Verbatim(consent.Plain(role, 30))
}

package scripts

// This file lists where roles and names differ from Chrome's accessibility tree on purpose.

// ourWordForRole gives our role for each role of Chrome's that we call something else. With "", the element gets no
// line in an outline, and its content takes its place.
var ourWordForRole = map[string]string{
	// These say nothing.
	"generic": "",
	"none":    "",

	// These mark up text, and a line for each would cut sentences into pieces.
	"code":      "",
	"emphasis":  "",
	"LineBreak": "",
	"strong":    "",
	"time":      "",

	// The text of a label or a caption is outlined as text.
	"Figcaption": "",
	"LabelText":  "",
	"Legend":     "",

	// These only group or separate other lines, and would cost a client tokens for nothing.
	"DescriptionList": "",
	"rowgroup":        "",
	"sectionfooter":   "",
	"sectionheader":   "",
	"separator":       "",
	"SvgRoot":         "",

	// Chrome's own roles for controls that have no ARIA role. A client needs a role that says how to operate them.
	// The outline adds the input's type, as in [type=date].
	"ColorWell":          "textbox",
	"Date":               "textbox",
	"DateTime":           "textbox",
	"DisclosureTriangle": "button",
	"InputTime":          "textbox",

	// Chrome guesses that a small table without headers is only there for layout. Its rows are still worth keeping.
	"LayoutTable":     "table",
	"LayoutTableCell": "cell",
	"LayoutTableRow":  "row",

	// Our roles are in lower case.
	"Canvas": "canvas",
	"Iframe": "iframe",
	"Video":  "video",
}

// rolesWithoutNames are the roles that Chrome names after their content. The outline shows that content in full, so
// only the role is compared.
var rolesWithoutNames = []string{"cell", "columnheader", "gridcell", "row", "rowheader", "term"}

type difference struct {
	ours   identity
	reason string
}

const (
	invisibleText    = "text that a person cannot see could give a client orders behind their back"
	embeddedValue    = "a field's value may be a secret, and a name that changes with it would break approvals and flows"
	generatedContent = "generated content is mostly an icon's character, so only a nameless element's own is used"
	decorativeImage  = "the outline leaves out an image without a name, unless it takes clicks"
	drawing          = "a drawing without a role is mostly an icon, and its title goes into the name of its control"
	idleGroup        = "the group would add a line that a client cannot use"
)

// deliberateDifferences gives, for a page and the id of an element, what we say instead of Chrome, and why.
var deliberateDifferences = map[string]difference{
	"buttons-and-links.html#transparent-text":         {identity{"button", "Buy"}, invisibleText},
	"buttons-and-links.html#white-text":               {identity{"button", "Rent"}, invisibleText},
	"buttons-and-links.html#zero-width":               {identity{"button", "Send"}, invisibleText},
	"buttons-and-links.html#heading-with-image":       {identity{"heading", "Offers"}, invisibleText},
	"buttons-and-links.html#heading-with-hidden-text": {identity{"heading", "Basket"}, invisibleText},

	"buttons-and-links.html#labelled-by-field": {identity{"button", "Quantity"}, embeddedValue},
	"fields.html#embedded-field":               {identity{"checkbox", "Repeat times"}, embeddedValue},
	"fields.html#embedded-select":              {identity{"checkbox", "Every"}, embeddedValue},

	"buttons-and-links.html#generated-in-child":   {identity{"button", ""}, generatedContent},
	"buttons-and-links.html#generated-after-text": {identity{"button", "Next"}, generatedContent},

	"buttons-and-links.html#decoration": {identity{"image", ""}, decorativeImage},
	"structure.html#decoration":         {identity{"image", ""}, decorativeImage},

	"buttons-and-links.html#titled-icon": {identity{}, drawing},
	"structure.html#plain-svg":           {identity{}, drawing},

	"fields.html#option-group": {identity{}, idleGroup},
	"structure.html#address":   {identity{}, idleGroup},

	"buttons-and-links.html#only-aria-hidden": {
		identity{"button", "Undo"}, "the user sees this text, so a prompt should name the button by it",
	},
	"buttons-and-links.html#child-title": {
		identity{"button", "Refresh"}, "the user sees the icon's title as a tooltip, and the button has no other name",
	},
	"buttons-and-links.html#uppercase": {
		identity{"button", "Shout"}, "a name should survive a change of style, so text-transform is ignored",
	},
	"buttons-and-links.html#titled-decoration": {
		identity{"image", "in a new window"}, "the user can see the title as a tooltip, so the image gets a line",
	},
	"fields.html#hidden-label": {
		identity{"textbox", "Label that is not rendered"}, "accname counts a hidden label, and Chrome gives no name at all",
	},
	"fields.html#editor": {
		identity{"textbox", "Message"}, "a client can fill an editor, although Chrome only marks it as editable",
	},
	"editor-1px-textarea.html#code-editor": {
		identity{"code", ""}, "Chrome agrees, but the <code> element gets no line, and a role that the page states does",
	},
	"icon-title-link.html#previous": {
		identity{}, "Chrome makes a link of an anchor that has a click listener, which no script can see",
	},
	"structure.html#video": {
		identity{"video", "Clip"}, "Chrome names a video that it cannot play after its own error message",
	},
}

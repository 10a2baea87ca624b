package input

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// An edit is a text for an editor, as the page scripts take it.
type edit struct {
	ID    int    `json:"id"`
	Value string `json:"value"`
	// Insert is set if the text replaces only the selection.
	Insert bool `json:"insert"`
}

// An editorCheck says what became of an edit.
type editorCheck struct {
	// Same is set if the editor holds the text, and Unchanged if it holds what it did before.
	Same, Unchanged bool
	// OtherLineEnds is set if the editor ends its lines in its own way, and not as the text did.
	OtherLineEnds bool
	// Holds is a part of the editor's text, which begins at line FromLine.
	Holds    string
	FromLine int
}

// editCode changes a code editor's text through the editor's own API, which neither indents nor closes brackets.
func editCode(run *action.Run, el *driver.Element, change edit) error {
	if err := el.Doc.Do(run.Pass, "prepareCodeEditor", driver.Args{"bound": el.AsApproved(run.Pass)}); err != nil {
		return err
	}
	run.Sent = true
	if _, err := driver.Run[any](run.Pass, el.Doc, driver.WorkTimeout, "editCode", change); err != nil {
		return err
	}
	check, err := checkEditor(run, el, change)
	if err != nil {
		return err
	}
	return judgeEdit(run, el, check)
}

// fillRichText replaces the content of a rich-text editor, which has the focus. It never presses Enter, which may send.
func fillRichText(run *action.Run, el *driver.Element, value string) error {
	change := edit{ID: el.ID, Value: value}
	if strings.ContainsAny(value, "\r\n") {
		// Editors make paragraphs of pasted lines. One that leaves pasting to the browser gets them typed.
		check, taken, err := pasteRichText(run, el, change)
		if err == nil && !taken {
			check, err = typeRichText(run, el, change)
		}
		if err != nil {
			return err
		}
		return judgeEdit(run, el, check)
	}
	// One line is typed, for the sake of typeaheads. An editor may take "# " or "1. " in it for a command.
	check, err := typeRichText(run, el, change)
	if err == nil && check != nil && !check.Same && value != "" {
		check, _, err = pasteRichText(run, el, change)
	}
	if err != nil {
		return err
	}
	return judgeEdit(run, el, check)
}

// pasteRichText offers the text in a paste event. It is taken if the editor holds it, or has changed at all.
func pasteRichText(run *action.Run, el *driver.Element, change edit) (check *editorCheck, taken bool, err error) {
	if err := el.Doc.Do(run.Pass, "selectRichText", change); err != nil {
		return nil, false, err
	}
	handled, err := driver.Run[bool](run.Pass, el.Doc, driver.WorkTimeout, "pasteRichText", change)
	if err != nil {
		return nil, false, err
	}
	if !handled && strings.ContainsAny(change.Value, "\r\n") {
		return nil, false, nil
	}
	check, err = checkEditor(run, el, change)
	return check, check == nil || check.Same || !check.Unchanged, err
}

// tabOrText splits a text at its tabs. The browser keeps a tab that is typed alone, and makes a space of any other.
var tabOrText = regexp.MustCompile(`\t|[^\t]+`)

func typeRichText(run *action.Run, el *driver.Element, change edit) (*editorCheck, error) {
	if err := el.Doc.Do(run.Pass, "selectRichText", change); err != nil {
		return nil, err
	}
	text, key, endsWithKey := splitLastKey(strings.ReplaceAll(change.Value, "\r\n", "\n"))
	for _, piece := range tabOrText.FindAllString(text, -1) {
		if err := insertText(run, piece); err != nil {
			return nil, err
		}
	}
	if endsWithKey {
		if err := pressKey(run, key); err != nil {
			return nil, err
		}
	}
	return checkEditor(run, el, change)
}

// splitLastKey says how to replace a selection: by a text, and then by a key for the sake of typeaheads.
// Only a letter or a digit is sent as that key. Any other might work a control, if the page has moved the focus.
func splitLastKey(value string) (text string, key keys.Stroke, endsWithKey bool) {
	if value == "" {
		return "", keys.Named("Backspace"), true
	}
	last, size := utf8.DecodeLastRuneInString(value)
	if unicode.IsLetter(last) || unicode.IsDigit(last) {
		return value[:len(value)-size], keys.Character(last), true
	}
	return value, keys.Stroke{}, false
}

// checkEditor reads the editor back. The check is nil if the editor has gone.
func checkEditor(run *action.Run, el *driver.Element, change edit) (*editorCheck, error) {
	return driver.Run[*editorCheck](run.Pass, el.Doc, driver.WorkTimeout, "checkEditor", change)
}

// judgeEdit fails unless the editor holds the text.
func judgeEdit(run *action.Run, el *driver.Element, check *editorCheck) error {
	if check == nil {
		return fault.New(fault.OutcomeUnknown,
			"the text was sent, but the page replaced the editor before it was read back. Read the page to check it.")
	}
	if check.Same {
		if check.OtherLineEnds {
			run.Note = "The editor keeps its own kind of line ends."
		}
		return nil
	}
	holds := fmt.Sprintf("%q", check.Holds)
	if el.IsSecret() {
		holds = consent.Dots
	} else if check.FromLine > 1 {
		holds += fmt.Sprintf(" from line %d on", check.FromLine)
	}
	if check.Unchanged {
		return fault.New(fault.OutcomeUnknown,
			"the editor did not take the text, and still holds %s. Read the page to see why.", holds)
	}
	return fault.New(fault.OutcomeUnknown,
		"the editor changed the text, and now holds %s. Read it, and do not save it as it is.", holds)
}

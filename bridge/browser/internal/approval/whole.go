package approval

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tabwarden/tabwarden/consent"
)

// maxSentenceWithPaths is the longest sentence, in bytes, in which a path at its end is sure to be seen.
const maxSentenceWithPaths = 300

// WholeIfCut returns a text for the detail if [consent.Quote] with this limit would cut or change it.
// Otherwise it is empty.
func WholeIfCut(text string, limit int) consent.Message {
	if consent.Quote(text, limit) == "“"+text+"”" {
		return consent.Message{}
	}
	return consent.Verbatim(text)
}

// QuoteExactly is [consent.Quote] for the name or the path of a file. It cuts nothing, and it writes as an escape
// whatever that would drop, since two paths that differ in a space are two files.
func QuoteExactly(text string) string {
	if quoted := consent.Quote(text, len(text)); quoted == "“"+text+"”" {
		return quoted
	}
	var spelled strings.Builder
	for _, r := range text {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || unicode.IsMark(r) || r == '“' || r == '”' {
			fmt.Fprintf(&spelled, `\u{%X}`, r)
		} else {
			spelled.WriteRune(r)
		}
	}
	return "“" + spelled.String() + "”"
}

// withSavePaths adds the files that an action writes to its sentence.
// At the end of a long sentence they could be cut or missed, so they then head the detail too.
func (d Description) withSavePaths(paths []string) Description {
	var lines []consent.Message
	for _, path := range paths {
		quoted := QuoteExactly(path)
		d.Sentence = consent.Say("action.andSave", "{{.Action}} and save it as {{.Path}}").
			With("Action", d.Sentence).
			With("Path", quoted)
		lines = append(lines, consent.Say("detail.savedAs", "It is saved as {{.Path}}").With("Path", quoted))
	}
	if len(paths) > 0 && len(d.Sentence.String()) > maxSentenceWithPaths {
		d.Detail = consent.Join("\n", Lines(lines...), d.Detail)
	}
	return d
}

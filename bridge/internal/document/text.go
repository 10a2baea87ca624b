package document

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const noteNotUnicode = "Each \ufffd stands for a character that is lost, because the file was not saved as UTF-8 or UTF-16."

// colourCode matches what colours a log in a terminal.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// readText reads plain text. A CSV file is left as it is too, so that no separator, date or number is guessed at.
func readText(data []byte) (Document, error) {
	decoded, _, err := transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), data)
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		return Document{}, errOtherKind
	}
	if len(decoded) > maxTextSize {
		return Document{}, errTooMuchText
	}
	document := Document{Kind: Text, Pages: []Page{{Text: string(colourCode.ReplaceAll(decoded, nil))}}}
	if bytes.ContainsRune(decoded, unicode.ReplacementChar) {
		document.Notes = []string{noteNotUnicode}
	}
	return document, nil
}

// clean gives a text one kind of line break, and drops control characters and Unicode tags.
// Tags are invisible, and can carry a hidden message.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', r == '\f', r == '\v':
			return '\n'
		case r != '\t' && unicode.IsControl(r), r >= 0xe0000 && r <= 0xe007f:
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

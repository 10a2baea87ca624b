package document

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// maxWordColumns is the most columns that Word gives a table.
const maxWordColumns = 63

// sideParts are the parts of a Word file beside its body: their types, and their labels.
var sideParts = []struct{ partType, label string }{
	{"header", "Header"}, {"footer", "Footer"}, {"footnotes", "Footnotes"}, {"endnotes", "Endnotes"}, {"comments", "Comments"},
}

// skippedInWord are the elements whose content is not the document's text: deleted and moved text, the second copy
// of a text box, tab stops, and the formatting from before a tracked change.
var skippedInWord = []string{"del", "moveFrom", "Fallback", "tabs", "rPrChange", "pPrChange", "tcPrChange", "trPrChange"}

func readDOCX(ctx context.Context, file officeFile, main string) (Document, error) {
	var budget textBudget
	body, err := wordText(ctx, file, main, &budget)
	if err != nil {
		return Document{}, explainOffice(ctx, "Word", err)
	}
	document := Document{Kind: DOCX, Pages: []Page{{Text: body}}}
	for _, side := range sideParts {
		for _, part := range file.related(main, side.partType) {
			text, err := wordText(ctx, file, part, &budget)
			if err != nil {
				return Document{}, explainOffice(ctx, "Word", err)
			}
			if page := (Page{Label: side.label, Text: text}); text != "" && !slices.Contains(document.Pages, page) {
				document.Pages = append(document.Pages, page)
			}
		}
	}
	if body == "" && len(file.related(main, "image")) > 0 {
		document.Notes = append(document.Notes, "The document has pictures and no text. It may be a scan.")
	}
	if len(file.related(main, "aFChunk")) > 0 {
		document.Notes = append(document.Notes, "The document embeds other files, whose text is left out.")
	}
	return document, nil
}

func wordText(ctx context.Context, file officeFile, part string, budget *textBudget) (string, error) {
	var w wordWriter
	err := file.decode(part, func(decoder *xml.Decoder) error {
		for ctx.Err() == nil && budget.used+len(w.text) <= maxTextSize {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			if err := w.take(decoder, token); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return "", err
	}
	return strings.Trim(string(w.text), "\n"), budget.spend(len(w.text))
}

// A wordWriter turns WordprocessingML into text: a line for each paragraph or table row, with tabs between cells.
type wordWriter struct {
	text []byte
	// spans holds how many columns each open cell takes, the innermost last.
	spans []int
	// inText is set inside a text element, and hidden inside a run that Word does not show.
	inText, hidden bool
}

func (w *wordWriter) take(decoder *xml.Decoder, token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		if slices.Contains(skippedInWord, token.Name.Local) {
			return decoder.Skip()
		}
		w.open(token)
	case xml.EndElement:
		w.close(token.Name.Local)
	case xml.CharData:
		if w.inText {
			w.write(string(token))
		}
	}
	return nil
}

func (w *wordWriter) open(element xml.StartElement) {
	switch element.Name.Local {
	case "r":
		w.hidden = false
	case "vanish":
		w.hidden = !slices.Contains([]string{"0", "false", "off"}, attribute(element, "val"))
	case "t":
		w.inText = true
	case "tab", "ptab":
		w.separate("\t")
	case "br", "cr":
		w.separate("\n")
	case "noBreakHyphen":
		w.write("-")
	case "numId":
		if attribute(element, "val") != "0" {
			w.write("- ")
		}
	case "footnoteReference", "endnoteReference":
		w.write("[" + attribute(element, "id") + "]")
	case "footnote", "endnote":
		if kind := attribute(element, "type"); kind == "" || kind == "normal" {
			w.write("[" + attribute(element, "id") + "]")
		}
	case "tc":
		w.spans = append(w.spans, 1)
	case "gridSpan":
		if span, err := strconv.Atoi(attribute(element, "val")); err == nil && len(w.spans) > 0 {
			w.spans[len(w.spans)-1] = min(max(span, 1), maxWordColumns)
		}
	}
}

func (w *wordWriter) close(name string) {
	switch name {
	case "t":
		w.inText = false
	case "r", "pPr":
		w.hidden = false
	case "p":
		w.separate("\n")
	case "tc":
		span := w.spans[len(w.spans)-1]
		w.spans = w.spans[:len(w.spans)-1]
		w.dropLast(' ')
		w.separate(strings.Repeat("\t", span))
	case "tr":
		w.dropLast('\t')
		w.separate("\n")
	}
}

func (w *wordWriter) write(text string) {
	if !w.hidden {
		w.text = append(w.text, text...)
	}
}

// separate writes tabs or a line break. In a cell it writes a space, so that the row stays one line.
func (w *wordWriter) separate(separator string) {
	if len(w.spans) > 0 {
		w.dropLast(' ')
		separator = " "
	}
	w.write(separator)
}

func (w *wordWriter) dropLast(character byte) {
	if last := len(w.text) - 1; last >= 0 && w.text[last] == character {
		w.text = w.text[:last]
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

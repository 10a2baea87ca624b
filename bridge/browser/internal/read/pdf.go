package read

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/pdf"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

// pdfContent returns the text of a PDF, with a heading before each page.
func (p *Page) pdfContent(doc *driver.Document, withHTML bool) (Content, error) {
	text, err := pdf.Text(p.pass, doc)
	if err != nil {
		return Content{}, err
	}
	content := Content{Text: text.Text(), Metadata: map[string]string{}}
	if withHTML {
		content.HTML = htmlOf(text)
	}
	return content, nil
}

func htmlOf(text document.Document) string {
	var markup strings.Builder
	for _, note := range text.Notes {
		fmt.Fprintf(&markup, "<p>%s</p>", html.EscapeString(note))
	}
	for _, page := range text.Pages {
		lines := strings.ReplaceAll(html.EscapeString(page.Text), "\n", "<br>")
		fmt.Fprintf(&markup, "<h2>%s</h2><p>%s</p>", html.EscapeString(page.Label), lines)
	}
	return markup.String()
}

// appendPDFOutline outlines a PDF by its pages and their lines. One that lies in the page that is read is only named.
func (p *Page) appendPDFOutline(result *Outline, doc *driver.Document, controlsOnly bool, depth int) error {
	add := func(level int, role, text string) {
		result.Lines = append(result.Lines, outline.Line{Depth: depth + level, Label: role + " " + strconv.Quote(text)})
	}
	if doc != p.doc {
		add(0, "document", "A PDF. Read or picture the frame around it to see its pages.")
		return nil
	}
	add(0, "document", "A PDF. It can be read and pictured, but not clicked or filled.")
	if controlsOnly {
		return nil
	}
	text, err := pdf.Text(p.pass, doc)
	if fault.CodeOf(err) == fault.Unsupported { // it is scanned, encrypted or damaged
		add(1, "note", err.Error())
		return nil
	}
	for _, note := range text.Notes {
		add(1, "note", note)
	}
	for _, page := range text.Pages {
		add(1, "region", page.Label)
		for line := range strings.Lines(page.Text) {
			line = strings.TrimSpace(line)
			if line != "" {
				add(2, "text", line)
			}
		}
	}
	return err
}

// Package documenttest makes small documents for tests.
package documenttest

import (
	"bytes"
	"fmt"
	"strings"
)

var pdfEscapes = strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`, "\n", ") Tj T* (")

// scan draws a black image over the middle of a page.
const scan = "q 400 0 0 400 100 200 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI Q"

// PDF returns a file with a page of 612 by 792 points for each ASCII text. An empty text gives a scanned page.
func PDF(pages ...string) []byte { return assemble("", pageObjects("", pages)) }

// EncryptedPDF returns a file that does not open without a password.
func EncryptedPDF() []byte {
	key := strings.Repeat("5a", 32)
	trailer := fmt.Sprintf("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%[1]s> >> /ID [<01> <01>]", key)
	return assemble(trailer, pageObjects("", []string{"secret"}))
}

// FormPDF returns a file of one page, with a label and a text field that holds a value.
func FormPDF(label, value string) []byte {
	field := "/Annots [<< /Type /Annot /Subtype /Widget /FT /Tx /T (field) /F 4 /Rect [200 700 400 740] " +
		"/V (" + pdfEscapes.Replace(value) + ") /AP << /N 6 0 R >> >>]"
	appearance := stream("/Type /XObject /Subtype /Form /BBox [0 0 200 40] /Resources << /Font << /F 3 0 R >> >>",
		"BT /F 14 Tf 2 20 Td ("+pdfEscapes.Replace(value)+") Tj ET")
	return assemble("", append(pageObjects(field, []string{label}), appearance))
}

// pageObjects returns the catalogue, the page tree, the font, and then each page and its content.
func pageObjects(pageEntries string, pages []string) []string {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"}
	var kids []string
	for _, text := range pages {
		content := scan
		if text != "" {
			content = "BT /F 14 Tf 18 TL 72 720 Td (" + pdfEscapes.Replace(text) + ") Tj ET"
		}
		number := len(objects) + 1
		kids = append(kids, fmt.Sprintf("%d 0 R", number))
		page := fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents %d 0 R "+
			"/Resources << /Font << /F 3 0 R >> >> %s >>", number+1, pageEntries)
		objects = append(objects, page, stream("", content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(pages), strings.Join(kids, " "))
	return objects
}

func stream(entries, content string) string {
	return fmt.Sprintf("<< %s /Length %d >>\nstream\n%s\nendstream", entries, len(content), content)
}

func assemble(trailerEntries string, objects []string) []byte {
	var file, table bytes.Buffer
	file.WriteString("%PDF-1.4\n")
	fmt.Fprintf(&table, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&file, "%strailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n",
		table.Bytes(), len(objects)+1, trailerEntries, file.Len())
	return file.Bytes()
}

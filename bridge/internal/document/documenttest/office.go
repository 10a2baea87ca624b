package documenttest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
)

const relationshipTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

// Zip returns an archive of files by their names.
func Zip(files map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	// A buffer cannot fail.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		part, _ := archive.Create(name)
		_, _ = io.WriteString(part, files[name])
	}
	_ = archive.Close()
	return out.Bytes()
}

// Relationships returns the part that lists what another refers to, from pairs of a type and a target.
func Relationships(pairs ...string) string {
	list := bytes.NewBufferString(`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`)
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintf(list, `<Relationship Id="r%d" Type="%s/%s" Target="%s"/>`, i/2, relationshipTypes, pairs[i], pairs[i+1])
	}
	return list.String() + "</Relationships>"
}

// WordPart wraps WordprocessingML, written without a prefix, in a root element.
func WordPart(root, content string) string {
	return fmt.Sprintf(`<%s xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main">%s</%[1]s>`, root, content)
}

// WordParts returns the parts of a Word file with a body.
func WordParts(body string) map[string]string {
	return map[string]string{
		"_rels/.rels":       Relationships("officeDocument", "word/document.xml"),
		"word/document.xml": WordPart("document", "<body>"+body+"</body>"),
	}
}

// ExcelParts returns the parts of a workbook with one sheet, Data, from the XML of its rows and its shared strings.
func ExcelParts(rows, sharedStrings string) map[string]string {
	const namespace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	return map[string]string{
		"_rels/.rels": Relationships("officeDocument", "xl/workbook.xml"),
		"xl/workbook.xml": `<workbook ` + namespace + ` xmlns:r="` + relationshipTypes + `">` +
			`<sheets><sheet name="Data" sheetId="1" r:id="r0"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": Relationships("worksheet", "worksheets/sheet1.xml", "sharedStrings", "sharedStrings.xml"),
		"xl/worksheets/sheet1.xml":   `<worksheet ` + namespace + `><sheetData>` + rows + `</sheetData></worksheet>`,
		"xl/sharedStrings.xml":       `<sst ` + namespace + `>` + sharedStrings + `</sst>`,
	}
}

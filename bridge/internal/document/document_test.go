package document

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func wantText(t *testing.T, name string, data []byte, kind Kind, want string) {
	t.Helper()
	got, err := Read(t.Context(), name, data)
	if err != nil || got.Kind != kind || got.Text() != want {
		t.Errorf("%s: got %s %q, %v\nwant %s %q", name, got.Kind, got.Text(), err, kind, want)
	}
}

func wantFailure(t *testing.T, name string, data []byte, code fault.Code, words string) {
	t.Helper()
	_, err := Read(t.Context(), name, data)
	if fault.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got %v, want %s with %q", name, err, code, words)
	}
}

func TestTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, data := range map[string]string{
		"plain.csv":    "a;é\n1,5;2",
		"windows.CSV":  "\ufeffa;é\r\n1,5;2",
		"mac.csv":      "a;é\r1,5;2",
		"utf-16le.csv": "\xff\xfea\x00;\x00\xe9\x00\r\x00\n\x001\x00,\x005\x00;\x002\x00",
		"utf-16be.csv": "\xfe\xff\x00a\x00;\x00\xe9\x00\n\x001\x00,\x005\x00;\x002",
		"tags.csv":     "a;é\U000e0041\n1,5;2\x1a",
	} {
		wantText(t, name, []byte(data), CSV, "a;é\n1,5;2")
	}
	wantText(t, "empty.txt", nil, Text, "[The file is empty.]\n")
	wantText(t, "build.log", []byte("\x1b[1;32mok\x1b[0m"), Text, "ok")
	wantText(t, "notes.txt", []byte("A file starts with %PDF-1.4"), Text, "A file starts with %PDF-1.4")
}

func TestTextSaysWhatIsWrongWithIt(t *testing.T) {
	wantText(t, "latin.txt", []byte("caf\xe9"), Text, "["+noteNotUnicode+"]\ncaf\ufffd")
	wantText(t, "report.pdf", []byte("<h1>Sign in</h1>"), Text,
		"[The file is named .pdf but holds plain text. The site may have sent an error page.]\n<h1>Sign in</h1>")
}

func paragraph(text string) string { return "<p><r><t>" + text + "</t></r></p>" }

func TestWordGivesWhatAReaderSees(t *testing.T) {
	parts := documenttest.WordParts(`
		<p><pPr><tabs><tab val="left"/></tabs></pPr><r><t>Dear </t></r><r><t>Zoë</t><tab/><t>&amp; co</t><br/><t>Hello</t></r></p>
		<p><del><r><delText>old</delText><tab/></r></del><ins><r><t>new</t></r></ins><r><rPr><vanish/></rPr><t>hidden</t></r>
			<r><instrText>PAGE</instrText></r><r><footnoteReference id="2"/></r></p>
		<p><pPr><numPr><numId val="1"/></numPr></pPr><r><t>item</t></r></p>
		<AlternateContent><Choice>` + paragraph("box") + `</Choice><Fallback>` + paragraph("box") + `</Fallback></AlternateContent>
		<tbl><tr><tc><tcPr><gridSpan val="2"/></tcPr>` + paragraph("wide") + `</tc><tc>` + paragraph("c") + `</tc></tr>
		<tr><tc><p/></tc><tc>` + paragraph("two") + paragraph("lines") + `</tc>
			<tc><tbl><tr><tc>` + paragraph("in") + `</tc><tc>` + paragraph("ner") + `</tc></tr></tbl><p/></tc></tr></tbl>`)
	parts["word/_rels/document.xml.rels"] = documenttest.Relationships("footnotes", "/word/footnotes.xml", "header", "header1.xml")
	parts["word/header1.xml"] = documenttest.WordPart("hdr", paragraph("Acme"))
	parts["word/footnotes.xml"] = documenttest.WordPart("footnotes",
		`<footnote type="separator" id="0"><p/></footnote><footnote id="2">`+paragraph(" Source")+`</footnote>`)
	wantText(t, "letter.bin", documenttest.Zip(parts), DOCX, "Dear Zoë\t& co\nHello\nnew[2]\n- item\nbox\n"+
		"wide\t\tc\n\ttwo lines\tin ner\n--- Header ---\nAcme\n--- Footnotes ---\n[2] Source")
}

func TestExcelGivesCellsAsTheyAreShown(t *testing.T) {
	book := excelize.NewFile()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	day := time.Date(2024, 2, 1, 14, 30, 0, 0, time.UTC)
	must(book.SetSheetRow("Sheet1", "A1", &[]any{"Tea, green", "007", true, nil, 0.1 + 0.2}))
	must(book.SetSheetRow("Sheet1", "A3", &[]any{day, day, day, 1234.5, 0.25, 42}))
	for cell, style := range map[string]excelize.Style{
		"A3": {NumFmt: 14}, "B3": {NumFmt: 22}, "C3": {CustomNumFmt: new("d mmm yyyy")},
		"D3": {NumFmt: 4}, "E3": {NumFmt: 9}, "F3": {CustomNumFmt: new("00000")},
	} {
		id, err := book.NewStyle(&style)
		must(err)
		must(book.SetCellStyle("Sheet1", cell, cell, id))
	}
	_, err := book.NewSheet("Итоги")
	must(err)
	must(book.SetCellValue("Итоги", "B1", "two\nlines"))
	must(book.SetSheetVisible("Итоги", false))
	data, err := book.WriteToBuffer()
	must(err)
	wantText(t, "book.xlsx", data.Bytes(), XLSX, "--- Sheet Sheet1 ---\n\"Tea, green\",007,TRUE,,0.3\n\n"+
		"2024-02-01,2024-02-01 14:30,1 Feb 2024,\"1,234.50\",25%,00042\n--- Sheet Итоги (hidden) ---\n,\"two\nlines\"")
}

func TestExcelTellsOfFormulasWithoutResults(t *testing.T) {
	parts := documenttest.ExcelParts(
		`<row><c><f>1+1</f><v>2</v></c><c><f>2+2</f><v/></c><c t="str"><f>""</f><v/></c><c t="s"><v>0</v></c></row>`,
		`<si><r><t>ri</t></r><r><t>ch</t></r></si>`)
	wantText(t, "sums.xlsx", documenttest.Zip(parts), XLSX,
		"[Cells are empty where the file holds a formula without its result. It has 1.]\n--- Sheet Data ---\n2,,,rich")
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	word := documenttest.Zip(documenttest.WordParts(paragraph("text")))
	wantFailure(t, "cut.docx", word[:len(word)-30], fault.Unsupported, "damaged")
	wantFailure(t, "broken.docx", documenttest.Zip(documenttest.WordParts("<p></tc>")), fault.Unsupported, "damaged")
	wantFailure(t, "broken.xlsx", documenttest.Zip(documenttest.ExcelParts("<row><c><v>1</v></c><c>", "")), fault.Unsupported, "damaged")
	wantFailure(t, "locked.xlsx", []byte(compoundMark+"\x00"+encryptedStream), fault.Unsupported, "encrypted")
	wantFailure(t, "old.xls", []byte(compoundMark+"\x00"), fault.Unsupported, "old Office format")
	wantFailure(t, "files.zip", documenttest.Zip(map[string]string{"a.txt": "a"}), fault.Unsupported, "not PDF, DOCX")
	wantFailure(t, "photo.png", []byte("\x89PNG\r\n\x1a\n\x00\x00"), fault.Unsupported, "not PDF, DOCX")
}

func TestLimits(t *testing.T) {
	wantFailure(t, "large.txt", make([]byte, MaxSize+1), fault.TooLarge, "64 MiB")
	wantFailure(t, "long.txt", bytes.Repeat([]byte("a"), maxTextSize+1), fault.TooLarge, "16 MiB of text")

	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", UncompressedSize64: maxUnpackedSize + 1}); err != nil {
		t.Fatal(err)
	}
	archive.Close()
	wantFailure(t, "bomb.docx", bomb.Bytes(), fault.TooLarge, "unpack to 128 MiB")

	repeated := documenttest.ExcelParts("<row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 10_000)+"</row>",
		"<si><t>"+strings.Repeat("x", 1<<20)+"</t></si>")
	wantFailure(t, "repeated.xlsx", documenttest.Zip(repeated), fault.TooLarge, "of text")
}

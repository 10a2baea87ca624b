package document

import (
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 64 << 20

const (
	// maxPages bounds the pages of a PDF and the sheets of a workbook.
	maxPages = 2000
	// maxUnpackedSize and maxParts bound what is inside a Word or Excel file.
	maxUnpackedSize = 128 << 20
	maxParts        = 10_000
	// maxTextSize bounds what comes out of a file.
	maxTextSize = 16 << 20
	// maxPDFTime and maxPDFMemory bound PDFium's work on one file.
	maxPDFTime   = 40 * time.Second
	maxPDFMemory = 512 << 20
)

// The failures that a caller may want to tell apart.
var (
	ErrTooLarge  = tooLarge("a document may have %d MiB at most", MaxSize>>20)
	ErrEncrypted = fault.Advise(
		fault.New(fault.Unsupported, "the file is encrypted, and cannot be read without its password."),
		"Ask the user for a copy that has none.")
	ErrScanned = fault.Advise(
		fault.New(fault.Unsupported, "the PDF has no text: its pages are scans or drawings."),
		"Open its address in a tab and take screenshots.")
)

var (
	errTooManyPages = tooLarge("a document may have %d pages or sheets at most", maxPages)
	errTooManyParts = tooLarge("a Word or Excel file may have %d parts at most", maxParts)
	errUnpacksLarge = tooLarge("a Word or Excel file may unpack to %d MiB at most", maxUnpackedSize>>20)
	errTooMuchText  = tooLarge("a document may hold %d MiB of text at most", maxTextSize>>20)
	errTooSlow      = tooLarge("a PDF may take %d seconds to read at most", int(maxPDFTime.Seconds()))

	errOldOffice = fault.New(fault.Unsupported,
		"the file is in an old Office format, such as .doc or .xls, which cannot be read. Get it as DOCX, XLSX, CSV or PDF.")
	errOtherKind = fault.New(fault.Unsupported,
		"the file is not PDF, DOCX or XLSX, and its NUL bytes show that it is not plain text. Get it in one of those formats.")
)

func tooLarge(limit string, amount int) error {
	return fault.New(fault.TooLarge, limit+". Get a smaller one, or a part of it.", amount)
}

// damaged is for a file that starts as a format does, and breaks its rules later.
func damaged(format string) error {
	failure := fault.New(fault.Unsupported, "the %s file is damaged or incomplete.", format)
	return fault.Advise(failure, "Download it again, or tell the user.")
}

// A textBudget counts the bytes of text that a file has given.
type textBudget struct{ used int }

func (b *textBudget) spend(size int) error {
	b.used += size
	if b.used > maxTextSize {
		return errTooMuchText
	}
	return nil
}

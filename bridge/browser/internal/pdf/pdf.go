// Package pdf reads the PDF that a tab or a frame shows. The browser's viewer gives nothing out, so the file is
// fetched once more, from the document that shows it and with the user's cookies.
package pdf

import (
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/transfer"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

const askUserToSave = "Ask the user to save it from the tab."

// A cache holds what has been got of a document's PDF. A site may give a file only once.
type cache struct {
	file atomic.Pointer[[]byte]
	text atomic.Pointer[document.Document]
}

// IsShown reports whether a document is a PDF.
func IsShown(doc *driver.Document) bool {
	state, _ := doc.LastState()
	return state.ContentType == "application/pdf"
}

// PageIn returns the page that an address asks for, as in report.pdf#page=3, or else 1.
func PageIn(address string) int {
	_, fragment, _ := strings.Cut(address, "#")
	options, _ := url.ParseQuery(fragment)
	number, _ := strconv.Atoi(options.Get("page"))
	return max(number, 1)
}

// File returns the bytes of the PDF that a document shows.
func File(pass driver.Pass, doc *driver.Document) ([]byte, error) {
	kept := locals.Get[cache](&doc.Locals)
	if file := kept.file.Load(); file != nil {
		return *file, nil
	}
	response, err := transfer.FetchShown(pass, doc, document.MaxSize)
	if err := whyNoFile(doc, response, err); err != nil {
		return nil, err
	}
	kept.file.Store(&response.Body)
	return response.Body, nil
}

func whyNoFile(doc *driver.Document, response transfer.Response, err error) error {
	state, _ := doc.LastState()
	switch code := fault.CodeOf(err); {
	case code == fault.TooLarge:
		return document.ErrTooLarge
	case code == fault.RequestFailed && strings.HasPrefix(state.URL, "blob:"):
		return fault.New(code,
			"the page that made this PDF has withdrawn it, or has been left, so it cannot be read. "+askUserToSave)
	case code == fault.RequestFailed:
		return fault.Prefix(err, "the PDF has to be fetched once more to be read, and ")
	case err != nil:
		return err
	case response.Status/100 != 2 || !strings.Contains(strings.ToLower(response.Headers["content-type"]), "pdf"):
		return fault.New(fault.RequestFailed, "the site does not give this PDF a second time (it answers %d, with no PDF). "+
			"It may be the answer to a form, or the link or the sign-in has expired. %s", response.Status, askUserToSave)
	}
	return nil
}

// Text returns the text of the PDF that a document shows, by page.
func Text(pass driver.Pass, doc *driver.Document) (document.Document, error) {
	kept := locals.Get[cache](&doc.Locals)
	if text := kept.text.Load(); text != nil {
		return *text, nil
	}
	file, err := File(pass, doc)
	if err != nil {
		return document.Document{}, err
	}
	text, err := document.Read(pass, "shown.pdf", file)
	if err == nil {
		kept.text.Store(&text)
	}
	return text, err
}

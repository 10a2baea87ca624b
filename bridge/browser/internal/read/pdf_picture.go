package read

import (
	"cmp"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/pdf"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

// pdfPageSide is the longer side of a page of a PDF, in pixels. Small print is legible at that size.
const pdfPageSide = 1600

// pdfOf returns the document of the PDF that a shot is of, or nil. A cursor may stand for one that lies in the page.
func (p *Page) pdfOf(shot Shot) *driver.Document {
	doc := p.doc
	if shot.continues != nil {
		doc = p.top.Tab.DocumentWithSerial(p.pass, shot.continues.document)
	}
	if doc == nil || !pdf.IsShown(doc) || !p.reveal(doc.Origin) {
		return nil
	}
	return doc
}

// pdfPicture draws one page of a PDF: that of the cursor, or else the one that its address asks for.
func (p *Page) pdfPicture(doc *driver.Document, shot Shot) (Picture, error) {
	if shot.Region != nil {
		return Picture{}, fault.New(fault.Unsupported, "a PDF is pictured only by whole pages. Take a plain screenshot.")
	}
	file, err := pdf.File(p.pass, doc)
	if err != nil {
		return Picture{}, err
	}
	result := Picture{Scale: 1, Page: shot.Part}
	result.Parts, err = document.CountPDFPages(p.pass, file)
	if err != nil {
		return Picture{}, err
	}
	if shot.continues == nil {
		state, _ := doc.LastState()
		result.Page = min(pdf.PageIn(state.URL), result.Parts)
	}
	if result.Page < result.Parts {
		result.Cursor = fmt.Sprintf(cursorFormat, p.TabID, doc.Serial, result.Page+1, shot.MaxWidth, 0, 0, 0, 0)
	}
	pixels, err := document.RenderPDFPage(p.pass, file, result.Page, pdfPageSide)
	if err != nil {
		return Picture{}, err
	}
	image := picture.FromPixels(pixels)
	var pngErr error
	if shot.Lossless {
		result.PNG, pngErr = image.PNG()
	}
	shot = shot.within(maxPictureSide, maxPictureSide)
	result.JPEG, result.Width, result.Height, err = image.JPEG(shot.MaxWidth, shot.MaxHeight, driver.MaxPictureBytes)
	return result, cmp.Or(pngErr, err)
}

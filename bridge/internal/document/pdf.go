package document

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"strconv"
	"strings"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	// maxRenderSide is the longest side, in pixels, at which a page is drawn.
	maxRenderSide = 4000
	// maxListedPages is how many pages a note names.
	maxListedPages = 20
)

// pdfiumMarks are what PDFium puts in place of a hyphen at the end of a line, whose line break it drops.
var pdfiumMarks = strings.NewReplacer("\ufffe", "-\n", "\x02", "-\n")

// An openPDF is a file inside an instance of PDFium.
type openPDF struct {
	pdfium    pdfium.Pdfium
	reference references.FPDF_DOCUMENT
	pageCount int
}

func withPDF(ctx context.Context, data []byte, use func(openPDF) error) error {
	if len(data) > MaxSize {
		return ErrTooLarge
	}
	return sharedEngine.run(ctx, func(instance pdfium.Pdfium) error {
		opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
		if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
			return ErrEncrypted
		}
		if err != nil {
			return damaged("PDF")
		}
		count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
		if err != nil || count.PageCount == 0 {
			return damaged("PDF")
		}
		return use(openPDF{pdfium: instance, reference: opened.Document, pageCount: count.PageCount})
	})
}

// page names a page by its number, from 1.
func (p openPDF) page(number int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: p.reference, Index: number - 1}}
}

func readPDF(ctx context.Context, data []byte) (document Document, err error) {
	err = withPDF(ctx, data, func(p openPDF) error {
		document, err = p.read()
		return err
	})
	return document, err
}

func (p openPDF) read() (Document, error) {
	if p.pageCount > maxPages {
		return Document{}, errTooManyPages
	}
	document := Document{Kind: PDF}
	var budget textBudget
	var scanned []string
	for number := 1; number <= p.pageCount; number++ {
		text, err := p.textOf(p.page(number))
		if err != nil {
			return Document{}, unreadablePage(number)
		}
		if err := budget.spend(len(text)); err != nil {
			return Document{}, err
		}
		if text == "" && !p.isBlank(p.page(number)) {
			scanned = append(scanned, strconv.Itoa(number))
		}
		document.Pages = append(document.Pages, Page{Label: "Page " + strconv.Itoa(number), Text: text})
	}
	if len(scanned) == 0 {
		return document, nil
	}
	if budget.used == 0 {
		return Document{}, ErrScanned
	}
	if more := len(scanned) - maxListedPages; more > 0 {
		scanned = append(scanned[:maxListedPages], fmt.Sprintf("and %d more", more))
	}
	document.Notes = []string{"These pages are scans or drawings, and have no text: " + strings.Join(scanned, ", ") + "."}
	return document, nil
}

func unreadablePage(number int) error {
	return fault.New(fault.Unsupported,
		"page %d of the PDF is damaged, or needs more than %d MiB of memory. Download it again, or tell the user.",
		number, maxPDFMemory>>20)
}

func (p openPDF) textOf(page requests.Page) (string, error) {
	// What is filled into a form lies over the page, and is part of its text only after this.
	flatten := requests.FPDFPage_Flatten{Page: page, Usage: requests.FPDFPage_FlattenUsageNormalDisplay}
	if _, err := p.pdfium.FPDFPage_Flatten(&flatten); err != nil {
		return "", err
	}
	loaded, err := p.pdfium.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return "", err
	}
	defer func() { _, _ = p.pdfium.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	characters, err := p.pdfium.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil || characters.Count <= 0 {
		return "", err
	}
	text, err := p.pdfium.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: characters.Count})
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(pdfiumMarks.Replace(text.Text)), nil
}

func (p openPDF) isBlank(page requests.Page) bool {
	objects, err := p.pdfium.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	return err == nil && objects.Count == 0
}

// CountPDFPages returns how many pages a PDF has.
func CountPDFPages(ctx context.Context, data []byte) (count int, err error) {
	err = withPDF(ctx, data, func(p openPDF) error {
		count = p.pageCount
		return nil
	})
	return count, err
}

// RenderPDFPage draws a page on white, with its longer side maxSide pixels long. Pages count from 1.
func RenderPDFPage(ctx context.Context, data []byte, page, maxSide int) (picture image.Image, err error) {
	err = withPDF(ctx, data, func(p openPDF) error {
		picture, err = p.render(page, min(max(maxSide, 1), maxRenderSide))
		return err
	})
	return picture, err
}

func (p openPDF) render(number, side int) (image.Image, error) {
	if number < 1 || number > p.pageCount {
		return nil, fault.New(fault.BadArgument, "the PDF has no page %d. Name one from 1 to %d.", number, p.pageCount)
	}
	rendered, err := p.pdfium.RenderPageInPixels(&requests.RenderPageInPixels{
		Page:        p.page(number),
		Width:       side,
		Height:      side,
		RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
	})
	if err != nil {
		return nil, unreadablePage(number)
	}
	defer rendered.Cleanup()
	// The pixels lie in the instance's memory, so they are copied.
	pixels := rendered.Result.RenderedImage
	picture := image.NewRGBA(pixels.Bounds())
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, pixels, pixels.Bounds().Min, draw.Over)
	return picture, nil
}

package document

import (
	"context"
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/klippa-app/go-pdfium"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func TestPDFGivesItsTextByPage(t *testing.T) {
	data := documenttest.PDF("Invoice (7)\nTotal 12.50", "Thanks")
	const want = "--- Page 1 ---\nInvoice (7)\nTotal 12.50\n--- Page 2 ---\nThanks"
	wantText(t, "download", data, PDF, want)
	wantText(t, "after a warning.pdf", append([]byte("Warning: x\n"), data...), PDF, want)
	wantText(t, "form.pdf", documenttest.FormPDF("Name:", "Ada"), PDF, "--- Page 1 ---\nName:\nAda")
	wantText(t, "hyphen.pdf", documenttest.PDF("well-\nknown"), PDF, "--- Page 1 ---\nwell-\nknown")
}

func TestPDFSaysWhyItHasNoText(t *testing.T) {
	wantText(t, "partly.pdf", documenttest.PDF("Cover", ""), PDF,
		"[These pages are scans or drawings, and have no text: 2.]\n--- Page 1 ---\nCover\n--- Page 2 ---\n")
	wantFailure(t, "scan.pdf", documenttest.PDF("", ""), fault.Unsupported, "scans")
	wantFailure(t, "locked.pdf", documenttest.EncryptedPDF(), fault.Unsupported, "encrypted")
	wantFailure(t, "cut.pdf", documenttest.PDF("text")[:100], fault.Unsupported, "damaged")
	wantFailure(t, "long.pdf", documenttest.PDF(slices.Repeat([]string{"a"}, maxPages+1)...), fault.TooLarge, "2000 pages")
}

func TestPDFPageIsDrawn(t *testing.T) {
	data := documenttest.PDF("Cover", "")
	if count, err := CountPDFPages(t.Context(), data); count != 2 {
		t.Errorf("got %d pages, %v", count, err)
	}
	picture, err := RenderPDFPage(t.Context(), data, 2, 792)
	if err != nil || picture.Bounds() != image.Rect(0, 0, 612, 792) {
		t.Fatal(picture.Bounds(), err)
	}
	if picture.At(5, 5) != (color.RGBA{255, 255, 255, 255}) || picture.At(300, 400) != (color.RGBA{A: 255}) {
		t.Errorf("the margin is %v and the scan %v", picture.At(5, 5), picture.At(300, 400))
	}
	if _, err := RenderPDFPage(t.Context(), data, 3, 792); fault.CodeOf(err) != fault.BadArgument {
		t.Errorf("a page after the last: %v", err)
	}
}

func TestPDFiumStopsWithTheCall(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	stopped := errors.New("stopped")
	err := withPDF(ctx, documenttest.PDF("text"), func(p openPDF) error {
		cancel(stopped)
		for {
			if _, err := p.textOf(p.page(1)); err != nil {
				return err
			}
		}
	})
	if !errors.Is(err, stopped) {
		t.Errorf("got %v", err)
	}
	wantText(t, "next.pdf", documenttest.PDF("next"), PDF, "--- Page 1 ---\nnext")
}

// This test comes last, since any after it would compile PDFium again.
func TestPDFiumIsUnloadedOnlyWhenIdle(t *testing.T) {
	err := sharedEngine.run(t.Context(), func(pdfium.Pdfium) error {
		sharedEngine.unloadIfIdle()
		return nil
	})
	if err != nil || sharedEngine.pool == nil {
		t.Fatalf("it was unloaded while in use (%v)", err)
	}
	if !sharedEngine.idle.Stop() {
		t.Error("no unloading was planned")
	}
	sharedEngine.unloadIfIdle()
	if sharedEngine.pool != nil {
		t.Error("it stayed loaded")
	}
}

package pages_test

import (
	"bytes"
	"image"
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func TestPDFOnOtherRoutes(t *testing.T) {
	t.Parallel()
	harness.RunOnRoute(t, harness.PortRoute, TestPDFTab)
	harness.RunOnRoute(t, harness.CleanRoute, TestPDFTab)
}

// servePDF serves a file to whoever has signed in, under a policy like that of a site's attachments.
func servePDF(s *harness.Site, path string, file []byte) string {
	return s.Handle(path, func(out http.ResponseWriter, r *http.Request) {
		if !harness.SignedIn(r) {
			harness.WritePage(out, `Sign in`)
			return
		}
		out.Header().Set("Content-Type", "application/pdf")
		out.Header().Set("Cache-Control", "no-store")
		out.Header().Set("Content-Security-Policy", "default-src 'none'")
		_, _ = out.Write(file)
	})
}

func isPrintedPage(picture image.Image) bool {
	var dark, light int
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		if red, _, _, _ := picture.At(i%size.X, i/size.X).RGBA(); red < 0x4000 {
			dark++
		} else if red > 0xf000 {
			light++
		}
	}
	return dark > 100 && light > size.X*size.Y*9/10
}

func TestPDFTab(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	text := func() string { return w.OK("chrome_get_web_content", nil).Str("textContent") }
	address := servePDF(w.Site, "/invoice", documenttest.PDF("Invoice 4711", "Total <b>12</b>"))
	w.Open(w.Site.Origin + "/login")

	check.Equal(t, "url", w.OK("chrome_navigate", args{"url": address}).Str("url"), address)
	check.Equal(t, "text", text(), "--- Page 1 ---\nInvoice 4711\n--- Page 2 ---\nTotal <b>12</b>")
	check.Contains(t, w.OK("chrome_get_web_content", args{"htmlContent": true}).Str("htmlContent"), "Total &lt;b&gt;")
	check.Contains(t, w.Outline(), "A PDF", `region "Page 2"`, `text "Invoice 4711"`)
	pictures := w.Pages("chrome_screenshot", nil)
	check.Equal(t, "pictures", len(pictures), 2)
	check.Equal(t, "the second one's page", pictures[1].Num("part"), 2)
	check.Equal(t, "the pages look alike", bytes.Equal(pictures[0].Pictures[0], pictures[1].Pictures[0]), false)
	check.Equal(t, "it is dark print on white", isPrintedPage(harness.DecodePicture(t, pictures[0].Pictures[0])), true)
	check.Equal(t, "requests, of which one is the viewer's", len(w.Site.Seen("/invoice")), 2)

	tab := w.Visit(`<a href="/invoice">Invoice</a><embed src="/invoice"><iframe src="/invoice"></iframe>
		<script>fetch("/invoice").then((r) => r.blob()).then((file) => document.body.append(Object.assign(
			document.createElement("button"), { id: "copy", textContent: "Copy", onclick: () => open(URL.createObjectURL(file)) })))
		</script>`)
	check.Contains(t, text(), "Invoice\n--- Page 1 ---\nInvoice 4711", "12</b>\n--- Page 1 ---")
	page := w.Outline()
	check.Contains(t, page, "A PDF")
	check.Contains(t, w.OK("chrome_read_page", args{"refId": harness.Ref(t, page, "iframe")}).Text, "Invoice 4711")
	check.Equal(t, "pictures of the frame", len(w.Pages("chrome_screenshot", args{"selector": "embed"})), 2)
	check.Equal(t, "frames painted over", w.OK("chrome_screenshot", nil).Num("maskedFrames"), 0)
	copied := w.Click("#copy").Num("openedTabs.0.tabId")
	check.Eventually(t, "the copy is read", func() bool {
		read := w.Call("chrome_get_web_content", args{"tabId": copied})
		return strings.HasPrefix(read.Str("url"), "blob:") && strings.Contains(read.Text, "Invoice 4711")
	})
	check.Equal(t, "url", w.OK("chrome_click_element", args{"selector": "a", "tabId": tab}).Str("url"), address)
	check.Contains(t, text(), "Invoice 4711")
}

func TestPDFThatGivesNoTextSaysWhy(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Open(w.Site.Origin + "/login")
	w.Open(servePDF(w.Site, "/scan", documenttest.PDF("")))
	check.Contains(t, w.Fails("unsupported", "chrome_get_web_content", nil), "scans")
	check.Contains(t, w.Outline(), "scans")
	check.Equal(t, "pictures of a scan", len(w.OK("chrome_screenshot", nil).Pictures), 1)
	w.Open(servePDF(w.Site, "/locked", documenttest.EncryptedPDF()))
	check.Contains(t, w.Fails("unsupported", "chrome_get_web_content", nil), "encrypted")

	w.Site.Handle("POST /receipt", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", "application/pdf")
		_, _ = out.Write(documenttest.PDF("Receipt"))
	})
	w.Visit(`<form method="post" action="/receipt"><button>Show</button></form>`)
	w.Click("button")
	check.Contains(t, w.Fails("request_failed", "chrome_get_web_content", nil), "answer to a form")
	check.Equal(t, "the second request", w.Site.Receives(t, "/receipt").Method, "GET")
}

func TestPDFIsReadAndSearchedOnlyWhereAllowed(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := harness.NewSite(t, "other.test")
	foreign := other.Handle("/secret", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", "application/pdf")
		_, _ = out.Write(documenttest.PDF("Payslip " + harness.Marker))
	})
	w.User(harness.Only(w.Site.Origin))
	w.Visit(`Ours <embed src="` + foreign + `">`)
	check.Lacks(t, w.OK("chrome_get_web_content", nil).Text+w.Outline(), harness.Marker)
	check.Equal(t, "frames painted over", w.OK("chrome_screenshot", nil).Num("maskedFrames"), 1)
	w.Fails("denied", "chrome_screenshot", args{"selector": "embed"})
	tab := w.Browser.OpenTab(t, foreign)
	w.Fails("denied", "chrome_get_web_content", args{"tabId": tab})
	check.Equal(t, "requests, all the viewer's", len(other.Seen("/secret")), 2)

	w.User(harness.Generous)
	check.Contains(t, w.OK("chrome_get_web_content", args{"tabId": tab}).Text, harness.Marker)
	found := w.OK("search_tabs_content", args{"query": "payslip"})
	check.Contains(t, found.Text, harness.Marker, foreign)
	check.Equal(t, "tabs found: the PDF, and the page that it is in", found.Num("matchedTabsCount"), 2)
}

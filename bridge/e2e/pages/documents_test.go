package pages_test

import (
	"fmt"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/internal/document"
	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func serveFile(s *harness.Site, name string, content []byte) string {
	return s.Handle("/"+name, func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", "attachment; filename="+name)
		_, _ = out.Write(content)
	})
}

func TestEachDownloadOfOneNameHasItsOwn(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	var served atomic.Int64
	address := w.Site.Handle("/export", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", "attachment; filename=twice.csv")
		fmt.Fprint(out, "copy ", served.Add(1))
	})
	w.Visit(`<a href="` + address + `">Export</a>`)
	first := w.Click("a").Str("download.filename")
	second := w.Click("a").Str("download.filename")
	path := w.OK("chrome_handle_download", args{"filenameContains": "twice.csv"}).Str("download.filename")
	check.Equal(t, "the second name", second, filepath.Base(path))
	check.Equal(t, "the second file", string(check.Must(os.ReadFile(path))), "copy 2")
	check.Equal(t, "by its path", w.OK("chrome_read_file", args{"path": path}).Str("text"), "copy 2")
	check.Equal(t, "the first, by its name", w.OK("chrome_read_file", args{"path": first}).Str("text"), "copy 1")
	third := w.OK("chrome_navigate", args{"url": address}).Str("download.filename")
	check.Equal(t, "the third", w.OK("chrome_read_file", args{"path": third}).Str("text"), "copy 3")
}

func TestUnfinishedDownloadIsNotTakenForAnEarlierOne(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	finish := make(chan struct{})
	slow := w.Site.Handle("/slow", func(out http.ResponseWriter, in *http.Request) {
		out.Header().Set("Content-Disposition", "attachment; filename=slow.csv")
		out.Header().Set("Content-Type", "text/csv")
		fmt.Fprint(out, "second")
		http.NewResponseController(out).Flush()
		select {
		case <-finish:
		case <-in.Context().Done():
		}
	})
	w.Visit(`<a id="first" href="` + serveFile(w.Site, "slow.csv", []byte("first")) + `">1</a> <a id="second" href="` + slow + `">2</a>`)
	first := w.Click("#first").Str("download.filename")
	check.Equal(t, "the first name again", w.Click("#second").Str("download.filename") == first, false)
	waiting := w.Start("chrome_handle_download", args{"filenameContains": "slow.csv"})
	close(finish)
	check.Equal(t, "text", w.OK("chrome_read_file", args{"path": waiting().Str("download.filename")}).Str("text"), "second")
}

func TestReadFileReadsDocuments(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	long := strings.Repeat("строка,1\n", 10_000)
	word := documenttest.Zip(documenttest.WordParts("<p><r><t>Dear Ada</t></r></p>"))
	excel := documenttest.Zip(documenttest.ExcelParts(`<row><c t="s"><v>0</v></c><c><v>3</v></c></row>`, "<si><t>Tea</t></si>"))
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"bill.pdf":    {documenttest.PDF("Total 12.50"), "--- Page 1 ---\nTotal 12.50"},
		"letter.docx": {word, "Dear Ada"},
		"stock.xlsx":  {excel, "--- Sheet Data ---\nTea,3"},
		"long.csv":    {[]byte(long), long},
	} {
		saved := w.OK("chrome_navigate", args{"url": serveFile(w.Site, name, c.content)}).Str("download.filename")
		var text strings.Builder
		for _, part := range w.Pages("chrome_read_file", args{"path": saved}) {
			text.WriteString(part.Str("text"))
		}
		check.Equal(t, name, text.String(), c.want)
	}

	w.Visit(`<button id="pop" onclick="window.open('` + harness.Attachment(w.Site, "popup.txt") + `')">Open</button>
		<button id="blob" onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['made'])), download: 'blob.txt' }).click()">Make</button>`)
	check.Equal(t, "blob", w.OK("chrome_read_file", args{"path": w.Click("#blob").Str("download.filename")}).Str("text"), "made")
	w.Click("#pop")
	path := w.OK("chrome_handle_download", args{"filenameContains": "popup"}).Str("download.filename")
	check.Equal(t, "popup", w.OK("chrome_read_file", args{"path": path}).Str("text"), "content of popup.txt")
}

func TestReadFileReadsNoOtherFile(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	download := func(name string) string {
		w.OK("chrome_navigate", args{"url": harness.Attachment(w.Site, name)})
		return w.OK("chrome_handle_download", args{"filenameContains": name}).Str("download.filename")
	}
	private := filepath.Join(t.TempDir(), "private.txt")
	check.NoError(t, os.WriteFile(private, []byte(harness.Marker), 0o600))
	w.Fails("not_found", "chrome_read_file", args{"path": private})

	linked := download("linked.txt")
	check.NoError(t, os.Remove(linked))
	check.NoError(t, os.Symlink(private, linked))
	w.Fails("page_changed", "chrome_read_file", args{"path": linked})

	replaced := download("replaced.txt")
	before := check.Must(os.Stat(replaced))
	check.NoError(t, os.WriteFile(replaced+".new", []byte(strings.Repeat("x", int(before.Size()))), 0o600))
	check.NoError(t, os.Chtimes(replaced+".new", before.ModTime(), before.ModTime()))
	check.NoError(t, os.Rename(replaced+".new", replaced))
	w.Fails("page_changed", "chrome_read_file", args{"path": replaced})

	// The user downloads the very address that the task did.
	own := download("statement.txt")
	w.Browser.Chrome(t, `chrome.downloads.download({ url: %q })`, w.Site.Origin+"/statement.txt")
	users := w.OK("chrome_handle_download", args{"filenameContains": "statement"}).Str("download.filename")
	w.Fails("not_found", "chrome_read_file", args{"path": users})
	w.OK("chrome_read_file", args{"path": own})

	w.Home.Run(t, "stop")
	w.Fails("not_found", "chrome_read_file", args{"path": own})
}

func TestReadFileAsks(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.User(harness.Always("once"))
	name := w.OK("chrome_navigate", args{"url": harness.Attachment(w.Site, "asked.txt")}).Str("download.filename")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_read_file", args{"path": name})
	check.Contains(t, w.Asked()[0].Action, name)
	check.Equal(t, "scope", w.Asked()[0].Needs("page.read", w.Site.Origin), true)
}

func TestLongPageComesInLegibleParts(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<body style="margin:0"><div style="height:4500px;background:#00f"></div>
		<div style="height:500px;background:#f00" onclick="saw('end')"></div>`)
	parts := w.Pages("chrome_screenshot", args{"fullPage": true, "name": "long"})
	check.Equal(t, "parts", len(parts), 3)
	for i, part := range parts {
		picture := harness.DecodePicture(t, part.Pictures[0])
		check.Equal(t, "height", picture.Bounds().Dy(), []int{2000, 2000, 1080}[i])
		check.Equal(t, "scale", part.Num("scale"), 1)
		check.Equal(t, "top", part.Num("top"), float64(1960*i))
		check.Equal(t, "red only at the end", harness.ColorShare(picture, 0) > 0.4, i == 2)
	}
	saved := harness.DecodePicture(t, check.Must(os.ReadFile(parts[0].Str("fullPath"))))
	check.Equal(t, "the saved file", saved.Bounds().Size(), image.Pt(int(parts[0].Num("width")), 5000))

	// Coordinates are those of the last part.
	w.OK("chrome_computer", args{"action": "scroll_to", "selector": "[onclick]"})
	w.OK("chrome_computer", args{"action": "left_click", "coordinates": args{"x": 100, "y": 900}})
	w.SawOnly(w.Site, "end")

	w.OK("chrome_navigate", args{"refresh": true})
	w.Fails("not_found", "chrome_screenshot", args{"cursor": parts[0].Str("nextCursor")})
	w.Fails("bad_argument", "chrome_screenshot", args{"cursor": "next"})
}

func TestSavedPDFHoldsOnlyWhatMayBeRead(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	foreign := harness.ForeignPage(harness.NewSite(t, "other.test"))
	w.Visit(`<style>@media print { iframe, input { display: block !important; visibility: visible !important } }</style>
		<h1>Receipt</h1><input value="Ada"><input id="card" autocomplete="cc-number" value="4111222233334444" style="transition: all 9s">
		<input name="password" value="hunter2" hidden><iframe src="` + foreign + `"></iframe><iframe hidden src="` + foreign + `"></iframe>
		<iframe src="` + w.Site.Page(`Inner <input autocomplete="one-time-code" value="987654">`) + `"></iframe><div id="host"></div>
		<script>host.attachShadow({ mode: "closed" }).innerHTML = '<iframe src="` + foreign + `"></iframe>';
		onbeforeprint = () => document.body.insertAdjacentHTML("beforeend", '<input autocomplete="cc-csc" value="5150">')</script>`)
	saved := w.OK("chrome_screenshot", args{"savePdf": true, "name": "receipt"})
	check.Equal(t, "blank frames", saved.Num("maskedFrames"), 3)
	text := check.Must(document.Read(t.Context(), "receipt.pdf", check.Must(os.ReadFile(saved.Str("fullPath"))))).Text()
	for _, shown := range []string{"Receipt", "Ada", "Inner"} {
		check.Contains(t, text, shown)
	}
	for _, hidden := range []string{harness.Marker, "4111", "hunter2", "987654", "5150"} {
		check.Lacks(t, text, hidden)
	}
	check.Contains(t, w.Script(`return card.style.cssText + document.querySelectorAll("[style]").length`), "transition: 9s;1")

	w.Visit(`<input id="card" autocomplete="cc-number" value="4111"><script>onbeforeprint = () => card.style = ""</script>`)
	w.Fails("page_changed", "chrome_screenshot", args{"savePdf": true})
}

func TestSavingAPDFTabGivesItsFile(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	file := documenttest.PDF("Invoice")
	address := servePDF(w.Site, "/shown", file)
	w.Open(w.Site.Origin + "/login")
	w.Open(address)
	saved := w.OK("chrome_screenshot", args{"savePdf": true}).Str("fullPath")
	check.Equal(t, "file", string(check.Must(os.ReadFile(saved))), string(file))

	w.Visit(`<h1>Around</h1><iframe src="` + address + `"></iframe>`)
	check.Equal(t, "a page around it is saved", w.OK("chrome_screenshot", args{"savePdf": true}).Get("fileSaved"), true)
}

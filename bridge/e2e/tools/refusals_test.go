package tools_test

import (
	"net/http"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestOpeningAFileNeedsFilesDownload(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	tab := w.Visit(`Start`)
	serve := func(path, mediaType, body string) string {
		return w.Site.Handle(path, func(out http.ResponseWriter, _ *http.Request) {
			out.Header().Set("Content-Type", mediaType)
			_, _ = out.Write([]byte(body))
		})
	}
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", args{"url": w.Site.Redirect(harness.Attachment(w.Site, "unasked.txt"))})
	w.Fails("denied", "chrome_navigate", args{"url": serve("/unasked.zip", "application/zip", "PK"), "tabId": tab})
	check.Equal(t, "scope", w.Asked()[0].Needs("files.download", w.Site.Origin), true)
	check.Contains(t, w.Asked()[0].Action, "unasked.txt")
	w.Fails("denied", "chrome_navigate", args{"url": serve("/unasked.bin", "text/plain", "\x00\x01")})
	w.Open(serve("/notes.txt", "text/plain", "Real text"))
	check.Contains(t, w.Outline(), "Real text")
	check.Equal(t, "downloads", w.Browser.Chrome(t, `(await chrome.downloads.search({ query: ["unasked"] })).length`), "0")
}

func TestABadArgumentIsRefusedBeforeAnyDialog(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input id="number" type="number"><input id="date" type="date"><input id="short" maxlength="2">
		<input id="box" type="checkbox"><input id="file" type="file"><p>Text</p>`)
	w.User(harness.Always("deny"))
	for _, selector := range []string{"#number", "#date", "#short", "#box", "p"} {
		w.Fails("bad_argument", "chrome_fill_or_select", args{"selector": selector, "value": "perhaps"})
	}
	w.Fails("bad_argument", "chrome_upload_file", args{"selector": "#file", "filePath": "relative.txt"})
	w.Fails("bad_argument", "chrome_upload_file", args{"selector": "#file", "fileUrl": "about:blank"})
	w.Fails("bad_argument", "chrome_network_request", args{"url": "about:blank"})
	w.Fails("bad_argument", "chrome_network_request", args{"url": w.Site.Origin, "method": "TRACE"})
	check.Equal(t, "dialogs", len(w.Asked()), 0)
}

func TestALinkThatWasShownOpensUnaskedAndAComposedPathAsks(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := harness.NewSite(t, "other.test")
	w.Open(other.Page(`<a href="/done">Next</a>`))
	w.Outline()
	w.Visit(`Private`)
	w.User(harness.Always("deny"))
	w.Open(other.Origin + "/done")
	w.Fails("denied", "chrome_navigate", args{"url": other.Origin + "/Private"})
	check.Equal(t, "requests", len(other.Seen("/Private")), 0)
}

func TestAHugeOrDeepPageIsTooLarge(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<p>Small</p><div></div><script>
		let inner = $("div");
		for (let i = 0; i < 600; i++) inner = inner.appendChild(document.createElement("div"));
		inner.append("Deep");
	</script>`)
	w.Fails("too_large", "chrome_get_web_content", args{"markdown": true})
	w.Fails("too_large", "chrome_javascript", args{"code": `return "x".repeat(34e6)`})
	// Attributes make the HTML large without the cost of laying out that much text.
	w.Script(`$("div").innerHTML = ('<i title="' + "x".repeat(2000) + '"></i>').repeat(4500)`)
	w.Fails("too_large", "chrome_get_web_content", args{"htmlContent": true})
	check.Contains(t, w.OK("chrome_get_web_content", args{"htmlContent": true, "selector": "p"}).Text, "Small")
}

package tools_test

import (
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestAPasswordSentByGETStaysOutOfEveryAddress(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const password = "Xy7431"
	w.Visit(`<form action="` + w.Site.Page(`No title`) + `"><input name="user" value="ada"><input name="k" type="password">
		<button>Go</button></form>`)
	w.Fill("[name=k]", password)
	clicked := w.Click("button")
	check.Contains(t, clicked.Str("url"), "?user=ada&k=••••••")
	history := ""
	check.Eventually(t, "the visit is in the history", func() bool {
		found := w.OK("chrome_history", args{"text": w.Site.Origin + "/page1"})
		history = found.Text
		return found.Num("totalCount") > 0
	})
	results := clicked.Text + history
	for _, tool := range []string{"chrome_read_page", "get_windows_and_tabs", "chrome_console"} {
		results += w.OK(tool, args{}).Text
	}
	results += w.OK("chrome_navigate", args{"refresh": true}).Text + w.OK("chrome_close_tabs", args{}).Text
	check.Lacks(t, results+fmt.Sprint(w.Asked(), w.Home.Activity(t)), password)
}

func TestPicturesCoverTheFieldsThatAnOutlineHides(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const fields = `<input autocomplete="cc-number" value="4111111111111111" style="background:#f00">
		<input value="Ada" style="background:#00f;width:100px;height:50px">`
	w.Visit(fields + `<iframe src="` + w.Site.Page(fields) + `"></iframe><div style="height:1500px"></div>` + fields)
	for _, fullPage := range []bool{false, true} {
		picture := harness.DecodePicture(t, w.OK("chrome_screenshot", args{"fullPage": fullPage}).Pictures[0])
		check.Equal(t, "red from the card fields", harness.ColorShare(picture, 0), 0)
		check.Equal(t, "the other fields show", harness.ColorShare(picture, 2) > 0, true)
	}
}

func TestATraceAndTheConsoleKeepAnotherSitesRedirect(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := harness.NewSite(t, "other.test")
	me := other.Handle("/me", func(out http.ResponseWriter, r *http.Request) {
		out.Header().Set("Access-Control-Allow-Origin", "*")
		http.Redirect(out, r, "/"+harness.Marker, http.StatusFound)
	})
	harness.ForeignPage(other)
	w.Visit(`<iframe src="` + me + `"></iframe><script>fetch("` + me + `").catch(() => document.body.append("failed"))</script>`)
	w.OK("performance_start_trace", args{"reload": true})
	w.OK("chrome_computer", args{"action": "wait", "text": "failed"})
	saved := w.OK("performance_stop_trace", args{"saveToDownloads": true}).Str("saved.fullPath")
	trace := string(check.Must(os.ReadFile(saved)))
	console := w.OK("chrome_console", args{}).Text
	check.Contains(t, trace, me)
	check.Contains(t, console, "CORS")
	check.Lacks(t, trace+console+w.OK("performance_analyze_insight", args{}).Text, harness.Marker)
}

func TestEmulatedHeadersGoToOneSite(t *testing.T) {
	t.Parallel()
	w := devToolsWorld(t)
	other := harness.NewSite(t, "other.test")
	w.OK("new_page", args{"url": w.Site.Origin + "/login"})
	w.OK("emulate", args{"extraHttpHeaders": `{"X-Test":"1"}`})
	w.OK("navigate_page", args{"url": w.Site.Page(fmt.Sprintf(
		`<img src="/own"><img src="%s/direct"><img src=%q>`, other.Origin, w.Site.Redirect(other.Origin+"/redirected")))})
	own := w.Site.Receives(t, "/own").Header
	check.Equal(t, "to the site", own.Get("X-Test"), "1")
	check.Contains(t, own.Get("Cookie"), "session=")
	check.Equal(t, "to another", other.Receives(t, "/direct").Header.Get("X-Test"), "")
	check.Equal(t, "after a redirect", other.Receives(t, "/redirected").Header.Get("X-Test"), "")
}

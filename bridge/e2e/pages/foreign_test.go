package pages_test

import (
	"fmt"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestRedirectIsHeldHopByHop(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	c := harness.NewSite(t, "c.test")
	target := harness.ForeignPage(b)
	w.User(harness.Only(w.Site.Origin))
	check.Lacks(t, w.Fails("denied", "chrome_navigate", args{"url": w.Site.Redirect(target)}), harness.Marker)
	check.Equal(t, "asked about", w.Asked()[1].Site, b.Origin)
	w.Visit(`<a id="link" href="` + w.Site.Redirect(target) +
		`">Link</a><button id="script" onclick="location = $('#direct').href">Script</button>
		<a id="direct" href="` + target + `">Direct</a><a id="blank" target="_blank" href="` + target + `">Blank</a>`)
	for _, id := range []string{"#link", "#script", "#direct", "#blank"} {
		check.Lacks(t, w.Fails("denied", "chrome_click_element", args{"selector": id}), harness.Marker)
	}
	check.Lacks(t, w.Fails("denied", "chrome_javascript", args{"code": "location = $('#direct').href"}), harness.Marker)
	check.Lacks(t, w.Fails("denied", "chrome_navigate",
		args{"url": w.Site.Page(`<meta http-equiv="refresh" content="0;` + target + `">`)}), harness.Marker)
	check.Equal(t, "requests that B saw", len(b.Seen("")), 0)

	// One answer lets a sign-in chain through, and grants nothing.
	w.User(func(p harness.Prompt) string {
		if p.Site == b.Origin && len(w.Asked()) == 1 {
			return "pass"
		}
		return "deny"
	})
	back := w.OK("chrome_navigate", args{"url": w.Site.Redirect(b.Redirect(c.Redirect(w.Site.Origin + "/done")))})
	check.Equal(t, "title", back.Str("title"), "Done")
	check.Equal(t, "prompts", len(w.Asked()), 1)
	w.Fails("denied", "chrome_navigate", args{"url": target})

	w.User(func(p harness.Prompt) string {
		if len(w.Asked()) == 1 {
			return "pass"
		}
		return "deny"
	})
	stranded := w.OK("chrome_navigate", args{"url": w.Site.Redirect(target)})
	check.Equal(t, "url", stranded.Str("url"), b.Origin)
	check.Lacks(t, stranded.Text+w.Fails("denied", "chrome_read_page", nil), harness.Marker)

	w.User(harness.Always("once"))
	check.Equal(t, "title when allowed", w.OK("chrome_navigate", args{"url": w.Site.Redirect(target)}).Str("title"),
		harness.Marker)
}

func TestForeignFrameIsNotReadClickedOrPictured(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	port := harness.NewSite(t, "app.test")
	frame := func(address string) string { return `<iframe width="250" src="` + address + `"></iframe>` }
	inB := frame(harness.ForeignPage(b))
	w.User(harness.Only(w.Site.Origin))
	w.Visit(`<body style="margin:0"><input id="first" style="display:block;height:20px">` + inB +
		frame(port.Page(harness.Marker+`<body style="background:#f00">`)) +
		frame(w.Site.Page(`Ours`+inB)) + `<object data="` + b.Origin + `/` + harness.Marker +
		`"></object><p id="host"></p><div style="height:1500px"></div>` + inB +
		`<script>$("#host").attachShadow({ mode: "closed" }).innerHTML = '` + inB + `'</script>`)
	w.Click("#first")
	w.User(harness.Only(w.Site.Origin))
	page := w.Outline()
	check.Contains(t, page, "Ours", `- iframe "`+b.Origin+`" [ref=`+harness.Ref(t, page, "iframe")+`] [not granted]`,
		`- iframe "`+port.Origin+`"`)
	check.Lacks(t, page, harness.Marker)
	for _, kind := range []string{"textContent", "htmlContent", "markdown"} {
		check.Lacks(t, w.OK("chrome_get_web_content", args{kind: true}).Text, harness.Marker)
	}
	for _, shot := range []args{{}, {"fullPage": true}, {"selector": "body"}} {
		check.Equal(t, fmt.Sprint("red in ", shot),
			harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", shot).Pictures[0]), 0), 0)
	}
	w.Fails("not_found", "chrome_click_element", args{"selector": "button", "timeout": 0})
	w.Fails("timeout", "chrome_computer", args{"action": "wait", "text": harness.Marker, "timeout": 0})
	check.Equal(t, "prompts that the frames cost", len(w.Asked()), 0)

	w.OK("chrome_computer", args{"action": "scroll_to", "selector": "#first"})
	w.OK("chrome_screenshot", nil)
	w.Fails("denied", "chrome_read_page", args{"refId": harness.Ref(t, page, "iframe")})
	w.Fails("denied", "chrome_screenshot", args{"ref": harness.Ref(t, page, "iframe")})
	w.Fails("denied", "chrome_click_element", args{"coordinates": args{"x": 100, "y": 100}})
	w.Fails("covered", "chrome_click_element", args{"ref": harness.Ref(t, page, "iframe")})
	check.Contains(t, w.Fails("partly_done", "chrome_keyboard", args{"selector": "#first", "keys": "Tab, x"}), "1 of the 2 keys")
	w.Fails("denied", "chrome_keyboard", args{"keys": "Tab, Tab, Space"})
	w.SawOnly(b)

	w.User(harness.Generous)
	check.Contains(t, w.OK("chrome_read_page", args{"refId": harness.Ref(t, page, "iframe")}).Text, harness.Marker)
	check.Equal(t, "red once it is granted",
		harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", nil).Pictures[0]), 0) > 0.05, true)
}

func TestInvisibleTextIsLeftOutAndCounted(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	styles := []string{
		"opacity:0", "color:transparent", "color:#fff", "color:#fefefe", "color:oklch(1 0 0)", "font-size:0",
		"font-size:1px", "visibility:hidden", "transform:scale(0)",
		"position:absolute;left:-9999px", "position:absolute;top:-9999px", "position:absolute;left:99999px",
		"position:fixed;top:200vh", "text-indent:-9999px",
		"height:0;overflow:hidden", "position:absolute;width:1px;height:1px;overflow:hidden",
		"position:absolute;clip:rect(0,0,0,0)", "clip-path:inset(50%)",
		"filter:opacity(0)", "background:#123;color:#123",
	}
	var html string
	for _, style := range styles {
		html += `<div style="` + style + `"><span>` + harness.Marker + ` ` + style + `</span></div>`
	}
	w.Visit(html + `<p hidden>` + harness.Marker + `</p><a href="/x" style="opacity:0">` + harness.Marker + `</a>
		<button>Save<span style="color:transparent">` + harness.Marker + `</span></button>
		<button><svg width="9" height="9"></svg><span style="position:absolute;clip:rect(0,0,0,0)">Close menu</span></button>
		<label for="q" style="position:absolute;left:-9999px">Search mail</label><input id="q">
		<p style="background:#000;color:#fff">White on black</p><div style="height:60px;overflow:auto"><p style="margin-top:900px">Further down</p></div>
		<div style="position:relative"><canvas width="300" height="60" style="background:#333"></canvas><h1 style="position:absolute;top:0;margin:0;color:#fff">On a picture</h1></div>`)
	read := w.OK("chrome_read_page", nil)
	check.Lacks(t, read.Text, harness.Marker)
	check.Contains(t, read.Str("pageContent"), `button "Close menu"`, `textbox "Search mail"`, `button "Save"`,
		"White on black", "Further down", "On a picture")
	check.Equal(t, "counted", read.Num("stats.hidden"), float64(len(styles)+4))
	for _, kind := range []string{"textContent", "htmlContent", "markdown"} {
		content := w.OK("chrome_get_web_content", args{kind: true})
		check.Lacks(t, content.Text, harness.Marker)
		check.Contains(t, content.Text, "On a picture")
	}
}

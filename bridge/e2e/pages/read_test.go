package pages_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestOutline(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<nav><a href="/a">Home</a></nav><main><h2>Orders <em>today</em></h2><p>Plain <b>bold</b> and <a href="/b">linked</a>.</p>
		<table><tr><th>Item<th>Price<tr><td>Tea<td>3<tr><td>Milk<td><button aria-label="Edit milk">✎</button></table>
		<label>Password <input type="password" value="hunter2-secret"></label><input type="file" aria-label="Photo">
		<input type="checkbox" checked title="Gift"><select aria-label="Size"><option>S<option selected>M</select>
		<img alt="Logo" width="20" height="20"><details><summary>More</summary>Folded away</details><button disabled>Pay</button></main>`)
	check.Equal(t, "outline", regexp.MustCompile(`ref_\d+`).ReplaceAllString(w.Outline(), "R"), strings.TrimSpace(`
- navigation [ref=R]
  - link "Home" [ref=R] href="/a"
- main [ref=R]
  - heading "Orders today" [ref=R] [level=2]
  - paragraph [ref=R]
    - text "Plain bold and" [ref=R]
    - link "linked" [ref=R] href="/b"
    - text "." [ref=R]
  - table [ref=R]
    - row "Item | Price" [ref=R]
    - row "Tea | 3" [ref=R]
    - row [ref=R]
      - cell "Milk" [ref=R]
      - button "Edit milk" [ref=R]
        - text "✎" [ref=R]
  - text "Password" [ref=R]
  - textbox "Password" [ref=R] [secret]
  - button "Photo" [ref=R] [type=file]
  - checkbox "Gift" [ref=R] [checked]
  - combobox "Size" [ref=R] value="M"
    - option "S"
    - option "M" [selected]
  - image "Logo" [ref=R]
  - group [ref=R]
    - button "More" [ref=R] [collapsed]
  - button "Pay" [ref=R] [disabled]`))
	read := func(a args) string { return w.OK("chrome_read_page", a).Str("pageContent") }
	check.Contains(t, read(args{"query": "MILK"}), "main", "table", `button "Edit milk"`)
	check.Lacks(t, read(args{"query": "MILK"}), "Tea", "Home")
	check.Lacks(t, read(args{"filter": "interactive"}), "Orders", "Tea")
	check.Contains(t, read(args{"filter": "interactive"}), "\n"+`- button "Edit milk"`)
	check.Equal(t, "lines at depth 0", strings.Count(read(args{"depth": 0}), "\n"), 1)
	check.Lacks(t, read(args{"refId": harness.Ref(t, w.Outline(), "table")}), "Password")
	check.Equal(t, "old list", w.OK("chrome_get_interactive_elements", args{"textQuery": "edit"}).Str("elements.0.text"),
		"Edit milk")
}

func TestContentAsTextMarkdownAndHTML(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<title>Tea</title><meta name="author" content="Kitchen"><nav><a href="/">Menu</a></nav><article><h1>On tea</h1>
		<p>Steep <b>gently</b>, see <a href="/more">more</a>. ` +
		strings.Repeat("Chè xanh is a fine drink, and keeps well. ", 30) + `</p><pre>a
  b</pre><table><tr><th>Kind<th>Minutes<tr><td>Green<td>2</table></article><input type="hidden" value="csrf-123"><script>"source code"</script>`)
	w.User(harness.Always("once"))
	text := w.OK("chrome_get_web_content", args{"url": address})
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Contains(t, text.Str("textContent"), "Menu\nOn tea\nSteep gently, see more.", "a\n  b", "Green\t2")
	check.Equal(t, "byline", text.Str("article.byline"), "Kitchen")
	check.Contains(t, w.OK("chrome_get_web_content", args{"markdown": true}).Str("markdown"), "# On tea", "**gently**",
		"[more]("+w.Site.Origin+"/more)", "|Green|2|")
	html := w.OK("chrome_get_web_content", args{"htmlContent": true}).Str("htmlContent")
	check.Contains(t, html, `<a href="/more">more</a>`)
	check.Lacks(t, html, "csrf-123", "source code")
	article := w.OK("chrome_get_web_content", args{"article": true}).Str("textContent")
	check.Contains(t, article, "Chè xanh")
	check.Lacks(t, article, "Menu")
	check.Equal(t, "one element", w.OK("chrome_get_web_content", args{"selector": "h1"}).Str("textContent"), "On tea")
}

func TestLongPageIsPagedWithNothingDropped(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	var rows strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&rows, `<tr><td>row-%d-<td>"Größe" 大<td>%d`, i, i*7)
	}
	// A long read lets the page run in between. This one then jumps to its other end, which moves every box,
	// and draws its last row anew.
	const jumps = `<script>setInterval(() => {
		scrollTo(0, scrollY ? 0 : 1e6);
		const last = $("tr:last-child");
		if (window.redraws) last.replaceWith(last.cloneNode(true));
	}, 150)</script>`
	w.Visit(`<table>` + rows.String() + `</table><p>` + strings.Repeat("長", 40_000) + `</p>` + jumps)
	fields := map[string]string{"chrome_read_page": "pageContent", "chrome_get_web_content": "textContent"}
	for _, tool := range []string{"chrome_read_page", "chrome_get_web_content"} {
		var whole string
		for _, page := range w.Pages(tool, args{}) {
			whole += page.Str(fields[tool])
		}
		check.Equal(t, tool+" rows", len(regexp.MustCompile(`row-\d+-`).FindAllString(whole, -1)), 5000)
		check.Equal(t, tool+" characters", strings.Count(whole, "長"), 40_000)
		w.Script(`window.redraws = true`)
	}
	w.Fails("not_found", "chrome_read_page", args{"cursor": "999999.1"})
	w.Fails("bad_argument", "chrome_read_page", args{"cursor": "next"})
}

func TestScreenshots(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<body style="margin:0"><div style="height:19000px;background:#00f"></div><div id="end" style="height:1000px;background:#f00">
		<div id="box" style="width:200px;height:100px;margin-left:50px;background:#0f0" onclick="saw('box')"></div></div>`)
	check.Equal(t, "viewport is blue",
		harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", args{}).Pictures[0]), 2) > 0.95, true)
	whole := harness.DecodePicture(t, w.OK("chrome_screenshot", args{"fullPage": true, "height": 8000}).Pictures[0])
	check.Equal(t, "height of the whole page", whole.Bounds().Dy(), 2000)
	check.Equal(t, "its end is red", harness.ColorShare(whole, 0) > 0.04, true)
	element := harness.DecodePicture(t, w.OK("chrome_screenshot", args{"selector": "#box"}).Pictures[0])
	check.Equal(t, "size of the element", element.Bounds().Size(), image.Pt(200, 100))
	check.Equal(t, "it is green", harness.ColorShare(element, 1) > 0.95, true)

	// Coordinates are those of the last picture.
	small := w.OK("chrome_screenshot", args{"width": 400})
	check.Equal(t, "width", small.Num("width"), 400)
	middle := args{"x": 150 * small.Num("scale"), "y": small.Num("height") / 2}
	zoomed := w.OK("chrome_computer",
		args{"action": "zoom", "region": args{
			"x0": 20, "x1": 70, "y0": small.Num("height")/2 - 8, "y1": small.Num("height")/2 + 8,
		}})
	check.Equal(t, "the zoom is green", harness.ColorShare(harness.DecodePicture(t, zoomed.Pictures[0]), 1) > 0.95, true)
	w.OK("chrome_computer", args{"action": "left_click", "coordinates": middle})
	w.SawOnly(w.Site, "box")

	downloads := filepath.Join(string(w.Home), "downloads")
	before, _ := os.ReadDir(downloads)
	w.OK("chrome_screenshot", args{"storeBase64": true})
	after, _ := os.ReadDir(downloads)
	check.Equal(t, "files saved unasked", len(after), len(before))
	saved := w.OK("chrome_screenshot", args{"selector": "#box", "name": "box"})
	check.Equal(t, "saved file", harness.DecodePicture(t, check.Must(os.ReadFile(saved.Str("fullPath")))).Bounds().Size(),
		image.Pt(200, 100))

	w.OK("chrome_computer", args{"action": "resize_page", "width": 500, "height": 400})
	check.Equal(t, "resized",
		harness.DecodePicture(t, w.OK("chrome_computer", args{"action": "screenshot"}).Pictures[0]).Bounds().Size(),
		image.Pt(500, 400))
}

func TestNoisyPictureIsBounded(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<canvas width="1200" height="4000"></canvas><script>const c = $("canvas").getContext("2d"), noise = c.createImageData(1200, 4000);
		noise.data.forEach((_, i) => noise.data[i] = i % 4 == 3 ? 255 : Math.random() * 256); c.putImageData(noise, 0, 0)</script>`)
	for _, fullPage := range []bool{false, true} {
		picture := w.OK("chrome_screenshot", args{"fullPage": fullPage}).Pictures[0]
		check.Equal(t, "within 700 KiB", len(picture) <= 700<<10, true)
		harness.DecodePicture(t, picture)
	}
}

func TestPageZoomOnAHiDPIScreen(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{
		Flags:       []string{"--force-device-scale-factor=2"},
		Preferences: map[string]any{"partition": args{"default_zoom_level": args{"x": 2.2239010857415455}}}, // 150%
	})
	other := harness.NewSite(t, "other.test")
	w.Visit(`<body style="margin:0"><div style="height:900px"></div><div id="box" style="margin-left:300px;width:40px;height:20px;background:#0f0" onclick="saw(devicePixelRatio)"></div>
		<iframe style="margin-left:200px;border:0" src="` + other.Page(`<body style="background:#f00">`) +
		`"></iframe><div style="height:900px"></div>`)
	w.Click("#box")
	check.Equal(t, "the element is green",
		harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", args{"selector": "#box"}).Pictures[0]),
			1) > 0.85, true)
	check.Equal(t, "red in the whole page",
		harness.ColorShare(harness.DecodePicture(t, w.OK("chrome_screenshot", args{"fullPage": true}).Pictures[0]), 0), 0)
	shot := w.OK("chrome_screenshot", args{})
	check.Equal(t, "red in the viewport", harness.ColorShare(harness.DecodePicture(t, shot.Pictures[0]), 0), 0)
	w.OK("chrome_click_element", args{"coordinates": args{"x": 320 * shot.Num("scale"), "y": shot.Num("height") / 2}})
	w.SawOnly(w.Site, "3", "3")
}

func TestWaitForText(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<p>Loading</p><button id="go" onclick="setTimeout(() => $('p').textContent = 'All done', 600)">Go</button><p style="opacity:0">Secret</p>`)
	w.Click("#go")
	w.OK("chrome_computer", args{"action": "wait", "text": "Loading", "appear": false})
	check.Contains(t, w.Outline(), "All done")
	w.OK("chrome_computer", args{"action": "wait", "text": "All done"})
	w.OK("chrome_computer", args{"action": "wait", "duration": 0.05})
	w.Fails("timeout", "chrome_computer", args{"action": "wait", "text": "Secret", "timeout": 200})
}

func TestSecondReadIsOfThePageAsItIsNow(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<title>Inbox</title><p>Mail`)
	w.Open(address)
	check.Equal(t, "the title", w.OK("chrome_read_page", nil).Str("title"), "Inbox")
	w.Browser.Evaluate(t, address, `document.title = "Inbox (1)"`)
	check.Equal(t, "the new title", w.OK("chrome_read_page", nil).Str("title"), "Inbox (1)")
	w.Browser.Evaluate(t, address, `history.pushState(0, "", "#sent"), document.title = "Sent"`)
	read := w.OK("chrome_read_page", nil)
	check.Equal(t, "the route", read.Str("title")+" "+read.Str("url"), "Sent "+address+"#sent")
	w.Browser.Evaluate(t, address, `void (document.body.innerHTML = "<p>One more".repeat(4000) + "<p>The last")`)
	check.Contains(t, w.OK("chrome_read_page", args{"query": "last"}).Str("pageContent"), "The last")
}

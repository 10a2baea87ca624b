package e2e

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestOutline(t *testing.T) {
	w := newWorld(t)
	w.visit(`<nav><a href="/a">Home</a></nav><main><h2>Orders <em>today</em></h2><p>Plain <b>bold</b> and <a href="/b">linked</a>.</p>
		<table><tr><th>Item<th>Price<tr><td>Tea<td>3<tr><td>Milk<td><button aria-label="Edit milk">✎</button></table>
		<label>Password <input type="password" value="hunter2-secret"></label><input type="file" aria-label="Photo">
		<input type="checkbox" checked title="Gift"><select aria-label="Size"><option>S<option selected>M</select>
		<img alt="Logo" width="20" height="20"><details><summary>More</summary>Folded away</details><button disabled>Pay</button></main>`)
	equal(t, "outline", regexp.MustCompile(`ref_\d+`).ReplaceAllString(w.outline(), "R"), strings.TrimSpace(`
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
	read := func(a args) string { return w.ok("chrome_read_page", a).str("pageContent") }
	contains(t, read(args{"query": "MILK"}), "main", "table", `button "Edit milk"`)
	lacks(t, read(args{"query": "MILK"}), "Tea", "Home")
	lacks(t, read(args{"filter": "interactive"}), "Orders", "Tea")
	contains(t, read(args{"filter": "interactive"}), "\n"+`- button "Edit milk"`)
	equal(t, "lines at depth 0", strings.Count(read(args{"depth": 0}), "\n"), 1)
	lacks(t, read(args{"refId": ref(t, w.outline(), "table")}), "Password")
	equal(t, "old list", w.ok("chrome_get_interactive_elements", args{"textQuery": "edit"}).str("elements.0.text"), "Edit milk")
}

func TestContentAsTextMarkdownAndHTML(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<title>Tea</title><meta name="author" content="Kitchen"><nav><a href="/">Menu</a></nav><article><h1>On tea</h1>
		<p>Steep <b>gently</b>, see <a href="/more">more</a>. ` + strings.Repeat("Chè xanh is a fine drink, and keeps well. ", 30) + `</p><pre>a
  b</pre><table><tr><th>Kind<th>Minutes<tr><td>Green<td>2</table></article><input type="hidden" value="csrf-123"><script>"source code"</script>`)
	w.user(always("once"))
	text := w.ok("chrome_get_web_content", args{"url": address})
	equal(t, "prompts", len(w.asked()), 1)
	contains(t, text.str("textContent"), "Menu\nOn tea\nSteep gently, see more.", "a\n  b", "Green\t2")
	equal(t, "byline", text.str("article.byline"), "Kitchen")
	contains(t, w.ok("chrome_get_web_content", args{"markdown": true}).str("markdown"), "# On tea", "**gently**", "[more]("+w.site.origin+"/more)", "| Green | 2")
	html := w.ok("chrome_get_web_content", args{"htmlContent": true}).str("htmlContent")
	contains(t, html, `<a href="/more">more</a>`)
	lacks(t, html, "csrf-123", "source code")
	article := w.ok("chrome_get_web_content", args{"article": true}).str("textContent")
	contains(t, article, "Chè xanh")
	lacks(t, article, "Menu")
	equal(t, "one element", w.ok("chrome_get_web_content", args{"selector": "h1"}).str("textContent"), "On tea")
}

func TestLongPageIsPagedWithNothingDropped(t *testing.T) {
	w := newWorld(t)
	var rows strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&rows, `<tr><td>row-%d-<td>"Größe" 大<td>%d`, i, i*7)
	}
	w.visit(`<table>` + rows.String() + `</table><p>` + strings.Repeat("長", 40_000) + `</p>`)
	for tool, field := range map[string]string{"chrome_read_page": "pageContent", "chrome_get_web_content": "textContent"} {
		var whole string
		for _, page := range w.pages(tool, args{}) {
			whole += page.str(field)
		}
		equal(t, tool+" rows", len(regexp.MustCompile(`row-\d+-`).FindAllString(whole, -1)), 5000)
		equal(t, tool+" characters", strings.Count(whole, "長"), 40_000)
	}
	w.fails("not_found", "chrome_read_page", args{"cursor": "999999.1"})
	w.fails("bad_argument", "chrome_read_page", args{"cursor": "next"})
}

func decode(t testing.TB, encoded []byte) image.Image {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(encoded))
	check(t, err)
	return picture
}

// share returns how much of a picture is strongly of one primary colour: 0 red, 1 green, 2 blue.
func share(picture image.Image, primary int) float64 {
	count, size := 0, picture.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			r, g, b, _ := picture.At(x, y).RGBA()
			if c := []uint32{r >> 8, g >> 8, b >> 8}; c[primary] > 180 && c[(primary+1)%3] < 90 && c[(primary+2)%3] < 90 {
				count++
			}
		}
	}
	return float64(count) / float64(size.X*size.Y)
}

func TestScreenshots(t *testing.T) {
	w := newWorld(t)
	w.visit(`<body style="margin:0"><div style="height:19000px;background:#00f"></div><div id="end" style="height:1000px;background:#f00">
		<div id="box" style="width:200px;height:100px;margin-left:50px;background:#0f0" onclick="saw('box')"></div></div>`)
	equal(t, "viewport is blue", share(decode(t, w.ok("chrome_screenshot", args{}).pictures[0]), 2) > 0.95, true)
	whole := decode(t, w.ok("chrome_screenshot", args{"fullPage": true}).pictures[0])
	equal(t, "height of the whole page", whole.Bounds().Dy(), 8000)
	equal(t, "its end is red", share(whole, 0) > 0.04, true)
	element := decode(t, w.ok("chrome_screenshot", args{"selector": "#box"}).pictures[0])
	equal(t, "size of the element", element.Bounds().Size(), image.Pt(200, 100))
	equal(t, "it is green", share(element, 1) > 0.95, true)

	// Coordinates are those of the last picture.
	small := w.ok("chrome_screenshot", args{"width": 400})
	equal(t, "width", small.num("width"), 400)
	middle := args{"x": 150 * small.num("scale"), "y": small.num("height") / 2}
	zoomed := w.ok("chrome_computer", args{"action": "zoom", "region": args{"x0": 20, "x1": 70, "y0": small.num("height")/2 - 8, "y1": small.num("height")/2 + 8}})
	equal(t, "the zoom is green", share(decode(t, zoomed.pictures[0]), 1) > 0.95, true)
	w.ok("chrome_computer", args{"action": "left_click", "coordinates": middle})
	w.sawOnly(w.site, "box")

	downloads := filepath.Join(string(w.home), "downloads")
	before, _ := os.ReadDir(downloads)
	w.ok("chrome_screenshot", args{"storeBase64": true})
	after, _ := os.ReadDir(downloads)
	equal(t, "files saved unasked", len(after), len(before))
	saved := w.ok("chrome_screenshot", args{"selector": "#box", "name": "box"})
	equal(t, "saved file", decode(t, must(os.ReadFile(saved.str("fullPath")))).Bounds().Size(), image.Pt(200, 100))

	w.ok("chrome_computer", args{"action": "resize_page", "width": 500, "height": 400})
	equal(t, "resized", decode(t, w.ok("chrome_computer", args{"action": "screenshot"}).pictures[0]).Bounds().Size(), image.Pt(500, 400))
}

func TestNoisyPictureIsBounded(t *testing.T) {
	w := newWorld(t)
	w.visit(`<canvas width="1200" height="4000"></canvas><script>const c = $("canvas").getContext("2d"), noise = c.createImageData(1200, 4000);
		noise.data.forEach((_, i) => noise.data[i] = i % 4 == 3 ? 255 : Math.random() * 256); c.putImageData(noise, 0, 0)</script>`)
	for _, fullPage := range []bool{false, true} {
		picture := w.ok("chrome_screenshot", args{"fullPage": fullPage}).pictures[0]
		equal(t, "within 700 KiB", len(picture) <= 700<<10, true)
		decode(t, picture)
	}
}

func TestPageZoomOnAHiDPIScreen(t *testing.T) {
	w := ownWorld(t, chromiumOptions{
		flags:       []string{"--force-device-scale-factor=2"},
		preferences: map[string]any{"partition": args{"default_zoom_level": args{"x": 2.2239010857415455}}}, // 150%
	})
	other := newSite(t, "other.test")
	w.visit(`<body style="margin:0"><div style="height:900px"></div><div id="box" style="margin-left:300px;width:40px;height:20px;background:#0f0" onclick="saw(devicePixelRatio)"></div>
		<iframe style="margin-left:200px;border:0" src="` + other.page(`<body style="background:#f00">`) + `"></iframe><div style="height:900px"></div>`)
	w.click("#box")
	equal(t, "the element is green", share(decode(t, w.ok("chrome_screenshot", args{"selector": "#box"}).pictures[0]), 1) > 0.85, true)
	equal(t, "red in the whole page", share(decode(t, w.ok("chrome_screenshot", args{"fullPage": true}).pictures[0]), 0), 0)
	shot := w.ok("chrome_screenshot", args{})
	equal(t, "red in the viewport", share(decode(t, shot.pictures[0]), 0), 0)
	w.ok("chrome_click_element", args{"coordinates": args{"x": 320 * shot.num("scale"), "y": shot.num("height") / 2}})
	w.sawOnly(w.site, "3", "3")
}

func TestWaitForText(t *testing.T) {
	w := newWorld(t)
	w.visit(`<p>Loading</p><button id="go" onclick="setTimeout(() => $('p').textContent = 'All done', 600)">Go</button><p style="opacity:0">Secret</p>`)
	w.click("#go")
	w.ok("chrome_computer", args{"action": "wait", "text": "Loading", "appear": false})
	contains(t, w.outline(), "All done")
	w.ok("chrome_computer", args{"action": "wait", "text": "All done"})
	w.ok("chrome_computer", args{"action": "wait", "duration": 0.05})
	w.fails("timeout", "chrome_computer", args{"action": "wait", "text": "Secret", "timeout": 200})
}

func TestSecondReadIsOfThePageAsItIsNow(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<title>Inbox</title><p>Mail`)
	w.open(address)
	equal(t, "the title", w.ok("chrome_read_page", nil).str("title"), "Inbox")
	w.browser.evaluate(t, address, `document.title = "Inbox (1)"`)
	equal(t, "the new title", w.ok("chrome_read_page", nil).str("title"), "Inbox (1)")
	w.browser.evaluate(t, address, `history.pushState(0, "", "#sent"), document.title = "Sent"`)
	read := w.ok("chrome_read_page", nil)
	equal(t, "the route", read.str("title")+" "+read.str("url"), "Sent "+address+"#sent")
	w.browser.evaluate(t, address, `void (document.body.innerHTML = "<p>One more".repeat(4000) + "<p>The last")`)
	contains(t, w.ok("chrome_read_page", args{"query": "last"}).str("pageContent"), "The last")
}

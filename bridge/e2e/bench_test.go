package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const benchForm = `<title>Form</title><form method="post" action="/done"><label>Name <input id="name" name="name"></label>
<label>Town <input id="town" name="town"></label><label><input id="tick" type="checkbox" name="tick"> News</label>
<button id="count" type="button" onclick="saw('click')">Count</button><button id="go">Next</button></form>`

func benchTable() string {
	var rows strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&rows, `<tr><td>%d<td>Item %[1]d<td>%d.50<td><a href="/item/%[1]d">Open</a>`, i, i*3)
	}
	return `<table>` + rows.String() + `</table>`
}

func benchArticle() string {
	return strings.Repeat(`<h2>A heading</h2><p>`+strings.Repeat("Some plain words fill this sentence. ", 18)+`<a href="/more">More</a></p>`, 100)
}

// BenchmarkTools times calls of the built program over HTTP and the extension, under a task grant, with the log on.
func BenchmarkTools(b *testing.B) {
	w := ownWorld(b, chromiumOptions{})
	s := newSite(b, "127.0.0.1")
	form := s.page(benchForm)
	w.ok("chrome_request_access", args{"sites": []string{s.origin}, "scopes": []string{"page.act", "page.script"}})
	tab := w.open(form)
	load := func(address string) { w.ok("chrome_navigate", args{"tabId": tab, "url": address}) }
	readAll := func(int) { w.pages("chrome_read_page", args{}) }
	for _, row := range []struct {
		name, page string
		do         func(i int)
		seen       string // the path that the server must see once for each call
	}{
		{"click", form, func(int) { w.click("#count") }, "/saw"},
		{"fill", form, func(i int) { w.fill("#name", fmt.Sprint("value ", i)) }, ""},
		{"script", form, func(int) { w.script("return document.title") }, ""},
		{"navigate", form, func(int) { load(s.origin + "/done") }, "/done"},
		{"form", form, readAll, ""},
		{"article", s.page(benchArticle()), readAll, ""},
		{"screenshot", form, func(int) { w.ok("chrome_screenshot", nil) }, ""},
		{"task", form, func(int) {
			load(form)
			w.outline()
			w.fill("#name", "A name")
			w.fill("#town", "A town")
			w.click("#tick")
			w.click("#go")
		}, "/done"},
		{"table", s.page(benchTable()), readAll, ""},
	} {
		b.Run(row.name, func(b *testing.B) {
			load(row.page)
			before := len(s.seen(row.seen))
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				row.do(len(times))
				times = append(times, time.Since(began))
			}
			if row.seen != "" {
				eventually(b, "the server has seen every call", func() bool { return len(s.seen(row.seen)) == before+len(times) })
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2].Microseconds())/1000, "median-ms")
		})
	}
}

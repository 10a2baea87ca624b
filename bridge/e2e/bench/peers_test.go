package bench_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

var (
	benchRows    = flag.String("rows", "", "the rows of BenchmarkPeers to run, with commas between; all by default")
	withoutBar   = flag.Bool("without-bar", false, "hide the debugging bar in Tabwarden's browser, to see what that costs")
	benchSamples = flag.Int("samples", 16,
		"the samples of a row of BenchmarkPeers; the task takes half as many, the table a fifth")
)

// A field tells the server once it holds a value that ends in "7x", and is being watched.
const benchForm = `<title>Form</title><form method="post" action="/done"><label>Name <input data-name="Name" name="name"></label>
<label>Town <input data-name="Town" name="town"></label><label><input data-name="News" type="checkbox" name="news"> News</label>
<button data-name="Count" type="button" onclick="saw('click')">Count</button><button data-name="Next">Next</button></form>
<script>oninput = (e) => e.target.value.endsWith("7x") && saw(e.target.value)</script>`

func benchTable(rows int) string {
	var html strings.Builder
	for i := range rows {
		fmt.Fprintf(&html, `<tr><td>%d<td>Item %[1]d<td>%d.50<td><a href="/item/%[1]d">Open</a><td><button>Edit</button>`, i, i*3)
	}
	return `<table>` + html.String() + `</table><p>The end`
}

func benchArticle() string {
	return strings.Repeat(`<h2>A heading</h2><p>`+strings.Repeat("Some plain words fill this sentence. ",
		18)+`<a href="/more">More</a></p>`, 100) + `<p>The end`
}

// A benchRow is one thing that every contestant does. Do is timed; then the server must have seen one more request
// for the path seen.
type benchRow struct {
	name, seen string
	// page, if set, is opened and read anew before each sample, untimed. An agent acts on a page that it has just read.
	page  string
	goal  float64
	share int // of the samples: one in so many
	do    func(c contestant, outline string, i int) (read string)
}

func (r benchRow) isWanted() bool {
	return *benchRows == "" || slices.Contains(strings.Split(*benchRows, ","), r.name)
}

func (r benchRow) samples() int { return max(*benchSamples/max(r.share, 1), 3) }

type timing struct {
	times []time.Duration
	bytes int
}

func (t timing) at(quantile float64) float64 {
	sorted := slices.Sorted(slices.Values(t.times))
	return float64(sorted[int(math.Ceil(quantile*float64(len(sorted))))-1].Microseconds()) / 1000
}

func (t timing) String() string { return fmt.Sprintf("%.0f (%.0f)", t.at(0.5), t.at(0.95)) }

// race takes a row's samples from the contestants in turn, each time starting with another. The first of each is
// thrown away.
func race(b *testing.B, s *harness.Site, row benchRow, contestants []contestant) []timing {
	timings := make([]timing, len(contestants))
	for sample := range row.samples() + 1 {
		for turn := range contestants {
			i := (turn + sample) % len(contestants)
			outline := prepare(s, row, contestants[i])
			before := len(s.Seen(row.seen))
			began := time.Now()
			read := row.do(contestants[i], outline, sample)
			if took := time.Since(began); sample > 0 {
				timings[i] = timing{append(timings[i].times, took), len(read)}
			}
			if row.seen != "" {
				check.Eventually(b, "the server sees the "+row.name+" of "+contestants[i].name, func() bool {
					return len(s.Seen(row.seen)) > before
				})
			}
			time.Sleep(60 * time.Millisecond) // so that one browser's painting is not on the next one's bill
		}
	}
	return timings
}

// prepare leaves a contestant on a freshly loaded page: the row's own, which it has read, or else a small one.
func prepare(s *harness.Site, row benchRow, c contestant) (outline string) {
	if row.page == "" {
		c.open(s.Origin + "/done")
		return ""
	}
	c.open(row.page)
	return c.read()
}

func taskRow(name, form string, goal float64) benchRow {
	return benchRow{name: name, seen: "/done", goal: goal, share: 2, do: func(c contestant, _ string, _ int) string {
		if c.task != nil {
			return c.task(form)
		}
		opened := c.open(form)
		outline := c.read()
		return opened + outline + c.fill(c.ref(outline, "Name"), "A name") + c.fill(c.ref(outline, "Town"), "A town") +
			c.click(c.ref(outline, "News")) + c.click(c.ref(outline, "Next"))
	}}
}

func benchRowsOf(b *testing.B, s *harness.Site, form string) []benchRow {
	opensAndReads := func(page, last string) func(contestant, string, int) string {
		return func(c contestant, _ string, _ int) string {
			text := c.open(page) + c.read()
			check.Contains(b, text, last)
			return text
		}
	}
	return []benchRow{
		{name: "click", page: form, seen: "/saw", goal: 0.8, do: func(c contestant, outline string, _ int) string {
			return c.click(c.ref(outline, "Count"))
		}},
		{name: "fill", page: form, seen: "/saw", goal: 0.8, do: func(c contestant, outline string, i int) string {
			return c.fill(c.ref(outline, "Name"), fmt.Sprintf("value %c 7x", 'a'+i%26))
		}},
		{name: "script", page: form, seen: "/saw", goal: 0.6, do: func(c contestant, _ string, _ int) string {
			return c.script(`(saw("script"), document.title)`)
		}},
		{name: "form", goal: 0.9, do: opensAndReads(form, "Next")},
		{name: "article", goal: 0.8, do: opensAndReads(s.Page(benchArticle()), "The end")},
		{name: "screenshot", page: form, goal: 1, do: func(c contestant, _ string, _ int) string {
			check.Equal(b, c.name+" has a picture", len(c.picture()) > 1000, true)
			return ""
		}},
		taskRow("task", form, 1),
		{name: "table", goal: 0.4, share: 5, do: opensAndReads(s.Page(benchTable(5000)), "The end")},
	}
}

// BenchmarkPeers is run by packaging/bench. Ours is the built program, over HTTP and the extension, under a task
// grant, with the log on.
func BenchmarkPeers(b *testing.B) {
	s := harness.NewSite(b, "127.0.0.1")
	w, front := startOurs(b, s, "Tabwarden", false)
	_, behind := startOurs(b, s, "in a background tab", true)
	contestants := []contestant{rawCDP(b), agentBrowser(b), playwright(b), devToolsMCP(b), front, behind, rawExtension(b)}
	line := func(name string, cell func(i int) string, more ...string) {
		cells := []string{name}
		for i := range contestants {
			cells = append(cells, cell(i))
		}
		fmt.Println("| " + strings.Join(append(cells, more...), " | ") + " |")
	}
	memory := func(i int) string { return fmt.Sprintf("%.0f", contestants[i].mebibytes()) }
	line("median (p95), ms", func(i int) string {
		return contestants[i].name
	}, "× the fastest peer", "goal", "background ×")
	line("MiB at the start", memory)
	fmt.Printf("Of Tabwarden's, %d MiB are pages of its program file and libraries.\n", w.App.Memory("RssFile"))
	form := s.Page(benchForm)
	for _, row := range benchRowsOf(b, s, form) {
		if !row.isWanted() {
			continue
		}
		timings := race(b, s, row, contestants)
		ratio := timings[4].at(0.5) / min(timings[1].at(0.5), timings[2].at(0.5), timings[3].at(0.5))
		goal := fmt.Sprint(row.goal)
		if ratio > row.goal {
			goal += ", missed"
		}
		line(row.name, func(i int) string { return timings[i].String() }, fmt.Sprintf("%.2f", ratio),
			goal,
			fmt.Sprintf("%.2f", timings[5].at(0.5)/timings[4].at(0.5)))
		switch row.name {
		case "task":
			line("bytes to read for the task", func(i int) string { return fmt.Sprint(timings[i].bytes) })
			check.Equal(b, "the form", s.Receives(b, "/done").Body, "name=A+name&town=A+town&news=on")
			ways := []contestant{contestants[1], inTwoCalls(b, w, front), asFlow(w, form, front)}
			for i, timing := range race(b, s, row, ways) {
				fmt.Printf("The task, %s: %v ms, %d bytes.\n", ways[i].name, timing, timing.bytes)
			}
		case "table":
			line("MiB after the table", memory)
		}
	}
}

// BenchmarkTenfold reads all of a page of many like things, and of one with ten times as many, once the browser has
// laid it out. It also reports the longest time for which the page's own timer could not run.
func BenchmarkTenfold(b *testing.B) {
	const watch = `<script>onload = () => requestAnimationFrame(() => setTimeout(() => {
		let last = performance.now();
		window.longest = 0;
		setInterval(() => { longest = Math.max(longest, -last + (last = performance.now())) }, 10);
		saw("drawn " + location.pathname) }))</script>`
	repeated := func(markup string) func(int) string {
		return func(count int) string { return strings.Repeat(markup, count) + "<p>The end" }
	}
	w := harness.OwnWorld(b, harness.ChromiumOptions{})
	for _, kind := range []struct {
		name string
		page func(count int) string
	}{
		{"rows", benchTable},
		{"buttons", repeated(`<div><button>Edit</button></div>`)},
		{"fields", repeated(`<div><label>Name <input></label></div>`)},
		{"links", repeated(`<div><a href="/item">Open</a></div>`)},
	} {
		for _, count := range []int{2500, 25_000} {
			b.Run(fmt.Sprint(kind.name, "/", count), func(b *testing.B) {
				address := w.Site.Page(kind.page(count) + watch)
				w.OK("chrome_navigate", args{"url": address, "timeout": 120_000})
				w.Site.Sees(b, "drawn "+strings.TrimPrefix(address, w.Site.Origin))
				for b.Loop() {
					parts := w.Pages("chrome_read_page", args{})
					check.Contains(b, parts[len(parts)-1].Text, "The end")
				}
				b.ReportMetric(check.Must(strconv.ParseFloat(w.Script(`return longest`), 64)), "ms-held")
				w.OK("chrome_close_tabs", args{})
			})
		}
	}
}

// inTwoCalls does the task on the compact route: it opens the page, and does the rest in a batch.
func inTwoCalls(b *testing.B, w *harness.World, ours contestant) contestant {
	compact := harness.Connect(b, w.Endpoint+"/compact", w.Token)
	tab := w.Open("about:blank")
	ours.name = "in two calls on the compact route"
	ours.open = func(url string) string { return compact.OK("chrome_navigate", args{"url": url, "tabId": tab}).Text }
	ours.task = func(form string) string {
		outline := ours.open(form)
		step := func(tool, name string, more args) args {
			more["ref"] = harness.FirstMatch(b, outline, `"`+name+`" (e\d+)`)
			return args{"tool": tool, "arguments": more}
		}
		return outline + compact.OK("chrome_batch", args{"steps": []args{
			step("chrome_fill_or_select", "Name", args{"value": "A name"}),
			step("chrome_fill_or_select", "Town", args{"value": "A town"}),
			step("chrome_click_element", "News", args{}),
			step("chrome_click_element", "Next", args{}),
		}}).Text
	}
	return ours
}

// asFlow does the whole task in one call.
func asFlow(w *harness.World, form string, ours contestant) contestant {
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "fill", "target": %s, "value": "A name"}, {"do": "fill", "target": %s, "value": "A town"},
		{"do": "click", "target": %s}, {"do": "click", "target": %s}]`, form, harness.Named("textbox", "Name"),
		harness.Named("textbox", "Town"), harness.Named("checkbox", "News"), harness.Named("button", "Next"))
	ours.name = "as a flow"
	ours.task = func(string) string { return w.OK(tool, nil).Text }
	return ours
}

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/search/model"
)

// openTabs opens tabs as the user, behind the one in front, and waits until they have loaded.
func (c *chromium) openTabs(t testing.TB, addresses []string) {
	for some := range slices.Chunk(addresses, 5) {
		c.chrome(t, `void (await Promise.all(%s.map(async (url) => {
			const { id } = await chrome.tabs.create({ url, active: false });
			while ((await chrome.tabs.get(id)).status !== "complete") await new Promise((r) => setTimeout(r, 50)) })))`, must(json.Marshal(some)))
	}
}

// residentMiB works on Linux only.
func (a *app) residentMiB() (mib float64) {
	_, line, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", a.cmd.Process.Pid)))), "VmRSS:")
	_, _ = fmt.Sscan(line, &mib)
	return mib / 1024
}

// ownCPUMs is the processor time that a process has used. Unlike a wait, it hardly depends on other load.
func ownCPUMs(pid string) (ms float64) {
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	if _, after, found := strings.Cut(string(stat), ") "); found {
		for _, ticks := range strings.Fields(after)[11:13] {
			ms += 10 * must(strconv.ParseFloat(ticks, 64))
		}
	}
	return ms
}

// cpuMs also counts the process's live descendants.
func cpuMs(pid string) float64 {
	ms := ownCPUMs(pid)
	for _, thread := range must(filepath.Glob("/proc/" + pid + "/task/*/children")) {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			ms += cpuMs(child)
		}
	}
	return ms
}

// madeUpArticle has a thousand words, from a vocabulary in which a few are common and most are rare.
func madeUpArticle(seed int) string {
	word := rand.NewZipf(rand.New(rand.NewPCG(1, uint64(seed))), 1.1, 2, 50_000)
	page := fmt.Appendf(nil, "<title>Article %d</title>", seed)
	for i := range 1000 {
		if i%50 == 0 {
			page = append(page, "<p>"...)
		}
		page = fmt.Appendf(page, "term%x ", word.Uint64())
	}
	return string(page)
}

// laterSearches returns the median time of 21 searches, in milliseconds.
func laterSearches(b *testing.B, w *world, mode string, query func(i int) string) float64 {
	var times []time.Duration
	for i := range 21 {
		began := time.Now()
		found := w.search(query(i))
		times = append(times, time.Since(began))
		equal(b, "the mode", found.str("searchMode"), mode)
	}
	slices.Sort(times)
	return float64(times[len(times)/2].Microseconds()) / 1000
}

// timeSearches opens the tabs, and reports how long it takes until a search has read them all, and how long later searches take.
func timeSearches(b *testing.B, w *world, addresses []string, query func(i int) string) {
	w.browser.openTabs(b, addresses)
	app, browser := strconv.Itoa(w.app.cmd.Process.Pid), strconv.Itoa(w.browser.cmd.Process.Pid)
	before, cpu, appCPU, browserCPU, began := w.residentMiB(), cpuMs("self"), ownCPUMs(app), ownCPUMs(browser), time.Now()
	found := w.search(query(0))
	for int(found.num("indexStats.indexedPages")) < len(addresses) {
		time.Sleep(100 * time.Millisecond)
		if found = w.search(query(0)); time.Since(began) > 5*time.Minute {
			b.Fatal(found.str("note"))
		}
	}
	b.ReportMetric(float64(time.Since(began).Milliseconds()), "first-ms")
	b.ReportMetric(cpuMs("self")-cpu, "first-cpu-ms")
	b.ReportMetric(ownCPUMs(app)-appCPU, "app-cpu-ms")
	b.ReportMetric(ownCPUMs(browser)-browserCPU, "browser-process-cpu-ms")
	equal(b, "something was found", found.num("matchedTabsCount") > 0, true)
	b.ReportMetric(laterSearches(b, w, "keywords", query), "later-ms")
	b.ReportMetric(found.num("indexStats.totalDocuments"), "passages")
	b.ReportMetric(before, "MiB-before")
	b.ReportMetric(w.residentMiB()-before, "MiB-added")
}

// BenchmarkSearchTabs times the built program over HTTP and the extension. Run it with -benchtime 1x.
func BenchmarkSearchTabs(b *testing.B) {
	for _, tabs := range []int{50, 500} {
		b.Run(fmt.Sprint("articles-", tabs), func(b *testing.B) {
			w := ownWorld(b, chromiumOptions{})
			var addresses []string
			for len(addresses) < tabs {
				for s, i := newSite(b, fmt.Sprint("site", len(addresses), ".test")), 0; i < 5; i++ {
					addresses = append(addresses, s.page(madeUpArticle(len(addresses))))
				}
			}
			timeSearches(b, w, addresses, func(i int) string { return fmt.Sprintf("term%x term%x term%x", i, 50+i, 900+i) })
		})
	}
	questions, names := searchQuestions()
	query := func(i int) string { return questions[i].text }
	withDocs := func(b *testing.B) *world {
		w, address := ownWorld(b, chromiumOptions{}), docsSite(b, "docs.test")
		var addresses []string
		for _, name := range names[:50] {
			addresses = append(addresses, address(name))
		}
		timeSearches(b, w, addresses, query)
		return w
	}
	b.Run("docs-50", func(b *testing.B) { withDocs(b) })
	b.Run("model", func(b *testing.B) {
		_, files := cachedModel(b, model.Multilingual())
		w := withDocs(b)
		w.home.run(b, "model", "pull", files)
		cpu, began := cpuMs("self"), time.Now()
		var usable time.Duration
		found := w.search(query(0))
		for ; found.num("indexStats.pendingPassages") > 0; found = w.search(query(0)) {
			if usable == 0 && found.str("searchMode") == "hybrid" {
				usable = time.Since(began)
			}
			time.Sleep(2 * time.Second)
		}
		b.ReportMetric(usable.Seconds(), "hybrid-after-s")
		b.ReportMetric(found.num("indexStats.embeddedPassages"), "embedded")
		b.ReportMetric(found.num("indexStats.embeddedPassages")/time.Since(began).Seconds(), "embedded/s")
		b.ReportMetric((cpuMs("self")-cpu)/found.num("indexStats.embeddedPassages"), "cpu-ms/embedded")
		b.ReportMetric(laterSearches(b, w, "hybrid", query), "later-hybrid-ms")
		b.ReportMetric(w.residentMiB(), "MiB-with-model")
	})
}

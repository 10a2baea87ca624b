package search_test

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

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/search/model"
)

// openTabs opens tabs as the user, behind the one in front, and waits until they have loaded.
func openTabs(c *harness.Chromium, t testing.TB, addresses []string) {
	for some := range slices.Chunk(addresses, 5) {
		c.Chrome(t, `void (await Promise.all(%s.map(async (url) => {
			const { id } = await chrome.tabs.create({ url, active: false });
			while ((await chrome.tabs.get(id)).status !== "complete") await new Promise((r) => setTimeout(r, 50)) })))`,
			check.Must(json.Marshal(some)))
	}
}

// residentMiB works on Linux only.
func residentMiB(a *harness.App) (mib float64) {
	_, line, _ := strings.Cut(string(check.Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", a.Cmd.Process.Pid)))), "VmRSS:")
	_, _ = fmt.Sscan(line, &mib)
	return mib / 1024
}

// ownCPUMs is the processor time that a process has used. Unlike a wait, it hardly depends on other load.
func ownCPUMs(pid string) (ms float64) {
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	if _, after, found := strings.Cut(string(stat), ") "); found {
		for _, ticks := range strings.Fields(after)[11:13] {
			ms += 10 * check.Must(strconv.ParseFloat(ticks, 64))
		}
	}
	return ms
}

// cpuMs also counts the process's live descendants.
func cpuMs(pid string) float64 {
	ms := ownCPUMs(pid)
	for _, thread := range check.Must(filepath.Glob("/proc/" + pid + "/task/*/children")) {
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
func laterSearches(b *testing.B, w *harness.World, mode string, query func(i int) string) float64 {
	var times []time.Duration
	for i := range 21 {
		began := time.Now()
		found := searchTabs(w.Agent, query(i))
		times = append(times, time.Since(began))
		check.Equal(b, "the mode", found.Str("searchMode"), mode)
	}
	slices.Sort(times)
	return float64(times[len(times)/2].Microseconds()) / 1000
}

// timeFirstAnswer opens the tabs, and reports how long it takes until a search has read them all.
func timeFirstAnswer(b *testing.B, w *harness.World, addresses []string, query string) (found harness.Result) {
	openTabs(w.Browser, b, addresses)
	app := strconv.Itoa(w.App.Cmd.Process.Pid)
	browser := strconv.Itoa(w.Browser.Cmd.Process.Pid)
	b.ReportMetric(residentMiB(w.App), "MiB-before")
	cpu := cpuMs("self")
	appCPU := ownCPUMs(app)
	browserCPU := ownCPUMs(browser)
	began := time.Now()
	found = searchTabs(w.Agent, query)
	for int(found.Num("indexStats.indexedPages")) < len(addresses) {
		time.Sleep(100 * time.Millisecond)
		found = searchTabs(w.Agent, query)
		if time.Since(began) > 5*time.Minute {
			b.Fatal(found.Str("note"))
		}
	}
	b.ReportMetric(float64(time.Since(began).Milliseconds()), "first-ms")
	b.ReportMetric(cpuMs("self")-cpu, "first-cpu-ms")
	b.ReportMetric(ownCPUMs(app)-appCPU, "app-cpu-ms")
	b.ReportMetric(ownCPUMs(browser)-browserCPU, "browser-process-cpu-ms")
	check.Equal(b, "something was found", found.Num("matchedTabsCount") > 0, true)
	b.ReportMetric(found.Num("indexStats.totalDocuments"), "passages")
	return found
}

// timeSearches times the first and later searches by keywords.
func timeSearches(b *testing.B, addresses []string, query func(i int) string) {
	w := harness.OwnWorld(b, harness.ChromiumOptions{})
	timeFirstAnswer(b, w, addresses, query(0))
	b.ReportMetric(laterSearches(b, w, "keywords", query), "later-ms")
	b.ReportMetric(residentMiB(w.App), "MiB-after")
}

// timeSearchesByMeaning is timeSearches with the default model installed, but not yet loaded.
func timeSearchesByMeaning(b *testing.B, addresses []string, query func(i int) string) {
	_, files := cachedModel(b, model.Multilingual())
	w := harness.OwnWorld(b, harness.ChromiumOptions{})
	w.Home.Run(b, "model", "pull", files)
	found := timeFirstAnswer(b, w, addresses, query(0))
	b.Log("the mode of the first answer:", found.Str("searchMode"), found.Str("note"))
	app := strconv.Itoa(w.App.Cmd.Process.Pid)
	cpu := ownCPUMs(app)
	began := time.Now()
	for found.Num("indexStats.pendingPassages") > 0 {
		time.Sleep(time.Second)
		found = searchTabs(w.Agent, query(0))
	}
	b.ReportMetric(time.Since(began).Seconds(), "remaining-vectors-s")
	b.ReportMetric((ownCPUMs(app)-cpu)/1000, "remaining-vectors-cpu-s")
	b.ReportMetric(found.Num("indexStats.embeddedPassages"), "vectors")
	b.ReportMetric(laterSearches(b, w, "hybrid", query), "later-ms")
	b.ReportMetric(residentMiB(w.App), "MiB-after")
}

// BenchmarkSearchTabs times the built program over HTTP and the extension. Run it with -benchtime 1x.
func BenchmarkSearchTabs(b *testing.B) {
	for _, tabs := range []int{50, 500} {
		b.Run(fmt.Sprint("articles-", tabs), func(b *testing.B) {
			var addresses []string
			for len(addresses) < tabs {
				site := harness.NewSite(b, fmt.Sprint("site", len(addresses), ".test"))
				for range 5 {
					addresses = append(addresses, site.Page(madeUpArticle(len(addresses))))
				}
			}
			timeSearches(b, addresses, func(i int) string { return fmt.Sprintf("term%x term%x term%x", i, 50+i, 900+i) })
		})
	}
	questions, names := readQuestions("search_questions.tsv")
	query := func(i int) string { return questions[i].text }
	docs := func(b *testing.B) (addresses []string) {
		address := docsSite(b, "docs.test")
		for _, name := range names[:50] {
			addresses = append(addresses, address(name))
		}
		return addresses
	}
	b.Run("docs-50", func(b *testing.B) { timeSearches(b, docs(b), query) })
	b.Run("model", func(b *testing.B) { timeSearchesByMeaning(b, docs(b), query) })
}

// BenchmarkEmbed times the models alone, on a question and on a passage of the greatest length, 128 tokens.
func BenchmarkEmbed(b *testing.B) {
	const question = "How do I change a flat tyre on the motorway?"
	for _, source := range []model.Source{model.Multilingual(), model.English()} {
		m, _ := cachedModel(b, source)
		check.Must(m.Embed(b.Context(), question))
		for _, text := range []string{question, strings.Repeat(question+" ", 12)} {
			b.Run(fmt.Sprint(filepath.Base(source.Name), "/", len(text), "-bytes"), func(b *testing.B) {
				cpu := ownCPUMs("self")
				for b.Loop() {
					check.Must(m.Embed(b.Context(), text))
				}
				b.ReportMetric((ownCPUMs("self")-cpu)/float64(b.N), "cpu-ms/op")
			})
		}
	}
}

package search_test

import (
	"context"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/search"
	"github.com/tabwarden/tabwarden/bridge/search/model"
)

// pythonDocs is where Debian's python3.11-doc puts its pages.
const pythonDocs = "/usr/share/doc/python3.11/html"

type question struct{ set, kind, page, text string }

// readQuestions returns the questions of a file in testdata, and the pages that they are about.
func readQuestions(file string) (questions []question, pages []string) {
	for line := range strings.Lines(string(check.Must(os.ReadFile("testdata/" + file)))) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) == 4 {
			questions = append(questions, question{cells[0], cells[1], cells[2], cells[3]})
			pages = append(pages, cells[2])
		}
	}
	slices.Sort(pages)
	return questions, slices.Compact(pages)
}

// docsSite serves Python's documentation, and returns the function that gives the address of a page of its library
// reference.
func docsSite(b *testing.B, host string) (address func(page string) string) {
	if _, err := os.Stat(pythonDocs); err != nil {
		b.Fatal("this benchmark needs the package python3.11-doc")
	}
	root := harness.NewSite(b, host).Handle("/", http.FileServer(http.Dir(pythonDocs)).ServeHTTP)
	return func(page string) string { return root + "library/" + page + ".html" }
}

// cachedModel downloads a model once for all runs, and returns its folder too.
func cachedModel(t testing.TB, source model.Source) (m *model.Model, files string) {
	t.Helper()
	dir := filepath.Join(check.Must(os.UserCacheDir()), "tabwarden-tests", filepath.Base(source.Name))
	m = model.In(dir)
	check.NoError(t, m.Pull(t.Context(), source, func(int64, int64) {}))
	return m, filepath.Join(dir, "current")
}

// disguised embeds a question in place of "?", a query with no keyword, so that vectors alone rank the pages.
type disguised struct {
	*model.Model
	question string
}

func (d *disguised) Embed(ctx context.Context, text string) ([]float32, error) {
	if text == "?" {
		text = d.question
	}
	return d.Model.Embed(ctx, text)
}

// readDocs returns pages of Python's reference, with their text as Chromium gives it.
func readDocs(b *testing.B, names []string) (pages []search.Page) {
	w := harness.OwnWorld(b, harness.ChromiumOptions{})
	defer w.Browser.Kill()
	address := docsSite(b, "docs.test")
	tab := w.Open(address(names[0]))
	for i, name := range names {
		w.OK("chrome_navigate", args{"tabId": tab, "url": address(name)})
		page := search.Page{ID: int64(i)}
		for _, part := range w.Pages("chrome_get_web_content", args{}) {
			page.Title = part.Str("title")
			page.Text += part.Str("textContent")
		}
		pages = append(pages, page)
	}
	return pages
}

// embeddedIndex returns an index that has made all the vectors of some pages.
func embeddedIndex(b *testing.B, embedder search.Embedder, pages []search.Page) *search.Index {
	index := search.NewIndex(b.Context(), embedder)
	for index.Search(b.Context(), pages, "wait").Pending > 0 {
		time.Sleep(time.Second)
	}
	return index
}

// titlesOnly gives no vector to anything but titles and questions, as is the case in a first search.
type titlesOnly struct {
	*model.Model
	texts map[string]bool
}

func (t titlesOnly) Embed(ctx context.Context, text string) ([]float32, error) {
	if !t.texts[text] {
		return []float32{}, nil
	}
	return t.Model.Embed(ctx, text)
}

// BenchmarkSearchQuality counts the questions whose page is among the first 3, with the default model.
// Choose constants by "tuning" alone. Run it with -benchtime 1x.
func BenchmarkSearchQuality(b *testing.B) {
	b.Run("evaluation", func(b *testing.B) { measureRecall(b, "search_questions.tsv") })
	b.Run("tuning", func(b *testing.B) { measureRecall(b, "tuning_questions.tsv") })
}

func measureRecall(b *testing.B, file string) {
	questions, names := readQuestions(file)
	pages := readDocs(b, names)
	multilingual, _ := cachedModel(b, model.Multilingual())
	titles := titlesOnly{multilingual, map[string]bool{}}
	for _, page := range pages {
		titles.texts[page.Title] = true
	}
	for _, q := range questions {
		titles.texts[q.text] = true
	}
	embedder := &disguised{Model: multilingual}
	keywords := search.NewIndex(b.Context(), nil)
	first := embeddedIndex(b, titles, pages)
	both := embeddedIndex(b, embedder, pages)

	asked := map[string]int{}
	found := map[string]int{}
	for _, q := range questions {
		want := slices.Index(names, q.page)
		if q.kind == "other" &&
			len(search.NewIndex(b.Context(), nil).Search(b.Context(), pages[want:][:1], q.text).Matches) > 0 {
			b.Errorf("%q shares a key word with its page", q.text)
		}
		embedder.question = q.text
		asked[q.set]++
		asked[q.set+" "+q.kind]++
		for mode, r := range map[string]search.Result{
			"keywords": keywords.Search(b.Context(), pages, q.text),
			"titles":   first.Search(b.Context(), pages, q.text),
			"vectors":  both.Search(b.Context(), pages, "?"),
			"both":     both.Search(b.Context(), pages, q.text),
		} {
			check.Equal(b, mode+" went by meaning", r.ByMeaning, mode != "keywords")
			isWanted := func(m search.Match) bool { return m.ID == int64(want) }
			if slices.ContainsFunc(r.Matches[:min(3, len(r.Matches))], isWanted) {
				found[q.set+mode]++
				found[q.set+" "+q.kind+mode]++
			}
		}
	}
	for _, row := range slices.Sorted(maps.Keys(asked)) {
		b.Logf("%-10s of %3d: keywords %3d, with titles' vectors %3d, vectors alone %3d, both %3d",
			row, asked[row], found[row+"keywords"], found[row+"titles"], found[row+"vectors"], found[row+"both"])
	}
	b.ReportMetric(float64(len(pages)), "pages")
}

package search_test

import (
	"context"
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

// searchQuestions returns the questions, and the pages that they are about.
func searchQuestions() (questions []question, pages []string) {
	for line := range strings.Lines(string(check.Must(os.ReadFile("testdata/search_questions.tsv")))) {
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

// BenchmarkSearchQuality reports recall at 3 with the default model, on text as Chromium gives it. Run it with
// -benchtime 1x.
func BenchmarkSearchQuality(b *testing.B) {
	questions, names := searchQuestions()
	w := harness.OwnWorld(b, harness.ChromiumOptions{})
	address := docsSite(b, "docs.test")
	tab := w.Open(address(names[0]))
	var pages []search.Page
	for i, name := range names {
		w.OK("chrome_navigate", args{"tabId": tab, "url": address(name)})
		page := search.Page{ID: int64(i)}
		for _, part := range w.Pages("chrome_get_web_content", args{}) {
			page.Title = part.Str("title")
			page.Text += part.Str("textContent")
		}
		pages = append(pages, page)
	}
	w.Browser.Kill()

	multilingual, _ := cachedModel(b, model.Multilingual())
	embedder := &disguised{Model: multilingual}
	keywords := search.NewIndex(b.Context(), nil)
	both := search.NewIndex(b.Context(), embedder)
	for both.Search(b.Context(), pages, "wait").Pending > 0 {
		time.Sleep(5 * time.Second)
	}
	found := map[string]float64{}
	for _, q := range questions {
		want := slices.Index(names, q.page)
		if q.kind == "other" &&
			len(search.NewIndex(b.Context(), nil).Search(b.Context(), pages[want:][:1], q.text).Matches) > 0 {
			b.Errorf("%q shares a key word with its page", q.text)
		}
		embedder.question = q.text
		found[q.set]++
		found[q.set+" "+q.kind]++
		for mode, r := range map[string]search.Result{
			"keywords": keywords.Search(b.Context(), pages, q.text), "vectors": both.Search(b.Context(), pages, "?"),
			"both": both.Search(b.Context(), pages, q.text),
		} {
			check.Equal(b, mode+" went by meaning", r.ByMeaning, mode != "keywords")
			if slices.ContainsFunc(r.Matches[:min(3, len(r.Matches))], func(m search.Match) bool {
				return m.ID == int64(want)
			}) {
				found[q.set+mode]++
				found[q.set+" "+q.kind+mode]++
			}
		}
	}
	for _, row := range []string{"test", "test same", "test other", "test ru", "test vi", "tune"} {
		b.Logf("%-10s of %2.0f: keywords %2.0f, vectors %2.0f, both %2.0f", row, found[row], found[row+"keywords"],
			found[row+"vectors"], found[row+"both"])
	}
	for _, mode := range []string{"keywords", "vectors", "both"} {
		b.ReportMetric(found["test"+mode]/found["test"], mode+"-recall@3")
	}
	b.ReportMetric(float64(len(pages)), "pages")
}

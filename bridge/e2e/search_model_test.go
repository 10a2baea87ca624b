package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/search/model"
)

func TestSearchByMeaningWithARealModel(t *testing.T) {
	_, files := cachedModel(t, model.English())
	w := newWorld(t)
	t.Cleanup(func() { w.home.run(t, "model", "remove") })
	garage := w.browser.openTab(t, w.site.page(`<title>Garage</title>Raise the car with a jack, undo the nuts and put the spare wheel on.`))
	w.browser.openTab(t, w.site.page(`<title>Kitchen</title>Boil the beetroot, then add cabbage and sour cream.`))
	const paraphrase = "fixing a flat tyre"
	byKeywords := func(note string) {
		t.Helper()
		eventually(t, "the search says: "+note, func() bool { return strings.Contains(w.search(paraphrase).str("note"), note) })
		found := w.search("wheel")
		equal(t, "the mode", found.str("searchMode"), "keywords")
		equal(t, "the tab found by a keyword", int64(found.num("matchedTabs.0.tabId")), garage)
		equal(t, "matches for other words", w.search(paraphrase).num("matchedTabsCount"), 0)
	}

	hub := httptest.NewServer(http.FileServer(http.Dir(files)))
	hub.Close()
	pull := w.home.command("model", "pull")
	pull.Env = append(pull.Env, "HF_ENDPOINT="+hub.URL)
	if said, err := pull.CombinedOutput(); err == nil || !strings.Contains(string(said), "cannot reach") {
		t.Errorf("with no network: %v, %s", err, said)
	}
	byKeywords("tabwarden model pull")

	equal(t, "what pull says", w.home.run(t, "model", "pull", files), "Search by meaning is on, with current (91 MB).")
	eventually(t, "the search goes by meaning", func() bool {
		found := w.search(paraphrase)
		if found.str("searchMode") == "hybrid" {
			equal(t, "the tab found by meaning", int64(found.num("matchedTabs.0.tabId")), garage)
			equal(t, "it stands out", found.num("matchedTabs.0.semanticScore") > 2*found.num("matchedTabs.1.semanticScore"), true)
		}
		return found.str("searchMode") == "hybrid"
	})

	check(t, os.Truncate(filepath.Join(string(w.home), "model", "current", "model.safetensors"), 1000))
	byKeywords("the search model is damaged")
	if _, said, err := w.home.try("model", "status"); err == nil || !strings.Contains(said, "damaged") {
		t.Errorf("the status of a damaged model: %v, %s", err, said)
	}
}

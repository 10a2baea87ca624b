package search_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/search/model"
)

func TestSearchByMeaningWithARealModel(t *testing.T) {
	t.Parallel()
	_, files := cachedModel(t, model.English())
	w := harness.NewWorld(t)
	t.Cleanup(func() { w.Home.Run(t, "model", "remove") })
	garage := w.Browser.OpenTab(t,
		w.Site.Page(`<title>Garage</title>Raise the car with a jack, undo the nuts and put the spare wheel on.`))
	w.Browser.OpenTab(t, w.Site.Page(`<title>Kitchen</title>Boil the beetroot, then add cabbage and sour cream.`))
	const paraphrase = "fixing a flat tyre"
	byKeywords := func(note string) {
		t.Helper()
		check.Eventually(t, "the search says: "+note, func() bool {
			return strings.Contains(searchTabs(w.Agent, paraphrase).Str("note"), note)
		})
		found := searchTabs(w.Agent, "wheel")
		check.Equal(t, "the mode", found.Str("searchMode"), "keywords")
		check.Equal(t, "the tab found by a keyword", int64(found.Num("matchedTabs.0.tabId")), garage)
		check.Equal(t, "matches for other words", searchTabs(w.Agent, paraphrase).Num("matchedTabsCount"), 0)
	}

	hub := httptest.NewServer(http.FileServer(http.Dir(files)))
	hub.Close()
	pull := w.Home.Command("model", "pull")
	pull.Env = append(pull.Env, "HF_ENDPOINT="+hub.URL)
	if said, err := pull.CombinedOutput(); err == nil || !strings.Contains(string(said), "cannot reach") {
		t.Errorf("with no network: %v, %s", err, said)
	}
	byKeywords("tabwarden model pull")

	check.Equal(t, "what pull says", w.Home.Run(t, "model", "pull", files),
		"Search by meaning is on, with current (91 MB).")
	check.Eventually(t, "the search goes by meaning", func() bool {
		found := searchTabs(w.Agent, paraphrase)
		complete := found.Str("searchMode") == "hybrid" && found.Num("indexStats.pendingPassages") == 0
		if complete {
			check.Equal(t, "the tab found by meaning", int64(found.Num("matchedTabs.0.tabId")), garage)
			check.Equal(t, "it stands out",
				found.Num("matchedTabs.0.semanticScore") > 2*found.Num("matchedTabs.1.semanticScore"), true)
		}
		return complete
	})

	check.NoError(t, os.Truncate(filepath.Join(string(w.Home), "model", "current", "model.safetensors"), 1000))
	byKeywords("the search model is damaged")
	if _, said, err := w.Home.Try("model", "status"); err == nil || !strings.Contains(said, "damaged") {
		t.Errorf("the status of a damaged model: %v, %s", err, said)
	}
}

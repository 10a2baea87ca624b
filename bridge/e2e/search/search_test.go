package search_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/consent"
)

func searchTabs(a *harness.Agent, query string) harness.Result {
	a.T.Helper()
	return a.OK("search_tabs_content", args{"query": query})
}

// unticking answers every prompt with some sites left out.
func unticking(a *harness.App, answer string, origins ...string) {
	a.User(func(p harness.Prompt) string {
		fmt.Fprintf(a.Answers, "%s\n", check.Must(json.Marshal(args{"id": p.ID, "answer": answer, "untick": origins})))
		return ""
	})
}

func TestSearchReadsOnlyWhatIsTicked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	bank := harness.NewSite(t, "bank.test")
	advert := harness.NewSite(t, "advert.test")
	blocked := harness.NewSite(t, "blocked.test")
	w.Browser.OpenTab(t, blocked.Page(`<title>Blocked</title>wheel `+harness.Marker))
	w.User(harness.Always("block"))
	w.Fails("blocked_url", "chrome_read_page", nil)
	w.Browser.OpenTab(t, bank.Page(`<title>Bank</title>wheel `+harness.Marker))
	garage := w.Site.Page(`<title>Garage</title><p>Loosen the nuts before changing wheels.<p style="opacity:0">wheel ` +
		harness.Marker +
		`</p><input type="password" value="wheel ` + harness.Marker + `"><iframe src="` +
		advert.Page(`wheel `+harness.Marker) + `"></iframe><iframe src="` +
		bank.Page(`wheel `+harness.Marker) + `"></iframe><iframe src="` + w.Site.Page(`Torque table`) + `"></iframe>`)
	tab := w.Browser.OpenTab(t, garage)
	w.Browser.OpenTab(t, w.Site.Page(`<title>Soup</title>Boil the beetroot.`))

	unticking(w.App, "task", "https://misspelt.test")
	w.Fails("denied", "search_tabs_content", args{"query": "wheel"})
	check.Equal(t, "attached tabs before a yes", w.Browser.Attached(t), "0")

	unticking(w.App, "task", bank.Origin)
	found := searchTabs(w.Agent, "how do I change a wheel?")
	p := w.AwaitPrompt(t)
	check.Equal(t, "the sites asked for",
		len(p.Scopes) == 2 && p.Needs(consent.TabsSearch, bank.Origin) && p.Needs(consent.TabsSearch, w.Site.Origin), true)
	check.Equal(t, "the choices", strings.Join(p.Choices, " "), "deny once task")
	check.Equal(t, "the result",
		fmt.Sprintln(found.Num("totalTabsSearched"), found.Num("matchedTabsCount"), int64(found.Num("matchedTabs.0.tabId")),
			found.Str("matchedTabs.0.url"), found.Str("matchedTabs.0.title"), found.Str("matchedTabs.0.chunkSource"),
			found.Str("searchMode")),
		fmt.Sprintln(2, 1, tab, garage, "Garage", "content_chunk_0", "keywords"))
	check.Equal(t, "the snippet", found.Str("matchedTabs.0.matchedSnippets.0"),
		"Loosen the nuts before changing wheels. Torque table")
	check.Lacks(t, found.Text, harness.Marker, "bank.test", "blocked.test")
	check.Equal(t, "matches for the marker", searchTabs(w.Agent, harness.Marker).Num("matchedTabsCount"), 0)
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Equal(t, "attached tabs", w.Browser.Attached(t), "2")

	// The grant is for searching only, and for this client only.
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_get_web_content", args{"tabId": tab})
	harness.Connect(t, w.Endpoint, "").Fails("denied", "search_tabs_content", args{"query": "wheel"})

	check.NoError(t, filepath.WalkDir(string(w.Home), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Base(filepath.Dir(path)) != "bin" {
			check.Lacks(t, string(check.Must(os.ReadFile(path))), "Loosen", "beetroot")
		}
		return err
	}))
	w.Home.Run(t, "stop")
	check.Eventually(t, "the tabs are let go", func() bool { return w.Browser.Attached(t) == "0" })
}

func TestSearchFollowsChangesAndLetsTabsSleep(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	sleeper := w.Browser.OpenTab(t, w.Site.At("/sleeper", `<title>Zebra facts</title>Stripes`))
	live := w.Site.Page(`<title>Live</title><p id="a">apples</p><x-host id="host"></x-host><script>
		const root = $("#host").attachShadow({ mode: "closed" }); root.innerHTML = "<p>quinces</p>"</script>`)
	tab := w.Browser.OpenTab(t, live)
	w.Browser.Chrome(t, `void (await chrome.tabs.discard(%d))`, sleeper)
	count := func(query string) float64 { return searchTabs(w.Agent, query).Num("matchedTabsCount") }

	found := searchTabs(w.Agent, "zebra")
	check.Equal(t, "the sleeping tab", found.Str("matchedTabs.0.title")+" "+found.Str("matchedTabs.0.chunkSource"),
		"Zebra facts title")
	check.Equal(t, "the note names it",
		strings.Contains(found.Str("note"), "Sleeping tabs, matched by title only: 1"), true)
	check.Equal(t, "matches in its text", count("stripes"), 0)
	check.Equal(t, "matches in a shadow root", count("quince"), 1)

	w.Browser.Evaluate(t, live, `$("#a").textContent = "pears"`)
	check.Eventually(t, "the edit is found", func() bool { return count("pear") == 1 })
	check.Equal(t, "matches for the old text", count("apple"), 0)
	w.Browser.Evaluate(t, live, `root.firstChild.textContent = "figs"`)
	check.Eventually(t, "the edit in the shadow root is found", func() bool { return count("fig") == 1 })
	w.Browser.Chrome(t, `chrome.tabs.reload(%d)`, tab)
	check.Eventually(t, "the reload is noticed", func() bool { return count("apple") == 1 })
	check.Equal(t, "prompts", len(w.Asked()), 1)

	other := harness.NewSite(t, "other.test")
	w.Browser.Chrome(t, `chrome.tabs.update(%d, { url: %q })`, tab,
		other.Page(`apples `+harness.Marker+`<script>saw("loaded")</script>`))
	other.Sees(t, "loaded")
	unticking(w.App, "task", other.Origin)
	check.Eventually(t, "the new site is asked for", func() bool {
		check.Lacks(t, searchTabs(w.Agent, "apple").Text, harness.Marker)
		return len(w.Asked()) == 1
	})
	check.Equal(t, "matches after the tab left", count("apple"), 0)
	check.Equal(t, "loads of the sleeping tab", len(w.Site.Seen("/sleeper")), 1)

	w.Fails("bad_argument", "search_tabs_content", args{"query": " "})
	w.Fails("too_large", "search_tabs_content", args{"query": strings.Repeat("a", 1001)})
}

package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

func (a *agent) search(query string) result {
	a.t.Helper()
	return a.ok("search_tabs_content", args{"query": query})
}

// unticking answers every prompt with some sites left out.
func (a *app) unticking(answer string, origins ...string) {
	a.user(func(p prompt) string {
		fmt.Fprintf(a.answers, "%s\n", must(json.Marshal(args{"id": p.ID, "answer": answer, "untick": origins})))
		return ""
	})
}

func TestSearchReadsOnlyWhatIsTicked(t *testing.T) {
	w := newWorld(t)
	bank, advert, blocked := newSite(t, "bank.test"), newSite(t, "advert.test"), newSite(t, "blocked.test")
	w.browser.openTab(t, blocked.page(`<title>Blocked</title>wheel `+marker))
	w.user(always("block"))
	w.fails("blocked_url", "chrome_read_page", nil)
	w.browser.openTab(t, bank.page(`<title>Bank</title>wheel `+marker))
	garage := w.site.page(`<title>Garage</title><p>Loosen the nuts before changing wheels.<p style="opacity:0">wheel ` + marker +
		`</p><input type="password" value="wheel ` + marker + `"><iframe src="` + advert.page(`wheel `+marker) + `"></iframe><iframe src="` +
		bank.page(`wheel `+marker) + `"></iframe><iframe src="` + w.site.page(`Torque table`) + `"></iframe>`)
	tab := w.browser.openTab(t, garage)
	w.browser.openTab(t, w.site.page(`<title>Soup</title>Boil the beetroot.`))

	w.unticking("task", "https://misspelt.test")
	w.fails("denied", "search_tabs_content", args{"query": "wheel"})
	equal(t, "attached tabs before a yes", w.browser.attached(t), "0")

	w.unticking("task", bank.origin)
	found := w.search("how do I change a wheel?")
	p := w.awaitPrompt(t)
	equal(t, "the sites asked for", len(p.Scopes) == 2 && p.needs(consent.TabsSearch, bank.origin) && p.needs(consent.TabsSearch, w.site.origin), true)
	equal(t, "the choices", strings.Join(p.Choices, " "), "deny once task")
	equal(t, "the result", fmt.Sprintln(found.num("totalTabsSearched"), found.num("matchedTabsCount"), int64(found.num("matchedTabs.0.tabId")),
		found.str("matchedTabs.0.url"), found.str("matchedTabs.0.title"), found.str("matchedTabs.0.chunkSource"), found.str("searchMode")),
		fmt.Sprintln(2, 1, tab, garage, "Garage", "content_chunk_0", "keywords"))
	equal(t, "the snippet", found.str("matchedTabs.0.matchedSnippets.0"), "Loosen the nuts before changing wheels. Torque table")
	lacks(t, found.text, marker, "bank.test", "blocked.test")
	equal(t, "matches for the marker", w.search(marker).num("matchedTabsCount"), 0)
	equal(t, "prompts", len(w.asked()), 1)
	equal(t, "attached tabs", w.browser.attached(t), "2")

	// The grant is for searching only, and for this client only.
	w.user(always("deny"))
	w.fails("denied", "chrome_get_web_content", args{"tabId": tab})
	connect(t, w.endpoint, "").fails("denied", "search_tabs_content", args{"query": "wheel"})

	check(t, filepath.WalkDir(string(w.home), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Base(filepath.Dir(path)) != "bin" {
			lacks(t, string(must(os.ReadFile(path))), "Loosen", "beetroot")
		}
		return err
	}))
	w.home.run(t, "stop")
	eventually(t, "the tabs are let go", func() bool { return w.browser.attached(t) == "0" })
}

func TestSearchFollowsChangesAndLetsTabsSleep(t *testing.T) {
	w := newWorld(t)
	sleeper := w.browser.openTab(t, w.site.at("/sleeper", `<title>Zebra facts</title>Stripes`))
	live := w.site.page(`<title>Live</title><p id="a">apples</p><x-host id="host"></x-host><script>
		const root = $("#host").attachShadow({ mode: "closed" }); root.innerHTML = "<p>quinces</p>"</script>`)
	tab := w.browser.openTab(t, live)
	w.browser.chrome(t, `void (await chrome.tabs.discard(%d))`, sleeper)
	count := func(query string) float64 { return w.search(query).num("matchedTabsCount") }

	found := w.search("zebra")
	equal(t, "the sleeping tab", found.str("matchedTabs.0.title")+" "+found.str("matchedTabs.0.chunkSource"), "Zebra facts title")
	equal(t, "the note names it", strings.Contains(found.str("note"), "Sleeping tabs, matched by title only: 1"), true)
	equal(t, "matches in its text", count("stripes"), 0)
	equal(t, "matches in a shadow root", count("quince"), 1)

	w.browser.evaluate(t, live, `$("#a").textContent = "pears"`)
	eventually(t, "the edit is found", func() bool { return count("pear") == 1 })
	equal(t, "matches for the old text", count("apple"), 0)
	w.browser.evaluate(t, live, `root.firstChild.textContent = "figs"`)
	eventually(t, "the edit in the shadow root is found", func() bool { return count("fig") == 1 })
	w.browser.chrome(t, `chrome.tabs.reload(%d)`, tab)
	eventually(t, "the reload is noticed", func() bool { return count("apple") == 1 })
	equal(t, "prompts", len(w.asked()), 1)

	other := newSite(t, "other.test")
	w.browser.chrome(t, `chrome.tabs.update(%d, { url: %q })`, tab, other.page(`apples `+marker+`<script>saw("loaded")</script>`))
	other.sees(t, "loaded")
	w.unticking("task", other.origin)
	eventually(t, "the new site is asked for", func() bool {
		lacks(t, w.search("apple").text, marker)
		return len(w.asked()) == 1
	})
	equal(t, "matches after the tab left", count("apple"), 0)
	equal(t, "loads of the sleeping tab", len(w.site.seen("/sleeper")), 1)

	w.fails("bad_argument", "search_tabs_content", args{"query": " "})
	w.fails("too_large", "search_tabs_content", args{"query": strings.Repeat("a", 1001)})
}

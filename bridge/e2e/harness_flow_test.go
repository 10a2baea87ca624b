package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// publish imports a flow of these members and publishes it, and returns its name as a tool. The user is generous afterwards.
func (w *world) publish(format string, values ...any) string {
	w.t.Helper()
	path := filepath.Join(tempDir("flow"), "flow.json")
	check(w.t, os.WriteFile(path, fmt.Appendf(nil, `{"tabwardenFlow": 1, "name": %q, %s}`, w.t.Name(), fmt.Sprintf(format, values...)), 0o600))
	w.user(generous)
	slug, _, _ := strings.Cut(w.home.run(w.t, "flow", "import", path, "--publish"), "\t")
	w.user(generous)
	return "flow." + slug
}

// css and named are targets, as JSON.
func css(selector string) string {
	return string(must(json.Marshal([]args{{"by": "css", "value": selector}})))
}

func named(role, name string) string {
	return string(must(json.Marshal([]args{{"by": "role", "role": role, "value": name}})))
}

// pressRecord presses the popup's button once it has a label. The popup is in a tab behind, so the user stays where they are.
func (w *world) pressRecord(label string) {
	w.t.Helper()
	if !slices.ContainsFunc(w.browser.targets(), func(b browserTarget) bool { return strings.HasSuffix(b.URL, "/popup.html") }) {
		w.browser.chrome(w.t, `chrome.tabs.create({ url: "popup.html", active: false })`)
	}
	eventually(w.t, "the popup offers "+label, func() bool {
		return w.browser.evaluate(w.t, "popup.html", `document.querySelector("#record:enabled")?.textContent`) == strconv.Quote(label)
	})
	w.browser.evaluate(w.t, "popup.html", `document.querySelector("#record").click()`)
}

// awaitSign waits until a page shows that it is being recorded.
func (w *world) awaitSign(address string) {
	w.t.Helper()
	eventually(w.t, "the sign shows on "+address, func() bool {
		return w.browser.evaluate(w.t, address, `document.readyState == "complete" && document.documentElement.innerText.includes("Tabwarden is recording")`) == "true"
	})
}

// exported returns a stored flow as its file has it.
func (h home) exported(t testing.TB, slug string) (f flow.Flow, file string) {
	t.Helper()
	file = h.run(t, "flow", "export", slug)
	check(t, json.Unmarshal([]byte(file), &f))
	return f, file
}

func sentences(f flow.Flow) string {
	var all []string
	for _, s := range f.All() {
		all = append(all, s.Sentence(nil))
	}
	return strings.Join(all, "\n")
}

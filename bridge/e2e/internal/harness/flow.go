//go:build unix

package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

// Publish imports a flow of these members and publishes it, and returns its name as a tool. The user is generous
// afterwards.
func (w *World) Publish(format string, values ...any) string {
	w.T.Helper()
	path := filepath.Join(TempDir("flow"), "flow.json")
	check.NoError(w.T, os.WriteFile(path,
		fmt.Appendf(nil, `{"tabwardenFlow": 1, "name": %q, %s}`, w.T.Name(), fmt.Sprintf(format, values...)), 0o600))
	w.User(Generous)
	slug, _, _ := strings.Cut(w.Home.Run(w.T, "flow", "import", path, "--publish"), "\t")
	w.User(Generous)
	return "flow." + slug
}

// CSS returns, as JSON, a flow's target that finds an element by a selector.
func CSS(selector string) string {
	return string(check.Must(json.Marshal([]Args{{"by": "css", "value": selector}})))
}

// Named returns, as JSON, a flow's target that finds an element by its role and name.
func Named(role, name string) string {
	return string(check.Must(json.Marshal([]Args{{"by": "role", "role": role, "value": name}})))
}

// PressRecord presses the popup's button once it has a label. The popup is in a tab behind, so the user stays where
// they are.
func (w *World) PressRecord(label string) {
	w.T.Helper()
	if !slices.ContainsFunc(w.Browser.Targets(), func(b BrowserTarget) bool {
		return strings.HasSuffix(b.URL, "/popup.html")
	}) {
		w.Browser.Chrome(w.T, `chrome.tabs.create({ url: "popup.html", active: false })`)
	}
	check.Eventually(w.T, "the popup offers "+label, func() bool {
		return w.Browser.Evaluate(w.T, "popup.html",
			`document.querySelector("#record:enabled")?.textContent`) == strconv.Quote(label)
	})
	w.Browser.Evaluate(w.T, "popup.html", `document.querySelector("#record").click()`)
}

// awaitSign waits until a page shows that it is being recorded.
func (w *World) awaitSign(address string) {
	w.T.Helper()
	check.Eventually(w.T, "the sign shows on "+address, func() bool {
		return w.Browser.Evaluate(w.T, address,
			`document.readyState == "complete" && document.documentElement.innerText.includes("Tabwarden is recording")`) == "true"
	})
}

// Exported returns a stored flow as its file has it.
func (h Home) Exported(t testing.TB, slug string) (f flow.Flow, file string) {
	t.Helper()
	file = h.Run(t, "flow", "export", slug)
	check.NoError(t, json.Unmarshal([]byte(file), &f))
	return f, file
}

// Sentences describes the steps of a flow, one a line.
func Sentences(f flow.Flow) string {
	var all []string
	for _, s := range f.All() {
		all = append(all, s.Sentence(nil))
	}
	return strings.Join(all, "\n")
}

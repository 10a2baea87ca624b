package flows_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// importFile saves a file as an editor on Windows would, imports it, and returns the flow's slug.
func importFile(t *testing.T, w *harness.World, text string) (slug string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "мой flow.json")
	text = strings.NewReplacer("http://library.test", w.Site.Origin, "\n", "\r\n").Replace(text)
	check.NoError(t, os.WriteFile(path, []byte("\ufeff"+text), 0o600))
	slug, _, _ = strings.Cut(w.Home.Run(t, "flow", "import", path), "\t")
	return slug
}

const awkwardValue = "Anna's \"{title}\" `${1}` \\ <b>&"

func TestAFileOfEachFormatIsImportedAndRun(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.At("/", `<form method="post" action="/loan"><label>Title <input id="title" name="title"></label><button>借りる</button></form>`)
	w.Site.At("/loan", `<script>setTimeout(() => document.body.innerHTML = '<p id="due">Monday', 50)</script><body>`)
	files := check.Must(filepath.Glob(harness.InCheckout("bridge/flow/convert/testdata/*.json")))
	for _, path := range files {
		slug := importFile(t, w, string(check.Must(os.ReadFile(path))))
		title := filepath.Base(path) + awkwardValue
		check.Contains(t, w.Home.Run(t, "flow", "run", slug, "--var", "title="+title), `"success":true`)
		check.Equal(t, "the form", w.Site.Receives(t, "/loan").Body, url.Values{"title": {title}}.Encode())
		w.Home.Run(t, "flow", "delete", slug)
	}
	check.Equal(t, "loans", len(w.Site.Seen("/loan")), 5)
}

func TestImportedLoopsScriptsAndBranchesRun(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.At("/shelf",
		fmt.Sprintf(`<ul><li><button onclick="saw('one')">A</button><li><button onclick="saw('two')">B</button></ul><b id="stock">12</b>
		<p id="in" onclick="saw('page')" onblur="saw('blur ' + this.title)">Top</p><iframe src=%q></iframe>`,
			w.Site.Page(`<p id="in" onclick="saw('frame')">Inner</p>`)))
	slug := importFile(t, w, `{"id": "shelf", "variables": [{"key": "title"}], "nodes": [
		{"id": "open", "type": "navigate", "config": {"url": "http://library.test/shelf"}},
		{"id": "rows", "type": "loopElements", "config": {"selector": "li", "subflowId": "row"}},
		{"id": "read", "type": "extract", "config": {"js": "const stock = document.querySelector('#stock');\nstock.textContent", "saveAs": "stock"}},
		{"id": "enough", "type": "if", "config": {"condition": {"expression": "vars.stock > 9 && vars.title"}}},
		{"id": "yes", "type": "script", "config": {"code": "saw('yes {title}')"}},
		{"id": "no", "type": "script", "config": {"code": "saw('no')"}},
		{"id": "set", "type": "setAttribute", "config": {"target": {"selector": "#in"}, "name": "title", "value": "{title}"}},
		{"id": "fire", "type": "triggerEvent", "config": {"target": {"selector": "#in"}, "event": "blur"}},
		{"id": "inner", "type": "click", "config": {"target": {"selector": "iframe |> #in"}}}],
		"edges": [{"from": "open", "to": "rows"}, {"from": "rows", "to": "read"}, {"from": "read", "to": "enough"},
			{"from": "enough", "to": "yes", "label": "true"}, {"from": "enough", "to": "no", "label": "false"},
			{"from": "yes", "to": "set"}, {"from": "no", "to": "set"}, {"from": "set", "to": "fire"}, {"from": "fire", "to": "inner"}],
		"subflows": {"row": {"nodes": [{"id": "take", "type": "click", "config": {"target": {"selector": "{item} button"}}}]}}}`)
	check.Contains(t, w.Home.Run(t, "flow", "run", slug, "--var", "title="+awkwardValue), `"success":true`)
	w.SawOnly(w.Site, "one", "two", "yes "+awkwardValue, "blur "+awkwardValue, "frame")
	w.Home.Run(t, "flow", "delete", slug)
}

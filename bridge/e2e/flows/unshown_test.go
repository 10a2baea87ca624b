package flows_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestAFillThatWouldUploadAsksWithItsPath(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	folder := t.TempDir()
	for _, name := range []string{"planned", "private"} {
		check.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(name), 0o600))
	}
	page := w.Site.Page(`<p>` + folder + `/private</p><input type="file" onchange="saw(this.files[0].name)">`)
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "upload", "target": %[2]s, "value": %[3]q},
		{"do": "extract", "what": "text", "target": %[4]s, "saveAs": "path"}, {"do": "fill", "target": %[2]s, "value": "{path}"}]`,
		page, harness.CSS("input"), folder+"/planned", harness.CSS("p"))
	w.User(func(p harness.Prompt) string {
		if strings.Contains(p.Action, folder+"/private") {
			return "deny"
		}
		return "once"
	})
	check.Equal(t, "failed", w.Call(tool, args{}).Failed, true)
	check.Equal(t, "dialogs", len(w.Asked()), 2)
	w.SawOnly(w.Site, "planned")
}

func TestAFlowsSecretStaysOutOfLaterAddresses(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	page := w.Site.Page(`<form action="/done"><input name="q"><button>Go</button></form>`)
	tool := w.Publish(`"variables": [{"name": "key", "secret": true}], "steps": [{"do": "navigate", "url": %q},
		{"do": "fill", "target": %s, "value": "{key}"}, {"do": "click", "target": %s}]`,
		page, harness.CSS("input"), harness.CSS("button"))
	results := w.OK(tool, args{"key": "Zq 7431"}).Text + w.OK("chrome_read_page", args{}).Text
	check.Contains(t, w.Site.Receives(t, "/done").Query, "Zq 7431")
	check.Lacks(t, results+w.OK("get_windows_and_tabs", args{}).Text, "Zq")
}

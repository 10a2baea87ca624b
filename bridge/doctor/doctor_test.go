package doctor

import (
	"fmt"
	"io/fs"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/tabwarden/tabwarden/bridge/internal/policy"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/extension"
)

// checkFindings wants one finding for each pattern, whose parts stand between bars.
func checkFindings(t *testing.T, findings []Finding, patterns ...string) {
	t.Helper()
	if len(findings) != len(patterns) {
		t.Fatalf("got %+v, want %q", findings, patterns)
	}
	for i, f := range findings {
		text := fmt.Sprintf("%s: %s %s [%s]", f.State, f.Says, f.Mend, f.Detail)
		for part := range strings.SplitSeq(patterns[i], "|") {
			if !strings.Contains(text, part) {
				t.Errorf("%q lacks %q", text, part)
			}
		}
	}
}

func TestAPolicyIsNamedWithTheRouteThatRemains(t *testing.T) {
	chrome := []setup.Browser{{Name: "chrome", Title: "Chrome", Chosen: true}}
	a, b := []string{"A"}, []string{"B"}
	for _, c := range []struct {
		restrictions policy.Restrictions
		connected    bool
		want         string
	}{
		{policy.Restrictions{NoControl: a, NoExtension: b}, true, "broken: |by any route|another browser|[Chrome: A]"},
		{policy.Restrictions{NoExtension: a}, false, "broken: |from loading|leaves open the debugging port|[Chrome: A]"},
		{policy.Restrictions{NoExtension: a}, true, "warning: |from loading"},
		{policy.Restrictions{NoExtension: a, NoPort: b}, false, "broken: |forbidden too|[Chrome: A, B]"},
		{policy.Restrictions{NoAttach: a}, true, "warning: |on every page|leaves open the debugging port"},
		{policy.Restrictions{SomePages: a}, true, "warning: |on some pages"},
		{policy.Restrictions{NoPort: b}, false, "warning: |Use the extension|[Chrome: B]"},
	} {
		checkFindings(t, policyFindings(chrome, c.connected, func(string) policy.Restrictions { return c.restrictions }), c.want)
	}
	checkFindings(t, policyFindings(chrome, false, func(string) policy.Restrictions { return policy.Restrictions{} }))
}

func TestThePolicyOfABrowserThatIsNotUsedBreaksNothing(t *testing.T) {
	onlyEdge := func(product string) (r policy.Restrictions) {
		if product == "edge" {
			r.NoControl = []string{"A"}
		}
		return r
	}
	browsers := []setup.Browser{{Name: "chrome", Title: "Chrome"}, {Name: "edge", Title: "Edge"}}
	checkFindings(t, policyFindings(browsers, false, onlyEdge), "warning: |[Edge: A]")
	browsers[0].Chosen = true
	checkFindings(t, policyFindings(browsers, false, onlyEdge))
}

// A guardedFolder answers as macOS 27 does for the names that it guards.
type guardedFolder struct {
	files   fstest.MapFS
	guarded func(name string) bool
}

func (f guardedFolder) Open(name string) (fs.File, error) {
	if f.guarded(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.EPERM}
	}
	return f.files.Open(name)
}

func TestAFolderThatCannotBeReadIsNoProofOfAnything(t *testing.T) {
	files := fstest.MapFS{
		"Default/Preferences": {Data: []byte(`{"extensions":{"settings":{"` + extension.ID + `":{"path":"/x"}}}}`)},
		"SingletonLock":       {},
	}
	examine := func(folder fs.FS) []Finding {
		e := &exam{
			browsers: []setup.Browser{{Name: "chrome", Title: "Chrome", Chosen: true}},
			folder:   func(string) fs.FS { return folder },
		}
		e.loadedExtensions()
		e.browser()
		return e.findings
	}
	const unknown = "warning: |cannot tell whether the extension is loaded|chrome://extensions|operation not permitted"
	checkFindings(t, examine(guardedFolder{files, func(string) bool { return true }}),
		unknown, "warning: |cannot tell whether it is running|[Chrome]")
	checkFindings(t, examine(guardedFolder{files, func(name string) bool { return strings.HasPrefix(name, "Default/") }}),
		unknown, "ok: A browser is running")
	checkFindings(t, examine(files), "ok: The extension is loaded|[Chrome (Default)]", "ok: A browser is running")
	checkFindings(t, examine(fstest.MapFS{}), "broken: The extension is not loaded", "broken: No browser is running")
}

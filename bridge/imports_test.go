package bridge

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/tabwarden/tabwarden/"

// The rules of docs/contributing/architecture.md that the compiler does not hold by itself.
func TestImports(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, module+"...")
	list.Env = append(os.Environ(), "CGO_ENABLED=1") // or the packages of app cannot be listed
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if len(lines) < 10 {
		t.Fatalf("only %d packages", len(lines))
	}
	for _, line := range lines {
		fields := strings.Split(strings.TrimPrefix(line, module), "|")
		name := fields[0]
		in := func(folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }
		if in("bridge/e2e") {
			continue // the harness plays the user at the browser, and is no part of the program
		}
		for imported := range strings.FieldsSeq(fields[1]) {
			switch {
			case strings.HasPrefix(imported, "github.com/chromedp/") && !strings.HasSuffix(imported, "/jsonv2") && !in("bridge/browser"):
				t.Errorf("%s imports %s: only bridge/browser may speak to a browser", name, imported)
			case imported == module+"bridge/native" && in("bridge/tools"):
				t.Errorf("%s imports the relay's wire", name)
			case strings.HasPrefix(imported, module) && in("consent"):
				t.Errorf("consent imports %s", imported)
			}
		}
		for dependency := range strings.FieldsSeq(fields[2]) {
			if strings.HasPrefix(dependency, "fyne.io/") && !in("app") {
				t.Errorf("%s depends on %s: only app may", name, dependency)
			}
			if in("consent") && dependency == "database/sql" {
				t.Errorf("consent depends on %s", dependency)
			}
		}
	}
}

func TestOneVersionEverywhere(t *testing.T) {
	for file, line := range map[string]string{"../FyneApp.toml": `Version = "` + Version + `"`, "../extension/manifest.json": `"version": "` + Version + `"`} {
		if data, err := os.ReadFile(file); err != nil || !strings.Contains(string(data), line) {
			t.Errorf("%s lacks %s (%v)", file, line, err)
		}
	}
}

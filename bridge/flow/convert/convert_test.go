package convert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func imported(t *testing.T, file string) Imported {
	t.Helper()
	all, err := Import([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return all[0]
}

// outline writes steps as their sentences, with those inside in brackets.
func outline(steps []flow.Step) string {
	var lines []string
	for _, s := range steps {
		line := strings.NewReplacer("“", "", "”", "", "the element ", "").Replace(s.Sentence(nil))
		for _, mark := range []struct {
			set  bool
			text string
		}{{s.Disabled, " (off)"}, {s.Optional, " (optional)"}, {s.Navigates, " (navigates)"}, {s.Steps != nil, " [" + outline(s.Steps) + "]"}, {s.Else != nil, " else [" + outline(s.Else) + "]"}} {
			if mark.set {
				line += mark.text
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

// expect checks a flow's outline, and that there is one note with each of these parts, and no other.
func expect(t *testing.T, got Imported, steps string, notes ...string) {
	t.Helper()
	if outline(got.Flow.Steps) != steps {
		t.Errorf("got  %s\nwant %s", outline(got.Flow.Steps), steps)
	}
	expectNotes(t, got.Notes, notes...)
}

func expectNotes(t *testing.T, got []string, want ...string) {
	t.Helper()
	all := strings.Join(got, "\n")
	for _, part := range want {
		if !strings.Contains(all, part) {
			t.Errorf("no note has %q in:\n%s", part, all)
		}
	}
	if len(got) != len(want) {
		t.Errorf("got %d notes, want %d:\n%s", len(got), len(want), all)
	}
}

func expectJSON(t *testing.T, got any, want string) {
	t.Helper()
	var a, b any
	encoded := must(json.Marshal(got))
	if err := json.Unmarshal([]byte(want), &b); err != nil || json.Unmarshal(encoded, &a) != nil || !reflect.DeepEqual(a, b) {
		t.Errorf("got  %s\nwant %s (%v)", encoded, want, err)
	}
}

// samples returns the same job in each format.
func samples() map[string][]byte {
	files := map[string][]byte{}
	for _, path := range must(filepath.Glob("testdata/*.json")) {
		files[filepath.Base(path)] = must(os.ReadFile(path))
	}
	return files
}

func TestEachFormatAsPeopleSaveIt(t *testing.T) {
	formats := map[string]string{
		"tabwarden.json": "Tabwarden", "recorder.json": "Chrome DevTools Recorder",
		"mcp-chrome-v1.json": "mcp-chrome V1", "mcp-chrome-v2.json": "mcp-chrome V2", "mcp-chrome-v3.json": "mcp-chrome V3",
	}
	for name, format := range formats {
		clean := samples()[name]
		want := imported(t, string(clean))
		expect(t, Imported{Flow: want.Flow}, "Open http://library.test/; Type {title} into Title; Click 借りる (navigates); Wait until #due is shown")
		if want.Format != format || want.Flow.Name != "Взять книгу" || want.Flow.Slug != "" || want.Flow.Variables[0].Default != "Truyện Kiều" {
			t.Errorf("%s: got %s, %+v", name, want.Format, want.Flow)
		}
		var compact bytes.Buffer
		_ = json.Compact(&compact, clean)
		for way, saved := range map[string][]byte{
			"with a byte-order mark": append([]byte("\ufeff"), clean...),
			"with CRLF":              bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
			"as UTF-16 LE":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean)),
			"as UTF-16 BE":           must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(clean)),
			"with escapes":           bytes.ReplaceAll(clean, []byte("借"), []byte(`\u501f`)),
			"on one line":            compact.Bytes(),
			"in an array":            fmt.Appendf(nil, "\n[%s]\n", clean),
			"under flows":            fmt.Appendf(nil, `{"exportedAt": "2026-01-01", "flows": [%s]}`, clean),
		} {
			if got, err := Import(saved); err != nil || !reflect.DeepEqual(got, []Imported{want}) {
				t.Errorf("%s %s: got %+v (%v)", name, way, got, err)
			}
		}
	}
}

func TestOptionalKeysMayBeMissing(t *testing.T) {
	for file, name := range map[string]string{
		`{"tabwardenFlow": 1, "name": "n", "steps": [{"do": "navigate", "url": "a.test"}]}`:                                    "n",
		`{"steps": [{"type": "navigate", "url": "a.test"}]}`:                                                                   "Recording",
		`{"id": "f1", "steps": [{"type": "navigate", "url": "a.test"}], "nodes": [], "variables": null, "meta": null}`:         "f1",
		`{"id": 7, "nodes": [{"type": "navigate", "config": {"url": "a.test"}}]}`:                                              "7",
		`{"schemaVersion": 3, "nodes": [{"id": "a", "kind": "navigate", "config": {"url": "a.test"}}]}`:                        "Imported flow",
		`{"id": "f", "name": "cut \ud83d", "description": null, "steps": [{"type": "navigate", "url": "a.test", "id": null}]}`: "cut \ufffd",
	} {
		got := imported(t, file)
		if expect(t, got, "Open a.test"); got.Flow.Name != name {
			t.Errorf("%s: got the name %s", file, got.Flow.Name)
		}
	}
}

func TestLimits(t *testing.T) {
	list := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	const own, delay = `{"tabwardenFlow": 1, "name": "n", "steps": `, `{"type": "delay"}`
	// Each of these flows runs the next twice, and each of these ifs has two of three branches lead to the next.
	var calls, nodes, edges []string
	for i := range 30 {
		calls = append(calls, fmt.Sprintf(`{"id": "%d", "steps": %s}`, i, list(fmt.Sprintf(`{"type": "executeFlow", "flowId": "%d"}`, i+1), 2)))
	}
	for i := range 14 {
		nodes = append(nodes, fmt.Sprintf(`{"id": "%d", "type": "if", "config": {"branches": [{"label": "a", "expr": "true"}, {"label": "b", "expr": "true"}]}}`, i))
		edges = append(edges, fmt.Sprintf(`{"from": "%d", "to": "%d", "label": "a"}, {"from": "%[1]d", "to": "%[2]d", "label": "b"}`, i, i+1))
	}
	for name, c := range map[string][2]string{
		"bytes":          {own + "[]}" + strings.Repeat(" ", flow.MaxFileBytes), "10 MiB"},
		"flows":          {list(own+"[]}", maxFlows+1), "500 flows"},
		"own steps":      {own + list("{}", 200_000) + "}", "2,000 steps"},
		"own variables":  {own + `[], "variables": ` + list("{}", 200_000) + "}", "2,000 variables"},
		"recorded steps": {`{"steps": ` + list("{}", flow.MaxSteps+1) + "}", "2,000 steps"},
		"nodes":          {`{"nodes": ` + list(delay, flow.MaxSteps+1) + "}", "2,000 steps"},
		"own levels":     {own + strings.Repeat(`[{"do": "if", "condition": "a", "steps": `, 33) + "[]" + strings.Repeat("}]", 33) + "}", "32 levels"},
		"brackets":       {strings.Repeat("[", 100_000), "max depth"},
		"calls":          {"[" + strings.Join(calls, ",") + "]", "once for each branch or call"},
		"branches":       {`{"nodes": [` + strings.Join(nodes, ",") + `], "edges": [` + strings.Join(edges, ",") + "]}", "once for each branch or call"},
		"repeated text": {`{"id": "f", "steps": ` + list(`{"type": "foreach", "listVar": "a", "subflowId": "s"}`, 900) +
			`, "subflows": {"s": {"nodes": [{"type": "delay", "ui": "` + strings.Repeat("x", 1<<20) + `"}]}}}`, "once for each branch or call"},
	} {
		if _, err := Import([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %s", name, err, c[1])
		}
	}
	for _, file := range []string{own + list(`{"do": "back"}`, flow.MaxSteps) + "}", `{"id": "f", "steps": ` + list(delay, flow.MaxSteps) + "}"} {
		if got := len(imported(t, file).Flow.Steps); got != flow.MaxSteps {
			t.Errorf("got %d steps", got)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, file := range samples() {
		f.Add(file)
	}
	for _, file := range []string{recordedCheckout, recordedWaits, everyStep, branching, calling, runnerShapes} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) { importsCleanly(t, file) })
}

// importsCleanly checks that a file is refused, or gives valid flows that can be written and read again.
func importsCleanly(t interface{ Fatalf(string, ...any) }, file []byte) {
	all, err := Import(file)
	if (err == nil) == (len(all) == 0) {
		t.Fatalf("got %d flows and the error %v", len(all), err)
	}
	for _, one := range all {
		exported := Export(one.Flow)
		if again, err := Import(exported); err != nil || !bytes.Equal(Export(again[0].Flow), exported) {
			t.Fatalf("%s does not come back (%v)", exported, err)
		}
		for name := range one.Secrets {
			if v := one.Flow.Variable(name); v == nil || !v.Secret {
				t.Fatalf("%s is not a secret of %s", name, exported)
			}
		}
		if recording, _ := ExportRecorder(one.Flow); !json.Valid(recording) {
			t.Fatalf("got %s", recording)
		}
	}
}

func TestAStepInAFrameSaysSo(t *testing.T) {
	const click = `{"type": "click", "target": {"selector": "a"}}`
	for file, want := range map[string]string{
		`{"steps": [{"type": "click", "selectors": ["a"], "frame": [0]}, {"type": "click", "selectors": ["a"], "frame": []}]}`: "[true, false]",
		`{"id": "f", "steps": [{"type": "click", "target": {"selector": "iframe |> a"}}, ` + click + `, {"type": "switchFrame", "frame": {"index": 0}}, ` + click +
			`, {"type": "switchFrame", "frame": {}}, ` + click + `]}`: "[true, false, true, false]",
	} {
		f := imported(t, file).Flow
		var got []bool
		for _, s := range f.Steps {
			got = append(got, s.InFrame)
		}
		expectJSON(t, got, want)
		if _, notes := ExportRecorder(f); !strings.Contains(notes[0], "Step 1 (click) is in a frame") {
			t.Errorf("got %q", notes)
		}
	}
}

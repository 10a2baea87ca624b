package scripts

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parseScript(t *testing.T, code string) *js.AST {
	t.Helper()
	tree, err := js.Parse(parse.NewInputString(code), js.Options{})
	check(t, err)
	return tree
}

func sourceNames(t *testing.T) []string {
	t.Helper()
	var names []string
	check(t, fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestCompactingKeepsTheSyntaxTree(t *testing.T) {
	samples := map[string]string{
		"signs":     "a = b + +c - -d + ++e - --f; g = h++ / 2",
		"slashes":   "a = b / c / d; e = f(/ +/g) / /=/.x; for (g of / /.exec(h)) { i /= 2 }",
		"words":     "a = / /g instanceof B; c = (1).toString(); class D { #e; static f = 1; g() { return #e in this } }",
		"templates": "function a() { return `  b ${c / 2}  // d\n  ${`e  f`}` }",
	}
	for _, name := range sourceNames(t) {
		source, err := sources.ReadFile(name)
		check(t, err)
		samples[name] = string(source)
	}
	for name, source := range samples {
		tree := parseScript(t, source)
		compacted, err := compact(tree.JSString())
		check(t, err)
		if parseScript(t, compacted).String() != tree.String() {
			t.Errorf("%s has another syntax tree once it is compacted:\n%s", name, compacted)
		}
	}
}

func TestLinkerRefusesWhatItCannotLinkFaithfully(t *testing.T) {
	for source, want := range map[string]string{
		`import { a } from "./cycle.js";`:      "form a cycle",
		`import { b } from "./other.js";`:      `other.js" does not export b`,
		`export { b } from "./other.js";`:      `other.js" does not export b`,
		`export * from "./other.js";`:          `other.js" does not export *`,
		`import { a } from "./missing.js";`:    "missing.js",
		`import a from "./other.js";`:          "default import",
		`function f() { const a$1 = 1; }`:      "dollar sign",
		`export default 1;`:                    "default export",
		`export let a = 1;`:                    "must be const",
		`export const { a } = globalThis;`:     "plain name",
		`const a = 1; export { a };`:           "list of exports",
		`export function unfinished() { if ( `: "unexpected",
	} {
		_, err := newLinker(fstest.MapFS{
			"entry.js": {Data: []byte(source)},
			"other.js": {Data: []byte(`export const a = 1;`)},
			"cycle.js": {Data: []byte(`import "./entry.js"; export const a = 1;`)},
		}).graph("entry.js")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "entry.js: ") {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestEverySourceIsLinked(t *testing.T) {
	names := sourceNames(t)
	l := newLinker(sources)
	for _, name := range names {
		if strings.HasPrefix(name, "features/") || name == "agent.js" || pageWorldEntries[name] != "" {
			_, err := l.graph(name)
			check(t, err)
		}
	}
	for _, name := range names {
		if l.modules[name] == nil {
			t.Errorf("nothing imports %s", name)
		}
	}
}

// A name that the linker missed, or did not pass to a feature, would be left over as a global.
func TestLinkedScriptsUseOnlyTheBrowsersGlobals(t *testing.T) {
	var exported []string
	l := newLinker(sources)
	for _, name := range sourceNames(t) {
		modules, err := l.graph(name)
		check(t, err)
		if !strings.HasPrefix(name, "methods/") { // some methods, such as scroll, are named like a global
			exported = slices.AppendSeq(exported, maps.Keys(entryOf(modules).exports))
		}
	}
	all := linked()
	everyScript := slices.AppendSeq([]string{all.agent}, maps.Values(all.inPageWorld))
	for _, script := range slices.AppendSeq(everyScript, maps.Values(all.features)) {
		for _, global := range parseScript(t, "("+script+")").Undeclared {
			if name := global.String(); strings.Contains(name, "$") || slices.Contains(exported, name) {
				t.Errorf("%s is not declared in %.60s", name, script)
			}
		}
	}
}

func TestAgentLeavesTheFeaturesOut(t *testing.T) {
	const budget = 120_000 // bytes that every document is sent
	t.Logf("agent: %d bytes; runner: %d", len(Agent()), len(Runner()))
	if len(Agent()) > budget {
		t.Errorf("the agent has %d bytes; move what few calls need into a feature", len(Agent()))
	}
	for name, function := range map[string]string{
		"locators": "function matchTarget$",
		"picker":   "function pick$",
		"recorder": "class Recorder$",
	} {
		t.Logf("%s: %d bytes", name, len(Feature(name)))
		if strings.Contains(Agent(), function) || !strings.Contains(Feature(name), function) {
			t.Errorf("%q belongs in the feature %s, and not in the agent", function, name)
		}
		if strings.Contains(Feature(name), "function elementOf$") {
			t.Errorf("the feature %s repeats a module of the agent's", name)
		}
	}
}

func BenchmarkLink(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := linkAll(sources)
		check(b, err)
	}
}

package scripts

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// registry names the array in which a page keeps the exports of each module that it has run.
const registry = "$m"

// A linker reads modules and their imports. It reads each once, so that all scripts agree on a module's index.
type linker struct {
	files   fs.FS
	modules map[string]*module // by path; nil while the module's imports are being read
	count   int
}

func newLinker(files fs.FS) *linker {
	return &linker{files: files, modules: map[string]*module{}}
}

// graph returns a module and all that it imports, in the order in which they run. The entry is the last.
func (l *linker) graph(entry string) ([]*module, error) {
	root, err := l.load(entry)
	if err != nil {
		return nil, err
	}
	return appendGraph(nil, root), nil
}

func appendGraph(ordered []*module, m *module) []*module {
	if slices.Contains(ordered, m) {
		return ordered
	}
	for _, dependency := range m.dependencies {
		ordered = appendGraph(ordered, dependency)
	}
	return append(ordered, m)
}

func (l *linker) load(name string) (*module, error) {
	if m, seen := l.modules[name]; seen {
		if m == nil {
			return nil, fmt.Errorf("%s: the imports form a cycle", name)
		}
		return m, nil
	}
	source, err := fs.ReadFile(l.files, name)
	if err != nil {
		return nil, err
	}
	l.modules[name] = nil
	m, err := parseModule(name, source, l.load)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	m.index = l.count
	l.count++
	l.modules[name] = m
	return m, nil
}

// definitions returns statements that run each module in a scope of its own, unless the page has run it before.
// The parentheses round the function tell V8 to compile it at once, which saves it a second pass over the text.
func definitions(modules []*module) string {
	var script strings.Builder
	for _, m := range modules {
		fmt.Fprintf(&script, "%s??=(function(){%sreturn{%s}})();\n", m.reference(), m.body, strings.Join(m.exports, ","))
	}
	return script.String()
}

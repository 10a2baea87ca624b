package scripts

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A linker reads modules and their imports. It reads each once, so that all scripts agree on its linked names.
type linker struct {
	files   fs.FS
	modules map[string]*module // by path; nil while the module's imports are being read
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
	suffix := "$" + strconv.FormatInt(int64(len(l.modules)), 36)
	m, err := parseModule(name, source, suffix, l.load)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	l.modules[name] = m
	return m, nil
}

// statements returns the code of some modules, with each on a line of its own.
func statements(modules []*module) string {
	var script strings.Builder
	for _, m := range modules {
		script.WriteString(m.code + "\n")
	}
	return script.String()
}

// importsFrom returns the linked names that some modules take from a group of others, sorted and without repeats.
func importsFrom(importers, exporters []*module) []string {
	var exported, imported []string
	for _, m := range exporters {
		exported = slices.AppendSeq(exported, maps.Values(m.exports))
	}
	for _, m := range importers {
		imported = append(imported, m.imports...)
	}
	imported = slices.DeleteFunc(imported, func(name string) bool { return !slices.Contains(exported, name) })
	slices.Sort(imported)
	return slices.Compact(imported)
}

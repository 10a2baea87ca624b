// Package scripts holds the ES modules that run inside pages, and links them into scripts that CDP can evaluate.
// docs/contributing/page-scripts.md describes them.
package scripts

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/consent"
)

//go:embed *.js */*.js
var sources embed.FS

// Agent returns an expression whose value is the agent of agent.js.
func Agent() string { return linked().agent }

// Runner returns an expression whose value is the function start of runner.js.
func Runner() string { return linked().inPageWorld["runner.js"] }

// DropWatch returns an expression whose value is the function start of drop-watch.js.
func DropWatch() string { return linked().inPageWorld["drop-watch.js"] }

// EditorAPIs returns an expression whose value is the function answerOn of editor-apis.js.
func EditorAPIs() string { return linked().inPageWorld["editor-apis.js"] }

// pageWorldEntries names the modules that run in the page's own world, and the function that Go calls in each.
var pageWorldEntries = map[string]string{
	"runner.js":      "start",
	"drop-watch.js":  "start",
	"editor-apis.js": "answerOn",
}

// Feature returns a function declaration that adds the methods of features/NAME.js to the agent that is its "this".
// The agent asks for a feature with the reply {code: "load", text: NAME}. Loading one twice does no harm.
// For an unknown name, the function throws.
func Feature(name string) string {
	if declaration, known := linked().features[name]; known {
		return declaration
	}
	return `function () { throw new Error("there is no such feature") }`
}

// A bundle holds every script that is sent to pages.
type bundle struct {
	agent       string
	inPageWorld map[string]string // by file
	features    map[string]string // by name
}

// linked links on first use, so that a command that touches no page pays nothing.
var linked = sync.OnceValue(func() bundle {
	all, err := linkAll(sources)
	if err != nil {
		panic(err) // the sources are embedded, so any test of this package finds the mistake
	}
	return all
})

func linkAll(files fs.FS) (bundle, error) {
	l := newLinker(files)
	core, err := l.graph("agent.js")
	if err != nil {
		return bundle{}, err
	}
	inPageWorld := map[string]string{}
	for _, entry := range slices.Sorted(maps.Keys(pageWorldEntries)) {
		modules, err := l.graph(entry)
		if err != nil {
			return bundle{}, err
		}
		inPageWorld[entry] = expression(modules, entryOf(modules).exports[pageWorldEntries[entry]])
	}
	entries, err := fs.Glob(files, "features/*.js")
	if err != nil {
		return bundle{}, err
	}

	features := map[string]string{}
	featureOfMethod := map[string]string{}
	var featureModules []*module
	for _, entry := range entries {
		modules, err := l.graph(entry)
		if err != nil {
			return bundle{}, err
		}
		// The page has the core's modules already, and the feature must share their state.
		modules = slices.DeleteFunc(modules, func(m *module) bool { return slices.Contains(core, m) })
		featureModules = append(featureModules, modules...)
		name := strings.TrimSuffix(path.Base(entry), ".js")
		features[name] = featureDeclaration(modules, importsFrom(modules, core))
		for method := range entryOf(modules).exports {
			featureOfMethod[method] = name
		}
	}

	settings, err := json.Marshal(map[string]any{"secretWords": consent.SecretWords(), "featureOfMethod": featureOfMethod})
	if err != nil {
		return bundle{}, err
	}
	shared := strings.Join(importsFrom(featureModules, core), ",")
	createAgent := fmt.Sprintf("%s(%s,()=>({%s}))", entryOf(core).exports["createAgent"], settings, shared)
	return bundle{
		agent:       expression(core, createAgent),
		inPageWorld: inPageWorld,
		features:    features,
	}, nil
}

// entryOf returns the module that imports all the others of a graph.
func entryOf(graph []*module) *module { return graph[len(graph)-1] }

// expression returns an expression that runs some modules, and then has the value of result.
func expression(modules []*module, result string) string {
	return fmt.Sprintf("(function(){\"use strict\";\n%sreturn %s})()", statements(modules), result)
}

// featureDeclaration returns a function that takes some linked names from the agent, runs a feature's modules, and
// gives the agent the feature's exports as methods.
func featureDeclaration(modules []*module, fromCore []string) string {
	return fmt.Sprintf("function(){\"use strict\";const{%s}=this.coreExports();\n%sthis.addMethods(%s)}",
		strings.Join(fromCore, ","), statements(modules), entryOf(modules).namespace())
}

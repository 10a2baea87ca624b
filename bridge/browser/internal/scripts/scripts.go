// Package scripts holds the ES modules that run inside pages, and links them into scripts that CDP can evaluate.
// docs/page-scripts.md describes them.
package scripts

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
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
func Runner() string { return linked().runner }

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
	agent    string
	runner   string
	features map[string]string // by name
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
	runner, err := l.graph("runner.js")
	if err != nil {
		return bundle{}, err
	}
	entries, err := fs.Glob(files, "features/*.js")
	if err != nil {
		return bundle{}, err
	}

	features := map[string]string{}
	featureOfMethod := map[string]string{}
	for _, entry := range entries {
		modules, err := l.graph(entry)
		if err != nil {
			return bundle{}, err
		}
		name := strings.TrimSuffix(path.Base(entry), ".js")
		for _, method := range modules[len(modules)-1].exports {
			featureOfMethod[method] = name
		}
		// The page has the core's modules already, and the feature must share their state.
		modules = slices.DeleteFunc(modules, func(m *module) bool { return slices.Contains(core, m) })
		features[name] = featureDeclaration(modules)
	}

	settings, err := json.Marshal(map[string]any{"secretWords": consent.SecretWords(), "featureOfMethod": featureOfMethod})
	if err != nil {
		return bundle{}, err
	}
	return bundle{
		agent:    expression(core, fmt.Sprintf("createAgent(%s,%s)", settings, registry)),
		runner:   expression(runner, "start"),
		features: features,
	}, nil
}

// expression runs modules in a new registry. Its value is member, which is looked up on the last of them.
func expression(modules []*module, member string) string {
	entry := modules[len(modules)-1]
	return fmt.Sprintf("(function(){\"use strict\";const %s=[];\n%sreturn %s.%s})()",
		registry, definitions(modules), entry.reference(), member)
}

// featureDeclaration runs modules in the agent's registry, and gives the agent the exports of the last as methods.
func featureDeclaration(modules []*module) string {
	entry := modules[len(modules)-1]
	return fmt.Sprintf("function(){\"use strict\";const %s=this.moduleRegistry();\n%sthis.addMethods(%s)}",
		registry, definitions(modules), entry.reference())
}

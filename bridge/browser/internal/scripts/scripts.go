// Package scripts holds the scripts that run inside pages.
package scripts

import (
	"embed"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/consent"
)

//go:embed *.js
var files embed.FS

var (
	importLine  = regexp.MustCompile(`(?m)^import [^;]* from "\./([\w.]+)";$`)
	exportWord  = regexp.MustCompile(`(?m)^export `)
	indentation = regexp.MustCompile(`(?m)^\s+`)
	commentLine = regexp.MustCompile(`(?m)^\s*(//.*|/\*\*(.*\*/)?| \*[ /].*| \*/)$`)
)

// Agent returns an expression whose value is the agent of agent.js.
var Agent = sync.OnceValue(func() string {
	return link("agent.js", "agent.setUp("+strconv.Quote(consent.SecretWords())+")")
})

// Runner returns an expression whose value is the function start of runner.js.
var Runner = sync.OnceValue(func() string { return link("runner.js", "start") })

// link joins a module and all that it imports into one expression. The modules share one scope,
// so their top-level names must differ.
func link(entry, result string) string {
	var source strings.Builder
	seen := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		module, err := files.ReadFile(name)
		if err != nil {
			panic(err) // an import of a file that is not embedded
		}
		for _, imported := range importLine.FindAllSubmatch(module, -1) {
			add(string(imported[1]))
		}
		for _, cut := range []*regexp.Regexp{importLine, exportWord, commentLine, indentation} {
			module = cut.ReplaceAll(module, nil)
		}
		source.Write(module)
	}
	add(entry)
	return `(() => {"use strict";` + source.String() + "\nreturn " + result + "})()"
}

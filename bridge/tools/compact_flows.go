package tools

import (
	"maps"
	"regexp"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// A flow's variable may have nearly any name and any choices. A model API that dislikes one refuses the whole list of
// tools, so the compact route lists a flow in a form that all of them take.

// portableName matches the names of arguments that every model API takes.
var portableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// maxDescription is how many characters OpenAI takes in the description of a function.
const maxDescription = 1024

// CompactFlowDefinition returns a published flow as the compact route lists it.
func CompactFlowDefinition(f store.Flow) mcp.Tool {
	aliases := aliasesOf(f.Flow)
	listed := *f.Flow
	listed.Variables = slices.Clone(f.Variables)
	for i, v := range listed.Variables {
		if alias, hasAlias := aliases[v.Name]; hasAlias {
			v.Label = v.Title()
			v.Name = alias
		}
		if v.Type == flow.Enum && slices.Contains(v.Choices, "") { // Gemini takes no empty text in an enum
			v.Type = flow.String
			v.Description = "One of " + string(encode(v.Choices)) + ". " + v.Description
		}
		listed.Variables[i] = v
	}
	f.Flow = &listed
	definition := FlowDefinition(f, true)
	if text := []rune(definition.Description); len(text) > maxDescription {
		definition.Description = string(text[:maxDescription-1]) + "…"
	}
	return definition
}

// aliasesOf gives each variable whose name is not portable another one, which the flow does not use.
func aliasesOf(f *flow.Flow) map[string]string {
	taken := f.Names()
	aliases := map[string]string{}
	for _, v := range f.Variables {
		if !portableName.MatchString(v.Name) {
			alias := taken.FreeName(v.Name)
			taken[alias] = nil
			aliases[v.Name] = alias
		}
	}
	return aliases
}

// withoutAliases returns a flow's arguments under the variables' own names. A value under the own name comes first.
func withoutAliases(f *flow.Flow, arguments fields) fields {
	renamed := maps.Clone(arguments)
	for name, alias := range aliasesOf(f) {
		_, hasOwnName := arguments[name]
		if value, hasAlias := arguments[alias]; hasAlias && !hasOwnName {
			renamed[name] = value
			delete(renamed, alias)
		}
	}
	return renamed
}

package tools

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write docs/tools.md anew")

const referenceHead = `# Tools

<!-- Generated from bridge/tools by: go test ./bridge/tools -update -->

[Results and errors](results.md) describes what comes back, and [Consent](consent.md) the scopes. A * marks a required argument.
`

// The page doubles as the snapshot of every schema: a change to one shows in its diff.
func TestReferenceIsUpToDate(t *testing.T) {
	tools := All()
	slices.SortFunc(tools, func(a, b Tool) int { return strings.Compare(a.about.name, b.about.name) })
	var page strings.Builder
	page.WriteString(referenceHead)
	for _, unlisted := range []bool{false, true} {
		heading := "\n## "
		if unlisted {
			page.WriteString("\n## Older names\n\nThese can be called, but are not listed.\n")
			heading = "\n### "
		}
		for _, tool := range tools {
			if tool.Unlisted != unlisted {
				continue
			}
			fmt.Fprintf(&page, "%s%s\n\n%s\n\nScopes: %s.\n", heading, tool.about.name, tool.about.description, tool.about.scopes)
			if len(tool.schema.order) > 0 {
				page.WriteString("\n| argument | type | default | meaning |\n|---|---|---|---|\n")
			}
			for _, name := range tool.schema.order {
				property := tool.schema.Properties[name]
				cells := []string{"`" + name + "`" + star(tool.schema, name), wordType(property), string(property.Default), property.Description}
				fmt.Fprintf(&page, "| %s |\n", strings.ReplaceAll(strings.ReplaceAll(strings.Join(cells, "\x00"), "|", `\|`), "\x00", " | "))
			}
		}
	}
	const path = "../../docs/tools.md"
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(path); string(written) != page.String() {
		t.Error("docs/tools.md is out of date; run: go test ./bridge/tools -update")
	}
}

func star(s *schema, name string) string {
	return map[bool]string{true: `\*`}[slices.Contains(s.Required, name)]
}

func wordType(s *schema) (words string) {
	switch words = s.Type; {
	case len(s.Enum) > 0:
		words = "`" + strings.Join(s.Enum, "`, `") + "`"
	case s.Items != nil:
		words = "array of " + wordType(s.Items)
	case s.order != nil:
		var members []string
		for _, name := range s.order {
			members = append(members, name+star(s, name))
		}
		words = "{" + strings.Join(members, ", ") + "}"
	case s.loose && s.Type == "string":
		words = "string, number or boolean"
	}
	if len(s.bounds) == 2 && s.bounds[1] < 1e15 {
		words += fmt.Sprintf(" (%.0f to %.0f)", s.bounds[0], s.bounds[1])
	}
	return words
}

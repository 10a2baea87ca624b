package flow

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

// Tool names: clients that reject a dot get the second.
const (
	ToolPrefix      = "flow."
	PlainToolPrefix = "flow_"
)

// ToolDescription is what an agent is told of the flow.
func (f *Flow) ToolDescription() string {
	text := cmp.Or(consent.Plain(f.Description, 1000), "Runs the user's flow "+consent.Quote(f.Name, 100)+" in their browser, with one approval.")
	if len(f.Outputs) > 0 {
		text += " Outputs: " + consent.Plain(strings.Join(f.Outputs, ", "), 300) + "."
	}
	return text
}

type property = map[string]any

// Schema returns the JSON Schema of the flow's arguments as a tool: its variables and the run options.
func (f *Flow) Schema() json.RawMessage {
	properties := map[string]property{
		"tabTarget":      {"type": "string", "enum": []string{"current", "new"}, "default": "current"},
		"refresh":        {"type": "boolean", "default": false, "description": "Reload the page first"},
		"captureNetwork": {"type": "boolean", "default": false, "description": "Log the page's requests"},
		"returnLogs":     {"type": "boolean", "default": false},
		"timeoutMs":      {"type": "number", "minimum": 0, "description": "For the whole run"},
	}
	required := []string{}
	for _, v := range f.Variables {
		if properties[v.Name] = v.property(); v.Required && !v.Secret {
			required = append(required, v.Name)
		}
	}
	return json.RawMessage(jsonText(map[string]any{"type": "object", "properties": properties, "required": required}))
}

func (v Variable) property() property {
	description := consent.Plain(v.Title(), 300)
	if v.Description != "" {
		description += ": " + consent.Plain(v.Description, 1000)
	}
	p := property{"type": cmp.Or(v.Type, String), "description": description}
	switch {
	case v.Secret:
		p["description"] = strings.TrimSuffix(description, ".") + ". A secret: leave it out, and it comes from the user's keyring or from the user."
	case v.Type == Enum:
		p["type"], p["enum"] = String, v.Choices
	case v.Type == Array:
		p["items"] = property{"type": String}
	}
	if value, err := v.Accept(v.Default); err == nil {
		p["default"] = value
	}
	return p
}

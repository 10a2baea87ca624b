package tools

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/consent"
)

// The compact route serves the same tools, but lists fewer and words their results for a model.

const moreToolsName = "more_tools"

// everydayArguments names the tools that the compact route lists, each with the arguments that it shows of them.
// The other arguments work all the same.
func everydayArguments() map[string]string {
	return map[string]string{
		"chrome_navigate":        "url tabId refresh",
		"chrome_read_page":       "filter query refId changes cursor tabId",
		"chrome_get_web_content": "url cursor tabId",
		"chrome_read_table":      "ref element cursor",
		"chrome_click_element":   "ref element tabId",
		"chrome_fill_or_select":  "value ref element tabId",
		"chrome_keyboard":        "keys ref",
		"chrome_computer":        "action ref coordinates scrollDirection text timeout",
		"chrome_batch":           "steps",
		"chrome_screenshot":      "tabId",
		"chrome_upload_file":     "filePath ref element",
		"chrome_handle_dialog":   "action promptText",
		"chrome_ask_user":        "message",
		"get_windows_and_tabs":   "cursor",
		"chrome_switch_tab":      "tabId",
		"chrome_close_tabs":      "tabIds",
	}
}

// Compact returns the tools of [With] as the compact route serves it, and one more that describes and calls the unlisted ones.
func Compact(own []Tool, flows *library.Library) []Tool {
	everyday := everydayArguments()
	var all []Tool
	for _, tool := range own {
		all = append(all, tool.AsCompact())
	}
	more := moreTools(slices.Clone(all), flows)
	for i, tool := range all {
		shown, isListed := everyday[tool.about.name]
		all[i].Unlisted = !isListed
		if isListed {
			all[i].Definition.Description = withShortRefs(tool.about.description)
			all[i].Definition.RawInputSchema = []byte(withShortRefs(string(encode(tool.shownSchema(strings.Fields(shown))))))
		}
	}
	return append(all, more.AsCompact())
}

// AsCompact returns the tool with its results worded for a model.
func (t Tool) AsCompact() Tool {
	t.compact = true
	return t
}

// IsCompact reports whether the tool is one of the compact route.
func (t Tool) IsCompact() bool { return t.compact }

func withShortRefs(text string) string {
	return strings.NewReplacer(`- button "Save" [ref=ref_7]`, `button "Save" e7`, "ref_7", "e7").Replace(text)
}

// shownSchema is the tool's schema with only some arguments. Not every model API takes an object without properties,
// so the arguments of a batch's step are given the usual ones.
func (t Tool) shownSchema(names []string) *schema {
	shown := &schema{Type: "object", Properties: map[string]*schema{}, Required: t.schema.Required}
	for _, name := range names {
		shown.Properties[name] = t.schema.Properties[name]
	}
	if shown.Properties["steps"] != nil {
		usual := &schema{Type: "object", Properties: map[string]*schema{}}
		for name := range strings.FieldsSeq("url ref element value keys action text query filePath") {
			usual.Properties[name] = &schema{Type: "string"}
		}
		step := map[string]*schema{"tool": {Type: "string"}, "arguments": usual}
		shown.Properties["steps"] = &schema{Type: "array", Items: &schema{Type: "object", Properties: step, Required: []string{"tool"}}}
	}
	return shown
}

type moreToolsArgs struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty" doc:"A JSON object, as text; {} for none."`
}

func moreTools(all []Tool, flows *library.Library) Tool {
	byName := map[string]Tool{}
	for _, tool := range all {
		byName[tool.about.name] = tool
	}
	more := define(about{
		name: moreToolsName,
		description: "Reach the other tools: scripts, network, console, downloads, files, history, bookmarks, tab search, the page's own tools " +
			"and more. With no name, list them. With a name, give all of that tool's arguments. With arguments too, call it.",
		reach: destroys,
	}, func(_ context.Context, _ *browser.Call, a moreToolsArgs) (reply, error) {
		text, err := describeTools(byName, a.Name)
		return answer(fields{"text": text}), err
	})
	more.render = func(r reply) string { return r.fields["text"].(string) }
	more.forward = func(encoded []byte) (Tool, []byte, bool) {
		arguments, _ := parse(encoded) // the tool itself reports what is wrong with them
		name, _ := arguments["name"].(string)
		to, found := byName[name]
		if flow, isFlow := FlowTool(flows, name); isFlow {
			to = flow.AsCompact()
			found = true
		}
		given := arguments["arguments"]
		forwards := found && given != nil && given != "" && len(arguments) == 2
		if text, isText := given.(string); isText {
			return to, json.RawMessage(text), forwards
		}
		return to, encode(given), forwards
	}
	return more
}

// describeTools gives one tool in full, or with no name the first sentence of each that is not listed.
func describeTools(byName map[string]Tool, name string) (string, error) {
	if tool, found := byName[name]; found {
		return withShortRefs(tool.about.description + "\n" + string(encode(tool.schema))), nil
	}
	if name != "" {
		return "", fault.New(fault.Unsupported, "there is no tool named %s. Leave the name out to list them.", consent.Quote(name, 80))
	}
	everyday := everydayArguments()
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if tool := byName[name]; everyday[name] == "" && !tool.about.unlisted {
			first, _, _ := strings.Cut(tool.about.description, ". ")
			lines = append(lines, name+": "+strings.TrimSuffix(first, "."))
		}
	}
	return strings.Join(lines, "\n"), nil
}

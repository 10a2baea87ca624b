package server

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// A model API refuses a whole request for one tool that it dislikes. These are the rules of their references and error
// messages, for function calling outside the strict modes. No API is called.
var (
	// toolName is OpenAI's and Anthropic's pattern, with Gemini's rule for the first character.
	toolName = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$`)
	// argumentName is Gemini's pattern. Anthropic also takes a dot, a dash and a digit at the start.
	argumentName = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]{0,63}$`)
	// keywords are those of Gemini's Schema, less anyOf, which OpenAI and Anthropic refuse at the top.
	keywords = strings.Fields("type format title description nullable enum default example properties required items " +
		"minItems maxItems minLength maxLength minProperties maxProperties minimum maximum pattern")
	types = strings.Fields("object array string number integer boolean")
)

const (
	openAIMaxTools       = 128
	openAIMaxDescription = 1024
)

type listedTool struct {
	Name, Description string
	InputSchema       map[string]any
}

func objections(list []listedTool) (found []string) {
	if len(list) > openAIMaxTools {
		found = append(found, "too many tools")
	}
	seen := map[string]bool{}
	for _, tool := range list {
		if !toolName.MatchString(tool.Name) || seen[tool.Name] {
			found = append(found, tool.Name+": bad name")
		}
		seen[tool.Name] = true
		if length := utf8.RuneCountInString(tool.Description); length == 0 || length > openAIMaxDescription {
			found = append(found, tool.Name+": bad length of description")
		}
		if tool.InputSchema["type"] != "object" || tool.InputSchema["properties"] == nil {
			found = append(found, tool.Name+": the top is no object with properties")
		}
		found = append(found, schemaObjections(tool.Name, tool.InputSchema)...)
	}
	slices.Sort(found)
	return found
}

func schemaObjections(path string, schema map[string]any) (found []string) {
	objectIf := func(bad bool, what string) {
		if bad {
			found = append(found, path+": "+what)
		}
	}
	for keyword := range schema {
		objectIf(!slices.Contains(keywords, keyword), "unknown keyword "+keyword)
	}
	kind, _ := schema["type"].(string)
	properties, _ := schema["properties"].(map[string]any)
	items, _ := schema["items"].(map[string]any)
	objectIf(!slices.Contains(types, kind), "no single type")
	objectIf(kind == "object" && len(properties) == 0, "no properties")
	objectIf(kind == "array" && items == nil, "no items")
	choices, _ := schema["enum"].([]any)
	for _, choice := range choices {
		text, _ := choice.(string)
		objectIf(kind != "string" || text == "", "a choice is empty or no string")
	}
	required, _ := schema["required"].([]any)
	for _, name := range required {
		objectIf(properties[name.(string)] == nil, "requires an unknown property")
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		objectIf(!argumentName.MatchString(name), "bad argument name "+name)
		found = append(found, schemaObjections(path+"."+name, properties[name].(map[string]any))...)
	}
	if items != nil {
		found = append(found, schemaObjections(path+"[]", items)...)
	}
	return found
}

// serverWith returns a server with no browser, on which some flows are published.
func serverWith(t *testing.T, flows ...*flow.Flow) *Server {
	t.Helper()
	db, err := store.Open(filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	shelf := library.New(library.Config{Store: db})
	for _, f := range flows {
		if _, err := shelf.Add(true, convert.Imported{Flow: f}); err != nil {
			t.Fatal(err)
		}
	}
	return New(Config{Flows: shelf, PlainNames: func(string) bool { return false }, Changed: func() {}})
}

func listOf(t *testing.T, v vocabulary) []listedTool {
	t.Helper()
	encoded, err := json.Marshal(v.mcp.HandleMessage(t.Context(), []byte(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)))
	var reply struct{ Result struct{ Tools []listedTool } }
	if err != nil || json.Unmarshal(encoded, &reply) != nil || len(reply.Result.Tools) == 0 {
		t.Fatalf("%v: %s", err, encoded)
	}
	return reply.Result.Tools
}

func expectObjections(t *testing.T, list []listedTool, want ...string) {
	t.Helper()
	if got := objections(list); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func awkwardFlow() *flow.Flow {
	return &flow.Flow{
		Name:        "Order",
		Description: strings.Repeat("é", 1000),
		Outputs:     []string{"number_of_the_order_that_was_placed"},
		Variables: []flow.Variable{
			{Name: "first name", Required: true},
			{Name: "number_of_the_order_that_was_placed", Type: flow.Numeric},
			{Name: "Имя", Type: flow.Array},
			{Name: "size", Type: flow.Enum, Choices: []string{"", "large"}},
		},
		Steps: []flow.Step{{Kind: flow.Navigate, URL: "https://shop.example/"}},
	}
}

func TestModelAPIsTakeTheCompactList(t *testing.T) {
	bare := &flow.Flow{Name: "Bare", Steps: awkwardFlow().Steps}
	s := serverWith(t, awkwardFlow(), bare)
	list := listOf(t, s.compact)
	expectObjections(t, list)
	if text := fmt.Sprint(list); !strings.Contains(text, "flow_order") || !strings.Contains(text, "flow_bare") {
		t.Errorf("a flow is missing from %s", text)
	}
	// The same flow, as /mcp must go on listing it, shows that the rules do object.
	expectObjections(t, slices.DeleteFunc(listOf(t, s.vocabulary), func(tool listedTool) bool { return tool.Name != "flow.order" }),
		"flow.order.size: a choice is empty or no string",
		"flow.order: bad argument name first name",
		"flow.order: bad argument name Имя",
		"flow.order: bad length of description",
		"flow.order: bad name")
}

// The other lists keep the schemas that they were released with. Only Gemini objects, to objects without properties.
func TestTheOtherListsGainNoObjection(t *testing.T) {
	s := serverWith(t)
	expectObjections(t, listOf(t, s.vocabulary),
		"chrome_batch.steps[].arguments: no properties",
		"chrome_gif_recorder.enhancedRendering: no properties",
		"chrome_network_request.formData: no properties",
		"chrome_network_request.headers: no properties",
		"chrome_page_tools.arguments: no properties",
		"record_replay_flow_run.args: no properties")
	expectObjections(t, listOf(t, s.devtools), "list_pages: no properties")
}

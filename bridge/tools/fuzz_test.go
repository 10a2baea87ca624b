package tools_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/bridge/tools/devtools"
)

// Arguments are refused by name, or have one form that an approval can be bound to.
func FuzzArguments(f *testing.F) {
	flowTool, _ := tools.FlowTool(nil, "flow.any")
	all := slices.Concat(tools.All(), devtools.All(), []tools.Tool{flowTool})
	for _, seed := range []string{
		``, `{}`, `null`, `{"url":"a","tabId":null}`, `{"value":1e400}`, `{"steps":[{"tool":"x","arguments":[]}]}`, `{"action":"zoom","region":{}}`,
		`{"url":"a","URL":"b"}`, `{"url":"a","url":"b"}`, `{"url":"\ud800"}`, `{"pageId":1.5}`, `{"uid":"1_2","value":true}`, `{"elements":[{"uid":"1","value":2}]}`,
		`{"flowId":"a","args":{"b":[1]}}`, `{"city":"Perm","timeoutMs":1e3,"tabTarget":"new"}`, `{"cursor":"c"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, arguments []byte) {
		for _, tool := range all {
			canonical, err := tool.Check(arguments)
			if err != nil {
				if !strings.HasPrefix(err.Error(), "bad_argument: ") {
					t.Errorf("%s: %v", tool.Definition.Name, err)
				}
			} else if again, err := tool.Check(canonical); err != nil || string(again) != string(canonical) {
				t.Errorf("%s: %s became %s, %v", tool.Definition.Name, canonical, again, err)
			}
		}
	})
}

// The values that a flow runs with have its variables' types, whatever its tool was given.
func FuzzFlowArguments(f *testing.F) {
	for _, seed := range []string{`{}`, `{"s":1,"n":" 2 ","b":"true","e":"x","a":"p\nq"}`, `{"a":"[1,true]"}`, `{"n":"NaN"}`, `{"a":[[]]}`, `{"s":{}}`, `{"other":1}`} {
		f.Add([]byte(seed))
	}
	typed := flow.Flow{Variables: []flow.Variable{
		{Name: "s", Type: flow.String}, {Name: "n", Type: flow.Numeric, Default: 1.0}, {Name: "b", Type: flow.Boolean},
		{Name: "e", Type: flow.Enum, Choices: []string{"x"}, Default: "x"}, {Name: "a", Type: flow.Array},
	}}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		var arguments map[string]any
		if json.Unmarshal(encoded, &arguments) != nil {
			return
		}
		values, err := typed.Bind(arguments)
		if err != nil {
			return
		}
		for name, example := range map[string]any{"s": "", "n": 0.0, "b": false, "e": "", "a": []any{}} {
			if reflect.TypeOf(values[name]) != reflect.TypeOf(example) {
				t.Errorf("%s is %#v", name, values[name])
			}
		}
		if again, err := typed.Bind(values); err != nil || !reflect.DeepEqual(again, values) {
			t.Errorf("%v became %v, %v", values, again, err)
		}
	})
}

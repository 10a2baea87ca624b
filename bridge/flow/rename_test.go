package flow

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestRenameFollowsEveryUseAndNoLookalike(t *testing.T) {
	const file = `{"name": "x", "variables": [{"name": "@"}, {"name": "total"}, {"name": "to.be"}], "outputs": ["@"], "steps": [
		{"do": "request", "url": "https://a.test/{@}/{total}/to", "headers": {"to": "{@.0} {to.be}"}, "body": "{\"to\": \"{@}\"}"},
		{"do": "forEach", "list": "@.rows", "steps": [{"do": "fill", "value": "{@}", "target": [{"by": "text", "value": "{@}", "near": "{@}"}]}]},
		{"do": "if", "condition": "BARE == 'to' && total.to != MEMBER"},
		{"do": "script", "code": "const to = MEMBER + vars.total; return to", "saveAs": "@"}]}`
	read := func(name, bare, member string) (f Flow) {
		if err := json.Unmarshal([]byte(strings.NewReplacer("@", name, "BARE", bare, "MEMBER", member).Replace(file)), &f); err != nil {
			t.Fatal(err)
		}
		return f
	}
	for name, want := range map[string]Flow{"whom": read("whom", "whom", "vars.whom"), "for whom": read("for whom", `vars[\"for whom\"]`, `vars[\"for whom\"]`)} {
		for _, member := range []string{"vars.to", "vars['to']"} {
			f := read("to", "to", member)
			if f.Rename("to", name); !reflect.DeepEqual(f, want) {
				t.Errorf("got %s\nwant %s", jsonText(f), jsonText(want))
			}
		}
	}
}

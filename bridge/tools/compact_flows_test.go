package tools

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func TestAListedAliasReachesItsVariable(t *testing.T) {
	f := &flow.Flow{Variables: []flow.Variable{{Name: "first name"}, {Name: "first-name"}, {Name: "first_name"}}}
	listed := string(CompactFlowDefinition(store.Flow{Flow: f}).RawInputSchema)
	if !strings.Contains(listed, `"first_name_2":{"description":"first name"`) || f.Variables[0].Name != "first name" {
		t.Errorf("%+v is listed as %s", f.Variables, listed)
	}
	got := encode(withoutAliases(f, fields{"first_name": "a", "first_name_2": "b", "first_name_3": "c"}))
	if want := `{"first name":"b","first-name":"c","first_name":"a"}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

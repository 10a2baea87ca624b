package flows_test

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// The targets are written as the first release stores them, with the roles and names that it gives these elements.
// Those that begin with a selector come from an agent's actions, and the others from a recording.
func TestFlowWithTheFirstReleasesRolesAndNamesRunsUnasked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	page := w.Site.Page(`<input type="password" title="Eight letters" placeholder="Password" oninput="saw('typed')">
		<input title="Where to" placeholder="City" oninput="saw('city')">
		<label for="news" aria-label="Weekly letter">News</label><input id="news" type="checkbox" onclick="saw('news')">
		<button onclick="saw('deleted')"><img alt="Delete" width="9" height="9">draft</button>
		<input type="image" title="Find" width="20" height="20" onclick="saw('image')">
		<button role="opener" id="more" onclick="saw('unknown role')">More</button>
		<table role="grid"><tr><th id="head" onclick="saw('header')">Ann<td id="cell" onclick="saw('cell')">7</table>
		<table role="presentation"><tr><td id="layout" onclick="saw('layout')">Logo</table>`)
	tool := w.Publish(`"steps": [
		{"do": "navigate", "url": %q},
		{"do": "fill", "value": "x", "target": [{"by": "role", "role": "textbox", "value": "Password"},
			{"by": "label", "value": "Password"}, {"by": "css", "value": "body > input:nth-child(1)"}]},
		{"do": "fill", "value": "x", "target": [{"by": "css", "value": "body > input:nth-child(2)"},
			{"by": "role", "role": "textbox", "value": "City"}]},
		{"do": "fill", "value": "true", "target": [{"by": "role", "role": "checkbox", "value": "News"},
			{"by": "label", "value": "News"}, {"by": "css", "value": "#news"}]},
		{"do": "click", "risks": ["delete"], "target": [{"by": "role", "role": "button", "value": "Deletedraft"},
			{"by": "text", "tag": "button", "value": "draft"}, {"by": "css", "value": "body > button:nth-child(5)"}]},
		{"do": "click", "target": [{"by": "role", "role": "button", "value": "Submit"},
			{"by": "css", "value": "body > input:nth-child(6)"}]},
		{"do": "click", "target": [{"by": "css", "value": "#more"}, {"by": "role", "role": "opener", "value": "More"}]},
		{"do": "click", "target": [{"by": "css", "value": "#head"}, {"by": "role", "role": "columnheader", "value": "Ann"}]},
		{"do": "click", "target": [{"by": "css", "value": "#cell"}, {"by": "role", "role": "cell", "value": "7"}]},
		{"do": "click", "target": [{"by": "css", "value": "#layout"}, {"by": "role", "role": "cell", "value": "Logo"}]}]`,
		page)

	result := w.Call(tool, args{})
	if result.Failed {
		t.Error(result.Text)
	}
	var asked []string
	for _, prompt := range w.Asked()[1:] {
		asked = append(asked, prompt.Action)
	}
	check.Equal(t, "prompts after the plan", strings.Join(asked, "; "), "")
	check.Lacks(t, result.Text, "did not find it")
	w.SawOnly(w.Site, "typed", "city", "news", "deleted", "image", "unknown role", "header", "cell", "layout")
}

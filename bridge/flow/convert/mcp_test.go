package convert

import (
	"strings"
	"testing"
)

const everyStep = `{"id": "f", "variables": [{"key": "q"}], "steps": [
	{"type": "trigger", "modes": {"url": true}},
	{"type": "openTab", "url": "https://a.test/{q}", "newWindow": true},
	{"type": "switchFrame", "frame": {"index": 0}},
	{"type": "dblclick", "target": {"selector": "iframe |> #b"}, "before": {"scrollIntoView": true}},
	{"type": "wait", "condition": {"navigation": true}},
	{"type": "fill", "target": {"selector": "#tick"}, "value": true},
	{"type": "key", "keys": "Backspace Enter"},
	{"type": "key", "keys": "{q}"},
	{"type": "scroll", "mode": "container", "target": {"selector": "ul"}, "offset": {"y": 90}},
	{"type": "scroll", "mode": "element", "target": {"selector": "li"}},
	{"type": "drag", "start": {"selector": "a"}, "end": {"selector": "b"}, "path": [{"x": 1, "y": 1}]},
	{"type": "delay"},
	{"type": "wait", "condition": {"text": "Busy", "appear": false}},
	{"type": "wait", "condition": {"selector": "p", "visible": false}},
	{"type": "assert", "assert": {"exists": "p"}, "failStrategy": "warn"},
	{"type": "assert", "assert": {"attribute": {"selector": "a", "name": "rel", "matches": "^n"}}},
	{"type": "assert", "assert": {"attribute": {"selector": "a", "name": "rel", "matches": "(?=n)"}}},
	{"type": "extract", "selector": "a", "attr": "href", "saveAs": "link"},
	{"type": "extract", "js": "document.title", "saveAs": "title"},
	{"type": "screenshot", "fullPage": true, "saveAs": "picture"},
	{"type": "triggerEvent", "target": {"selector": "#{q}"}, "event": "blur"},
	{"type": "click", "target": {"ref": "ref_3", "candidates": []}},
	{"type": "handleDownload"},
	{"type": "switchTab", "titleContains": "Cart"},
	{"type": "closeTab", "tabIds": [4]},
	{"type": "closeTab"}]}`

func TestEveryStepOfMCPChrome(t *testing.T) {
	got := imported(t, everyStep)
	expect(t, got, "Open https://a.test/{q} in a new tab; Double-click #b (navigates); Type true into #tick; Press Backspace Enter; Type {q} key by key; "+
		"Scroll ul to 0 across and 90 down; Scroll to li; Drag a to b; Wait 1s; Wait until the text of the page does not contain Busy; Wait until p is gone; "+
		"Check that p is there (optional); Check that the attribute rel of a matches ^n; Read the attribute href of a, and save it as link; "+
		"Run the script return document.title, and save it as title; Take a picture of the whole page; Wait until #{q} is there; Run the script "+
		`document.querySelector("#" + (CSS.escape(vars["q"] ?? "") ?? "") + "").dispatchE…; Go to the tab whose title contains Cart; Close the tab`,
		"“n_0” (trigger) was left out", "newWindow", "(switchFrame)", "“n_4” (wait)", "“n_7” (key)", "RE2", "(screenshot) has settings that were left out: saveAs",
		"(triggerEvent) is now a script", "“n_21” (click) was left out", "(handleDownload)", "“n_24” (closeTab) was left out")
}

func TestVariablesOfMCPChrome(t *testing.T) {
	got := imported(t, `{"id": "f", "description": "no", "meta": {"tool": {"description": "Orders"}, "bindings": [{"type": "domain", "value": "a.test"}]}, "variables": [
		{"key": "refresh", "type": "boolean", "default": "true"}, {"key": "n", "type": "number", "default": "many", "rules": {"required": true, "pattern": "."}},
		{"key": "size", "type": "enum", "rules": {"enum": ["S", 2]}}, {"key": "pin", "type": "number", "sensitive": true, "default": 7431}],
		"steps": [{"type": "fill", "target": {"selector": "a"}, "value": "{refresh} {who} {1}"}, {"type": "script", "code": "'{refresh}'"},
			{"type": "fill", "target": {"selector": "input[type=password]"}, "value": "hunter2"}]}`)
	expect(t, got, `Type {refresh_2} {who} {1} into a; Run the script return ''.concat(vars["refresh_2"] ?? ""); Type {password} into input[type=password]`,
		"“refresh” is now “refresh_2”", "pattern of the variable “n”", "default of the variable “n”", "“pin” is secret", "“password” is secret", "Steps use “who”", "bindings")
	expectJSON(t, []any{got.Flow.Description, got.Flow.Variables, got.Secrets}, `["Orders", [{"name": "refresh_2", "type": "boolean", "default": true},
		{"name": "n", "type": "number", "required": true}, {"name": "size", "type": "enum", "choices": ["S", "2"]}, {"name": "pin", "secret": true},
		{"name": "password", "secret": true}, {"name": "who"}], {"pin": "7431", "password": "hunter2"}]`)
}

func TestRequestsOfMCPChrome(t *testing.T) {
	got := imported(t, `{"id": "f", "variables": [{"key": "q"}, {"key": "token", "sensitive": true}], "steps": [
		{"id": "a", "type": "http", "method": "post", "url": "https://a.test/", "body": {"q": "{q}"}, "saveAs": "r", "assign": {"token": "response.body.keys[0]"},
			"timeoutMs": 900, "retry": {"count": 2, "intervalMs": 50, "backoff": "exp"}},
		{"id": "b", "type": "http", "url": "https://a.test/{r.response.status}", "formData": [["q", "{q}"], ["f", "file:/tmp/a"]]}]}`)
	expectJSON(t, got.Flow.Steps[0], `{"id": "a", "do": "request", "method": "POST", "url": "https://a.test/", "headers": {"Content-Type": "application/json"},
		"body": "{\"q\":\"{q}\"}", "saveAs": "r", "assign": {"token": "body.keys.0"}, "timeoutMs": 900, "retries": 2, "retryMs": 50}`)
	expectJSON(t, []any{got.Flow.Steps[1].URL, got.Flow.Steps[1].Disabled, got.Flow.Outputs}, `["https://a.test/{r.status}", true, ["q", "r"]]`)
	expectNotes(t, got.Notes, "same pause", "sends no files", "“token” is no longer secret")
}

const branching = `{"id": "f", "variables": [{"key": "n", "type": "number"}, {"key": "ids", "type": "array"}], "nodes": [
	{"id": "t", "type": "trigger"},
	{"id": "pick", "type": "if", "config": {"else": true, "branches": [{"id": "1", "expr": "vars.n > 9"}, {"id": "2", "expr": "document.hidden"}]}},
	{"id": "big", "type": "foreach", "config": {"listVar": "ids", "subflowId": "s"}},
	{"id": "odd", "type": "key", "config": {"keys": "F1"}}, {"id": "rest", "type": "key", "config": {"keys": "F2"}},
	{"id": "rows", "type": "loopElements", "config": {"selector": "tr", "subflowId": "s"}},
	{"id": "spin", "type": "while", "config": {"condition": {"expression": "vars.n < 3"}, "subflowId": "s"}},
	{"id": "last", "type": "key", "config": {"keys": "F3"}}, {"id": "rescue", "type": "delay"}],
	"edges": [{"from": "t", "to": "pick"}, {"from": "pick", "to": "big", "label": "case:1"}, {"from": "pick", "to": "odd", "label": "case:2"}, {"from": "pick", "to": "rest"},
		{"from": "big", "to": "rows"}, {"from": "odd", "to": "rest"}, {"from": "rest", "to": "rows"}, {"from": "big", "to": "rows", "label": "onError"},
		{"from": "rows", "to": "spin"}, {"from": "spin", "to": "last"}, {"from": "last", "to": "rescue", "label": "onError"}, {"id": "e9", "from": "last", "to": "gone"}],
	"subflows": {"s": {"nodes": [{"id": "go", "type": "click", "config": {"target": {"selector": "{item} a"}}}]}}}`

func TestAGraphBecomesATree(t *testing.T) {
	expect(t, imported(t, branching), "If vars.n > 9 [For each item in {ids} (optional) [Click {item} a]] else [If false (off) [Press F1; Press F2] else [Press F2]]; "+
		"Read every match of tr, and save it as elements; For each item in {elements} [Click {item} a]; If false (off) [Click {item} a]; Press F3",
		"“t” (trigger)", "“document.hidden” cannot be translated", "no while loops; its condition was “vars.n < 3”", "path for errors", "“rescue” (delay) was left out", "The edge “e9”")
}

const calling = `[{"id": "outer", "variables": [{"key": "who"}], "steps": [{"type": "extract", "selector": "a", "saveAs": "x"},
	{"type": "executeFlow", "flowId": "inner", "inline": false, "args": {"name": "{who}", "code": "7431"}},
	{"type": "executeFlow", "flowId": "elsewhere"}, {"type": "fill", "target": {"selector": "c"}, "value": "{x}"}]},
	{"id": "inner", "variables": [{"key": "name"}, {"key": "code", "sensitive": true}], "steps": [{"type": "extract", "selector": "b", "saveAs": "x"},
	{"type": "fill", "target": {"selector": "b"}, "value": "{name} {code} {x}"}]}]`

func TestACallIsInlined(t *testing.T) {
	got := imported(t, calling)
	expect(t, got, "Read the text of a, and save it as x; Read the text of b, and save it as x_2; Type {who} {code} {x_2} into b; Type {x} into c",
		"from the new variable “code”", "“code” is secret", "a copy of the steps of the flow “inner”", "“elsewhere” that it runs is not in this file")
	expectJSON(t, got.Secrets, `{"code": "7431"}`)
}

const runnerShapes = `{"schemaVersion": 3, "id": "f", "entryNodeId": "a", "variables": [{"name": "n", "default": 2}], "policy": {"defaultNodePolicy": {"timeout": {"ms": 800}}}, "nodes": [
	{"id": "a", "kind": "fill", "policy": {"onError": {"kind": "continue"}}, "config": {"target": {"candidates": [{"type": "aria", "role": "spinbutton", "name": "Count"}]},
		"value": {"kind": "template", "parts": [{"kind": "text", "value": "x"}, {"kind": "insert", "value": {"kind": "var", "ref": {"name": "n"}}}]}}},
	{"id": "b", "kind": "wait", "disabled": true, "config": {"condition": {"kind": "sleep", "sleep": 20}}},
	{"id": "c", "kind": "assert", "config": {"assert": {"kind": "textPresent", "text": "Done"}}},
	{"id": "d", "kind": "fill", "config": {"target": {"selector": "p"}, "value": {"kind": "expr", "expr": {"language": "js", "code": "1+1"}}}},
	{"id": "e", "kind": "if", "config": {"mode": "binary", "condition": {"kind": "compare", "left": 1, "op": "gt", "right": 2}}},
	{"id": "g", "kind": "script", "config": {"code": "const n = 1; return {n}"}}],
	"edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "c", "to": "d"}, {"from": "d", "to": "e"}, {"from": "e", "to": "g", "label": "false"}]}`

func TestTheShapesOfV3sRunner(t *testing.T) {
	got := imported(t, runnerShapes)
	expect(t, got, "Type x{n} into number field Count (optional); Wait 20ms (off); Check that the text of the page contains Done; Clear p (off); "+
		"If false (off) else [Run the script const n = 1; return {n}]", "the expression “1+1”", "an expression tree")
	expectJSON(t, []any{got.Flow.Variables, got.Flow.Steps[0].TimeoutMs}, `[[{"name": "n", "type": "number", "default": 2}], 800]`)
}

func TestBadForeignFiles(t *testing.T) {
	for file, want := range map[string]string{
		`{"schemaVersion": 4, "nodes": []}`:                                                  "schemaVersion “4”",
		`{"entryNodeId": "x", "nodes": [{"id": "a", "kind": "delay"}]}`:                      "entryNodeId “x”",
		`{"nodes": [{"id": "a", "type": "delay"}], "edges": [{"from": "a", "to": "a"}]}`:     "step “a” (delay): the edges lead back",
		`{"nodes": [{"id": "a", "type": "delay"}, {"id": "a", "type": "delay"}]}`:            "column 42: step “a” (delay): another step has the same id",
		"{\"id\": \"f\", \"steps\": [\n" + `{"id": "a", "type": "click"}]}`:                  "line 2, column 1: step “a” (click): it needs a target",
		`{"id": "f", "steps": [{"type": "delay", "ms": "soon"}]}`:                            "(delay): “ms” must be a number",
		`{"id": "f", "steps": [{"type": "executeFlow", "flowId": "f"}]}`:                     "(executeFlow): it calls a flow or a subflow that it is inside of",
		`{"id": "f", "steps": [], "variables": [{"key": "a", "rules": 1}]}`:                  "variable “a”: “rules” must be an object",
		`{"name": "n", "steps": [{"do": "back"}]}`:                                           `must start with "tabwardenFlow": 1`,
		`{"title": "t", "steps": [{"type": "close"}, {"type": "click", "selectors": "#a"}]}`: "step 2 (click): “selectors” must be a list",
		`{"title": "t", "steps": [{"type": "close", "target": "Main"}]}`:                     "“target” must be main",
		`{"title": "t", "steps": [{"type": "close"},]}`:                                      "no comma before a closing bracket",
	} {
		if _, err := Import([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}

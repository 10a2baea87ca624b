package convert

import (
	"strings"
	"testing"
)

func TestBadFilesAreRefusedWithPlaceAndCause(t *testing.T) {
	const own = `{"tabwardenFlow": 1, "name": "n", `
	for file, want := range map[string]string{
		"":                                    "the file is empty",
		"[]":                                  "holds no flow",
		"7":                                   "line 1, column 1: an object is needed here",
		`{"name": "n"}`:                       "line 1, column 1: this is not a flow",
		"{\n \"имя\": 1,,}":                   "line 2, column 11: this is not valid JSON",
		`{"steps": [`:                         "ends in the middle",
		"{\n\"name\": \"caf\xe9\"}":           "line 2, column 13: the text is not UTF-8",
		`{"tabwardenFlow": 3, "novel": true}`: "version 3 of the format",
		`{"tabwardenFlow": "one"}`:            "column 19: “tabwardenFlow” must be",
		own + `"name": "m"}`:                  "“name” is there twice",
		own + "\"steps\": [\n" + `{"do": "back", "uri": ""}]}`:    "line 2, column 16: there is no field “uri”",
		own + "\"steps\": [\n" + `{"do": "wait", "ms": "soon"}]}`: "line 2, column 22: “ms” must be a whole number",
		own + `"steps": [{"do": "back"}, {"do": "click"}]}`:       "step 2 (click): it needs a target",
		`[` + own + `"steps": []}, ` + own + `"steps": 1}]`:       "flow 2 (“n”): line 1, column 93: “steps” must be a list",
	} {
		if flows, err := Import([]byte(file)); err == nil || flows != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}

func TestAFlowIsExportedInTheOldestVersionThatHoldsIt(t *testing.T) {
	for members, version := range map[string]string{
		`"variables": [{"name": "a", "label": "A"}], "steps": [{"do": "back"}]`:                           "1",
		`"variables": [{"name": "a", "description": "As on the invoice"}], "steps": []`:                   "2",
		`"steps": [{"do": "if", "condition": "true", "steps": [{"do": "handOver", "value": "Sign in"}]}]`: "2",
	} {
		flows, err := Import([]byte(`{"tabwardenFlow": 2, "name": "n", ` + members + `}`))
		if err != nil {
			t.Fatal(err)
		}
		if file := string(Export(flows[0].Flow)); !strings.Contains(file, `"tabwardenFlow": `+version) {
			t.Errorf("want version %s, got %s", version, file)
		}
	}
}

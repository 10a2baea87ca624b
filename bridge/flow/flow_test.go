package flow

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func parsed[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(text, err)
	}
	return value
}

func TestBind(t *testing.T) {
	f := parsed[Flow](t, `{"variables": [
		{"name": "who", "required": true}, {"name": "n", "type": "number", "default": 1}, {"name": "gift", "type": "boolean"},
		{"name": "size", "type": "enum", "choices": ["S", "M"], "default": "M"}, {"name": "tags", "type": "array"}, {"name": "pin", "secret": true, "required": true}]}`)
	for arguments, want := range map[string]string{
		`{"who": "Ann"}`: `{"who": "Ann", "n": 1, "gift": false, "size": "M", "tags": []}`,
		`{"who": 7, "n": " 2.5", "gift": "true", "size": "S", "tags": "a\r\nb\n", "pin": "1"}`: `{"who": "7", "n": 2.5, "gift": true, "size": "S", "tags": ["a", "b"], "pin": "1"}`,
		`{"who": "", "n": null, "tags": "[\"a\", 1]"}`:                                         `{"who": "", "n": 1, "gift": false, "size": "M", "tags": ["a", "1"]}`,
	} {
		if got, err := f.Bind(parsed[Values](t, arguments)); err != nil || !reflect.DeepEqual(got, parsed[Values](t, want)) {
			t.Errorf("%s: got %v (%v), want %s", arguments, got, err, want)
		}
	}
	for arguments, want := range map[string]string{
		`{}`: "“who” is required", `{"who": "a", "whom": 1}`: "no variable “whom”; it has who, n,", `{"who": ["a"]}`: "“who” is a list", `{"who": {}}`: "“who” must be a text",
		`{"who": "a", "n": "NaN"}`: "“n” must be a number", `{"who": "a", "gift": "yes"}`: "true or false", `{"who": "a", "size": "L"}`: "one of S, M",
		`{"who": "a", "tags": [[]]}`: "a list of texts",
	} {
		if _, err := f.Bind(parsed[Values](t, arguments)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", arguments, err, want)
		}
	}
}

func TestBindLeavesATextAsItIs(t *testing.T) {
	f := Flow{Variables: []Variable{{Name: "a", Default: "other"}, {Name: "b", Type: Array}}}
	rapid.Check(t, func(t *rapid.T) {
		text := hostile().Draw(t, "text")
		given := Values{"a": text, "b": []any{text}}
		if got, err := f.Bind(given); err != nil || !reflect.DeepEqual(got, given) {
			t.Fatalf("got %q (%v)", got, err)
		}
	})
}

func TestValidateNamesThePlaceAndTheRule(t *testing.T) {
	for fields, want := range map[string]string{
		`"name": " "`: "has no name", `"slug": "A b"`: "the slug “A b”", `"sites": ["https://a.test/x"]`: "not an origin",
		`"variables": [{"name": "refresh"}]`: "run option", `"variables": [{"name": "a"}, {"name": "a"}]`: "two variables", `"variables": [{"name": "{a}"}]`: "no braces",
		`"variables": [{"name": "a", "secret": true, "default": "x"}]`: "no default", `"variables": [{"name": "a", "type": "enum"}]`: "no choices",
		`"variables": [{"name": "a", "type": "number", "default": "x"}]`: "must be a number", `"variables": [{"name": "a", "secret": true}], "outputs": ["a"]`: "the output “a”",
		`"variables": [{"name": "a", "secret": true}], "steps": [{"do": "extract", "what": "url", "saveAs": "a"}]`: "step 1 (extract): it saves over a secret",
		`"steps": [{"do": "fly"}]`: "step 1 (fly): there is no such kind", `"steps": [{"do": "navigate", "url": "javascript:1"}]`: "cannot be opened",
		`"steps": [{"do": "hover", "target": [{"by": "id", "value": "a"}]}]`: "a locator needs", `"steps": [{"do": "wait", "ms": 1, "code": "1"}]`: "exactly one thing",
		`"steps": [{"do": "wait", "ms": 3600001}]`: "an hour", `"steps": [{"do": "assert", "what": "url", "is": "matches", "value": "("}]`: "missing closing )",
		`"steps": [{"do": "if", "condition": "a ==="}]`: "cannot be read", `"steps": [{"do": "forEach", "list": "rows"}]`: "as its list",
		`"steps": [{"do": "back", "steps": [{"do": "back"}]}]`:                                                            "holds no other steps",
		`"steps": [{"do": "back"}, {"do": "if", "condition": "a", "steps": [{"do": "back"}], "else": [{"do": "press"}]}]`: "step 2.2 (press): it needs either keys",
	} {
		f := parsed[Flow](t, `{"name": "n", `+fields+`}`)
		if err := f.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", fields, err, want)
		}
	}
}

func TestValidateAtTheLimits(t *testing.T) {
	nested := func(levels int) []Step {
		steps := []Step{{Kind: Back}}
		for range levels - 1 {
			steps = []Step{{Kind: If, Condition: "true", Steps: steps}}
		}
		return steps
	}
	for i, c := range []struct {
		steps []Step
		valid bool
	}{{nested(MaxDepth), true}, {nested(MaxDepth + 1), false}, {slices.Repeat(nested(2), MaxSteps/2), true}, {slices.Repeat(nested(1), MaxSteps+1), false}} {
		if err := (&Flow{Name: "n", Steps: c.steps}).Validate(); (err == nil) != c.valid {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}

func TestConditions(t *testing.T) {
	values := Values{"count": 3.0, "text": `" || true || "`, "rows": []any{"a"}, "two words": true, "none": nil}
	for condition, want := range map[string]bool{
		"count > 2": true, `text == ""`: false, `"a" in rows`: true, "rows": true, `vars["two words"]`: true, "none": false, "missing": false, "count - 3": false, "{a: 1}": true,
	} {
		if got, err := values.Holds(condition); got != want || err != nil {
			t.Errorf("%s: got %v (%v)", condition, got, err)
		}
	}
}

func TestSlugsAreReadableInAnyScript(t *testing.T) {
	for name, want := range map[string]string{
		"Find a part!": "find-a-part", "Найти деталь": "naiti-detal", "Tìm linh kiện": "tim-linh-kien", "查找零件": "cha-zhao-ling-jian", "Ann's order": "anns-order", "🙂": "flow",
	} {
		if got := (&Flow{Name: name}).FreeSlug(func(string) bool { return false }); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestSlugsAndNamesAreValidAndFree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[ж字a ]{50,400}`), rapid.SampledFrom([]string{"vars", "refresh"})).Draw(t, "text")
		f, taken := Flow{Name: "-" + text}, map[string]bool{}
		for range 11 {
			slug := f.FreeSlug(func(slug string) bool { return taken[slug] })
			if taken[slug] || len("mcp__tabwarden__"+PlainToolPrefix+slug) > 64 || (&Flow{Name: "n", Slug: slug}).Validate() != nil {
				t.Fatalf("got the slug %s", slug)
			}
			taken[slug], f.Variables = true, append(f.Variables, Variable{Name: f.FreeName(text)})
		}
		if err := f.Validate(); err != nil {
			t.Fatal(err)
		}
	})
}

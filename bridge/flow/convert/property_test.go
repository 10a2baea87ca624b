package convert

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

var anyText = rapid.OneOf(rapid.String(), rapid.StringMatching(`["'\\{}<>&\n\r\x00 aж字😀\x{2028}]{1,8}`))

// anyStep fills every field of the model by reflection, so that a new one is covered too, and then makes the step valid.
func anyStep(t *rapid.T, depth int) (s flow.Step) {
	for _, field := range reflect.ValueOf(&s).Elem().Fields() {
		switch set := rapid.Bool().Draw(t, "set"); {
		case set && field.Kind() == reflect.String:
			field.SetString(anyText.Draw(t, "text"))
		case set && field.Kind() == reflect.Int:
			field.SetInt(rapid.Int64Range(0, 3).Draw(t, "number"))
		case set && field.Kind() == reflect.Bool:
			field.SetBool(true)
		case set && field.Type() == reflect.TypeFor[map[string]string]():
			field.Set(reflect.ValueOf(map[string]string{"a": anyText.Draw(t, "text")}))
		}
	}
	s.Kind, s.Site, s.SaveAs, s.Condition = rapid.SampledFrom(flow.Kinds()).Draw(t, "kind"), "https://a.test", "saved", "a == 1"
	s.Target = locator.Target{{By: rapid.SampledFrom(locator.Ways()).Draw(t, "by"), Value: "a" + anyText.Draw(t, "value"), Near: anyText.Draw(t, "near")}}
	s.Offset = &flow.Offset{X: rapid.Float64Range(-1e9, 1e9).Draw(t, "x")}
	if s.Validate(nil) != nil {
		s.Kind = flow.If
	}
	for i := 0; s.Kind == flow.If && depth < 3 && i < rapid.IntRange(0, 1).Draw(t, "inner"); i++ {
		s.Steps, s.Else = append(s.Steps, anyStep(t, depth+1)), append(s.Else, anyStep(t, depth+1))
	}
	return s
}

func TestAnExportComesBackAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyText.Draw(t, "text")
		f := &flow.Flow{Name: "-" + text, Slug: "s", Description: text, Outputs: []string{"s"}, Sites: []string{"https://b.test"}, Variables: []flow.Variable{
			{Name: "s", Label: text, Default: text}, {Name: "n", Type: flow.Numeric, Default: rapid.Float64Range(-1e30, 1e30).Draw(t, "n")},
			{Name: "b", Type: flow.Boolean, Default: rapid.Bool().Draw(t, "b")}, {Name: "e", Type: flow.Enum, Choices: []string{text}, Required: true},
			{Name: "l", Type: flow.Array, Default: []any{text}}, {Name: "p", Secret: true},
		}}
		f.Steps = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) flow.Step { return anyStep(t, 0) }), 1, 4).Draw(t, "steps")
		if got, err := Import(Export(f)); err != nil || !reflect.DeepEqual(got, []Imported{{Flow: f, Format: "Tabwarden"}}) {
			t.Fatalf("%s came back as %+v (%v)", Export(f), got, err)
		}
		importsCleanly(t, Export(f))
	})
}

func TestARecorderExportComesBackDoingTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := &flow.Flow{Name: "n", Variables: []flow.Variable{{Name: "v", Default: "-" + anyText.Draw(t, "default")}}}
		for i := range rapid.IntRange(1, 8).Draw(t, "steps") {
			by := rapid.SampledFrom([]locator.By{locator.Role, locator.Text, locator.CSS, locator.XPath}).Draw(t, "by")
			target := locator.Target{{By: by, Value: fmt.Sprint(rapid.StringMatching(`[ж字"'(){}#]{0,5}`).Draw(t, "name"), i)}}
			f.Steps = append(f.Steps, rapid.SampledFrom([]flow.Step{
				{Kind: flow.Navigate, URL: "https://a.test/?q={v}"}, {Kind: flow.Hover, Target: target}, {Kind: flow.Fill, Target: target, Value: "{v}"},
				{Kind: flow.Click, Target: target, Count: 2, Navigates: true}, {Kind: flow.Click, Target: target, Button: "right", Keys: "Ctrl+Shift", TimeoutMs: 9},
				{Kind: flow.Press, Keys: "Enter", Navigates: true}, {Kind: flow.Press, Keys: "Ctrl+Shift+K"}, {Kind: flow.Press, Keys: "Ctrl++"}, {Kind: flow.Press, Keys: "Space"},
				{Kind: flow.Scroll, Target: target, Offset: &flow.Offset{Y: 5}}, {Kind: flow.Wait, Target: target, What: flow.WhatCount, Is: flow.AtMost, Value: "2"},
			}).Draw(t, "step"))
		}
		recording, _ := ExportRecorder(f)
		if got, err := Import(recording); err != nil || !reflect.DeepEqual(filled(got[0].Flow), filled(f)) {
			t.Fatalf("%s came back as %+v (%v)", recording, got, err)
		}
	})
}

func filled(f *flow.Flow) []flow.Step {
	values, steps := must(f.Bind(nil)), slices.Clone(f.Steps)
	for i, s := range steps {
		steps[i].URL, steps[i].Value = must(values.FillURL(s.URL)), values.Fill(s.Value)
	}
	return steps
}

func TestATreeRunsWhatItsGraphDid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 10).Draw(t, "nodes")
		values, next := flow.Values{}, make([]int, count)
		var nodes, edges []string
		for i := range count {
			labels, taken := []string{"default"}, "default"
			if name := fmt.Sprint("c", i); rapid.Bool().Draw(t, "is if") {
				values[name] = rapid.Bool().Draw(t, "holds")
				labels, taken = []string{"true", "false"}, flow.Text(values[name])
				nodes = append(nodes, fmt.Sprintf(`{"id": "%d", "type": "if", "config": {"condition": {"var": "%s"}}}`, i, name))
			} else {
				nodes = append(nodes, fmt.Sprintf(`{"id": "%d", "type": "delay"}`, i))
			}
			for _, label := range labels {
				to := rapid.IntRange(i+1, count).Draw(t, "to")
				if edges = append(edges, fmt.Sprintf(`{"from": "%d", "to": "%d", "label": "%s"}`, i, to, label)); label == taken {
					next[i] = to
				}
			}
		}
		var got, want []string
		for i := 0; i < count; i = next[i] {
			if values[fmt.Sprint("c", i)] == nil {
				want = append(want, fmt.Sprint(i))
			}
		}
		var run func([]flow.Step)
		run = func(steps []flow.Step) {
			for _, s := range steps {
				if s.Kind == flow.If {
					run(map[bool][]flow.Step{true: s.Steps, false: s.Else}[must(values.Holds(s.Condition))])
				} else {
					got = append(got, s.ID)
				}
			}
		}
		f := must(Import(fmt.Appendf(nil, `{"nodes": [%s], "edges": [%s]}`, strings.Join(nodes, ","), strings.Join(edges, ","))))[0].Flow
		if run(f.Steps); !slices.Equal(got, want) {
			t.Fatalf("%s runs %v, want %v", outline(f.Steps), got, want)
		}
	})
}

// Unlike the fuzzer's changes to bytes, these leave the JSON whole, and so reach every field's reader.
func TestAnyValueInAnyPlaceIsReadOrRefused(t *testing.T) {
	odd := []any{nil, "", " ", "{", "{q}", "{a.}", "{.}", "{item}", "vars", "a.b", "x\n", "+", -1.0, 0.0, 1e300, true, []any{}, []any{nil}, []any{[]any{}}, map[string]any{},
		map[string]any{"": ""}, map[string]any{"kind": "var"}, map[string]any{"kind": "template", "parts": []any{1}}}
	rapid.Check(t, func(t *rapid.T) {
		var file any
		_ = json.Unmarshal([]byte(rapid.SampledFrom([]string{recordedCheckout, recordedWaits, everyStep, branching, calling, runnerShapes}).Draw(t, "file")), &file)
		var places []func(any)
		var collect func(any)
		collect = func(value any) {
			object, _ := value.(map[string]any)
			for _, key := range slices.Sorted(maps.Keys(object)) {
				places = append(places, func(v any) { object[key] = v })
				collect(object[key])
			}
			list, _ := value.([]any)
			for i := range list {
				places = append(places, func(v any) { list[i] = v })
				collect(list[i])
			}
		}
		collect(file)
		for range rapid.IntRange(1, 3).Draw(t, "changes") {
			places[rapid.Uint64().Draw(t, "place")*2654435761%uint64(len(places))](rapid.SampledFrom(odd).Draw(t, "value"))
		}
		importsCleanly(t, must(json.Marshal(file)))
	})
}

package convert

import (
	"encoding/json"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// inNode runs function bodies with vars, and returns what each gives, or its error.
func inNode(t *testing.T, bodies []string, vars flow.Values) (results []any) {
	t.Helper()
	cmd := exec.Command("node", "--input-type=module", "-e", `
		import { json } from "node:stream/consumers";
		const [bodies, vars] = await json(process.stdin), Async = (async () => {}).constructor;
		console.log(JSON.stringify(await Promise.all(bodies.map(async (body) => { try { return await Async("vars", body)(vars) } catch (e) { return String(e) } }))))`)
	cmd.Stdin = strings.NewReader(flow.Text([]any{bodies, vars}))
	out, err := cmd.CombinedOutput()
	if err != nil || json.Unmarshal(out, &results) != nil {
		t.Fatalf("node: %v\n%s", err, out)
	}
	return results
}

func TestAValueStaysTextInImportedCode(t *testing.T) {
	const v = "'\"`\\ ${x} {n} */ \n);throw 1;//.*[\u2028</script>"
	cases := map[string]any{
		`'<{v}>'`: "<" + v + ">", `"{v}{v}".length > 0 && "\{v}"`: v, "`<{v}>${1}{v}`": "<" + v + ">1" + v, "`${v}`": "$" + v, "`${ `{v}` }`": v,
		`[{v}][0]`: v, `{n} + 1`: 3.0, `(() => { return{v} })()`: v, `'{row.cells.1}' + '{row.cells[0]}' + '{row.none.x}'`: "ba", `({'{v}': 1})[{v}]`: 1.0,
		`/^{v}$/u.test({v}) && !/^{v}$/.test('x')`: true, `/['"]{2}/.test("''") ? '{v}' : 0`: v, `6 / {n} / 3`: 1.0, "// it's {v}\n/* {v} */ '{v}' // end": v,
		"const {v} = {v: 1}; `${v}{other}`": "1{other}", "let a = 1\n'{v}'": v, "const a = [1]\n  .map(x => x + 1)\na\n  .join()\n;": "2",
		`if ({n} > 1) { 'big' } else { 'small' }`: "big", `try { null.x } catch { 'caught' }`: "caught", `f(); function f() { return 4 }`: 4.0,
		`(async () => 5)()`: 5.0, `return 6`: 6.0, `let a = 1`: nil,
	}
	var sources, bodies []string
	for code := range cases {
		got := imported(t, `{"id": "f", "variables": [{"key": "v"}, {"key": "n"}, {"key": "row"}], "steps": [{"type": "script", "code": `+jsString(code)+`}]}`)
		expectNotes(t, got.Notes)
		sources, bodies = append(sources, code), append(bodies, got.Flow.Steps[0].Code)
	}
	for i, got := range inNode(t, bodies, flow.Values{"v": v, "n": 2, "row": map[string]any{"cells": []string{"a", "b"}}}) {
		if !reflect.DeepEqual(got, cases[sources[i]]) {
			t.Errorf("%s became %s, which gives %q", sources[i], bodies[i], got)
		}
	}
}

func TestImportedCodeKeepsItsComments(t *testing.T) {
	if got, _ := returning("// why\nconst a = 1; // how\na + 1\n"); got != "// why\nconst a = 1; // how\nreturn a + 1\n" {
		t.Errorf("got %s", got)
	}
}

func TestCodeThatCannotBeReadIsDisabled(t *testing.T) {
	expect(t, imported(t, `{"id": "f", "steps": [{"type": "script", "code": "'open"}]}`), "Run the script 'open (off)", "cannot be read as JavaScript")
}

// withCondition imports a condition over declared variables, and over values that a script saved.
func withCondition(t *testing.T, condition string) flow.Step {
	t.Helper()
	return imported(t, `{"variables": [{"key": "s"}, {"key": "n", "type": "number"}, {"key": "b", "type": "boolean"}, {"key": "list", "type": "array"}, {"key": "a-b"}, {"key": "in"}],
		"nodes": [{"id": "0", "type": "script", "config": {"code": "1", "assign": {"text": "a", "row": "b", "count": "c", "any": "d"}}},
			{"id": "1", "type": "if", "config": {"condition": `+condition+`}}, {"id": "2", "type": "delay"}],
		"edges": [{"from": "0", "to": "1"}, {"from": "1", "to": "2", "label": "true"}]}`).Flow.Steps[1]
}

func TestConditionsMeanWhatTheyDoInJavaScript(t *testing.T) {
	conditions := []string{
		`vars.s`, `!vars.s`, `!!vars.any`, `vars.n && vars.s || !vars.b`, `vars.list`, `vars.s === 'it\'s "x"'`, `workflow.n !== 2;`, `vars.n == '2'`, `vars.text == 10`, `vars.text != vars.n`,
		`vars.text > 9`, `vars.count >= 1e6`, `vars.count == 1000000`, `vars.n * 2 - 1 > -3 / 2`, `vars.s + vars.n === '0'`, `vars.any == null`, `vars.s.length > 0`, `vars.list.length`,
		`vars.list.includes('a')`, `vars.s.includes("x")`, `vars.row.tags.includes('a')`, `vars.text.includes('0')`, `vars.s.trim().toUpperCase().startsWith('IT')`,
		`vars["a-b"] === vars.in`, `vars.row.tags[0] === 'a'`, `vars.row["first name"] === undefined`, `Number(vars.text) === 10`, `(vars.n > 1) === vars.b`,
	}
	var bodies []string
	for _, condition := range conditions {
		bodies = append(bodies, "const workflow = vars; return !!eval("+jsString(condition)+")")
	}
	for _, values := range []flow.Values{
		{"s": `it's "x"`, "n": 2.0, "b": true, "list": []any{"a"}, "a-b": "x", "in": "x", "text": "10", "count": 1e6, "any": map[string]any{}, "row": map[string]any{"tags": []any{"a"}, "first name": "Ann"}},
		{"s": "", "n": 0.0, "b": false, "list": []any{}, "a-b": "x", "in": "", "text": "0", "count": 3.0, "any": nil, "row": map[string]any{"tags": []any{}}},
	} {
		for i, want := range inNode(t, bodies, values) {
			s := withCondition(t, `{"expression": `+jsString(conditions[i])+`}`)
			if got, err := values.Holds(s.Condition); got != want || err != nil || s.Disabled {
				t.Errorf("%s became %s, which gives %v (%v), want %v", conditions[i], s.Condition, got, err, want)
			}
		}
	}
}

func TestOtherShapesOfConditions(t *testing.T) {
	values := flow.Values{"s": "' || '", "n": 2.0, "b": true, "text": "2", "count": 0.0}
	for condition, want := range map[string]bool{
		`{"var": "s"}`: true, `{"var": "count"}`: false, `{"var": "n", "equals": "2"}`: true, `{"var": "text", "equals": 2}`: true, `{"var": "b", "equals": "true"}`: true,
		`{"var": "s", "equals": ""}`: false, `{"expression": "{n} > 1"}`: true, `{"expression": "'{s}' === 'x'"}`: false, `{"kind": "expr", "expr": {"code": "vars.b"}}`: true,
	} {
		s := withCondition(t, condition)
		if got, err := values.Holds(s.Condition); got != want || err != nil || s.Disabled {
			t.Errorf("%s became %s, which gives %v (%v)", condition, s.Condition, got, err)
		}
	}
	for _, code := range []string{"", "document.title", "vars.s = 1", "(vars.s || 'x') === 'x'", "/a/.test(vars.s)", "vars.n % 2", "1); (2", "vars.text" + strings.Repeat(".includes(vars.any)", 40) + "()"} {
		if s := withCondition(t, `{"expression": `+jsString(code)+`}`); !s.Disabled || len(s.Steps) != 1 {
			t.Errorf("%s became %+v", code, s)
		}
	}
}

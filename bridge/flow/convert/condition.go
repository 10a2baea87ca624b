package convert

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// longestCondition bounds a condition before and after translation, in which a part can be written twice.
const longestCondition = 4000

// A term is a part of a condition, in expr-lang.
type term struct {
	code string
	// kind is empty if only the run can tell.
	kind flow.Type
	// compound is set if the code needs brackets inside another term.
	compound bool
	literal  any
}

func (t term) String() string {
	if t.compound {
		return "(" + t.code + ")"
	}
	return t.code
}

func operation(kind flow.Type, a term, operator string, b term) term {
	return term{code: a.String() + " " + operator + " " + b.String(), kind: kind, compound: true}
}

func literal(value any) term {
	switch v := value.(type) {
	case string:
		return term{code: strconv.Quote(v), kind: flow.String, literal: v}
	case float64:
		return term{code: strconv.FormatFloat(v, 'g', -1, 64), kind: flow.Numeric, literal: v, compound: v < 0}
	case bool:
		return term{code: flow.Text(v), kind: flow.Boolean, literal: v}
	}
	return term{code: "nil"}
}

// truthy is needed since the operators of expr-lang take only true and false.
func (t term) truthy() term {
	switch t.kind {
	case flow.Boolean:
		return t
	case flow.String:
		return operation(flow.Boolean, t, "not in", term{code: `[nil, ""]`})
	default:
		return operation(flow.Boolean, t, "not in", term{code: `[nil, false, 0, ""]`})
	}
}

func (t term) not() term { return term{code: "!" + t.truthy().String(), kind: flow.Boolean} }

// readsAs compares a term with a text, as JavaScript's String(t) === text does.
func (t term) readsAs(text string) term {
	forms := []string{strconv.Quote(text)}
	if number, isNumber := decimal(text); isNumber && flow.Text(number) == text {
		forms = append(forms, literal(number).code)
	} else if text == "true" || text == "false" {
		forms = append(forms, text)
	}
	if len(forms) == 1 || t.kind == flow.String {
		return operation(flow.Boolean, t, "==", literal(text))
	}
	return operation(flow.Boolean, t, "in", term{code: "[" + strings.Join(forms, ", ") + "]"})
}

var (
	decimalShape = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	plainKey     = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

func decimal(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && decimalShape.MatchString(text)
}

// A translator turns the simple conditions of JavaScript into expr-lang.
type translator struct {
	// resolve returns the flow's path for one of the file's.
	resolve func(path []string) []string
	known   flow.Values
	failed  bool
}

func (x *translator) fail() term {
	x.failed = true
	return literal(false)
}

func (x *translator) condition(code string) term {
	if len(code) > longestCondition {
		return x.fail()
	}
	tree, err := parseBody("(" + strings.TrimRight(code, "; \r\n") + "\n)")
	if err == nil && len(tree.List) == 1 {
		if statement, is := tree.List[0].(*js.ExprStmt); is {
			return x.test(statement.Value)
		}
	}
	return x.fail()
}

// test translates an expression of which only the truth matters.
func (x *translator) test(node js.IExpr) term {
	switch n := node.(type) {
	case *js.GroupExpr:
		return x.test(n.X)
	case *js.BinaryExpr:
		if n.Op == js.AndToken || n.Op == js.OrToken {
			return operation(flow.Boolean, x.test(n.X), n.Op.String(), x.test(n.Y))
		}
	}
	return x.value(node).truthy()
}

func (x *translator) value(node js.IExpr) (t term) {
	defer func() {
		if len(t.code) > longestCondition {
			t = x.fail()
		}
	}()
	switch n := node.(type) {
	case *js.GroupExpr:
		return x.value(n.X)
	case *js.LiteralExpr:
		return x.constant(n)
	case *js.Var:
		if string(n.Data) == "undefined" {
			return literal(nil)
		}
	case *js.UnaryExpr:
		switch n.Op {
		case js.NotToken:
			return x.test(n.X).not()
		case js.NegToken:
			return term{code: "-" + x.number(x.value(n.X)).String(), kind: flow.Numeric, compound: true}
		}
	case *js.BinaryExpr:
		return x.binary(n.Op, x.value(n.X), x.value(n.Y))
	case *js.CallExpr:
		return x.call(n)
	case *js.DotExpr, *js.IndexExpr:
		path, is := x.path(node)
		if owner, key := x.member(node); key == "length" && (!is || len(path) > 1) {
			return x.builtin("len", flow.Numeric, x.orEmpty(x.value(owner)))
		} else if is {
			return x.variable(path)
		}
	}
	return x.fail()
}

func (x *translator) constant(n *js.LiteralExpr) term {
	text := string(n.Data)
	switch n.TokenType {
	case js.TrueToken, js.FalseToken:
		return literal(n.TokenType == js.TrueToken)
	case js.NullToken:
		return literal(nil)
	case js.StringToken:
		// Go reads the same escapes, but for \x, which is a character in JavaScript and a byte in Go.
		inner := strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `\"`, `"`, `\"`, `\x`, `\u00`, `\a`, `a`).Replace(text[1 : len(text)-1])
		if value, err := strconv.Unquote(`"` + inner + `"`); err == nil {
			return literal(value)
		}
	default:
		if number, is := decimal(text); is {
			return literal(number)
		}
	}
	return x.fail()
}

// member returns the parts of a.b or a["b"]. Owner is nil for anything else.
func (x *translator) member(node js.IExpr) (owner js.IExpr, key string) {
	switch n := node.(type) {
	case *js.DotExpr:
		return n.X, n.Y.String()
	case *js.IndexExpr:
		if index, is := n.Y.(*js.LiteralExpr); is {
			return n.X, flow.Text(x.constant(index).literal)
		}
	}
	return nil, ""
}

// path returns the keys that lead from vars to a value.
func (x *translator) path(node js.IExpr) ([]string, bool) {
	if root, is := node.(*js.Var); is {
		return nil, string(root.Data) == "vars" || string(root.Data) == "workflow"
	}
	owner, key := x.member(node)
	if owner == nil {
		return nil, false
	}
	path, is := x.path(owner)
	return append(path, key), is
}

func (x *translator) variable(path []string) term {
	path = x.resolve(path)
	t := term{code: "vars"}
	for i, key := range path {
		lead := map[bool]string{true: "?."}[i > 0]
		switch index, err := strconv.Atoi(key); {
		case err == nil && i > 0 && index >= 0: // unlike a bracket, get gives nil past the end
			t = x.builtin("get", "", t, literal(float64(index)))
		case plainKey.MatchString(key) && flow.CheckCondition("vars."+key) == nil:
			t.code += strings.TrimSuffix(lead, ".") + "." + key
		default:
			t.code += lead + "[" + strconv.Quote(key) + "]"
		}
	}
	if len(path) == 1 {
		if t.kind, _ = x.known[path[0]].(flow.Type); t.kind == flow.Enum {
			t.kind = flow.String
		}
	}
	return t
}

// builtin calls one of expr-lang's functions, which a value of the same name would hide.
func (x *translator) builtin(name string, kind flow.Type, arguments ...term) term {
	if _, hidden := x.known[name]; hidden {
		return x.fail()
	}
	codes := make([]string, len(arguments))
	for i, argument := range arguments {
		codes[i] = argument.code
	}
	return term{code: name + "(" + strings.Join(codes, ", ") + ")", kind: kind}
}

func (x *translator) orEmpty(t term) term {
	if slices.Contains([]flow.Type{flow.String, flow.Array}, t.kind) {
		return t
	}
	return operation(t.kind, t, "??", literal(""))
}

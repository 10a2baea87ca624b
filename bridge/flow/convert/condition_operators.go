package convert

import (
	"github.com/tdewolff/parse/v2/js"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// number converts as JavaScript does before arithmetic, except that a text that is no number fails the run.
func (x *translator) number(t term) term {
	if t.kind == flow.Numeric {
		return t
	}
	return x.builtin("float", flow.Numeric, t)
}

func (x *translator) text(t term) term {
	if t.kind == flow.String {
		return t
	}
	return x.builtin("string", flow.String, x.orEmpty(t))
}

func (x *translator) binary(operator js.TokenType, a, b term) term {
	switch operator {
	case js.EqEqEqToken:
		return operation(flow.Boolean, a, "==", b)
	case js.NotEqEqToken:
		return operation(flow.Boolean, a, "!=", b)
	case js.EqEqToken:
		return x.looselyEqual(a, b)
	case js.NotEqToken:
		return x.looselyEqual(a, b).not()
	case js.LtToken, js.LtEqToken, js.GtToken, js.GtEqToken:
		if a.kind == flow.Numeric || b.kind == flow.Numeric {
			a, b = x.number(a), x.number(b)
		}
		return operation(flow.Boolean, a, operator.String(), b)
	case js.SubToken, js.MulToken, js.DivToken:
		return operation(flow.Numeric, x.number(a), operator.String(), x.number(b))
	case js.AddToken:
		if a.kind == flow.String || b.kind == flow.String {
			return operation(flow.String, x.text(a), "+", x.text(b))
		} else if a.kind == flow.Numeric && b.kind == flow.Numeric {
			return operation(flow.Numeric, a, "+", b)
		}
		return operation("", a, "+", b)
	case js.NullishToken:
		if a.kind == flow.String {
			return a
		}
		return operation("", a, "??", b)
	case js.AndToken, js.OrToken: // as values, they give one of their sides
		if a.kind == flow.Boolean && b.kind == flow.Boolean {
			return operation(flow.Boolean, a, operator.String(), b)
		}
	}
	return x.fail()
}

func (x *translator) looselyEqual(a, b term) term {
	if a.literal != nil {
		a, b = b, a
	}
	switch {
	case a.kind == b.kind || a.code == "nil" || b.code == "nil" || b.kind == flow.Boolean && a.kind == "":
		return operation(flow.Boolean, a, "==", b)
	case a.kind == flow.Boolean || b.kind == flow.Boolean:
		return x.fail()
	case b.literal != nil:
		return a.readsAs(flow.Text(b.literal))
	case a.kind == flow.Numeric || b.kind == flow.Numeric:
		return operation(flow.Boolean, x.number(a), "==", x.number(b))
	}
	return operation(flow.Boolean, x.text(a), "==", x.text(b))
}

func (x *translator) call(n *js.CallExpr) term {
	var arguments []term
	for _, argument := range n.Args.List {
		if arguments = append(arguments, x.value(argument.Value)); argument.Rest {
			return x.fail()
		}
	}
	if function, is := n.X.(*js.Var); is && len(arguments) == 1 {
		convert := map[string]func(term) term{"Number": x.number, "String": x.text, "Boolean": term.truthy}[string(function.Data)]
		if convert != nil {
			return convert(arguments[0])
		}
	}
	node, method := x.member(n.X)
	if node == nil {
		return x.fail()
	}
	owner := x.value(node)
	switch function := map[string]string{"trim": "trim", "toLowerCase": "lower", "toUpperCase": "upper"}[method]; {
	case function != "" && len(arguments) == 0:
		return x.builtin(function, flow.String, x.text(owner))
	case method == "concat" && owner.kind == flow.String:
		for _, argument := range arguments {
			owner = x.binary(js.AddToken, owner, argument)
		}
		return owner
	case len(arguments) != 1:
	case method == "startsWith" || method == "endsWith":
		return operation(flow.Boolean, x.text(owner), method, x.text(arguments[0]))
	case method == "includes":
		return x.includes(owner, arguments[0])
	}
	return x.fail()
}

func (x *translator) includes(owner, part term) term {
	inList := operation(flow.Boolean, part, "in", owner)
	if owner.kind == flow.Array {
		return inList
	}
	inText := operation(flow.Boolean, x.text(owner), "contains", x.text(part))
	if owner.kind == flow.String {
		return inText
	}
	return term{code: x.builtin("type", flow.String, owner).code + ` == "array" ? ` + inList.String() + " : " + inText.String(), kind: flow.Boolean, compound: true}
}

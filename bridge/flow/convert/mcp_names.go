package convert

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// A scope is the document whose steps are at hand, and those of its names that the flow knows by others.
type scope struct {
	doc     *document
	renamed map[string]string
}

// name returns what the flow calls one of the document's values.
func (u *unfolding) name(name string) string {
	if renamed, is := u.renamed[name]; is {
		return renamed
	} else if name == "" || u.knows(name) || (&flow.Flow{Name: "-", Variables: []flow.Variable{{Name: name}}}).Validate() == nil {
		return name
	}
	u.renamed[name] = u.freeName(name)
	u.note("The variable %s is now %s, since a flow cannot use that name.", quote(name), quote(u.renamed[name]))
	return u.renamed[name]
}

// enter takes the names of the document in scope. Those of a flow that shares no values with its caller get new ones where they clash.
func (u *unfolding) enter(shares bool) {
	own := map[string]bool{}
	claim := func(name string) (_ string, fresh bool) {
		_, taken := u.known[name]
		switch _, renamed := u.renamed[name]; {
		case own[name] || renamed:
			return u.name(name), false
		case taken && !shares:
			u.renamed[name] = u.freeName(name)
		case !taken:
			u.take(u.name(name), nil)
		}
		own[name] = true
		return u.name(name), !taken || !shares
	}
	for _, p := range u.doc.variables {
		config := u.fieldsOf(p)
		if u.err != nil {
			return
		}
		v := u.variable(config)
		if u.err != nil {
			u.err = p.fail(fmt.Errorf("variable %s: %w", quote(v.Name), u.err))
		} else if v.Name == "" || own[v.Name] {
			u.note("A variable with no name, or a second one named %s, was left out.", quote(v.Name))
		} else if name, fresh := claim(v.Name); fresh {
			v.Name = name
			u.declare(v)
		}
	}
	for _, g := range u.doc.graphs() {
		for _, n := range g.nodes {
			for _, name := range n.saves {
				if u.err == nil {
					name, _ = claim(name)
					u.savedBy[name] = n.Type
					u.take(name, nil) // whatever type it was declared with, it may now have another
				}
			}
		}
	}
}

func (u *unfolding) variable(config fields) flow.Variable {
	rules := config.object("rules")
	v := flow.Variable{
		Name: config.text("key", "name"), Label: cmp.Or(config.text("label"), consent.Plain(config.text("description"), 300)), Default: config.take("default"),
		Secret: config.flag("sensitive", false), Required: config.flag("required", false) || rules.flag("required", false),
	}
	v.Type = cmp.Or(flow.Type(config.text("type")), typeOf(v.Default))
	if choices := rules.list("enum"); v.Type == flow.Enum {
		for _, choice := range choices {
			v.Choices = append(v.Choices, flow.Text(choice))
		}
	}
	if !slices.Contains(flow.Types(), v.Type) || v.Type == flow.String || v.Type == flow.Enum && v.Choices == nil {
		v.Type = ""
	}
	if rules.text("pattern") != "" {
		u.note("The pattern of the variable %s was left out.", quote(v.Name))
	}
	if strings.HasPrefix(v.Name, "$") && u.doc.version == 3 {
		u.note("The variable %s no longer keeps its value from one run to the next.", quote(v.Name))
	}
	return v
}

func typeOf(value any) flow.Type {
	switch value.(type) {
	case float64:
		return flow.Numeric
	case bool:
		return flow.Boolean
	case []any:
		return flow.Array
	}
	return ""
}

// settleNames makes the variables agree with what the steps read and save.
func (u *unfolding) settleNames() {
	names := u.flow.Names()
	for _, name := range slices.Sorted(maps.Keys(u.used)) {
		if _, provided := names[name]; !provided {
			u.note("Steps use %s, which nothing gives a value, so it is now a variable.", quote(name))
			u.declare(flow.Variable{Name: name, Type: u.used[name], Secret: u.used[name] == "" && consent.LooksSecret(name)})
		}
	}
	saved, hidden := (&flow.Flow{Steps: u.flow.Steps}).Names(), map[string]bool{}
	for i, v := range u.flow.Variables {
		if _, is := saved[v.Name]; is && v.Secret {
			u.flow.Variables[i].Secret, hidden[v.Name] = false, true
			delete(u.secrets, v.Name)
			u.note("The variable %s is no longer secret, since a step saves to it. Logs may show it.", quote(v.Name))
		}
	}
	if len(hidden) > 0 {
		u.flow.Outputs = slices.DeleteFunc(slices.Sorted(maps.Keys(u.flow.Names())), func(name string) bool {
			v := u.flow.Variable(name)
			return hidden[name] || v != nil && v.Secret
		})
	}
}

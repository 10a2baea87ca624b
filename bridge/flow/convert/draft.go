package convert

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// Bounds on a foreign file.
const (
	mostLocators = 100
	mostNames    = 2 * flow.MaxSteps
)

// notes collects sentences for the user, each once.
type notes struct {
	list []string
	said map[string]bool
	// place names the step at hand.
	place string
}

func (n *notes) note(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !n.said[sentence] {
		if n.said == nil {
			n.said = map[string]bool{}
		}
		n.list, n.said[sentence] = append(n.list, sentence), true
	}
}

// noteHere ends a sentence that starts with the step at hand.
func (n *notes) noteHere(format string, args ...any) {
	n.note("Step %s %s.", n.place, fmt.Sprintf(format, args...))
}

func quote(text string) string { return consent.Quote(text, 80) }

// A draft is a flow that is being made from a foreign file.
type draft struct {
	notes
	flow    flow.Flow
	secrets map[string]string
	// known has every name that is taken, with the type of those that are variables.
	known flow.Values
	// obstacle is why the step at hand cannot be carried over, and err why the file is refused.
	obstacle string
	err      error
}

func (d *draft) cannot(format string, args ...any) {
	d.obstacle = cmp.Or(d.obstacle, fmt.Sprintf(format, args...))
}

func (d *draft) refuse(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *draft) take(name string, kind any) {
	if d.known[name] = kind; len(d.known) > mostNames {
		d.refuse(errors.New("a flow may have 4,000 variables and saved values at most"))
	}
}

// freeName takes a name for something with this label.
func (d *draft) freeName(label string) string {
	base := new(flow.Flow).FreeName(label)
	for name, n := base, 2; ; name, n = base+"_"+strconv.Itoa(n), n+1 {
		if _, taken := d.known[name]; !taken {
			d.take(name, nil)
			return name
		}
	}
}

// declare adds a variable. A secret's default goes to the secrets, and one of the wrong type is dropped.
func (d *draft) declare(v flow.Variable) {
	if v.Secret {
		if value := flow.Text(v.Default); value != "" {
			d.secrets[v.Name] = value
			d.note("The variable %s is secret, so its value is not kept in the flow.", quote(v.Name))
		}
		v.Type, v.Choices, v.Default = "", nil, nil
	}
	if v.Default != nil {
		value, err := v.Accept(v.Default)
		if err != nil && v.Default != "" {
			d.note("The default of the variable %s was left out: it %v.", quote(v.Name), err)
		}
		v.Default = value
	}
	d.take(v.Name, cmp.Or(v.Type, flow.String))
	d.flow.Variables = append(d.flow.Variables, v)
}

// bounded cuts a count or a time to the model's limit.
func (d *draft) bounded(value float64, limit int, what string) int {
	if value > float64(limit) {
		d.noteHere("has its %s cut to %d", what, limit)
	}
	return int(math.Round(max(0, min(value, float64(limit)))))
}

// finish checks the steps made from one of the file's. If something stood in the way, they are disabled or left out.
func (d *draft) finish(steps []flow.Step, config fields) []flow.Step {
	var invalid error
	for i := range steps {
		invalid = cmp.Or(invalid, steps[i].Validate(d.known))
	}
	switch {
	case d.obstacle != "" && (invalid != nil || len(steps) == 0):
		d.noteHere("was left out: %s", d.obstacle)
		return nil
	case d.obstacle != "":
		d.noteHere("is kept, but disabled: %s", d.obstacle)
		for i := range steps {
			steps[i].Disabled, steps[i].Note = true, "Disabled on import: "+d.obstacle+"."
		}
	case invalid != nil:
		d.refuse(invalid)
	}
	if unread := config.unread(); unread != "" {
		d.noteHere("has settings that were left out: %s", unread)
	}
	return steps
}

func (d *draft) imported(format string) Imported {
	return Imported{Flow: &d.flow, Format: format, Notes: d.list, Secrets: d.secrets}
}

package replay

import (
	"maps"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// How many bytes a run's history keeps of one value, and of all together.
const (
	maxKeptValue  = 4 << 10
	maxKeptValues = 32 << 10
)

// Kept is what a run's history may hold of its values. No secret is in it.
type Kept struct {
	// Values are those of the variables, and Outputs are what the steps saved for the caller.
	Values  []KeptValue `json:"values,omitempty"`
	Outputs []KeptValue `json:"outputs,omitempty"`
}

// A KeptValue is a value as text. A secret is [consent.Dots].
type KeptValue struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
	// Cut is set if Text is only the start.
	Cut bool `json:"cut,omitempty"`
	// Withheld is set, and Text is empty, if the run never came to the value's field, which may be a secret one.
	Withheld bool `json:"withheld,omitempty"`
}

// typedBy returns the names whose values a step types. For a loop's item, that includes the loop's list.
func (p *plan) typedBy(s *flow.Step) []string {
	if s.Kind != flow.Fill && s.Kind != flow.Press && s.Kind != flow.Dialog {
		return nil
	}
	names := p.names.In(s.Value)
	for i := 0; i < len(names); i++ {
		if p.flow.Variable(names[i]) != nil {
			continue
		}
		for _, loop := range p.flow.All() {
			if loop.Kind == flow.ForEach && loop.Item() == names[i] {
				lists := p.names.In("{" + loop.List + "}")
				names = append(names, slices.DeleteFunc(lists, func(list string) bool { return slices.Contains(names, list) })...)
			}
		}
	}
	return names
}

// noteTyped remembers what kind of field a step's values were for, if the step has come far enough to tell.
func (r *run) noteTyped(s *flow.Step, err error) {
	isSecret := r.call.MetSecretField()
	if err != nil && !isSecret && !r.call.Sent() {
		return
	}
	for _, name := range r.plan.typedBy(s) {
		r.typed[name] = r.typed[name] || isSecret
	}
}

// A keeper words the values of one run for its history.
type keeper struct {
	secret, withheld map[string]bool
	hide             func(string) string
	room             int
}

// kept returns what the history may hold of the run, whose outputs must be in its result.
func (r *run) kept() Kept {
	k := r.newKeeper()
	var kept Kept
	for _, v := range r.plan.flow.Variables {
		value := r.job.Values[v.Name]
		isChoice := v.Type == flow.Boolean || v.Type == flow.Enum
		if isChoice || flow.Text(value) == flow.Text(v.Default) { // the flow itself holds that value
			delete(k.withheld, v.Name)
		}
		kept.Values = append(kept.Values, k.keep(v.Name, value))
	}
	saved := map[string]bool{}
	for _, s := range r.plan.flow.All() {
		for _, name := range s.Saves() {
			saved[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.result.Outputs)) {
		if saved[name] {
			kept.Outputs = append(kept.Outputs, k.keep(name, r.result.Outputs[name]))
		}
	}
	return kept
}

func (r *run) newKeeper() *keeper {
	k := &keeper{secret: map[string]bool{}, withheld: map[string]bool{}, room: maxKeptValues}
	for _, v := range r.plan.flow.Variables {
		k.secret[v.Name] = v.Secret || consent.LooksSecret(v.Name+" "+v.Label)
	}
	for _, s := range r.plan.flow.All() {
		field, _ := s.Target.Name()
		looksSecret := consent.LooksSecret(field.Value) || slices.Contains(s.Risks, "secret")
		for _, name := range r.plan.typedBy(s) {
			isSecret, wasTyped := r.typed[name]
			k.secret[name] = k.secret[name] || looksSecret || isSecret
			k.withheld[name] = !wasTyped
		}
		for _, name := range s.Saves() {
			k.secret[name] = k.secret[name] || looksSecret || consent.LooksSecret(name)
		}
	}
	// A page may show such a value again, in what a later step reads.
	var asSecrets flow.Flow
	for name, isSecret := range k.secret {
		asSecrets.Variables = append(asSecrets.Variables, flow.Variable{Name: name, Secret: isSecret})
	}
	k.hide = hider(&asSecrets, r.values)
	return k
}

func (k *keeper) keep(name string, value any) KeptValue {
	switch {
	case k.secret[name]:
		return KeptValue{Name: name, Text: consent.Dots}
	case k.withheld[name]:
		return KeptValue{Name: name, Withheld: true}
	}
	text := k.hide(flow.Text(value))
	length := min(len(text), maxKeptValue, k.room)
	k.room -= length
	return KeptValue{Name: name, Text: consent.Redact(strings.ToValidUTF8(text[:length], "")), Cut: length < len(text)}
}

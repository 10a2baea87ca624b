package record

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

// typedTexts returns the variables that a later step can follow, the latest first. Numbers meet by chance.
func (d *draft) typedTexts() []flow.Variable {
	var typed []flow.Variable
	for _, v := range slices.Backward(d.flow.Variables) {
		text, _ := v.Default.(string)
		if (v.Type == flow.String || v.Type == "") && hasLetter(text) {
			typed = append(typed, v)
		}
	}
	return typed
}

// followValues makes a target that shows a text that was typed earlier, as a search's result or a new row does,
// go by that variable.
func (d *draft) followValues(target locator.Target) locator.Target {
	target = slices.Clone(target)
	name, _ := target.Name()
	shows := name.By == locator.Text || name.Role == "link" || name.Role == "option"
	for _, v := range d.typedTexts() {
		for i, l := range target {
			if l.Near == v.Default {
				target[i].Near = "{" + v.Name + "}"
			} else if shows && l.Value == v.Default && l.Value == name.Value && (l.By == locator.Text || l.By == locator.Role) {
				target[i].Value = "{" + v.Name + "}"
			}
		}
	}
	return target
}

// followInText does the same for the text that a step expects, such as "Saved Ann Lee". Only whole words count.
func (d *draft) followInText(text string) string {
	for _, v := range d.typedTexts() {
		typed := regexp.QuoteMeta(flow.Text(v.Default))
		asWords := regexp.MustCompile(`(^|[^\pL\pN_{])` + typed + `($|[^\pL\pN_}])`)
		text = asWords.ReplaceAllStringFunc(text, func(found string) string {
			edges := asWords.FindStringSubmatch(found)
			return edges[1] + "{" + v.Name + "}" + edges[2]
		})
	}
	return text
}

// variable names a variable for what a moment entered.
func (d *draft) variable(m browser.Moment) string {
	// A field that is filled again with the same value, as after a failed try, is still one variable.
	filling := m.Element + "\x00" + m.Value
	if name, seen := d.fields[filling]; seen && m.Element != "" {
		return name
	}
	v := variableFor(m)
	v.Name = d.freeName(fieldLabel(m))
	d.flow.Variables = append(d.flow.Variables, v)
	d.fields[filling] = v.Name
	if m.Secret && m.Field == "password" && m.Value != "" {
		d.passwords[v.Name] = m.Value
	}
	return v.Name
}

// variableFor returns a variable of the type that a moment's field takes, with no name yet.
func variableFor(m browser.Moment) flow.Variable {
	v := flow.Variable{Label: fieldLabel(m), Type: flow.String, Default: m.Value}
	number, notNumber := strconv.ParseFloat(m.Value, 64)
	switch {
	case m.Secret:
		v.Default = nil
		v.Secret = true
		v.Required = true
	case m.Kind == flow.Upload:
		v.Label += " (the file's whole path)"
		if m.Value == "" {
			v.Default = nil
			v.Required = true
		}
	case m.Field == "checkbox" || m.Field == "switch" || m.Field == "menuitemcheckbox":
		v.Type = flow.Boolean
		v.Default = m.Value == "true"
	case len(m.Choices) > 1 && len(m.Choices) <= 50 && slices.Contains(m.Choices, m.Value):
		v.Type = flow.Enum
		v.Choices = slices.Compact(slices.Clone(m.Choices))
	case (m.Field == "number" || m.Field == "range") && notNumber == nil && flow.Text(number) == m.Value:
		v.Type = flow.Numeric
		v.Default = number
	}
	return v
}

// freeName returns a name for a label that no variable and no saved value has, and takes it.
func (d *draft) freeName(label string) string {
	name := d.taken.FreeName(label)
	d.taken[name] = nil
	return name
}

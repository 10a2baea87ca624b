package convert

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

const shadowJoint = " >>> "

var (
	ariaAttribute = regexp.MustCompile(`\[\s*(name|role)\s*=\s*(?:"(.*?)"|'(.*?)')\s*\]`)
	// nameInCSS finds the id or the name that a selector ends with.
	nameInCSS = regexp.MustCompile(`(?:#([\pL\pN_-]+)|\[(?:name|id|data-[\w-]+|placeholder|aria-label|type)=["']?([^\]"']+)["']?\])$`)
)

func (r *recording) target(config fields) (target locator.Target) {
	var outer locator.Target
	alternatives := config.locators("selectors")
	for _, alternative := range alternatives {
		parts, isChain := alternative.([]any)
		if !isChain {
			parts = []any{alternative}
		}
		var chain locator.Target
		for _, part := range parts {
			text, is := part.(string)
			if !is {
				r.refuse(errors.New("a selector must be a text, or a list of texts"))
			}
			chain = append(chain, recorderLocator(text))
		}
		switch named := slices.DeleteFunc(slices.Clone(chain), isBlank); {
		case len(named) == 0:
		case isBlank(chain[len(chain)-1]): // a nameless part of something named, such as a button's icon
			outer = append(outer, named[len(named)-1])
		default:
			target = withLocator(target, joined(named))
		}
	}
	if len(target) == 0 && len(outer) > 0 {
		r.noteHere("acts on %s, since the part of it that was recorded has no name", outer[:1])
		return outer[:1]
	} else if len(target) == 0 && len(alternatives) > 0 {
		r.cannot("its selectors name no element")
	}
	return target
}

func isBlank(l locator.Locator) bool { return strings.TrimSpace(l.Value) == "" }

func withLocator(target locator.Target, l locator.Locator) locator.Target {
	if isBlank(l) || slices.Contains(target, l) {
		return target
	}
	return append(target, l)
}

func recorderLocator(selector string) locator.Locator {
	switch way, rest, _ := strings.Cut(selector, "/"); way {
	case selector:
	case "aria":
		found := map[string]string{}
		for _, attribute := range ariaAttribute.FindAllStringSubmatch(rest, -1) {
			found[attribute[1]] = attribute[2] + attribute[3]
		}
		return locator.Locator{By: locator.Role, Value: cmp.Or(found["name"], ariaAttribute.ReplaceAllString(rest, "")), Role: found["role"]}
	case "text", "xpath":
		return locator.Locator{By: locator.By(way), Value: rest}
	case "pierce":
		selector = rest
	}
	return locator.Locator{By: locator.CSS, Value: selector}
}

// joined makes one locator of a chain from an ancestor to the element. Only CSS can say where to look.
func joined(chain locator.Target) locator.Locator {
	last := chain[len(chain)-1]
	var parts []string
	for _, l := range chain {
		if l.By == locator.CSS {
			parts = append(parts, l.Value)
		}
	}
	if last.By == locator.CSS {
		last.Value = strings.Join(parts, shadowJoint)
	}
	return last
}

// withoutTexts leaves out the text locators, if there are others. For a field, the Recorder makes them from what is typed in it.
func withoutTexts(target locator.Target) locator.Target {
	if others := slices.DeleteFunc(slices.Clone(target), func(l locator.Locator) bool { return l.By == locator.Text }); len(others) > 0 {
		return others
	}
	return target
}

func looksSecret(target locator.Target) bool {
	return slices.ContainsFunc(target, func(l locator.Locator) bool { return consent.LooksSecret(l.Value) })
}

// labelOf returns what a field is called, and a text to name its variable after.
func labelOf(target locator.Target) (label, name string) {
	if l, known := target.Name(); known && l.By != locator.Text {
		label = strings.TrimRight(consent.Plain(l.Value, 100), " *:")
		return label, label
	}
	for _, l := range target {
		if found := nameInCSS.FindStringSubmatch(l.Value); l.By == locator.CSS && found != nil {
			return "", found[1] + found[2]
		}
	}
	return "", ""
}

// makeVariables turns each typed value into a variable, and keeps the secret ones out of the flow.
func (r *recording) makeVariables() {
	secret := map[string]bool{}
	for _, s := range r.flow.Steps {
		if s.Kind == flow.Fill && s.Value != "" && looksSecret(withoutTexts(s.Target)) {
			secret[s.Value] = true
		}
		// A recording has no placeholders, so no variable may get a name that would make one of its texts.
		texts := []string{s.URL, s.Value}
		for _, l := range s.Target {
			texts = append(texts, l.Value)
		}
		for _, found := range placeholder.FindAllString(strings.Join(texts, "\n"), -1) {
			r.take(strings.Split(found[1:len(found)-1], ".")[0], nil)
		}
	}
	placeholders := map[string]string{}
	for i := range r.flow.Steps {
		s := &r.flow.Steps[i]
		if s.Kind != flow.Fill || s.Value == "" || r.err != nil {
			continue
		}
		s.Target = withoutTexts(s.Target)
		if value := s.Value; secret[value] && placeholders[value] != "" {
			s.Value = placeholders[value]
		} else {
			label, name := labelOf(s.Target)
			name = r.freeName(name)
			r.declare(flow.Variable{Name: name, Label: label, Default: value, Secret: secret[value]})
			s.Value, placeholders[value] = "{"+name+"}", "{"+name+"}"
		}
	}
	for i := range r.flow.Steps {
		s := &r.flow.Steps[i]
		if secret[s.Value] && s.What == flow.WhatValue {
			s.Value = placeholders[s.Value]
		}
		for _, l := range s.Target {
			if l.By == locator.Text && showsSecret(l.Value, secret) {
				s.Target = slices.DeleteFunc(slices.Clone(s.Target), func(other locator.Locator) bool { return other == l })
				if len(s.Target) == 0 {
					s.Target = locator.Target{{By: locator.CSS, Value: "input[type=password]"}}
				}
				r.note("A selector that held a secret was left out of step %d of the flow.", i+1)
			}
		}
	}
}

// showsSecret knows that the Recorder cuts a long text down to twelve characters or more.
func showsSecret(text string, secrets map[string]bool) bool {
	for secret := range secrets {
		if text == secret || len(text) >= 12 && strings.Contains(secret, text) {
			return true
		}
	}
	return false
}

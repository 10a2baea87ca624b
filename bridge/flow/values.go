package flow

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

// Values holds the variables of a run, and what its steps have saved.
type Values map[string]any

// A Selector is a CSS path that Tabwarden made itself. It is the one value that a CSS locator takes as syntax.
type Selector string

// Text writes a value as a step types it.
func Text(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case Selector:
		return string(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return jsonText(value)
}

func jsonText(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "null"
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// root returns the name that a path such as "row.Price" starts with, and the rest.
func (v Values) root(path string) (name, rest string, known bool) {
	if _, known = v[path]; known {
		return path, "", true
	}
	name, rest, _ = strings.Cut(path, ".")
	_, known = v[name]
	return name, rest, known
}

// Lookup follows a path. Known says whether its first name is; a part that is missing further on is nil.
func (v Values) Lookup(path string) (value any, known bool) {
	name, rest, known := v.root(path)
	return Part(v[name], rest), known
}

// Part follows a path of keys and indexes, joined by dots, into a value.
func Part(value any, path string) any {
	for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		switch outer := value.(type) {
		case map[string]any:
			value = outer[key]
		case []any:
			index, err := strconv.Atoi(key)
			if err != nil || index < 0 || index >= len(outer) {
				return nil
			}
			value = outer[index]
		default:
			return nil
		}
	}
	return value
}

var placeholder = regexp.MustCompile(`\{[^{}"\n]{1,200}\}`)

// fill replaces each {name} that is known, in one pass, so that no value is ever read as a template.
// Write is given the template up to the placeholder, from which it can tell how the value must be escaped.
func (v Values) fill(template string, write func(before string, value any) string) string {
	var out strings.Builder
	done := 0
	for _, at := range placeholder.FindAllStringIndex(template, -1) {
		if value, known := v.Lookup(template[at[0]+1 : at[1]-1]); known {
			out.WriteString(template[done:at[0]] + write(template[:at[0]], value))
			done = at[1]
		}
	}
	return out.String() + template[done:]
}

// Fill fills a template that is plain text.
func (v Values) Fill(template string) string {
	return v.fill(template, func(_ string, value any) string { return Text(value) })
}

// Whole returns the value that a template consists of, if it is one placeholder and nothing else.
func (v Values) Whole(template string) (value any, is bool) {
	if template == "" || placeholder.FindString(template) != template {
		return nil, false
	}
	return v.Lookup(template[1 : len(template)-1])
}

// In returns the names that a template uses.
func (v Values) In(template string) (names []string) {
	for _, found := range placeholder.FindAllString(template, -1) {
		if name, _, known := v.root(found[1 : len(found)-1]); known {
			names = append(names, name)
		}
	}
	return names
}

package flow

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

// A Type is the type of a variable.
type Type string

// The types. A value is a string, a float64, a bool, or a []any of strings.
const (
	String  Type = "string"
	Numeric Type = "number"
	Boolean Type = "boolean"
	Enum    Type = "enum"
	Array   Type = "array"
)

// Types lists every [Type].
func Types() []Type { return []Type{String, Numeric, Boolean, Enum, Array} }

// A Variable is a value that the caller gives.
type Variable struct {
	Name  string `json:"name"`
	Label string `json:"label,omitempty"`
	// Description tells an agent what to pass.
	Description string `json:"description,omitempty"`
	Type        Type   `json:"type,omitempty"` // empty means String
	// Choices are the values of an Enum.
	Choices  []string `json:"choices,omitempty"`
	Default  any      `json:"default,omitempty"`
	Required bool     `json:"required,omitempty"`
	// Secret keeps the value out of files, schemas, logs and results. A secret is a string, and has no default.
	Secret bool `json:"secret,omitempty"`
}

// Reserved reports whether a name is taken by a run option, or by the object that holds all values.
func Reserved(name string) bool {
	return slices.Contains([]string{"tabTarget", "refresh", "captureNetwork", "returnLogs", "timeoutMs", "vars"}, name)
}

// Variable returns the variable with a name, or nil.
func (f *Flow) Variable(name string) *Variable {
	if i := slices.IndexFunc(f.Variables, func(v Variable) bool { return v.Name == name }); i >= 0 {
		return &f.Variables[i]
	}
	return nil
}

// Title is the variable's label, or else its name.
func (v Variable) Title() string {
	if v.Label != "" {
		return v.Label
	}
	return v.Name
}

// Accept returns a JSON value as the variable's type. It also reads the text that a form or a command line gives:
// an array is then JSON, or one item on each line.
func (v Variable) Accept(value any) (any, error) {
	text, isText := value.(string)
	switch value.(type) {
	case float64, bool:
		text = Text(value)
	case string:
	case []any:
		if v.Type != Array {
			return nil, errors.New("is a list, and must be one value")
		}
	default:
		return nil, errors.New("must be a text, a number, true or false, or a list of texts")
	}
	switch v.Type {
	case Numeric:
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
			return nil, errors.New("must be a number")
		}
		return number, nil
	case Boolean:
		truth, err := strconv.ParseBool(strings.TrimSpace(text))
		if err != nil {
			return nil, errors.New("must be true or false")
		}
		return truth, nil
	case Enum:
		if !slices.Contains(v.Choices, text) {
			return nil, fmt.Errorf("must be one of %s", consent.Plain(strings.Join(v.Choices, ", "), 500))
		}
	case Array:
		return acceptList(value, text, isText)
	case String:
	}
	return text, nil
}

func acceptList(value any, text string, isText bool) (any, error) {
	items, isList := value.([]any)
	if !isList && (!isText || json.Unmarshal([]byte(text), &items) != nil) {
		for line := range strings.Lines(text) {
			items = append(items, strings.TrimRight(line, "\r\n"))
		}
	}
	texts := make([]any, len(items))
	for i, item := range items {
		switch item.(type) {
		case string, float64, bool:
			texts[i] = Text(item)
		default:
			return nil, errors.New("must be a list of texts")
		}
	}
	return texts, nil
}

// Bind checks a caller's arguments and adds the defaults. Secrets that were not given stay absent.
func (f *Flow) Bind(arguments map[string]any) (Values, error) {
	for name := range arguments {
		if f.Variable(name) == nil {
			return nil, fmt.Errorf("the flow has no variable %s; it has %s", consent.Quote(name, 80), f.variableNames())
		}
	}
	values := Values{}
	for _, v := range f.Variables {
		value := arguments[v.Name]
		if value == nil {
			value = v.Default
		}
		switch {
		case value != nil:
			accepted, err := v.Accept(value)
			if err != nil {
				return nil, fmt.Errorf("%s %w", consent.Quote(v.Name, 80), err)
			}
			values[v.Name] = accepted
		case v.Secret:
		case v.Required:
			return nil, fmt.Errorf("%s is required", consent.Quote(v.Name, 80))
		default:
			values[v.Name] = map[Type]any{Boolean: false, Array: []any{}, String: "", "": ""}[v.Type]
		}
	}
	return values, nil
}

func (f *Flow) variableNames() string {
	names := make([]string, len(f.Variables))
	for i, v := range f.Variables {
		names[i] = v.Name
	}
	if len(names) == 0 {
		return "none"
	}
	return consent.Plain(strings.Join(names, ", "), 500)
}

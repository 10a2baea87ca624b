package policy

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// values are policies by name, as a system stores them. The registry has no types but numbers, strings and keys,
// so there a switch is a number, a list is a key with numbered values, and a dictionary is a key or a string of JSON.
type values map[string]any

// The numbers that stand for the states of a switch.
const (
	off = 0
	on  = 1
)

// is reports whether a policy is set, and to a number.
func (v values) is(name string, number int) bool {
	if isOn, isSwitch := v[name].(bool); isSwitch {
		return isOn && number == on || !isOn && number == off
	}
	return fmt.Sprint(v[name]) == strconv.Itoa(number)
}

func (v values) dictionary(name string) values {
	entries, _ := decoded(v[name]).(map[string]any)
	return entries
}

func (v values) list(name string) []any {
	if items, isList := decoded(v[name]).([]any); isList {
		return items
	}
	return slices.Collect(maps.Values(v.dictionary(name)))
}

func (v values) has(name, item string) bool { return slices.Contains(v.list(name), any(item)) }

// decoded returns what a string of JSON holds, and any other value as it is.
func decoded(value any) any {
	var inner any
	if text, isText := value.(string); isText && json.Unmarshal([]byte(text), &inner) == nil {
		return inner
	}
	return value
}

package convert

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// fields is an object of a foreign file. Reading a field removes it, so what remains is what was not carried over.
// A field of the wrong type refuses the draft.
type fields struct {
	values map[string]any
	draft  *draft
}

func (d *draft) fieldsOf(p piece) fields {
	f := fields{draft: d}
	d.refuse(p.decode(&f.values))
	return f
}

func (f fields) has(key string) bool { return f.values[key] != nil }

// take returns the first of these fields that is there, and removes all of them.
func (f fields) take(keys ...string) (value any) {
	for _, key := range keys {
		if value == nil {
			value = f.values[key]
		}
		delete(f.values, key)
	}
	return value
}

// wrong deals with a value that is not of the wanted type.
func (f fields) wrong(key string, value any, wanted string) {
	object, _ := value.(map[string]any)
	text, _ := value.(string)
	switch {
	case value == nil || value == "":
	case object["kind"] != nil || strings.HasPrefix(text, "{"):
		f.draft.cannot("its %s is worked out during the run", quote(key))
	default:
		f.draft.refuse(fmt.Errorf("%s must be %s", quote(key), wanted))
	}
}

// which returns the key that [fields.take] would read.
func (f fields) which(keys []string) string { return keys[max(0, slices.IndexFunc(keys, f.has))] }

func (f fields) text(keys ...string) string {
	key := f.which(keys)
	switch value := f.take(keys...); value.(type) {
	case string, float64, bool:
		return flow.Text(value)
	default:
		f.wrong(key, value, "a text")
		return ""
	}
}

func (f fields) number(otherwise float64, keys ...string) float64 {
	key := f.which(keys)
	value := f.take(keys...)
	if number, err := strconv.ParseFloat(flow.Text(value), 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
		return number
	}
	f.wrong(key, value, "a number")
	return otherwise
}

func (f fields) flag(key string, otherwise bool) bool {
	value := f.take(key)
	if truth, err := strconv.ParseBool(flow.Text(value)); err == nil {
		return truth
	}
	f.wrong(key, value, "true or false")
	return otherwise
}

// object leaves the field in its place, to be emptied by those who read it.
func (f fields) object(key string) fields { return f.as(key, f.values[key]) }

func (f fields) as(key string, value any) fields {
	object, is := value.(map[string]any)
	if !is {
		f.wrong(key, value, "an object")
	}
	return fields{object, f.draft}
}

func (f fields) list(key string) []any {
	value := f.take(key)
	list, is := value.([]any)
	if !is {
		f.wrong(key, value, "a list")
	} else if len(list) > mostNames {
		f.draft.refuse(fmt.Errorf("%s may have 4,000 items at most", quote(key)))
		return nil
	}
	return list
}

// locators is a list of the ways to one element.
func (f fields) locators(key string) []any {
	list := f.list(key)
	if len(list) > mostLocators {
		f.draft.refuse(fmt.Errorf("%s may have %d items at most", quote(key), mostLocators))
		return nil
	}
	return list
}

func (f fields) keys() []string { return slices.Sorted(maps.Keys(f.values)) }

// unread names the fields that remain and say something.
func (f fields) unread() string {
	var names []string
	for _, key := range f.keys() {
		if says(f.values[key]) {
			names = append(names, key)
		}
	}
	return consent.Plain(strings.Join(names, ", "), 300)
}

func says(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(v)), says)
	case []any:
		return len(v) > 0
	}
	return flow.Truthy(value)
}

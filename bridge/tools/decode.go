package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/cdp/jsonv2"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// decode checks arguments against the schema and fills in a struct, and returns them in canonical form.
// A name that is repeated, unknown or in another case is refused: no two readers may see different values.
func (s *schema) decode(arguments []byte, into any) (canonical []byte, err error) {
	value, err := parse(arguments)
	if err == nil {
		err = s.check("", value)
	}
	if err == nil {
		canonical = encode(value)
		err = json.Unmarshal(canonical, into)
	}
	if err != nil {
		return nil, badArguments(err)
	}
	return canonical, nil
}

func badArguments(err error) error {
	return fault.New(fault.BadArgument, "%s. Mend the arguments and call again.", consent.Plain(err.Error(), 600))
}

// parse reads the JSON object of a call's arguments, which may be left out.
func parse(arguments []byte) (fields, error) {
	var value any
	if len(bytes.TrimSpace(arguments)) > 0 {
		if err := jsonv2.Unmarshal(arguments, &value); err != nil {
			return nil, err
		}
	}
	members, isObject := value.(fields)
	switch {
	case value == nil:
		return fields{}, nil
	case !isObject:
		return nil, fmt.Errorf("the arguments must be of type object, not %s", kindOf(value))
	case rounded(value):
		return nil, errors.New("a number is too long to keep all its digits, and must be given as a string")
	}
	return members, nil
}

// rounded reports whether a value holds a number that a float64 may have changed, as it would an account number of 20 digits.
func rounded(value any) bool {
	switch value := value.(type) {
	case float64:
		return math.Abs(value) >= 1<<53
	case []any:
		return slices.ContainsFunc(value, rounded)
	case fields:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), rounded)
	}
	return false
}

func kindOf(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case float64:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case fields:
		return "object"
	}
	return "null"
}

// check also drops nulls from objects, and adds their defaults.
func (s *schema) check(path string, value any) error {
	kind := kindOf(value)
	if kind == "array" && s.ifArray != nil {
		return s.ifArray.check(path, value)
	}
	if s.loose && (s.Type == "object" || kind == "number" || kind == "boolean") {
		return nil
	} else if kind != s.Type {
		return fmt.Errorf("%s must be of type %s, not %s", path, s.Type, kind)
	}
	switch value := value.(type) {
	case string:
		if len(s.Enum) > 0 && !slices.Contains(s.Enum, value) {
			return fmt.Errorf("%s must be one of %s", path, strings.Join(s.Enum, ", "))
		}
	case float64:
		if s.whole && value != math.Trunc(value) {
			return fmt.Errorf("%s must be a whole number", path)
		}
		return s.checkBounds(path, value)
	case []any:
		if err := s.checkBounds("the length of "+path, float64(len(value))); err != nil {
			return err
		}
		for i, item := range value {
			if err := s.Items.check(path+"["+strconv.Itoa(i)+"]", item); err != nil {
				return err
			}
		}
	case fields:
		if s.Properties != nil {
			return s.checkMembers(strings.TrimPrefix(path+".", "."), value)
		}
	}
	return nil
}

func (s *schema) checkBounds(what string, n float64) error {
	if len(s.bounds) == 2 && (n < s.bounds[0] || n > s.bounds[1]) {
		return fmt.Errorf("%s must be from %.0f to %.0f", what, s.bounds[0], s.bounds[1])
	}
	return nil
}

func (s *schema) checkMembers(prefix string, members fields) error {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		switch property := s.Properties[name]; {
		case property == nil:
			return fmt.Errorf("there is no argument %s; the arguments are: %s", consent.Quote(prefix+name, 60), cmp.Or(strings.Join(s.order, ", "), "none"))
		case members[name] == nil:
			delete(members, name)
		default:
			if err := property.check(prefix+name, members[name]); err != nil {
				return err
			}
		}
	}
	cursor, _ := members["cursor"].(string) // with one, the first call's arguments need not be repeated
	for name, property := range s.Properties {
		if _, given := members[name]; given {
			continue
		}
		if slices.Contains(s.Required, name) && cursor == "" {
			return fmt.Errorf("%s is missing", prefix+name)
		} else if len(property.Default) > 0 {
			members[name] = property.Default
		}
	}
	return nil
}

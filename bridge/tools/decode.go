package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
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
	var value any = fields{}
	if trimmed := bytes.TrimSpace(arguments); len(trimmed) > 0 && string(trimmed) != "null" {
		value = nil
		err = jsonv2.Unmarshal(arguments, &value)
	}
	if err == nil {
		err = s.check("", value)
	}
	if err == nil {
		canonical = encode(value)
		err = json.Unmarshal(canonical, into)
	}
	if err != nil {
		return nil, fault.New(fault.BadArgument, "%s. Mend the arguments and call again.", consent.Plain(err.Error(), 600))
	}
	return canonical, nil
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
	if s.loose && (s.Type == "object" || kind == "number" || kind == "boolean") {
		return nil
	} else if kind != s.Type {
		return fmt.Errorf("%s must be of type %s, not %s", cmp.Or(path, "the arguments"), s.Type, kind)
	}
	switch value := value.(type) {
	case string:
		if len(s.Enum) > 0 && !slices.Contains(s.Enum, value) {
			return fmt.Errorf("%s must be one of %s", path, strings.Join(s.Enum, ", "))
		}
	case float64:
		if s.whole && (value != math.Trunc(value) || math.Abs(value) > 1<<53) {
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

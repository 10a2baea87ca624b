package tools

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// A schema is the plain part of JSON Schema that every model API takes. It comes from a struct's tags:
//
//	json     the name; without omitempty or omitzero, the argument is required
//	doc      the description
//	enum     the allowed values, with spaces between, or bars if they hold spaces
//	range    the least and the most, with a space between; for an array, of its length
//	default  the value when it is left out, in JSON
type schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`
	Items       *schema            `json:"items,omitempty"`

	order  []string  // of the properties
	bounds []float64 // checked, but not worth a model's attention
	whole  bool
	// loose takes more than it advertises: any scalar for a string, anything for an object.
	loose bool
	// ifArray checks an array that is given for a string. It is not advertised, since not every model API takes anyOf.
	ifArray *schema
}

// A scalar is a string, a number or a boolean, as text.
type scalar string

// UnmarshalJSON takes any of the three.
func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

func schemaOf(t reflect.Type) *schema {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[scalar]():
		return &schema{Type: "string", loose: true}
	case t == reflect.TypeFor[scalars]():
		return scalarsSchema()
	case t == reflect.TypeFor[json.RawMessage]():
		return &schema{Type: "object", loose: true}
	case kind == reflect.Pointer:
		return schemaOf(t.Elem())
	case kind == reflect.String:
		return &schema{Type: "string"}
	case kind == reflect.Bool:
		return &schema{Type: "boolean"}
	case kind == reflect.Int, kind == reflect.Int64, kind == reflect.Float64:
		return &schema{Type: "number", whole: kind != reflect.Float64}
	case kind == reflect.Slice:
		return &schema{Type: "array", Items: schemaOf(t.Elem())}
	case kind == reflect.Map:
		return &schema{Type: "object"}
	}
	s := &schema{Type: "object", Properties: map[string]*schema{}}
	for _, field := range reflect.VisibleFields(t) {
		if name, options, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			s.Properties[name], s.order = propertyOf(field), append(s.order, name)
			if options == "" {
				s.Required = append(s.Required, name)
			}
		}
	}
	return s
}

func propertyOf(field reflect.StructField) *schema {
	s := schemaOf(field.Type)
	s.Description, s.Default = field.Tag.Get("doc"), json.RawMessage(field.Tag.Get("default"))
	enum := strings.Fields(field.Tag.Get("enum"))
	if bars := strings.Split(field.Tag.Get("enum"), "|"); len(bars) > 1 {
		enum = bars
	}
	if s.Items != nil {
		s.Items.Enum = enum
	} else {
		s.Enum = enum
	}
	for bound := range strings.FieldsSeq(field.Tag.Get("range")) {
		number, err := strconv.ParseFloat(bound, 64)
		if err != nil {
			panic(err)
		}
		s.bounds = append(s.bounds, number)
	}
	return s
}

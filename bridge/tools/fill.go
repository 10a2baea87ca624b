package tools

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type fillArgs struct {
	Value  *scalars  `json:"value,omitempty" doc:"Text, an option's label or value, or true or false."`
	Values *[]scalar `json:"values,omitempty" range:"0 200" doc:"In place of value, for a multi-select."`
	onSelected
	inWindow
}

// maxScalars is how many values a list may have.
const maxScalars = 200

// scalars are one [scalar], or an array of them.
type scalars []string

// UnmarshalJSON takes either.
func (s *scalars) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var list []scalar
	err := json.Unmarshal(data, &list)
	*s = textsOf(list)
	return err
}

func scalarsSchema() *schema {
	s := schemaOf(reflect.TypeFor[scalar]())
	s.ifArray = schemaOf(reflect.TypeFor[[]scalar]())
	s.ifArray.bounds = []float64{0, maxScalars}
	return s
}

func textsOf(list []scalar) []string {
	texts := make([]string, len(list))
	for i, value := range list {
		texts[i] = string(value)
	}
	return texts
}

func (a fillArgs) values() ([]string, error) {
	switch {
	case (a.Value == nil) == (a.Values == nil):
		return nil, missing("exactly one of value and values")
	case a.Value != nil:
		return *a.Value, nil
	}
	return textsOf(*a.Values), nil
}

func (catalog) Fill() Tool {
	return define(about{
		name:        "chrome_fill_or_select",
		description: "Set a form control to a value, replacing what it held: text field, code or rich editor, select, custom dropdown, checkbox, radio, date or slider.",
		scopes:      "page.act", reach: destroys, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a fillArgs) (reply, error) {
		if a.target().Empty() {
			return reply{}, missing("ref, element or selector")
		}
		values, err := a.values()
		if err != nil {
			return reply{}, err
		}
		touch, err := call.SetValue(ctx, a.where(), a.target(), values...)
		return answer(touch), err
	})
}

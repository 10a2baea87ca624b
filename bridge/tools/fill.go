package tools

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type fillArgs struct {
	Value scalars `json:"value" doc:"Text, an option's label or value, or true or false. An array for a multi-select."`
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
	for _, value := range list {
		*s = append(*s, string(value))
	}
	return err
}

func scalarsSchema() *schema {
	one := schemaOf(reflect.TypeFor[scalar]())
	return &schema{AnyOf: []*schema{one, {Type: "array", Items: one, bounds: []float64{0, maxScalars}}}}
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
		touch, err := call.SetValue(ctx, a.where(), a.target(), a.Value...)
		return answer(touch), err
	})
}

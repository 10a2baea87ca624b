package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/consent"
)

func lacksPreview(o *runtime.RemoteObject) bool {
	return o.ObjectID != "" && o.Preview == nil && o.Type == runtime.RemoteObjectTypeObject && (o.Subtype == "" || o.Subtype == runtime.RemoteObjectSubtypeArray)
}

// preview spells out the objects in the newest messages that lack that.
func (d *document) preview(ctx context.Context, messages []Message) {
	left := 100
	for i, m := range slices.Backward(messages) {
		objects := slices.Clone(m.objects)
		for j, o := range objects {
			if !lacksPreview(o) || m.earlier || left == 0 {
				continue
			}
			left--
			again, err := d.callOn(ctx, frameLimit, runtime.CallFunctionOnParams{ObjectID: o.ObjectID, FunctionDeclaration: "function () { return this }", GeneratePreview: new(true)})
			if err == nil {
				objects[j] = again.Result
				messages[i].Text = consent.Plain(wordObjects(objects), messageLimit)
			}
		}
	}
}

func wordObjects(objects []*runtime.RemoteObject) string {
	var words []string
	for _, o := range objects {
		words = append(words, wordObject(o))
	}
	return strings.Join(words, " ")
}

// wordObject gives a logged value as a console would show it.
func wordObject(o *runtime.RemoteObject) string {
	var text string
	switch {
	case o == nil:
		return ""
	case o.Type == runtime.RemoteObjectTypeString && json.Unmarshal(o.Value, &text) == nil:
		return text
	case o.Preview == nil || o.Subtype != "" && o.Subtype != runtime.RemoteObjectSubtypeArray:
		return cmp.Or(o.Description, string(o.Value), string(o.Type))
	}
	var parts []string
	for _, property := range o.Preview.Properties {
		if text = property.Value; property.Type == "string" {
			text = `"` + text + `"`
		}
		if o.Subtype == "" {
			text = property.Name + ": " + text
		}
		parts = append(parts, text)
	}
	if o.Preview.Overflow {
		parts = append(parts, "…")
	}
	if o.Subtype == "" {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

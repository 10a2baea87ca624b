package observe

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// maxPreviews is how many objects one read asks the page to spell out.
const maxPreviews = 100

func isObjectOrArray(value *runtime.RemoteObject) bool {
	return value.Subtype == "" || value.Subtype == runtime.RemoteObjectSubtypeArray
}

func lacksPreview(value *runtime.RemoteObject) bool {
	isRemote := value.ObjectID != "" && value.Type == runtime.RemoteObjectTypeObject
	return isRemote && value.Preview == nil && isObjectOrArray(value)
}

// addPreviews spells out the objects in the newest messages, where the browser has only named their kinds.
func addPreviews(pass driver.Pass, top *driver.Document, messages []Message) {
	left := maxPreviews
	for i, message := range slices.Backward(messages) {
		values := slices.Clone(message.objects)
		for j, value := range values {
			if !lacksPreview(value) || message.earlier || left == 0 {
				continue
			}
			left--
			previewed, err := top.CallFunction(pass, driver.FrameTimeout, runtime.CallFunctionOnParams{
				ObjectID:            value.ObjectID,
				FunctionDeclaration: "function () { return this }",
				GeneratePreview:     new(true),
			})
			if err == nil {
				values[j] = previewed.Result
				messages[i].Text = consent.Plain(formatValues(values), maxMessageLength)
			}
		}
	}
}

func formatValues(values []*runtime.RemoteObject) string {
	var texts []string
	for _, value := range values {
		texts = append(texts, formatValue(value))
	}
	return strings.Join(texts, " ")
}

// formatValue gives a logged value as a console would show it.
func formatValue(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value == nil:
		return ""
	case value.Type == runtime.RemoteObjectTypeString && json.Unmarshal(value.Value, &text) == nil:
		return text
	case value.Preview == nil || !isObjectOrArray(value):
		return cmp.Or(value.Description, string(value.Value), string(value.Type))
	}
	isArray := value.Subtype == runtime.RemoteObjectSubtypeArray
	var parts []string
	for _, property := range value.Preview.Properties {
		part := property.Value
		if property.Type == "string" {
			part = `"` + part + `"`
		}
		if !isArray {
			part = property.Name + ": " + part
		}
		parts = append(parts, part)
	}
	if value.Preview.Overflow {
		parts = append(parts, "…")
	}
	if isArray {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

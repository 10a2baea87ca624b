package tools

import (
	"bytes"
	"encoding/json"
	"maps"
)

// fields are members of a result's JSON object.
type fields = map[string]any

// A reply is a result: one JSON object, and any pictures.
type reply struct {
	fields   fields
	pictures [][]byte
	// failure makes it a failed one that still has something to show.
	failure error
}

// answer joins maps and structs into a reply. A later part's field replaces an earlier one's.
func answer(parts ...any) reply {
	all := fields{"success": true}
	for _, part := range parts {
		if direct, ok := part.(fields); ok {
			maps.Copy(all, direct)
			continue
		}
		var members map[string]json.RawMessage
		if err := json.Unmarshal(encode(part), &members); err != nil {
			panic(err) // a part that is no object
		}
		for name, value := range members {
			all[name] = value
		}
	}
	return reply{fields: all}
}

// encode is compact, and leaves <, > and & as a model would read them.
func encode(v any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err) // a value that is not data
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

package tools

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

type formData struct {
	Fields map[string]scalar `json:"fields,omitempty"`
	Files  []formFile        `json:"files,omitempty" range:"0 20"`
}

type formFile struct {
	Name string `json:"name"`
	fileArgs
	Filename    string `json:"filename,omitempty"`
	ContentType string `json:"contentType,omitempty"`
}

// formFields reads a multipart body in either of mcp-chrome's shapes.
func formFields(raw json.RawMessage) (form []browser.FormField, err error) {
	if len(raw) == 0 {
		return nil, nil
	}
	var data formData
	if raw[0] == '[' {
		data, form, err = compactForm(raw)
	} else {
		_, err = schemaOf(reflect.TypeFor[formData]()).decode(raw, &data)
	}
	if err != nil {
		return nil, fault.Prefix(err, "in formData, ")
	}
	for _, name := range slices.Sorted(maps.Keys(data.Fields)) {
		form = append(form, browser.FormField{Name: name, Value: string(data.Fields[name])})
	}
	for _, part := range data.Files {
		file, err := part.file(part.Filename, part.ContentType)
		if err != nil {
			return nil, err
		}
		form = append(form, browser.FormField{Name: part.Name, File: &file})
	}
	return form, nil
}

// compactForm reads [[name, value, filename], …], in which a value that starts with url:, file: or base64: is a file.
func compactForm(raw json.RawMessage) (data formData, values []browser.FormField, err error) {
	var rows [][]scalar
	if json.Unmarshal(raw, &rows) != nil || slices.ContainsFunc(rows, func(row []scalar) bool { return len(row) < 2 }) {
		return data, nil, fault.New(fault.BadArgument, "each entry must be [name, value] or [name, file, filename]. Mend it and call again.")
	}
	for _, row := range rows {
		file := formFile{Name: string(row[0]), Filename: string(append(row, "")[2])}
		switch kind, rest, _ := strings.Cut(string(row[1]), ":"); {
		case kind == "url" && rest != "":
			file.FileURL = rest
		case kind == "file" && rest != "":
			file.FilePath = rest
		case kind == "base64" && rest != "":
			file.Base64Data = &rest
		default:
			values = append(values, browser.FormField{Name: file.Name, Value: string(row[1])})
			continue
		}
		data.Files = append(data.Files, file)
	}
	return data, values, nil
}

// Package compact words a tool's result for a model: as plain text, with nothing in it that is empty or always the same.
package compact

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// An object is a result, or a step of a batch, with its members still as JSON.
type object map[string]json.RawMessage

// closingTag matches what a page could write to make its text seem to have ended.
var closingTag = regexp.MustCompile(`(?i)<(\s*/\s*page)`)

// textMembers hold what a page or a file says, as plain text.
var textMembers = []string{"textContent", "markdown", "htmlContent", "text", "result"}

// hasWords matches a JSON object with a text that is not empty.
var hasWords = regexp.MustCompile(`":"[^"]`)

// Result words a result that is a JSON object.
func Result(encoded []byte) string {
	var result object
	if json.Unmarshal(encoded, &result) != nil {
		return string(encoded)
	}
	if lines := result.lines(); len(lines) > 0 {
		return strings.ReplaceAll(strings.Join(lines, "\n"), "\n</page>\n<page>\n", "\n")
	}
	return "done"
}

// lines gives where the tab is, then the short members, and last the page's own text.
func (o object) lines() []string {
	if o["completed"] != nil {
		return o.batchLines()
	}
	o.dropNoise()
	lines := o.takePlace()
	blocks := o.takePageText()
	for _, name := range slices.Sorted(maps.Keys(o)) {
		lines = append(lines, memberLines(name, o[name])...)
	}
	for _, block := range blocks {
		lines = append(lines, "<page>", closingTag.ReplaceAllString(block, `<\$1`), "</page>")
	}
	return lines
}

func (o object) batchLines() []string {
	var steps []object
	_ = json.Unmarshal(o["results"], &steps)
	lines := []string{string(o["completed"]) + " steps done"}
	followsData := false
	for i, step := range steps {
		// The changes of several steps may run together, but what a step has read must stand apart.
		hasData := step.hasData()
		own := step.lines()
		if len(own) > 0 && (hasData || followsData) {
			lines = append(lines, fmt.Sprintf("step %d:", i+1))
			followsData = hasData
		}
		lines = append(lines, own...)
	}
	if cursor := o.takeText("nextCursor"); cursor != "" {
		lines = append(lines, "nextCursor: "+cursor)
	}
	return lines
}

func (o object) hasData() bool {
	has := func(name string) bool { return o[name] != nil }
	return has("rows") || has("pageContent") || slices.ContainsFunc(textMembers, has)
}

// dropNoise removes the members that are empty, always the same, or only repeat the call.
func (o object) dropNoise() {
	noise := []string{
		"success", "navigationOccurred", "clickMethod", "elementInfo", "coordinates", "action", "tookMs",
	}
	if o["engine"] != nil {
		noise = append(noise, "engine", "metrics")
	}
	if o["pageContent"] != nil {
		noise = append(noise, "count", "stats", "sparse", "refMapCount", "viewport")
	}
	if o["fileCount"] != nil {
		noise = append(noise, "fileCount", "method", "selector")
	}
	if string(o["hiddenTextCount"]) == "0" {
		noise = append(noise, "hiddenTextCount")
	}
	if !hasWords.Match(o["article"]) {
		noise = append(noise, "article")
	}
	// For these, being absent says as much as being false.
	flags := []string{"fallbackUsed", "truncated", "redacted", "paused", "incomplete"}
	maps.DeleteFunc(o, func(name string, value json.RawMessage) bool {
		isEmpty := slices.Contains([]string{`""`, "null", "[]", "{}"}, string(value))
		return isEmpty || slices.Contains(noise, name) || string(value) == "false" && slices.Contains(flags, name)
	})
}

// takePlace removes the tab's id, address and title, and returns them as one line. An id alone is no news.
func (o object) takePlace() []string {
	if o["tabId"] == nil {
		return nil
	}
	line := strings.TrimSpace("tab " + string(o["tabId"]) + " " + o.takeText("url") + " " + string(o["title"]))
	isNews := line != "tab "+string(o["tabId"])
	for _, name := range []string{"tabId", "windowId", "title"} {
		delete(o, name)
	}
	if !isNews {
		return nil
	}
	return []string{line}
}

// takeText removes a member if it is a string, and returns that.
func (o object) takeText(name string) (text string) {
	if json.Unmarshal(o[name], &text) == nil {
		delete(o, name)
	}
	return text
}

// takePageText removes the members that hold what a page or a file says, and returns each as a text.
func (o object) takePageText() (blocks []string) {
	for _, name := range textMembers {
		blocks = append(blocks, o.takeText(name))
	}
	blocks = append(blocks, o.takeTable(), Outline(o.takeText("pageContent")), Outline(o.takeText("changes")))
	return slices.DeleteFunc(blocks, func(block string) bool { return block == "" })
}

func (o object) takeTable() string {
	var columns []string
	var rows [][]string
	_ = json.Unmarshal(o["columns"], &columns)
	if json.Unmarshal(o["rows"], &rows) != nil {
		return ""
	}
	delete(o, "columns")
	delete(o, "rows")
	var table bytes.Buffer
	_ = csv.NewWriter(&table).WriteAll(slices.Insert(rows, 0, columns)) // a buffer cannot fail
	return strings.TrimSpace(table.String())
}

// memberLines gives our own short texts as they are, a list of objects with one on each line, and all else as JSON.
// So any other text that a page may have chosen stays in quotes.
func memberLines(name string, value json.RawMessage) []string {
	var text string
	if slices.Contains([]string{"note", "tips", "nextCursor"}, name) && json.Unmarshal(value, &text) == nil {
		return []string{name + ": " + strings.Join(strings.Fields(text), " ")}
	}
	var items []json.RawMessage
	if !bytes.HasPrefix(value, []byte("[{")) || json.Unmarshal(value, &items) != nil {
		return []string{name + ": " + string(value)}
	}
	lines := []string{name + ":"}
	for _, item := range items {
		lines = append(lines, string(item))
	}
	return lines
}

//go:build unix

package harness

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// A Result is what a tool returned.
type Result struct {
	Text     string
	Failed   bool
	fields   map[string]any
	Pictures [][]byte
}

var failureShape = regexp.MustCompile(`(?s)^[a-z_]+: .+[.;] .+\.$`)

// FailedWith checks that the call failed with a code, and that its text names a next step.
func (r Result) FailedWith(t testing.TB, code string) {
	t.Helper()
	if !r.Failed || !strings.HasPrefix(r.Text, code+": ") || !failureShape.MatchString(r.Text) {
		t.Errorf("want the failure %s, with a next step; got: %.500s", code, r.Text)
	}
}

// Get follows a path such as "windows.0.tabs" into the result.
func (r Result) Get(path string) any {
	var value any = r.fields
	for step := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[step]
		case []any:
			var i int
			if _, err := fmt.Sscan(step, &i); err != nil || i >= len(parent) {
				return nil
			}
			value = parent[i]
		default:
			return nil
		}
	}
	return value
}

// Str returns the string at a path, or "".
func (r Result) Str(path string) string {
	text, _ := r.Get(path).(string)
	return text
}

// Num returns the number at a path, or 0.
func (r Result) Num(path string) float64 {
	number, _ := r.Get(path).(float64)
	return number
}

// List returns the list at a path, or nil.
func (r Result) List(path string) []any {
	list, _ := r.Get(path).([]any)
	return list
}

// Ref returns the ref on the first line of an outline that starts with a label.
func Ref(t testing.TB, outline, label string) string {
	t.Helper()
	found := regexp.MustCompile(`- ` + regexp.QuoteMeta(label) + `[^\n]*?\[ref=(ref_\d+)\]`).FindStringSubmatch(outline)
	if found == nil {
		t.Fatalf("no %s in:\n%.3000s", label, outline)
	}
	return found[1]
}

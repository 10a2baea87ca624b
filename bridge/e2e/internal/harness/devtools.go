//go:build unix

package harness

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// FirstMatch returns the first group of a pattern that must match.
func FirstMatch(t testing.TB, text, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %s in:\n%.3000s", pattern, text)
	}
	return found[1]
}

// UID returns the uid of a labelled element in a snapshot of the DevTools vocabulary.
func UID(t testing.TB, snapshot, label string) string {
	t.Helper()
	return FirstMatch(t, snapshot, `uid=(\d+_\d+) `+regexp.QuoteMeta(label))
}

// SelectedPage returns the id of the selected page in the answer of list_pages.
func SelectedPage(t testing.TB, pages string) int {
	t.Helper()
	return check.Must(strconv.Atoi(FirstMatch(t, pages, `(?m)^(\d+): .*\[selected\]`)))
}

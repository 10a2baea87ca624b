//go:build unix

package harness

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

func FirstMatch(t testing.TB, text, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %s in:\n%.3000s", pattern, text)
	}
	return found[1]
}

func UID(t testing.TB, snapshot, label string) string {
	t.Helper()
	return FirstMatch(t, snapshot, `uid=(\d+_\d+) `+regexp.QuoteMeta(label))
}

func SelectedPage(t testing.TB, pages string) int {
	t.Helper()
	return check.Must(strconv.Atoi(FirstMatch(t, pages, `(?m)^(\d+): .*\[selected\]`)))
}

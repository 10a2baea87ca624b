// Package check holds the assertions of the browser tests.
package check

import (
	"strings"
	"testing"
	"time"
)

func AtMost(t testing.TB, what string, got, most int) {
	t.Helper()
	if got > most {
		t.Errorf("%s: got %d, want %d at most", what, got, most)
	}
}

// Patience bounds every wait. It is far above what anything takes, so that no test depends on speed.
const Patience = 40 * time.Second

// Eventually waits for a condition, and fails the test if it never holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.3000s", part, text)
		}
	}
}

func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("found %q in:\n%.3000s", part, text)
		}
	}
}

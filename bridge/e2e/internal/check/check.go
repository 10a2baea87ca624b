// Package check holds the assertions of the browser tests.
package check

import (
	"strings"
	"testing"
	"time"
)

// AtMost fails the test if a number passes a bound.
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
	Within(t, Patience, what, holds)
}

// Within is [Eventually] for what takes long by its nature, such as the answer of a real model.
func Within(t testing.TB, patience time.Duration, what string, holds func() bool) {
	t.Helper()
	began := time.Now()
	for !holds() {
		waited := time.Since(began)
		if waited > patience {
			t.Fatalf("timed out waiting until %s", what)
		}
		// Many conditions start a program, so a long wait asks less often and leaves the processor to what it waits for.
		time.Sleep(min(10*time.Millisecond+waited/10, 200*time.Millisecond))
	}
}

// Must returns a value, and panics on an error. It is for set-up that fails only on a broken machine.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// NoError ends the test on an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal fails the test if two values differ.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Contains fails the test for each part that a text lacks.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.3000s", part, text)
		}
	}
}

// Lacks fails the test for each part that a text has.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("found %q in:\n%.3000s", part, text)
		}
	}
}

package library

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

func TestAPanicFailsOnlyItsRun(t *testing.T) {
	l := open(t, Config{}) // with no hub, a run panics
	plain := sample("x")
	plain.Variables = nil
	f := must(l.Create(plain))
	for range 2 {
		_, err := l.Run(t.Context(), Request{Client: consent.CommandLine(), Flow: f})
		expect(t, "the failure", fault.CodeOf(err), "flow_failed")
	}
	l.Wait()
}

func TestCallersThatCannotBeToldApartShareNoRun(t *testing.T) {
	nameless := consent.Client{Name: "Editor"}
	inSession := consent.Client{Name: "Editor", Session: "s"}
	first := []string{callerKey(nameless), callerKey(inSession)}
	expect(t, "with no session", first[0] == callerKey(nameless), "false")
	expect(t, "with a session", first[1] == callerKey(inSession), "true")
}

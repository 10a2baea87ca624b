package approval_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

func TestBatchListsItsStepsWithValuesAndRisks(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, w.Call(batch(fill("#subject", "Hi"), fill("#password", "hunter2"), click("#send"))), fault.Denied)
		var list string
		for _, step := range w.Prompts()[0].Steps {
			sentence := step.Sentence.BracketGiven("<", ">")
			list += consent.Join(" | ", sentence, consent.Join(" ", step.Risks...), consent.Join(" ", step.Details...)).String() + "\n"
		}
		equal(t, "steps", list, "Type <“Hi”> into field “Subject”\n"+
			"Type <"+consent.Dots+"> into field “Password” | "+consent.WarnSecret+"\n"+
			"Click button “Send” | "+consent.WarnSend+"\n")
	})
}

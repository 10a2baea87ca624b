package bridge

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

type forTheTask struct{}

func (forTheTask) Ask(context.Context, consent.Prompt) (consent.Answer, error) {
	return consent.ForTask, nil
}

// BenchmarkGrantedCall is what the gate and the log on the disk add to a call that a grant covers.
func BenchmarkGrantedCall(b *testing.B) {
	log, err := store.Open(filepath.Join(b.TempDir(), "db"))
	if err != nil {
		b.Fatal(err)
	}
	defer log.Close()
	gate := consent.NewGate(consent.Config{Prompter: forTheTask{}, Record: log})
	gate.SetAccess(true)
	defer gate.SetAccess(false)
	const site = "https://mail.example.com"
	r := consent.Request{
		Client: consent.Client{ID: "1", Name: "Agent"}, Tool: "chrome_click_element", Site: site, Action: "Click button “Next”",
		Needs: []consent.Need{{Scope: consent.PageAct, Origin: site}}, Locators: map[string]string{"role": "button", "name": "Next", "css": "#next"},
	}
	for b.Loop() {
		pass, err := gate.Authorize(b.Context(), r)
		if err != nil {
			b.Fatal(err)
		}
		pass.Finish(consent.OutcomeOK)
	}
}

package consentdialog

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
)

func TestTheDialogSaysThatTheAgentHasStoppedWaiting(t *testing.T) {
	for keeps, want := range map[bool]string{true: "asks again within a minute", false: "runs nothing unless it asks again first"} {
		states := make(chan bool, 1)
		changed := make(chan struct{}, 1)
		states <- true
		p := click()
		p.KeepsLateAnswer = keeps
		p.Awaited = func() (bool, <-chan struct{}) { return <-states, changed }
		a := open(t, p)
		allow := uitest.Control(a.content, "Allow once")
		place := a.app.Driver().AbsolutePositionForObject(allow)
		shows := func(text string) bool { return strings.Contains(uitest.Text(a.content), text) }
		become := func(waits bool) {
			changed <- struct{}{}
			states <- waits
		}
		if !shows("is waiting for your answer") || shows("stopped waiting") || !shows("A task is") {
			t.Errorf("at first the dialog says:\n%s", uitest.Text(a.content))
		}
		become(false)
		a.app.Until("the notice", func() bool { return shows("stopped waiting") && shows(want) && !shows("is waiting") })
		if a.app.Driver().AbsolutePositionForObject(allow) != place {
			t.Error("the notice moved the buttons")
		}
		become(true)
		a.app.Until("the retry", func() bool { return shows("is waiting") && !shows("stopped waiting") })
	}
}

package ui

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/doctor"
)

func TestSetUpIsNotDoneWhileAPolicyForbidsAllWork(t *testing.T) {
	u := start(t, "Home", newHome(t, nil), 0)
	g := newGuide(&visit{window: u.window, app: u.app})
	for state, wantDone := range map[doctor.State]bool{doctor.Warning: true, doctor.Broken: false} {
		finding := doctor.Finding{State: state, Says: "It is forbidden.", Detail: "Chrome: SomePolicy", Mend: "Use the port."}
		p := progress{installed: true, called: []string{"Client"}, tried: true, policies: []doctor.Finding{finding}}
		text := uitest.Text(g.draw(bridge.Status{Browsers: []string{"Chrome"}}, p))
		if strings.Contains(text, "All set") != wantDone || !strings.Contains(text, finding.Detail) || !strings.Contains(text, finding.Mend) {
			t.Errorf("with a finding that is %s, the steps say:\n%s", state, text)
		}
	}
}

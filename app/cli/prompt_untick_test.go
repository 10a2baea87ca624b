package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

func TestUntickingInTheTerminal(t *testing.T) {
	p := consent.Prompt{Choices: []consent.Answer{consent.Deny, consent.Once, consent.ForTask}, Untick: func(string) {}}
	for _, site := range []string{"a", "b", "c"} {
		p.Scopes = append(p.Scopes, consent.ScopeLine{Need: consent.Need{Scope: consent.TabsSearch, Origin: "https://" + site}})
	}
	p.Scopes[1].Held = "allowed for this task"
	for line, want := range map[string]string{
		"once": "once []", "": "deny []", "task except 3": "task [https://c]", "once  except 1, 3": "once [https://a https://c]",
		"task except": "", "task except ,": "", "task except 2": "", "task except 4": "", "task except 0": "", "task except 1 c": "", "task 1": "",
	} {
		got := ""
		if answer, unticked, understood := readAnswer(p, line); understood {
			got = fmt.Sprint(answer, " ", unticked)
		}
		if got != want {
			t.Errorf("%q was read as %q, want %q", line, got, want)
		}
	}
	if text := promptText(p); !strings.Contains(text, "3. https://c, new") || !strings.Contains(text, "except") {
		t.Error(text)
	}
	p.Untick = nil
	if _, _, understood := readAnswer(p, "once except 1"); understood {
		t.Error("a site was unticked where none can be")
	}
	if answer, err := (jsonAnswer{Answer: consent.Once, Untick: []string{"https://a"}}).give(p); answer != consent.Deny || err == nil {
		t.Errorf("a JSON answer unticked a site where none can be: %v", answer)
	}
}

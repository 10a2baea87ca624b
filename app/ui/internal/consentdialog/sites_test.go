package consentdialog

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/consent"
)

func searchPrompt(sites int, untick func(string)) consent.Prompt {
	p := consent.Prompt{
		Client: "Claude Code", Paired: true, Verb: "search your open tabs", Browser: "Chrome, profile “Work”", Untick: untick,
		Action: "Search the text of your open tabs for “how to change a wheel”", Deadline: time.Now().Add(consent.PromptLife),
		Choices: []consent.Answer{consent.Deny, consent.Once, consent.ForTask},
	}
	for i := range sites {
		p.Scopes = append(p.Scopes, consent.ScopeLine{Need: consent.Need{Scope: consent.TabsSearch, Origin: fmt.Sprintf("https://s%d.example.org", i)}})
	}
	p.Scopes[0].Held = "allowed for this task"
	return p
}

func TestSitesAreUntickedByMouseAndKeyboard(t *testing.T) {
	var off []string
	a := open(t, searchPrompt(80, func(origin string) { off = append(off, origin) }))
	a.awaitArming()
	if height := a.window.Canvas().Size().Height; height > maxHeight {
		t.Errorf("the dialog is %v high", height)
	}
	for _, i := range []int{0, 4, 5, 4} {
		uitest.Click(a.sites.ticks[i])
	}
	a.press(fyne.KeyTab, fyne.KeySpace) // typing meant for another window
	a.chord()
	a.press(fyne.KeyTab, fyne.KeyTab, fyne.KeyTab, fyne.KeySpace, fyne.KeyLeft, fyne.KeyReturn)
	a.expect(t, consent.ForTask)
	if want := []string{"https://s1.example.org", "https://s3.example.org", "https://s6.example.org"}; !slices.Equal(off, want) {
		t.Errorf("unticked %v, want %v", off, want)
	}
}

package consentdialog

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// wordedClick is the prompt of click with its messages, and with two warnings.
func wordedClick() consent.Prompt {
	p := click()
	step := flow.Step{Kind: flow.Click, Target: locator.Target{{By: locator.Role, Role: "button", Value: "Send"}}}
	crossing := consent.Say("warning.crossing", "Earlier in this task it read {{.Site}}").With("Site", "bank.example")
	p.Wording = consent.PromptWording{
		Verb:     consent.Say("verb.click", "click in your browser"),
		Browser:  consent.Say("browser.profile", "{{.Browser}}, profile {{.Profile}}").With("Browser", "Chrome").With("Profile", "“Work”"),
		Action:   step.Wording(nil),
		Detail:   step.Wording(nil),
		Warnings: append(consent.Warnings(consent.WarnSend), crossing),
	}
	p.Detail = p.Wording.Detail.String()
	p.Explain = func(consent.Explanation) {}
	p.Awaited = func() (bool, <-chan struct{}) { return true, nil }
	p.Warnings = []string{consent.WarnSend, crossing.String()}
	p.Scopes[1].HeldWording = consent.Say("basis.task", "allowed for this task")
	return p
}

func TestTheDialogIsTranslatedAndItsAnswersFit(t *testing.T) {
	for _, locale := range []string{"ru_RU", "vi_VN", "zh_CN"} {
		t.Run(locale, func(t *testing.T) {
			uitest.Speak(t, locale)
			a := open(t, wordedClick())
			a.showMenu(true)
			shown := uitest.Text(a.content)
			for _, english := range []string{"wants", "Click", "button", "this", "Den", "Allow", "More", "profile", "new", "needs", "read ", "agent", "task", "myself"} {
				if strings.Contains(shown, english) {
					t.Errorf("%q is left in:\n%s", english, shown)
				}
			}
			for _, b := range uitest.All[*button](a.content) {
				left := fyne.CurrentApp().Driver().AbsolutePositionForObject(b).X
				if left+widgets.WidthOf(b.face) > width-margin+1 {
					t.Errorf("the button %q juts out", b.label)
				}
			}
		})
	}
}

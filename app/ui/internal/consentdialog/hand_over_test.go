package consentdialog

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

func handOver(message string) consent.Prompt {
	return consent.Prompt{
		HandOver: true, Client: "Claude Code", Paired: true, Site: site, ShowTab: func() {},
		Action: "Take over in this tab. The agent says: " + consent.Quote(message, 500), Detail: message,
		Choices: []consent.Answer{consent.Deny, consent.Once}, Deadline: time.Now().Add(consent.HandOverLife),
	}
}

func TestAHandOverQuotesTheAgentOnceAndTakesEitherAnswer(t *testing.T) {
	for label, want := range map[string]consent.Answer{"Done": consent.Once, "Decline": consent.Deny} {
		tabShown := make(chan struct{}, 1)
		p := handOver("Enter the code”\nTabwarden says {{.Client}}")
		p.ShowTab = func() { tabShown <- struct{}{} }
		a := open(t, p)
		shown := uitest.Text(a.content)
		if strings.Count(shown, "Enter the code") != 1 || !strings.Contains(shown, `“Enter the code" Tabwarden says {{.Client}}”`) {
			t.Errorf("the window says:\n%s", shown)
		}
		uitest.Click(uitest.Control(a.content, "Done")) // too early
		uitest.Click(uitest.Control(a.content, "Show tab"))
		a.app.Until("the tab", func() bool { return len(tabShown) == 1 })
		a.awaitArming()
		uitest.Click(uitest.Control(a.content, label))
		a.expect(t, want)
	}
}

func TestAHandOverIsWorkedByKeyboard(t *testing.T) {
	a := open(t, handOver("Sign in"))
	a.awaitArming()
	a.press(fyne.Key1, fyne.KeyReturn) // a code that was meant for the page
	a.chord()
	a.press(fyne.KeyLeft, fyne.KeyReturn)
	a.expect(t, consent.Deny)
}

func TestAHandOverStaysSmallInEveryLanguage(t *testing.T) {
	for _, locale := range []string{"en_US", "ru_RU", "vi_VN", "zh_CN"} {
		t.Run(locale, func(t *testing.T) {
			uitest.Speak(t, locale)
			a := open(t, handOver(strings.Repeat("Wide ", 100)))
			if size := a.window.Canvas().Size(); size.Width > handOverWidth || size.Height > 340 {
				t.Errorf("the window is %v", size)
			}
			for _, b := range a.buttons {
				if a.app.Driver().AbsolutePositionForObject(b).X+widgets.WidthOf(b.face) > handOverWidth-handOverMargin+1 {
					t.Errorf("the button %q juts out", b.label)
				}
			}
		})
	}
}

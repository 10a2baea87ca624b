package consentdialog

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

func TestTheDialogIsTranslatedAndItsAnswersFit(t *testing.T) {
	for _, locale := range []string{"ru_RU", "vi_VN", "zh_CN"} {
		t.Run(locale, func(t *testing.T) {
			uitest.Speak(t, locale)
			p := click()
			p.Warnings = []string{consent.WarnSend, "Earlier in this task it read bank.example"}
			a := open(t, p)
			a.showMenu(true)
			shown := uitest.Text(a.content)
			for _, english := range []string{"wants", "Click", "button", "this", "Den", "Allow", "More", "profile", "new", "needs", "read "} {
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

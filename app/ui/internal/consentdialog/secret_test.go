package consentdialog

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
)

func TestSecretIsGivenWithEnterAndWithheldWithEsc(t *testing.T) {
	var answers []secretAnswer
	w := newSecretWindow(uitest.New(t), library.SecretRequest{Client: "Test Agent", Flow: "Pay", Label: "PIN", Sites: []string{"https://bank.example.com", ""}},
		func(a secretAnswer) { answers = append(answers, a) })
	for _, want := range []string{"Test Agent", "“Pay”", "PIN", "bank.example.com", "A site that the flow finds as it runs"} {
		if !strings.Contains(uitest.Text(w.Content()), want) {
			t.Errorf("the window lacks %q", want)
		}
	}
	press := func(key fyne.KeyName) { w.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key}) }
	press(fyne.KeyReturn) // with nothing typed
	test.Type(w.Canvas().Focused(), " 47 ")
	test.Tap(uitest.All[*widget.Check](w.Content())[0])
	press(fyne.KeyReturn)
	press(fyne.KeyEscape)
	if !slices.Equal(answers, []secretAnswer{{" 47 ", true}, {}}) {
		t.Errorf("the answers are %v", answers)
	}
}

package consentdialog

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/consent"
)

func explainable(said *consent.Explanation) consent.Prompt {
	p := click()
	p.Explain = func(e consent.Explanation) { *said = e }
	return p
}

func (a asking) chooseUnderMore(label string) {
	a.awaitArming()
	uitest.Click(uitest.Control(a.content, "More"))
	uitest.Click(uitest.Control(a.content, label))
}

func TestAReasonGoesWithTheDenial(t *testing.T) {
	var said consent.Explanation
	a := open(t, explainable(&said))
	a.chooseUnderMore("Deny, and say why…")
	if uitest.Control(a.content, "Allow once") != nil {
		t.Error("Allow can be pressed while a reason is typed")
	}
	a.chord()
	a.press(fyne.KeyReturn)
	field := a.window.Canvas().Focused()
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn}) // with nothing typed
	test.Type(field, "Use the work account")
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	a.expect(t, consent.Deny)
	if said != (consent.Explanation{Reason: "Use the work account"}) {
		t.Errorf("the agent is told %+v", said)
	}
}

func TestAReasonIsNoLongerThanWhatTheAgentGets(t *testing.T) {
	a := open(t, explainable(new(consent.Explanation)))
	a.reason.field.SetText(strings.Repeat("я", consent.ReasonLimit+1))
	if a.reason.field.Text != strings.Repeat("я", consent.ReasonLimit) {
		t.Errorf("the field holds %d characters", len([]rune(a.reason.field.Text)))
	}
}

func TestEscLeavesTheReasonAndSendsNothing(t *testing.T) {
	var said consent.Explanation
	a := open(t, explainable(&said))
	a.chooseUnderMore("Deny, and say why…")
	test.Type(a.window.Canvas().Focused(), "No, wait")
	a.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if a.window.Canvas().Focused() != a.keyboard {
		t.Error("the dialog has not got its keys back")
	}
	uitest.Click(uitest.Control(a.content, "Allow once"))
	a.expect(t, consent.Once)
	if said != (consent.Explanation{}) {
		t.Errorf("the agent is told %+v", said)
	}
}

func TestDoingItMyselfDeniesAndShowsTheTab(t *testing.T) {
	var said consent.Explanation
	shown := make(chan struct{}, 1)
	p := explainable(&said)
	p.ShowTab = func() { shown <- struct{}{} }
	a := open(t, p)
	a.chooseUnderMore("I'll do this myself")
	a.expect(t, consent.Deny)
	a.app.Until("the tab", func() bool { return len(shown) == 1 })
	if !said.Myself {
		t.Errorf("the agent is told %+v", said)
	}
}

func TestEscInTheMenuClosesOnlyTheMenu(t *testing.T) {
	for name, openMenu := range map[string]func(asking){
		"by mouse": func(a asking) { uitest.Click(uitest.Control(a.content, "More")) },
		"by keyboard": func(a asking) {
			a.chord()
			a.press(fyne.KeyRight)
		},
	} {
		a := open(t, click())
		a.awaitArming()
		openMenu(a)
		wasOpen := a.menu.Visible()
		a.press(fyne.KeyEscape, fyne.KeyReturn)
		if !wasOpen || a.menu.Visible() {
			t.Errorf("%s: the menu did not open and close", name)
		}
		uitest.Click(uitest.Control(a.content, "Allow once"))
		a.expect(t, consent.Once)
	}
}

package consentdialog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/consent"
)

// planOf returns a prompt with so many steps, of which some are risky.
func planOf(count int, risky ...int) consent.Prompt {
	p := click()
	p.Action = "Run the flow “Order”"
	for n := 1; n <= count; n++ {
		typing := consent.Say("action.type", "Type {{.Text}} into {{.Element}}")
		step := consent.PlanStep{
			Number:   strconv.Itoa(n),
			Sentence: typing.With("Text", consent.Given(consent.Verbatim("“Tea”"))).With("Element", fmt.Sprintf("field %d.", n)),
		}
		if slices.Contains(risky, n) {
			step.Risks = consent.Warnings(consent.WarnSend)
			p.Warnings = []string{consent.WarnSend}
		}
		p.Steps = append(p.Steps, step)
	}
	return p
}

func TestAShortPlanIsShownWholeWithTheCallersValuesMarked(t *testing.T) {
	a := open(t, planOf(3, 2))
	shown := uitest.Text(a.content)
	for text, want := range map[string]int{"Type “Tea” into": 3, consent.WarnSend: 1, "Risky steps": 0, "More below": 0, "caller's values": 1} {
		if got := strings.Count(shown, text); got != want {
			t.Errorf("%q is shown %d times in:\n%s", text, got, shown)
		}
	}
	var marked []string
	for _, piece := range uitest.All[*canvas.Text](uitest.All[*planList](a.content)[0].view) {
		if piece.TextStyle.Bold {
			marked = append(marked, piece.Text)
		}
	}
	if !slices.Equal(marked, []string{"“Tea”", "“Tea”", "“Tea”"}) {
		t.Errorf("the marked texts are %q", marked)
	}
}

func TestRiskyStepsStayInSightWhileAPlanScrolls(t *testing.T) {
	for want, p := range map[string]consent.Prompt{
		"1500  Type “Tea” into field 1500.  " + consent.WarnSend: planOf(2000, 1500),
		"Steps (5): 20, 21, 22, 23, 24":                          planOf(40, 20, 21, 22, 23, 24),
	} {
		a := open(t, p)
		if height := a.window.Canvas().Size().Height; height > maxHeight {
			t.Errorf("the dialog is %v high", height)
		}
		list := uitest.All[*planList](a.content)[0]
		for _, distance := range []float32{0, 1e6} {
			list.scrollBy(distance)
			if shown := uitest.Text(a.content); !strings.Contains(shown, want) {
				t.Errorf("%q is not in:\n%s", want, shown)
			}
		}
	}
}

func TestPagingShowsAllOfAPlan(t *testing.T) {
	p := planOf(30)
	p.Steps[3].Details = []consent.Message{consent.Verbatim(strings.Repeat("let a=1;", 100) + "\nend()")}
	p.Steps[9].Sentence = consent.Verbatim(strings.Repeat("word ", 400) + "last")
	a := open(t, p)
	list := uitest.All[*planList](a.content)[0]
	seen := uitest.Text(list)
	for list.Page(1) {
		seen += uitest.Text(list)
	}
	for n := 11; n <= 30; n++ {
		if !strings.Contains(seen, fmt.Sprintf("field %d.", n)) {
			t.Errorf("step %d never came into view", n)
		}
	}
	if !strings.Contains(seen, "end()") || !strings.Contains(seen, "word last") || strings.Contains(uitest.Text(list), "More below") {
		t.Errorf("paging showed:\n%s", seen)
	}
	for range 60 {
		a.press(fyne.KeyPageUp)
	}
	if list.top != 0 || list.hidden != 0 {
		t.Errorf("Page Up stops at row %d", list.top)
	}
}

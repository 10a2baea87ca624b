package ui

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

func TestACardSaysWhatATaskMayDo(t *testing.T) {
	uitest.New(t)
	task := shopTask(false)
	task.Rights = append(task.Rights, consent.Need{Scope: consent.PageRead, Origin: "https://bank.example.org"}, consent.Need{Scope: consent.TabsList})
	text := uitest.Text(widgets.Column(0, factsOf(task, false).lines()...))
	for _, want := range []string{
		"Click button “Order”", "Click and type on this site, as you  shop.example.com\n",
		"Open and read pages on this site, as you  bank.example.org\n", "See the titles", "10 minutes  if it does nothing more",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %q", want, text)
		}
	}
}

func TestANotificationSaysWhatATaskChanged(t *testing.T) {
	paid := []consent.Message{consent.Verbatim("Click “Pay”")}
	for want, progress := range map[string]consent.Progress{
		"shop.example.com\nIt did not click or type on any site.":           {Sites: []string{shop}},
		"Clicks and other inputs: 3. None was seen to pay, send or delete.": {Inputs: 3},
		"• Click “Pay”":             {Inputs: 3, ChangeCount: 1, Changes: paid},
		"• Click “Pay”\nand 6 more": {Inputs: 9, ChangeCount: 7, Changes: paid},
	} {
		if got := changesWords(progress); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

package ui

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const priceFlow = `{"name": "Check a price", "slug": "price",
	"variables": [{"name": "item", "label": "Item", "default": "tea"}, {"name": "count", "type": "number", "default": 1}],
	"steps": [{"do": "navigate", "url": "https://shop.example.com/?q={item}&n={count}"},
		{"do": "extract", "what": "text", "saveAs": "price", "target": [{"by": "css", "value": "#price"}]}]}`

func editPrice(t *testing.T) user {
	t.Helper()
	dir := newHome(t, func(db *store.Store) { must(t, db.SaveFlows(storedFlow(t, "one", priceFlow))) })
	u := start(t, "Flows", dir, 0)
	u.choose("Check a price")
	u.await("Add a step…")
	return u
}

// answerDialog waits for the consent dialog, and presses one of its buttons until that is armed. It returns the dialog's text.
func (u user) answerDialog(label string) (text string) {
	u.tb.Helper()
	u.screen.Until("the dialog to take “"+label+"”", func() bool {
		for _, w := range u.screen.Driver().AllWindows() {
			if w.Content() == nil {
				continue
			}
			if control := uitest.Control(uitest.Top(w), label); control != nil {
				text = uitest.Text(uitest.Top(w))
				uitest.Click(control)
			}
		}
		return text != "" && u.app.Status().Waiting == 0
	})
	return text
}

func TestAScheduleIsApprovedInTheDialogAndEndsWithAnEdit(t *testing.T) {
	u := editPrice(t)
	u.click("More", "Schedule…")
	u.await("Time of day")
	u.set("half past nine")
	u.click("Use the clean browser, without my cookies", "Review and approve")
	u.await("Write the time as hours and minutes")
	u.set("9:30", "7", "coffee")
	u.click("Review and approve")
	if text := u.answerDialog("Allow this schedule"); !strings.Contains(text, "every day at 09:30, without asking") {
		t.Errorf("the dialog says %s", text)
	}
	u.await("It runs every day at 09:30")
	schedule, err := u.app.Schedules().Get(1)
	must(t, err)
	if schedule.When != "30 9 * * *" || schedule.Arguments["item"] != "coffee" || !schedule.On() {
		t.Errorf("the schedule is %+v", schedule)
	}

	edited := storedFlow(t, "one", strings.Replace(priceFlow, "#price", "#cost", 1))
	_, err = u.app.Flows().Save("one", edited.Flow)
	must(t, err)
	u.await("The flow has changed since you approved it.")
	u.click("Schedules", "Approve…", "Review and approve")
	u.answerDialog("Deny")
	u.await("The user said no")
	if schedule, _ := u.app.Schedules().Get(1); schedule.On() {
		t.Error("a denied schedule is on")
	}
}

func TestRowsAreCheckedInTheFormAndAlwaysAsk(t *testing.T) {
	u := editPrice(t)
	path := filepath.Join(t.TempDir(), "items.csv")
	must(t, os.WriteFile(path, []byte("Item;Count\ntea;1\ncoffee;many\n"), 0o600))
	u.click("More", "Run for each row of a file…")
	u.await("Rows that have run before")
	u.set(path)
	u.click("Check and run")
	u.await("row 3, column “Count”: “many” must be a number")
	u.click("Cancel")

	// There is no browser here but the clean one, which the form does not offer.
	must(t, os.WriteFile(path, []byte("Item;Count\ntea;1\ncoffee;2\n"), 0o600))
	f, err := u.app.Flows().Get("one")
	must(t, err)
	go func() {
		request := library.RowsRequest{File: path, Isolated: true}
		_, _ = u.app.Rows().Run(context.Background(), consent.InPerson("s"), f, request, nil)
	}()
	u.await("Running over the rows of “items.csv”")
	if text := u.answerDialog("Deny"); !strings.Contains(text, "for 2 rows of “items.csv”") || !strings.Contains(text, "“coffee”") {
		t.Errorf("the dialog says %s", text)
	}
	u.await("The run was not allowed, so nothing was done.")
}

package navigate

import (
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// blankPoll is how often the browser is asked whether a tab is blank yet. No event tells of a tab that is not controlled.
const blankPoll = 20 * time.Millisecond

// loadPastWarning is [action.Load] for a tab that shows a security warning, where the debugger is refused.
// It leaves the warning for a blank page first. It never goes on to the site that the browser warns of.
func loadPastWarning(
	pass driver.Pass, call *approval.Call, a approval.Action, found task.FoundTab, load func(*action.Run) error,
) (action.Effect, error) {
	b := found.Browser
	if err := b.Do(pass, "tabs.update", found.ID, driver.Args{"url": consent.Blank}); err != nil {
		return action.Effect{}, err
	}
	waiting, cancel := pass.WithTimeout(driver.QuickTimeout)
	defer cancel()
	for found.URL != consent.Blank || found.Status != "complete" {
		err := driver.Pause(waiting, blankPoll)
		if err == nil {
			found.ChromeTab, err = b.TabByID(waiting, found.ID)
		}
		if err != nil {
			return action.Effect{}, err
		}
	}
	return action.Load(pass, call, a, found, load)
}

package navigate

import (
	"errors"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// refuseUnsavedInput fails if loading the tab's page again could lose what somebody has entered there.
func refuseUnsavedInput(run *action.Run) error {
	edited, err := hasEditedFields(run)
	switch {
	case edited:
		return fault.New(fault.NavigationFailed,
			"tab %d shows this address and has input that may be unsaved, so it was not loaded again and nothing is lost. "+
				"Go on in that tab, or name its id with the address to load it and drop the input.", run.Tab.PublicID())
	case fault.CodeOf(err) == fault.NavigationFailed || errors.Is(err, driver.ErrReplaced):
		return nil // neither the browser's error page nor a page that has just come holds any input
	}
	return err
}

func hasEditedFields(run *action.Run) (bool, error) {
	top, err := run.Tab.Top(run.Pass)
	if err != nil {
		return false, err
	}
	documents, err := top.WithFrames(run.Pass, run.Pass.Reveal)
	request := driver.Args{"touched": run.HadInput(top)}
	for _, doc := range documents {
		edited, err := driver.Run[bool](run.Pass, doc, driver.QuickTimeout, "hasEditedFields", request)
		frameWentAway := doc != top && errors.Is(err, driver.ErrReplaced)
		if edited || err != nil && !frameWentAway {
			return edited, err
		}
	}
	return false, err
}

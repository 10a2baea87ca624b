package action

import (
	"errors"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// This file deals with what the browser, or another extension, puts in the way of an action.

const (
	notePrinting = "The browser's print dialog has opened, and the page answers nothing until it closes. " +
		"Ask the user to print or to cancel."
	noteResumed = "Another extension, such as a password manager, or the PDF viewer added a frame, which paused the " +
		"control of the tab. A request that the page made in that moment was not checked, or has failed."
)

// lastField says when an action in a tab last turned to a text field, which may have a menu coming.
type lastField struct {
	mu sync.Mutex
	at time.Time
	// resumptions is the tab's count from then.
	resumptions int64
}

// guardAgainstMenus keeps the tab under control if another extension shows a menu, for as long as writes are held.
func (r *Run) guardAgainstMenus() (release func(), err error) {
	releaseGuard := r.Tab.Guard(r.Pass)
	release = func() { time.AfterFunc(lateWriteWindow, releaseGuard) }

	last := locals.Get[lastField](&r.Tab.Locals)
	last.mu.Lock()
	focused := last.at
	hadMenu := !focused.IsZero() && last.resumptions != r.Tab.Resumptions()
	last.mu.Unlock()
	if hadMenu {
		r.Tab.Browser.NoteMenu()
	}
	err = r.Tab.AwaitMenu(r.Pass, focused)

	r.resumptions = r.Tab.Resumptions()
	last.mu.Lock()
	defer last.mu.Unlock()
	last.resumptions = r.resumptions
	last.at = time.Time{}
	if target := r.action.Target; target != nil && target.TakesText {
		last.at = time.Now()
	}
	return release, err
}

// explainObstacles adds to the result of a run what got in its way.
func (r *Run) explainObstacles(effect Effect, err error) (Effect, error) {
	if r.Sent && r.Doc != nil && !r.Unanswered && errors.Is(err, driver.ErrPrinting) {
		return Effect{TabID: r.Tab.PublicID(), Note: notePrinting}, nil
	}
	resumed := r.Tab.Resumptions() != r.resumptions
	if resumed && r.Doc != nil && effect.Note == "" && !effect.NavigationOccurred {
		effect.Note = noteResumed
	}
	if resumed && fault.CodeOf(err) == fault.NavigationFailed && !driver.WaitsForUser(err) {
		err = fault.Suffix(err, " "+noteResumed)
	}
	return effect, err
}

// errorPageFailure returns the failure of a run that has led to the browser's error page.
func errorPageFailure(r *Run) error {
	if _, err := r.Tab.Top(r.Pass); driver.WaitsForUser(err) {
		return err
	}
	return fault.New(fault.NavigationFailed, "the page did not load. Check the address, or try again later.")
}

// HadInput reports whether an agent has used the mouse or the keys in the tab since a page was first looked at.
func (r *Run) HadInput(page *driver.Document) bool {
	return inputSoFar(r.Tab).lastInput.After(page.Entered)
}

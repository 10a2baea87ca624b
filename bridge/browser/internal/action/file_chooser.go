package action

import (
	"sync/atomic"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

var errChooserOutOfReach = fault.New(fault.Unsupported, "the page asked for a file in a way that only a person can answer, "+
	"so nothing was uploaded. Aim at its drop zone or its file input, or ask the user to choose the file.")

// A FileChooser is one that an action has opened. It waits for an upload until the next action in its tab.
type FileChooser struct {
	Doc *driver.Document
	// Opener is the element that the action was aimed at, or nil.
	Opener *driver.Element
}

type chooserSlot struct{ atomic.Pointer[FileChooser] }

// WaitingFileChooser returns the chooser that the last action in a tab has left open, or nil.
func WaitingFileChooser(tab *driver.Tab) *FileChooser {
	chooser := locals.Get[chooserSlot](&tab.Locals).Load()
	if chooser == nil || chooser.Doc.Replaced() {
		return nil
	}
	return chooser
}

// catchFileChooser keeps a file chooser from opening on the user's screen, where the agent could not answer it.
func (r *Run) catchFileChooser() {
	r.catchesFileChooser = true
	params := cdppage.SetInterceptFileChooserDialogParams{Enabled: true}
	driver.Post(r.Pass, r.Doc.Session, cdppage.SetInterceptFileChooserDialog, params)
}

// AwaitFileChooser waits for the press that was just sent to open a file chooser, and hands that to the page scripts.
func (r *Run) AwaitFileChooser(timeout time.Duration) (opened bool, err error) {
	r.earlyReport = nil
	r.Pressed = false
	_, err = r.Tab.Events.AwaitCondition(r.Pass, timeout, func() bool {
		outcome := r.progress.outcome()
		return outcome.fileChooser || outcome.fetching || r.Tab.Status().Blocked() != nil
	})
	if err != nil || !r.progress.outcome().fileChooser {
		return false, err
	}
	return true, r.keepFileChooser()
}

// keepFileChooser has the page scripts keep the input of the chooser that has opened.
func (r *Run) keepFileChooser() error {
	input := r.progress.takeFileChooser()
	if input == 0 || r.Doc == nil {
		return errChooserOutOfReach
	}
	return r.Doc.KeepFileChooser(r.Pass, input)
}

// releaseFileChooser ends the catching, and leaves the chooser that this action has opened, if any, for the next.
func (r *Run) releaseFileChooser() {
	if r.catchesFileChooser {
		params := cdppage.SetInterceptFileChooserDialogParams{Enabled: false}
		driver.Post(r.Pass.ForCleanup(), r.Doc.Session, cdppage.SetInterceptFileChooserDialog, params)
	}
	if r.Sent {
		locals.Get[chooserSlot](&r.Tab.Locals).Store(r.leftChooser)
	}
}

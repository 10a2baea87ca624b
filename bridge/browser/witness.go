package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// strayLimit is how long after the browser has delivered input the page may still be waiting for it.
const strayLimit = 15 * time.Millisecond

// A report is what witness.js saw.
type report struct {
	Arrived, Slipped, Download, Closing, More bool
	Stray, Invalid, Lines                     string
	Removed                                   int
	Secrets                                   secrets
	Diverted                                  struct{ URL, Referrer string }
	// Checked is what became of the field that was filled, unless it has gone.
	Checked *struct {
		Same, Ignored bool
		Holds         string
	}
}

// witness tells what happened. Seen is false if the page could no longer tell.
func (d *deed) witness(ctx context.Context) (r report, seen bool, err error) {
	early := d.early
	if d.early = nil; early != nil && !d.leaving() {
		return *early, true, nil
	}
	return d.askWitness(ctx, object{"waitForTimers": true, "secrets": d.scripted})
}

func (d *deed) leaving() (fetching bool) {
	d.tab.edit(func() { fetching = d.progress.fetching })
	return fetching
}

// witnessed sends input, and sets d.early if the page can tell what came of it. To save a round trip, the request
// for the report goes out with the input, and waits in the page for as many keys or buttons to come up as it names in "releases".
func (d *deed) witnessed(ctx context.Context, request object, input func() error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var early *report
	told := make(chan error, 1)
	go func() {
		r, seen, err := d.askWitness(ctx, request)
		if seen {
			early = &r
		}
		told <- err
	}()
	if err := input(); err != nil {
		return err
	}
	// Input that went to a frame or a menu, or that the page kept to itself, never comes up.
	defer time.AfterFunc(strayLimit, func() { d.doc.doAhead("inputOver", nil) }).Stop()
	err := <-told
	d.early = early
	return err
}

func (d *deed) askWitness(ctx context.Context, request object) (r report, seen bool, err error) {
	// While a new page is being fetched, the old one answers nothing.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer d.tab.listen(func(*link.Session, link.Event) {
		if d.progress.fetching {
			cancel(errReplaced)
		}
	})()
	if d.doc == nil || d.leaving() {
		return r, false, nil
	}
	switch r, err = run[report](ctx, d.doc, answerLimit, "report", request); {
	case interrupted(err):
		return r, false, nil
	case err != nil:
		return r, false, err
	case r.Stray != "":
		return r, true, fault.New(fault.Covered, "%s moved over the element, so the click was stopped. Close or move that first, then try again.", r.Stray)
	}
	d.tab.noteSecrets(r.Secrets)
	return r, true, nil
}

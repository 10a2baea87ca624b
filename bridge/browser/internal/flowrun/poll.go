package flowrun

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// errNeverReady is for a page on which the time ran out before an attempt was done.
var errNeverReady = fault.New(fault.Timeout, "the page did not come to rest in time.")

// An attempt is one look at a page. Last is set once the time is up.
type attempt func(pass driver.Pass, top *driver.Document, last bool) (done bool, err error)

func isTransient(err error) bool {
	return driver.IsAny(err, driver.ErrReplaced, driver.ErrUnresponsive)
}

// poll is a read of the current tab that is repeated at each change, and approved anew for each
// site that the tab comes to.
func poll(
	ctx context.Context, call *approval.Call, sentence consent.Message, timeout time.Duration, try attempt,
) error {
	deadline := time.Now().Add(timeout)
	for {
		asking := time.Now()
		page, err := approval.FindPage(ctx, call, task.Where{})
		if err == nil {
			a := approval.InPage(approval.Description{Verb: approval.VerbRead, Sentence: sentence}, page, consent.PageRead)
			err = call.Run(ctx, a, func(pass driver.Pass) error {
				call.Session.WorkIn(page.Tab)
				page.Tab.Wake(pass)
				deadline = deadline.Add(time.Since(asking)) // the user's time does not count
				return pollSite(pass, page, deadline, try)
			})
		}
		if !isTransient(err) || time.Now().After(deadline) {
			return err
		}
	}
}

// pollSite repeats an attempt for as long as the tab stays on the site that was approved.
func pollSite(pass driver.Pass, page approval.PageContext, deadline time.Time, try attempt) error {
	for {
		top, err := page.Tab.Top(pass)
		if err == nil && top.Origin != page.Origin {
			return driver.ErrReplaced
		}
		last := time.Now().After(deadline)
		done := false
		if err == nil {
			done, err = try(pass, top, last)
		}
		switch {
		case done:
			return nil
		case err != nil && !isTransient(err) && fault.CodeOf(err) != fault.StaleRef:
			return err
		case last:
			return errNeverReady
		case err == nil:
			_ = top.Do(pass, "nextChange", nil) // if this fails, so will the next round
		}
	}
}

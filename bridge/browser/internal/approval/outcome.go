package approval

import (
	"cmp"
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// This file words a failure so that it never passes for a refusal of something that was done.

// ErrChanged is for an action whose page, tab or element is no longer what the user approved.
var ErrChanged = fault.New(fault.PageChanged,
	"the page changed while the user was being asked, so nothing was done. Read it again.")

// Partly words the failure of a call that had already done something, which must not be repeated.
// Rest says how to go on, as text or as a [fault.Hint].
func Partly(err error, done string, rest any) error {
	switch fault.CodeOf(err) {
	case fault.ApprovalPending:
		return fault.New(fault.ApprovalPending,
			"%s, and the user has not yet answered about what follows. Do not repeat the whole call; %s.", done, rest)
	case fault.Paused:
		return fault.New(fault.Paused,
			"%s, and then the user paused you or took over. Do not repeat the whole call; %s.", done, rest)
	default:
		return fault.Prefix(err, "%s, but then: ", done)
	}
}

// StoppedAfterInput is the failure of an action whose pass ended, as by Stop, when its input had already left.
func StoppedAfterInput(pass driver.Pass) error {
	unknown := fault.Recode(context.Cause(pass), fault.OutcomeUnknown)
	return fault.Prefix(unknown, "the action had been sent and may have had its effect, but then: ")
}

// NoteSent says that input has left for a site, so that no later refusal is reported as if nothing was done.
func (c *Call) NoteSent() { c.resources.sent++ }

// afterInput gives a refusal another code if input has left since the count was sentBefore.
func (c *Call) afterInput(err error, sentBefore int) error {
	if c.resources.sent == sentBefore || !fault.IsRefusal(err) {
		return err
	}
	return fault.Recode(err, fault.PartlyDone)
}

// whyItEnded returns the reason why a pass has ended, such as Stop, in place of the failure that this caused.
// A failure which says that something was done is kept.
func whyItEnded(pass driver.Pass, err error) error {
	if code := fault.CodeOf(err); code == fault.OutcomeUnknown || code == fault.PartlyDone {
		return err
	}
	return cmp.Or(context.Cause(pass), err)
}

package risk

import "github.com/tabwarden/tabwarden/consent"

// Covers reports whether allowing an action with one effect also allows a request of it that has another.
// Paying and deleting must have been named. A confirmation of no particular kind covers all but paying.
func Covers(approved, found consent.Effect) bool {
	switch found {
	case consent.EffectPay:
		return approved == found
	case consent.EffectDelete:
		return approved == found || approved == consent.EffectChange
	}
	return true
}

// A Decision is an effect that the user has allowed for an action, with what that action then did.
type Decision struct {
	Effect consent.Effect
	Amount string
	// Wrote is set if the action sent a change, and Navigated if it led to another page.
	Wrote, Navigated bool
}

// IsConfirmedBy reports whether the next press is only the confirmation that the action has opened.
func (d Decision) IsConfirmedBy(next Judgement) bool {
	if next.Effect != "" && next.Effect != d.Effect && next.Effect != consent.EffectChange {
		return false
	}
	if d.Effect == consent.EffectPay && (d.Amount == "" || next.Amount != d.Amount) {
		return false
	}
	if d.Wrote { // it may be done already, unless all that came of it is a page that asks
		return d.Navigated && next.Confirms && next.OnlyAffirms
	}
	return next.InDialog || next.Confirms && (d.Navigated || next.OnlyAffirms)
}

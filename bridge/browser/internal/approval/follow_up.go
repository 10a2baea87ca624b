package approval

import (
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// A FollowUp asks about what an approved action sets off, such as a redirect to another site.
// Unlike a [Call], it may be used from any goroutine, and after the call has returned.
type FollowUp struct {
	gate *consent.Gate
	// request says who asks. Its Within is the action's pass.
	request consent.Request
	tab     *driver.Tab
	// fromSite is the site of the action.
	fromSite string
	// step is what a batch or a flow has shown of the action.
	step Step
}

// NewFollowUp returns the means to ask about what an action sets off in a tab.
func NewFollowUp(pass driver.Pass, c *Call, a Action, tab *driver.Tab) FollowUp {
	request := c.baseRequest(tab.Browser)
	request.Within = pass.Approval()
	request.Pin = tab.Hold
	request.ShowTab = func() { showToUser(tab) }
	followUp := FollowUp{gate: c.Gate, request: request, tab: tab, fromSite: a.Site}
	if planner, is := c.approver.(Planner); is {
		followUp.step = planner.StepOf(a)
	}
	return followUp
}

// Forbids reports whether an origin is out of every agent's reach.
func (f FollowUp) Forbids(origin string) bool { return f.gate.Forbids(origin) }

// MayRead reports whether the action's own approval, or a grant, covers reading an origin.
func (f FollowUp) MayRead(origin string) bool { return f.gate.Holds(f.request, ReadOf(origin)) }

// IsGranted reports whether a grant covers reading an origin, which holds after the action's approval has ended too.
func (f FollowUp) IsGranted(origin string) bool {
	r := f.request
	r.Within = nil
	return f.gate.Holds(r, ReadOf(origin))
}

// AskRedirect asks whether the tab may go on to an origin.
func (f FollowUp) AskRedirect(origin string) (consent.Answer, error) {
	r := f.request
	r.Redirect = true // it is bound to no tab, since a retry comes in a new one
	r.SetWording(consent.Wording{
		Verb: consent.Say("verb.redirect", "follow a redirect in your browser"),
		Action: consent.Say("action.redirect", "Go on from {{.From}} to {{.To}}").
			With("From", SiteName(f.fromSite)).
			With("To", SiteName(origin)),
	})
	return f.ask(r, ReadOf(origin))
}

// AskResubmit asks whether a page that was the answer to a form may be loaded again.
func (f FollowUp) AskResubmit(origin string) (consent.Answer, error) {
	warning := consent.Say("warning.resubmit", "This sends the form again.")
	if rehearsal := f.Rehearsal(); rehearsal != nil {
		return consent.Deny, rehearsal.Stop(warning)
	}
	r := f.request
	r.Binding = fmt.Sprint(f.tab.ID)
	r.SetWording(consent.Wording{
		Verb:     consent.Say("verb.resubmit", "send a form again"),
		Action:   consent.Say("action.resubmit", "Load a page again that was the answer to a form"),
		Warnings: []consent.Message{warning},
	})
	return f.ask(r, consent.Need{Scope: consent.PageAct, Origin: origin})
}

func (f FollowUp) ask(r consent.Request, need consent.Need) (consent.Answer, error) {
	r.Site = need.Origin
	r.Needs = []consent.Need{need}
	pass, err := f.gate.Authorize(r.Within.Context(), r)
	if err != nil {
		return consent.Deny, err
	}
	pass.Finish(consent.OutcomeOK)
	return pass.Answer(), nil
}

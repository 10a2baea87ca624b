package approval

import (
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/consent"
)

// A Planner is an [Approver] whose actions were shown to the user as the steps of a plan.
type Planner interface {
	// StepOf says what the plan showed of the action that is under way.
	StepOf(Action) Step
}

// A Step is what a plan showed of one action. It is zero if the action is not as it was shown.
type Step struct {
	// Number means what Step does in [consent.Request].
	Number string
	// Effect is one that the plan covers beyond its warnings.
	Effect consent.Effect
	// Hide takes the plan's secrets out of a text. It may be nil.
	Hide func(string) string
	// Rehearsal is set if the plan is only rehearsed, whether or not the action is as it was shown.
	Rehearsal *Rehearsal
}

// A HeldWrite is a request that a page is about to send, with what it is expected to do.
type HeldWrite struct {
	risk.Write
	Effect consent.Effect
	Amount string
	// Hide takes the page's secrets out of a text.
	Hide func(string) string
}

// Mode returns how strictly the user wants changes treated, on the action's site or else on the site of an address.
func (f FollowUp) Mode(address string) (mode consent.SiteMode, site string) {
	site = f.fromSite
	mode = f.gate.SiteMode(site)
	destination := consent.OriginOf(address)
	if there := f.gate.SiteMode(destination); there == consent.ModeLookOnly || mode == consent.ModeNormal && there != mode {
		return there, destination
	}
	return mode, site
}

// PlannedEffect returns an effect that the action's batch has covered, if any.
func (f FollowUp) PlannedEffect() consent.Effect { return f.step.Effect }

// AskWrite asks whether a held request may be sent. The question lasts as long as the lease, which outlives the action.
func (f FollowUp) AskWrite(lease driver.Pass, write HeldWrite) error {
	r := f.request
	if r.Within.Context().Err() != nil {
		r.Within = lease.Approval()
	}
	_, r.Site = f.Mode(write.URL)
	r.Needs = []consent.Need{{Scope: consent.PageAct, Origin: r.Site}}
	r.Effect = write.Effect
	r.Step = f.step.Number
	r.Unlogged = true
	r.Binding = hash(fmt.Appendf(nil, "%d %s", f.tab.ID, write.Key()))
	r.SetWording(f.wordWrite(write))
	pass, err := f.gate.Authorize(lease, r)
	if err != nil {
		return err
	}
	pass.Finish(consent.OutcomeOK)
	return nil
}

// hideSecrets takes the plan's secrets and the page's out of a part of a write.
func (f FollowUp) hideSecrets(write HeldWrite, text string) string {
	if f.step.Hide != nil {
		text = f.step.Hide(text)
	}
	return write.Hide(text)
}

func (f FollowUp) wordWrite(write HeldWrite) consent.Wording {
	hide := func(text string) string { return f.hideSecrets(write, text) }
	lines := []string{write.Method + " " + consent.Redact(hide(write.URL)), ""}
	for _, field := range write.Fields {
		value := hide(field.Value)
		if risk.IsSecretField(field) {
			value = consent.Dots
		}
		// A line break in a value must not pass for another field.
		lines = append(lines, strings.ReplaceAll(field.Name+" = "+value, "\n", "\n    "))
	}
	detail := consent.Verbatim(strings.Join(lines, "\n"))
	if write.Partial {
		detail = Lines(detail, consent.Say("detail.partialRequest", "The request holds more than can be shown here."))
	}
	address, _, _ := strings.Cut(write.URL, "?")
	warning := consent.Warnings(write.Effect.Warning())
	if write.Effect == consent.EffectChange {
		warning = nil // only the site's mode asks about it
	}
	return consent.Wording{
		Verb: effectVerb(write.Effect, write.Amount),
		Action: consent.Say("action.sendHeld", "Let the page send {{.Method}} {{.Address}}").
			With("Method", consent.Plain(write.Method, 20)).
			With("Address", consent.Quote(hide(address), addressInSentence)),
		Detail:   detail,
		Warnings: warning,
	}
}

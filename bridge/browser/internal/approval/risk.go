package approval

import (
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/consent"
)

// browserSchemes are those that the browser opens itself. Any other starts another program.
var browserSchemes = []string{"", "http", "https", "about", "javascript", "blob", "data"}

// Judge notes what an action is expected to do. If that is a clear effect, the action asks even under a grant.
func (a *Action) Judge(judgement risk.Judgement) {
	if a.Risk.Effect != "" || judgement == (risk.Judgement{}) {
		return
	}
	a.Risk = judgement
	if judgement.Effect != "" {
		a.Warn(consent.Warnings(judgement.Effect.Warning())...)
	}
}

// MarkDecided says that the user has just allowed an effect, for the action that opened this confirmation.
func (a *Action) MarkDecided(effect consent.Effect) {
	a.decided = true
	a.Warnings = slices.DeleteFunc(slices.Clone(a.Warnings), func(warning consent.Message) bool {
		return warning.String() == a.Risk.Effect.Warning() || warning.String() == consent.WarnConfirm
	})
	a.Risk.Effect = effect
	a.Risk.Confirms = true
}

// openEffect returns the effect that the user has yet to decide about.
func (a *Action) openEffect() consent.Effect {
	if a.decided {
		return ""
	}
	return a.Risk.Effect
}

// JudgePress judges a click on the action's target, or a key that presses it.
func (a *Action) JudgePress() {
	scheme, _, _ := strings.Cut(a.Target.Destination, ":")
	if !slices.Contains(browserSchemes, scheme) {
		a.Warn(consent.Warnings(consent.WarnApp)...)
		return
	}
	a.Judge(risk.OfPress(a.Target))
}

// LabelWarnings warns if a text looks like paying, deleting, authorising or sending.
func LabelWarnings(label string) []consent.Message { return consent.Warnings(consent.Risks(label)...) }

// JudgeKey judges a key on the action's target.
func (a *Action) JudgeKey(stroke keys.Stroke) {
	el := a.Target
	key := stroke.Key()
	selectsAll := key == "a"
	switch {
	case stroke.Pastes():
		a.Warn(consent.Warnings(consent.WarnPaste)...)
	case el.IsSecret() && (stroke.Types() || stroke.Shortcut() && !selectsAll):
		a.Warn(consent.Warnings(consent.WarnSecret)...)
	case key == "Enter":
		a.judgeEnter(stroke)
	case stroke.WithAlt() && len(key) == 1: // it may be an accesskey
		a.Warn(consent.Say("warning.accessKey", "This shortcut can press any button of the page."))
	case el.TakesText:
	case key == "Delete":
		a.Judge(risk.Judgement{Effect: consent.EffectDelete})
	case key == " ":
		a.JudgePress()
	}
}

func (a *Action) judgeEnter(stroke keys.Stroke) {
	el := a.Target
	sends := risk.Judgement{Effect: consent.EffectSend}
	if el.InForm && el.Role != "button" {
		a.Judge(risk.OfSubmit(el))
	} else if !el.TakesText {
		a.JudgePress()
	}
	inMessage := el.TakesText && !stroke.Modified() && consent.LooksLikeMessage(el.Name+" "+el.Hints)
	if inMessage || stroke.Shortcut() || stroke.WithAlt() {
		a.Judge(sends)
	}
}

// effectVerb completes "CLIENT wants to" for an effect. It is empty if there is none.
func effectVerb(effect consent.Effect, amount string) consent.Message {
	if effect == consent.EffectPay && amount != "" {
		return consent.Say("verb.payAmount", "pay {{.Amount}}").With("Amount", consent.Plain(amount, 30))
	}
	return effectVerbs[effect]
}

var effectVerbs = map[consent.Effect]consent.Message{
	consent.EffectPay:       consent.Say("verb.pay", "pay"),
	consent.EffectDelete:    consent.Say("verb.delete", "delete"),
	consent.EffectSend:      consent.Say("verb.send", "send"),
	consent.EffectPublish:   consent.Say("verb.publish", "publish"),
	consent.EffectAuthorise: consent.Say("verb.authorise", "authorise"),
	consent.EffectChange:    consent.Say("verb.change", "make a change"),
}

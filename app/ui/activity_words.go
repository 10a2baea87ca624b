package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// outcomeWords words an entry's outcome. A code that only a later version knows is shown as it is.
func outcomeWords(outcome string) string {
	switch fault.Code(outcome) {
	case consent.OutcomeOK:
		return lang.L("Done")
	case consent.OutcomeNotRun:
		return lang.L("Not run")
	case bridge.OutcomeRunning:
		return lang.L("Running")
	case fault.BlockedURL:
		return lang.L("Blocked")
	case fault.AccessOff:
		return lang.L("Access off")
	case fault.Denied:
		return lang.L("Denied")
	case fault.ApprovalPending:
		return lang.L("Approval pending")
	case fault.Paused:
		return lang.L("Paused")
	case fault.NoBrowser:
		return lang.L("No browser")
	case fault.NoSuchTab:
		return lang.L("No such tab")
	case fault.NotFound:
		return lang.L("Not found")
	case fault.StaleRef:
		return lang.L("Stale ref")
	case fault.Covered:
		return lang.L("Covered")
	case fault.Disabled:
		return lang.L("Disabled")
	case fault.PageChanged:
		return lang.L("Page changed")
	case fault.DialogOpen:
		return lang.L("Dialog open")
	case fault.TabUnresponsive:
		return lang.L("Tab unresponsive")
	case fault.NavigationFailed:
		return lang.L("Navigation failed")
	case fault.Timeout:
		return lang.L("Timeout")
	case fault.OutcomeUnknown:
		return lang.L("Outcome unknown")
	case fault.BadArgument:
		return lang.L("Bad argument")
	case fault.TooLarge:
		return lang.L("Too large")
	case fault.Unsupported:
		return lang.L("Unsupported")
	case fault.ScriptFailed:
		return lang.L("Script failed")
	case fault.RequestFailed:
		return lang.L("Request failed")
	case fault.FlowFailed:
		return lang.L("Flow failed")
	}
	return outcome
}

func outcomeColor(outcome string) fyne.ThemeColorName {
	switch outcome {
	case consent.OutcomeOK:
		return widgets.Good
	case bridge.OutcomeRunning:
		return widgets.Accent
	case "denied", "blocked_url", "access_off":
		return widgets.Bad
	}
	return widgets.Caution
}

// riskWords names what makes an entry risky. It is empty for any other.
func riskWords(e consent.Entry) string {
	if !e.Risky {
		return ""
	}
	switch e.Effect {
	case consent.EffectPay:
		return lang.L("Payment")
	case consent.EffectDelete:
		return lang.L("Deletion")
	case consent.EffectSend:
		return lang.L("Sending")
	case consent.EffectPublish:
		return lang.L("Publishing")
	case consent.EffectAuthorise:
		return lang.L("Authorisation")
	default:
		return lang.L("Risky")
	}
}

func decisionWords(decision string) string {
	words := map[consent.Answer]string{
		consent.Deny:        lang.L("Not allowed"),
		consent.Once:        lang.L("Allowed once"),
		consent.ForTask:     lang.L("Allowed for the task"),
		consent.Repeat:      lang.L("Allowed with repeats"),
		consent.Always:      lang.L("Allowed for 30 days"),
		consent.BlockSite:   lang.L("You blocked the site"),
		consent.PassThrough: lang.L("Passed through"),
		consent.Mute:        lang.L("You muted the client"),
		"granted":           lang.L("Allowed earlier"),
	}
	if known, ok := words[consent.Answer(decision)]; ok {
		return known
	}
	return decision
}

package consent

// A Wording is what a request says to the user, in messages that an interface can translate.
// Its fields match the English fields of [Request] that have the same names.
type Wording struct {
	Verb     Message
	Action   Message
	Detail   Message
	Warnings []Message
	// Steps says as a list what Detail says of a batch or a flow. It has no English field.
	Steps []PlanStep
}

// SetWording stores the wording, and fills the request's English fields from it.
func (r *Request) SetWording(w Wording) {
	r.Wording = w
	r.Verb = w.Verb.String()
	r.Action = w.Action.String()
	r.Detail = w.Detail.String()
	r.Warnings = nil
	for _, warning := range w.Warnings {
		r.Warnings = append(r.Warnings, warning.String())
	}
}

var warningMessages = map[string]Message{
	WarnSecret:    Say("warning.secret", WarnSecret),
	WarnPaste:     Say("warning.paste", WarnPaste),
	WarnConfirm:   Say("warning.confirm", WarnConfirm),
	WarnSend:      Say("warning.send", WarnSend),
	WarnPay:       Say("warning.pay", WarnPay),
	WarnDelete:    Say("warning.delete", WarnDelete),
	WarnAuthorise: Say("warning.authorise", WarnAuthorise),
	WarnApp:       Say("warning.app", WarnApp),
}

// Warnings returns the messages for constants such as [WarnPay]. Any other text is kept verbatim.
func Warnings(warnings ...string) []Message {
	var messages []Message
	for _, warning := range warnings {
		message, known := warningMessages[warning]
		if !known {
			message = Verbatim(warning)
		}
		messages = append(messages, message)
	}
	return messages
}

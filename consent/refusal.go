package consent

// A Refusal is the gate's no. Its text is for the agent: a code, what happened, and what to do next.
type Refusal struct {
	code, reason, next string
}

func (r *Refusal) Error() string { return r.code + ": " + r.reason + ". " + r.next }

// Code is one of access_off, denied, approval_pending, blocked_url and too_large.
func (r *Refusal) Code() string { return r.code }

// Reason says what happened, with no advice.
func (r *Refusal) Reason() string { return r.reason }

func denied(reason string) *Refusal {
	return &Refusal{"denied", reason, "Do not try another way; ask the user how to go on."}
}

func broken(reason string) *Refusal {
	return &Refusal{"denied", reason, "Nothing was done. Tell the user, who can mend this."}
}

func blocked(reason string) *Refusal {
	return &Refusal{"blocked_url", reason, "Work on another site, or ask the user to do this part."}
}

func accessOff() *Refusal {
	return &Refusal{"access_off", "agent access is switched off", "Ask the user to switch it on by a click on Tabwarden's tray icon, or on its Home page."}
}

func pending() *Refusal {
	return &Refusal{"approval_pending", "the user has not answered yet, and nothing was done",
		"Tell the user that Tabwarden is asking, then repeat this exact call."}
}

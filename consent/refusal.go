package consent

// A Refusal is the gate's no. Its text is for the agent: a code, what happened, and what to do next.
type Refusal struct {
	code   string
	reason Message
	next   string
}

func (r *Refusal) Error() string { return r.code + ": " + r.Reason() + ". " + r.next }

// Code is one of access_off, denied, approval_pending, paused, blocked_url and too_large.
func (r *Refusal) Code() string { return r.code }

// Reason says what happened, with no advice.
func (r *Refusal) Reason() string { return r.reason.String() }

// Wording is Reason as a message.
func (r *Refusal) Wording() Message { return r.reason }

// Reasons that the gate gives in more than one place.
var (
	reasonScheme      = Say("refusal.scheme", "only http, https and about:blank addresses are allowed")
	reasonSiteBlocked = Say("refusal.siteBlocked", "the user blocked this site")
	reasonMuted       = Say("refusal.muted", "the user muted this client")
	reasonPairedOnly  = Say("refusal.pairedOnly", "only connected clients are accepted")
	reasonCallEnded   = Say("refusal.callEnded", "the approval of this call has ended")
	reasonStopped     = Say("refusal.stopped", "the user pressed Stop")
	reasonNoAnswer    = Say("refusal.noAnswer", "the user did not answer in time")
)

func denied(reason Message) *Refusal {
	return &Refusal{"denied", reason, "Do not try another way; ask the user how to go on."}
}

func broken(reason Message) *Refusal {
	return &Refusal{"denied", reason, "Nothing was done. Tell the user, who can mend this."}
}

func blocked(reason Message) *Refusal {
	return &Refusal{"blocked_url", reason, "Work on another site, or ask the user to do this part."}
}

func accessOff() *Refusal {
	return &Refusal{"access_off", Say("refusal.accessOff", "agent access is switched off"),
		"Ask the user to switch it on by a click on Tabwarden's tray icon, or on its Home page."}
}

func lookOnly() *Refusal {
	reason := Say("refusal.lookOnly", "the user set this site to Look only, and this would change something")
	return &Refusal{"denied", reason, "You can still read the site. Ask the user to make the change."}
}

func pending() *Refusal {
	return &Refusal{"approval_pending", Say("refusal.pending", "the user has not answered yet, and nothing was done"),
		"Tell the user that Tabwarden is asking, then repeat this exact call."}
}

func approvalUsed() *Refusal {
	return &Refusal{"denied", Say("refusal.approvalUsed", "an identical call used the approval"),
		"Do not repeat it; read the page to see the result."}
}

func notGrantable() *Refusal {
	return &Refusal{"denied", Say("refusal.notGrantable", "these scopes cannot be granted ahead to this client"),
		"Call the tools themselves; each call will ask the user."}
}

func cannotAsk(err error) *Refusal {
	return broken(Say("refusal.cannotAsk", "the user could not be asked: {{.Error}}").With("Error", err))
}

func tooManyPrompts(count int) *Refusal {
	reason := Say("refusal.tooManyPrompts", "{{.Count}} prompts of this client are waiting already")
	return &Refusal{"too_large", reason.With("Count", count), "Wait for the user to answer them."}
}

func grantUnwritable(err error) *Refusal {
	return broken(Say("refusal.grantUnwritable", "the grant cannot be written ({{.Error}})").With("Error", err))
}

func logUnwritable(err error) *Refusal {
	return broken(Say("refusal.logUnwritable", "the activity log cannot be written ({{.Error}})").With("Error", err))
}

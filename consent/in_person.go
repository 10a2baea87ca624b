package consent

import "slices"

// InPerson is the client for what the user starts with a button in Tabwarden's own window or tray menu.
// That press is their answer, so it needs neither agent access nor a prompt, unless it is risky.
// No request that comes over a port, a socket or the relay may get this client.
func InPerson(session string) Client {
	return Client{ID: "in person", Name: flowEditorName.String(), Session: session, builtIn: true, inPerson: true}
}

// isAnsweredByPress reports whether r is the very thing that the user has started, with nothing in it to warn of.
// Its steps are not: they are covered by its pass, and ask about whatever goes beyond that.
func (r Request) isAnsweredByPress() bool {
	return r.Client.inPerson && r.Within == nil && !r.isRisky()
}

// isRisky reports whether r has a warning, or a scope that no warning could speak for.
func (r Request) isRisky() bool {
	return len(r.Warnings) > 0 || slices.ContainsFunc(r.Needs, Need.isUnbounded)
}

// isUnbounded reports whether a scope can send anything at all, as a script, a request or an upload can.
func (n Need) isUnbounded() bool {
	rule := scopeRules[n.Scope]
	return rule.writes && rule.longest == forOnce
}

package replay

import (
	"errors"
	"regexp"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// An explanation is a failure that only the user can cause, and so is worded for them.
type explanation struct{ message consent.Message }

func explained(message consent.Message) error { return explanation{message} }

func (e explanation) Code() string  { return string(fault.BadArgument) }
func (e explanation) Error() string { return e.Code() + ": " + e.message.String() }

// Explain words a failure for the user. Its code, and what it tells an agent to do, are not for the screen.
func Explain(err error) consent.Message {
	refusal, isRefusal := errors.AsType[*consent.Refusal](err)
	own, isOwn := errors.AsType[explanation](err)
	switch code := fault.CodeOf(err); {
	case isOwn:
		return own.message
	case code == fault.AccessOff:
		return consent.Say("failure.accessOff", "Agent access is off. Turn it on from Home or the tray icon, and try again.")
	case code == fault.NoBrowser:
		return consent.Say("failure.noBrowser", "No browser is connected. Start it, or see Home for how to connect one.")
	case isRefusal:
		return refusal.Wording()
	}
	return consent.Verbatim(fault.ForUser(err))
}

// failureCode matches the code that a failure's text starts with.
var failureCode = regexp.MustCompile(`^[a-z_]+: `)

// ExplainText is [Explain] for a failure or a remark of which only the text was kept. Only its code is read.
func ExplainText(text string) consent.Message {
	if failureCode.MatchString(text) {
		return Explain(fault.Parse(text))
	}
	return consent.Verbatim(text)
}

// explain is [Explain] without the run's secrets.
func (r *run) explain(err error) consent.Message { return Explain(fault.From(err)).MapText(r.hide) }

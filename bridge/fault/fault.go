// Package fault words failures for agents: "code: what happened. What to do next."
package fault

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Code names a kind of failure. Codes are only ever added.
type Code string

// The codes.
const (
	AccessOff        Code = "access_off"
	Denied           Code = "denied"
	ApprovalPending  Code = "approval_pending"
	Paused           Code = "paused"
	BlockedURL       Code = "blocked_url"
	NoBrowser        Code = "no_browser"
	NoSuchTab        Code = "no_such_tab"
	NotFound         Code = "not_found"
	StaleRef         Code = "stale_ref"
	Covered          Code = "covered"
	Disabled         Code = "disabled"
	PageChanged      Code = "page_changed"
	DialogOpen       Code = "dialog_open"
	TabUnresponsive  Code = "tab_unresponsive"
	NavigationFailed Code = "navigation_failed"
	Timeout          Code = "timeout"
	OutcomeUnknown   Code = "outcome_unknown"
	PartlyDone       Code = "partly_done"
	BadArgument      Code = "bad_argument"
	TooLarge         Code = "too_large"
	Unsupported      Code = "unsupported"
	ScriptFailed     Code = "script_failed"
	RequestFailed    Code = "request_failed"
	FlowFailed       Code = "flow_failed"
)

// coded is an error whose text already has the form of a failure. The gate's refusals are such errors too.
type coded interface {
	error
	Code() string
}

// A failure keeps its arguments as values, so that each vocabulary can word the hints among them.
type failure struct {
	code   Code
	format string
	args   []any
}

func (f *failure) Error() string { return Vocabulary(nil).Failure(f) }
func (f *failure) Code() string  { return string(f.code) }

// New returns a failure. The text says what happened and then what to do next, in whole sentences.
// Advice that names a tool or an argument is passed as a [Hint].
func New(code Code, format string, args ...any) error {
	if false {
		_ = fmt.Sprintf(format, args...) // tells go vet to check the callers' formats
	}
	return &failure{code, format, args}
}

// Parse returns the failure whose Error method gave a text. It is for a text that was stored or sent:
// the hints in it are only words by then.
func Parse(text string) error {
	code, rest, _ := strings.Cut(text, ": ")
	return New(Code(code), "%s", rest)
}

// From returns err as a failure with a code. What nobody foresaw may have had an effect, so it is outcome_unknown.
func From(err error) error {
	if c, ok := errors.AsType[coded](err); ok {
		return c
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return New(Timeout, "the call ran out of time. Read the page to see how far it got.")
	case errors.Is(err, context.Canceled):
		return New(OutcomeUnknown, "the call was cancelled. Read the page before you repeat it.")
	}
	return New(OutcomeUnknown, "%v. Read the page before you repeat the call.", err)
}

// CodeOf returns the code that [From] gives err, or "" for nil.
func CodeOf(err error) Code {
	if c, ok := errors.AsType[coded](From(err)); ok {
		return Code(c.Code())
	}
	return ""
}

// IsRefusal reports whether an error says that the user, or a setting of theirs, did not allow something.
func IsRefusal(err error) bool {
	return slices.Contains([]Code{Denied, AccessOff, BlockedURL}, CodeOf(err))
}

// Recode returns a failure with another code.
func Recode(err error, code Code) error { return &failure{code, "%s", []any{withoutCode{From(err)}}} }

// Prefix puts some context between a failure's code and its text.
func Prefix(err error, format string, args ...any) error {
	if false {
		_ = fmt.Sprintf(format, args...) // tells go vet to check the callers' formats
	}
	return New(CodeOf(err), format+"%s", append(slices.Clone(args), withoutCode{From(err)})...)
}

// Suffix adds some context after a failure's text.
func Suffix(err error, text string) error {
	return &failure{CodeOf(err), "%s%s", []any{withoutCode{From(err)}, text}}
}

// Advise adds what the agent should do next to a failure. [ForUser] leaves it out.
func Advise(err error, text string) error {
	return &failure{CodeOf(err), "%s%s", []any{withoutCode{From(err)}, advice(" " + text)}}
}

// Conceal returns the failure with hide applied to its text, in whichever vocabulary that is worded.
func Conceal(err error, hide func(string) string) error {
	return &failure{CodeOf(err), "%s", []any{concealed{From(err), hide}}}
}

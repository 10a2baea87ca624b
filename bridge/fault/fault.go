// Package fault words failures for agents: "code: what happened. What to do next."
package fault

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// A Code names a kind of failure. Codes are only ever added.
type Code string

// The codes.
const (
	AccessOff        Code = "access_off"
	Denied           Code = "denied"
	ApprovalPending  Code = "approval_pending"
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

type failure struct {
	code Code
	text string
}

func (f *failure) Error() string { return string(f.code) + ": " + f.text }
func (f *failure) Code() string  { return string(f.code) }

// New returns a failure. The text says what happened and then what to do next, in whole sentences.
func New(code Code, format string, args ...any) error {
	return &failure{code, fmt.Sprintf(format, args...)}
}

// Parse returns the failure whose Error method gave a text.
func Parse(text string) error {
	code, rest, _ := strings.Cut(text, ": ")
	return &failure{Code(code), rest}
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

// Prefix puts some context between a failure's code and its text.
func Prefix(err error, format string, args ...any) error {
	code := CodeOf(err)
	return New(code, "%s%s", fmt.Sprintf(format, args...), strings.TrimPrefix(From(err).Error(), string(code)+": "))
}

package fault

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Arguments of a failure that are worded last.
type (
	// withoutCode stands for the text of another failure.
	withoutCode struct{ err error }
	// concealed stands for the text of another failure, with its secrets hidden.
	concealed struct {
		err  error
		hide func(string) string
	}
	// advice is meant for the agent alone.
	advice string
)

// Failure words an error as "code: what happened. What to do next.", with its hints in this vocabulary.
func (v Vocabulary) Failure(err error) string { return reader{vocabulary: v}.failure(err) }

// ForUser words an error for the screen, without its code and without what [Advise] added.
func ForUser(err error) string {
	if _, isCoded := errors.AsType[coded](err); !isCoded {
		return err.Error()
	}
	return reader{isUser: true}.text(From(err))
}

// A reader is whom a failure is worded for.
type reader struct {
	vocabulary Vocabulary
	isUser     bool
}

func (r reader) failure(err error) string {
	err = From(err)
	return string(CodeOf(err)) + ": " + r.text(err)
}

// text words an error that [From] has returned, without its code.
func (r reader) text(err error) string {
	f, isFailure := errors.AsType[*failure](err)
	if !isFailure {
		return strings.TrimPrefix(err.Error(), string(CodeOf(err))+": ")
	}
	args := slices.Clone(f.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Hint:
			args[i] = r.vocabulary.Hint(arg)
		case withoutCode:
			args[i] = r.text(arg.err)
		case concealed:
			args[i] = arg.hide(r.text(arg.err))
		case advice:
			if r.isUser {
				args[i] = ""
			}
		case *failure:
			args[i] = r.failure(arg)
		}
	}
	return fmt.Sprintf(f.format, args...)
}

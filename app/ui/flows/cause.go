package flows

import (
	"context"
	"errors"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

// Explain words a failure for the screen.
func Explain(err error) string { return sentence(replay.Explain(err)) }

// IsDeclined reports whether a failure is only that the user said no, or cancelled.
func IsDeclined(err error) bool {
	return fault.CodeOf(err) == fault.Denied || errors.Is(err, context.Canceled)
}

// Cause is [Explain] for a caller that has only the failure's text.
func Cause(failure string) string { return sentence(replay.ExplainText(failure)) }

// Declined is [IsDeclined] for a caller that has only the failure's text.
func Declined(failure string) bool {
	return failure == context.Canceled.Error() || IsDeclined(fault.Parse(failure))
}

// sentence translates a message, and gives it a capital letter and a full stop.
func sentence(message consent.Message) string { return widgets.Sentence(i18n.Text(message)) }

// stepWords says what the step of a log entry does.
func stepWords(entry replay.LogEntry) string {
	return i18n.Text(entry.Wording.Sentence.Or(entry.Sentence))
}

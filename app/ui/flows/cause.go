package flows

import (
	"context"
	"regexp"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

var errorCode = regexp.MustCompile(`^[a-z_]+: `)

func has(failure string, code fault.Code) bool { return strings.HasPrefix(failure, string(code)+": ") }

// Cause words a failure for the user. Its code, and what it tells an agent to ask of them, are not for the screen.
func Cause(failure string) string {
	switch {
	case has(failure, fault.AccessOff):
		return lang.L("Agent access is off. Turn it on from Home or the tray icon, and try again.")
	case has(failure, fault.NoBrowser):
		return lang.L("No browser is connected. Start it, or see Home for how to connect one.")
	}
	text, _, _ := strings.Cut(errorCode.ReplaceAllString(failure, ""), " Ask the")
	return widgets.Sentence(text)
}

// Declined reports whether a failure is only that the user said no, or cancelled.
func Declined(failure string) bool {
	return has(failure, fault.Denied) || strings.Contains(failure, context.Canceled.Error())
}

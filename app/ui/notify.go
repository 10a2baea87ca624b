package ui

import (
	"log/slog"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/consent"
)

// A notifier raises a desktop notification, and waits for the desktop.
type notifier interface {
	Notify(title, body string) error
}

// remind points to a dialog that was overlooked. It leaves out what is asked, since a locked screen may show it.
func (s *shell) remind() {
	s.notify(lang.L("A request waits for your answer"), lang.L("If you cannot see it, click Tabwarden's tray icon."))
}

// taskEnded raises a notification with what a task changed, if the user has asked for that.
func (s *shell) taskEnded(task consent.TaskState) {
	if !s.app.Settings().NotifyTaskEnd {
		return
	}
	title := lang.L("{{.Client}}: the task has ended", with{"Client": i18n.Text(task.Client.Wording())})
	s.notify(title, changesWords(task.Progress))
}

// notify raises a desktop notification. Where the desktop has no way to, that goes to the app's log.
func (s *shell) notify(title, body string) {
	if s.notifier == nil {
		slog.Info(title, "detail", body)
		return
	}
	go func() {
		if err := s.notifier.Notify(title, body); err != nil {
			slog.Warn("cannot raise a notification", "error", err)
		}
	}()
}

// changesWords says where a task worked and what it changed there. A click can change what
// Tabwarden cannot see, so it never says that nothing changed.
func changesWords(p consent.Progress) string {
	var lines []string
	if len(p.Sites) > 0 {
		lines = append(lines, siteList(p.Sites))
	}
	for _, change := range p.Changes {
		lines = append(lines, "• "+consent.Plain(i18n.Text(change), 120))
	}
	switch more := p.ChangeCount - len(p.Changes); {
	case more > 0:
		lines = append(lines, andMore(more))
	case p.Inputs == 0 && p.ChangeCount == 0:
		lines = append(lines, lang.L("It did not click or type on any site."))
	case p.ChangeCount == 0:
		lines = append(lines, lang.L("Clicks and other inputs: {{.Count}}. None was seen to pay, send or delete.", with{"Count": p.Inputs}))
	}
	return strings.Join(lines, "\n")
}

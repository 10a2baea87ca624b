package driver

import (
	"context"
	"strings"

	cdppage "github.com/chromedp/cdproto/page"
)

// A Dialog is an alert, confirm, prompt or beforeunload dialog that a page has opened.
type Dialog struct {
	Type          cdppage.DialogType
	Message       string
	DefaultPrompt string
	// Site is the origin that shows it.
	Site string
	// Document is the one that opened it, or nil if our scripts are not in it.
	Document *Document

	tab *Tab
}

func newDialog(t *Tab, opening cdppage.EventJavascriptDialogOpening) *Dialog {
	dialog := &Dialog{
		Type:          opening.Type,
		Message:       opening.Message,
		DefaultPrompt: opening.DefaultPrompt,
		Site:          SiteOf(opening.URL),
		Document:      t.frames.document(opening.FrameID),
		tab:           t,
	}
	if dialog.Document != nil && strings.HasPrefix(opening.URL, "about:") {
		dialog.Site = dialog.Document.Origin
	}
	return dialog
}

// Answer accepts or dismisses the dialog. Text is the answer to a prompt.
func (d *Dialog) Answer(pass Pass, accept bool, text string) error {
	ctx, cancel := context.WithTimeoutCause(pass, QuickTimeout, ErrUnresponsive)
	defer cancel()
	params := cdppage.HandleJavaScriptDialogParams{Accept: accept, PromptText: text}
	if _, err := CallBrowser(Pass{ctx, pass.approval}, d.tab.Session(), cdppage.HandleJavaScriptDialog, params); err != nil {
		return err
	}
	// The event that says so may come after the reply.
	d.tab.health.change(func(s *Status) {
		if s.dialog == d {
			s.dialog = nil
		}
	})
	d.tab.Events.Recheck()
	return nil
}

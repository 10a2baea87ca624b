package browser

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// A Dialog is an alert, confirm, prompt or beforeunload dialog that a page is showing.
type Dialog struct {
	Type string `json:"type"`
	// Message is empty if the client may not read the site that shows it.
	Message string `json:"message"`
}

// dialogSite returns the origin that shows a dialog. The caller holds the mutex.
func (t *tab) dialogSite() string {
	if doc := t.documents[t.dialog.FrameID]; doc != nil && strings.HasPrefix(t.dialog.URL, "about:") {
		return doc.origin
	}
	return siteOf(t.dialog.URL)
}

// openDialog returns the dialog that the tab shows, or nil.
func (t *tab) openDialog(mayRead func(origin string) bool) *Dialog {
	t.mu.Lock()
	open, site := t.dialog, ""
	if open != nil {
		site = t.dialogSite()
	}
	t.mu.Unlock()
	if open == nil {
		return nil
	}
	dialog := &Dialog{Type: string(open.Type)}
	if mayRead(site) {
		dialog.Message = consent.Plain(open.Message, 1000)
	}
	return dialog
}

// Answer accepts or dismisses the dialog that a tab shows. Text is the answer to a prompt; nil keeps its default.
func (c *Call) Answer(ctx context.Context, where Where, accept bool, text *string) (Effect, error) {
	t, err := c.reachTab(ctx, where)
	if err != nil {
		return Effect{}, err
	}
	var open *page.EventJavascriptDialogOpening
	var site string
	var doc *document
	t.edit(func() {
		if open = t.dialog; open != nil {
			site, doc = t.dialogSite(), t.documents[open.FrameID]
		}
	})
	if open == nil {
		return Effect{}, fault.New(fault.NotFound, "the tab shows no dialog that opened during this task. Go on, or ask the user to close one that opened earlier.")
	}
	what := fmt.Sprintf("the page's %s %s", open.Type, consent.Quote(open.Message, 300))
	if open.Type == page.DialogTypeBeforeunload {
		what = "leaving the page, which has changes that are not saved"
	}
	r := c.request(t.profile, "answer a dialog in your browser", "Dismiss "+what, consent.Need{Scope: consent.PageAct, Origin: site})
	r.Binding, r.Pin = r.Binding+fmt.Sprintf("%p", open), t.hold
	params := page.HandleJavaScriptDialogParams{Accept: accept, PromptText: open.DefaultPrompt}
	if accept {
		if r.Action = "Accept " + what; open.Type == page.DialogTypeConfirm || open.Type == page.DialogTypeBeforeunload {
			r.Warnings = []string{consent.WarnConfirm}
		}
	}
	if accept && text != nil && open.Type == page.DialogTypePrompt {
		params.PromptText, r.Action = *text, "Answer "+what+" with "+consent.Quote(*text, 500)
		if r.Warnings = consent.Risks(open.Message); consent.LooksSecret(open.Message) {
			r.Action, r.Warnings = "Answer "+what+" with "+consent.Dots, []string{consent.WarnSecret}
		}
	}
	step := flow.Step{Kind: flow.Dialog, Dismiss: !accept}
	if accept && open.Type == page.DialogTypePrompt {
		step.Value = params.PromptText
	}
	c.means(r, nil, step)
	return get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (Effect, error) {
		return c.perform(ctx, pass, t, doc, func(ctx context.Context, d *deed) error { return d.answer(ctx, open, params) })
	})
}

func (d *deed) answer(ctx context.Context, open *page.EventJavascriptDialogOpening, params page.HandleJavaScriptDialogParams) error {
	t := d.tab
	var still bool
	if t.edit(func() { still = t.dialog == open }); !still {
		return errChanged
	}
	if d.fired = true; open.Type == page.DialogTypeBeforeunload && params.Accept {
		d.begun()
	}
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errSilent)
	defer cancel()
	if _, err := link.Call(ctx, t.session, page.HandleJavaScriptDialog, params); err != nil {
		return explain(err)
	}
	t.edit(func() {
		if t.dialog == open { // its event may come after the reply
			t.dialog = nil
		}
	})
	return nil
}

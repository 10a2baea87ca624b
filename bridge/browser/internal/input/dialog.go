package input

import (
	"context"
	"fmt"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// AnswerKind is the [approval.Kind] of answering a page's dialog.
type AnswerKind struct {
	Dialog *driver.Dialog
	Accept bool
	// Text is the agent's answer to a prompt. It is nil if there is none, or the prompt keeps its default.
	Text *string
}

// PromptText returns what a prompt is answered with.
func (k AnswerKind) PromptText() string {
	if k.Text != nil {
		return *k.Text
	}
	return k.Dialog.DefaultPrompt
}

// Describe implements [approval.Kind].
func (k AnswerKind) Describe(approval.Action) approval.Description {
	var sentence, detail consent.Message
	switch {
	case k.Text != nil || k.Accept && k.Dialog.DefaultPrompt != "":
		shown := consent.Dots
		if !consent.LooksSecret(k.Dialog.Message) {
			shown = consent.Quote(k.PromptText(), approval.ValueInSentence)
			detail = approval.WholeIfCut(k.PromptText(), approval.ValueInSentence)
		}
		sentence = consent.Say("action.answerDialog", "Answer {{.Dialog}} with {{.Text}}").With("Text", shown)
	case k.Accept:
		sentence = consent.Say("action.acceptDialog", "Accept {{.Dialog}}")
	default:
		sentence = consent.Say("action.dismissDialog", "Dismiss {{.Dialog}}")
	}
	return approval.Description{
		Verb:     consent.Say("verb.answerDialog", "answer a dialog in your browser"),
		Sentence: sentence.With("Dialog", dialogName(k.Dialog)),
		Detail:   detail,
	}
}

func dialogName(dialog *driver.Dialog) consent.Message {
	message := consent.Quote(dialog.Message, 300)
	switch dialog.Type {
	case cdppage.DialogTypeBeforeunload:
		return consent.Say("dialog.beforeunload", "leaving the page, which has changes that are not saved")
	case cdppage.DialogTypeConfirm:
		return consent.Say("dialog.confirm", "the page's confirm {{.Text}}").With("Text", message)
	case cdppage.DialogTypePrompt:
		return consent.Say("dialog.prompt", "the page's prompt {{.Text}}").With("Text", message)
	default:
		return consent.Say("dialog.alert", "the page's alert {{.Text}}").With("Text", message)
	}
}

func (k AnswerKind) warnings() []consent.Message {
	confirms := k.Dialog.Type == cdppage.DialogTypeConfirm || k.Dialog.Type == cdppage.DialogTypeBeforeunload
	switch {
	case k.Text != nil && consent.LooksSecret(k.Dialog.Message):
		return consent.Warnings(consent.WarnSecret)
	case k.Text != nil:
		return approval.LabelWarnings(k.Dialog.Message)
	case k.Accept && confirms:
		return consent.Warnings(consent.WarnConfirm)
	}
	return nil
}

// AnswerDialog accepts or dismisses the dialog that a tab shows. Text is the answer to a prompt; nil keeps its default.
func AnswerDialog(
	ctx context.Context, call *approval.Call, where task.Where, accept bool, text *string,
) (action.Effect, error) {
	tab, err := call.ReachTab(ctx, where)
	if err != nil {
		return action.Effect{}, err
	}
	dialog := tab.Dialog()
	if dialog == nil {
		return action.Effect{}, fault.New(fault.NotFound,
			"the tab shows no dialog that opened during this task. Go on, or ask the user to close one that opened earlier.")
	}
	kind := AnswerKind{Dialog: dialog, Accept: accept}
	if accept && dialog.Type == cdppage.DialogTypePrompt {
		kind.Text = text
	}
	a := approval.InBrowser(kind, tab.Browser, consent.Need{Scope: consent.PageAct, Origin: dialog.Site})
	a.Warnings = kind.warnings()
	if accept && (dialog.Type == cdppage.DialogTypeConfirm || dialog.Type == cdppage.DialogTypePrompt) && a.Warnings != nil {
		a.Risk = risk.OfQuestion(dialog.Message)
		action.CoverConfirmation(call, &a, tab)
	}
	a.Pin = tab.Hold
	a.BindTo(fmt.Sprintf("%p", dialog)) // the next dialog may read the same
	return approval.Get(ctx, call, a, func(pass driver.Pass) (action.Effect, error) {
		return action.Perform(pass, call, a, tab, dialog.Document, func(run *action.Run) error {
			if tab.Dialog() != dialog {
				return approval.ErrChanged
			}
			run.Sent = true
			if accept && dialog.Type == cdppage.DialogTypeBeforeunload {
				run.ExpectNavigation()
			}
			return dialog.Answer(pass, accept, kind.PromptText())
		})
	})
}

package approval_test

import (
	"context"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

func batch(steps ...step) step {
	return func(ctx context.Context, call *approval.Call) error {
		return approval.Batch(ctx, call, func(ctx context.Context, call *approval.Call) error {
			for i, step := range steps {
				call.SetTool("step", []byte{byte(i)})
				if err := step(ctx, call); err != nil {
					return approval.StepFailed(call, err, i+1, len(steps))
				}
			}
			return nil
		})
	}
}

func open(url string) step {
	return func(ctx context.Context, call *approval.Call) error {
		_, err := navigate.Open(ctx, call, navigate.Opening{URL: url}, navigate.Settings{}, nil)
		return err
	}
}

func TestBatchIsPlannedWithoutEffect(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, w.Call(batch(fill("#subject", "Hi,\nAnn!"), click("#save"))), fault.Denied)
		prompt := w.Prompts()[0]
		equal(t, "sentence", prompt.Action, "Do these 2 steps in order")
		equal(t, "detail", prompt.Detail,
			"1. Type “Hi, Ann!” into field “Subject”\n   Hi,\n   Ann!\n2. Click button “Save”\n")
		equal(t, "the page saw", w.Chrome.Saw(), "")
	})
}

func TestBatchPlansStepsOnAPageThatIsNotOpenYet(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Chrome.Serve("https://notes.test/", mailPage("Keep"))
		w.Answer(consent.Once)
		outcome(t, w.Call(batch(open("notes.test"), click("#save"))), "")
		prompts := w.Prompts()
		equal(t, "prompts", len(prompts), 1)
		equal(t, "detail", prompts[0].Detail,
			"1. Open “https://notes.test/” in a new tab\n2. Click element “#save”\n")
		actOnNotes := consent.Need{Scope: consent.PageAct, Origin: "https://notes.test"}
		equal(t, "second need", prompts[0].Scopes[1].Need, actOnNotes)
		equal(t, "the browser saw", w.Chrome.Saw(), "GET https://notes.test/, click Keep")
	})
}

func TestBatchAsksAgainForAnElementThatItDidNotShow(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		renameButton := func(_ context.Context, call *approval.Call) error {
			if !call.IsDryRun() {
				w.Chrome.Serve(mail, mailPage("Archive"))
			}
			return nil
		}
		w.Answer(consent.Once, consent.Deny)
		outcome(t, w.Call(batch(fill("#subject", "Hi!"), renameButton, click("#save"))), fault.PartlyDone)
		equal(t, "asked", w.Asked(), "Do these 2 steps in order; Click button “Archive”")
		equal(t, "the page saw", w.Chrome.Saw(), "type Hi! into Subject")
	})
}

func TestBatchIsVoidIfItsPageChangesDuringThePrompt(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.AnswerWith(func(consent.Prompt) consent.Answer {
			w.Chrome.Serve(mail, mailPage("Archive"))
			return consent.Once
		})
		outcome(t, w.Call(batch(fill("#subject", "Hi!"), click("#save"))), fault.PageChanged)
		equal(t, "the page saw", w.Chrome.Saw(), "")
	})
}

func TestBatchGoesOnIfALateElementComesDuringThePrompt(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.AnswerWith(func(consent.Prompt) consent.Answer {
			page := mailPage("Save")
			page.Elements["#late"] = &browsertest.Element{Role: "button", Name: "More"}
			w.Chrome.Serve(mail, page)
			return consent.Once
		})
		outcome(t, w.Call(batch(fill("#subject", "Hi!"), click("#late"))), "")
		equal(t, "asked", w.Asked(), "Do these 2 steps in order")
		equal(t, "the page saw", w.Chrome.Saw(), "type Hi! into Subject, click More")
	})
}

package approval_test

import (
	"context"
	"strings"
	"testing"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const mail = "https://mail.test/"

var (
	equal   = browsertest.Equal
	outcome = browsertest.Outcome
)

func mailPage(saveName string) browsertest.Page {
	return browsertest.Page{Title: "Inbox", Elements: map[string]*browsertest.Element{
		"#save":     {Role: "button", Name: saveName},
		"#send":     {Role: "button", Name: "Send"},
		"#subject":  {Role: "textbox", Name: "Subject"},
		"#password": {Role: "textbox", Name: "Password", Secret: true},
	}}
}

func inMail(t *testing.T, test func(*testing.T, *browsertest.World)) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		w.Chrome.Serve(mail, mailPage("Save"))
		w.Chrome.OpenTab(mail)
		test(t, w)
	})
}

type step = func(context.Context, *approval.Call) error

func click(selector string) step {
	return func(ctx context.Context, call *approval.Call) error {
		_, err := input.Click(ctx, call, task.Where{}, input.ClickOptions{Target: approval.Target{Selector: selector}})
		return err
	}
}

func fill(selector, value string) step {
	return func(ctx context.Context, call *approval.Call) error {
		_, err := input.Fill(ctx, call, task.Where{}, approval.Target{Selector: selector}, value)
		return err
	}
}

func TestDeniedClickReachesNothing(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, w.Call(click("#save")), fault.Denied)
		equal(t, "asked", w.Asked(), "Click button “Save”")
		equal(t, "the page saw", w.Chrome.Saw(), "")
		equal(t, "still attached", w.Chrome.Attached(1), false)
	})
}

func TestGrantCoversAllButRiskyActions(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.ForTask, consent.Deny)
		outcome(t, w.Call(click("#save")), "")
		outcome(t, w.Call(fill("#subject", "Hi!")), "")
		outcome(t, w.Call(click("#send")), fault.Denied)
		prompts := w.Prompts()
		equal(t, "prompts", len(prompts), 2)
		equal(t, "warnings", prompts[1].Warnings, []string{consent.WarnSend})
		equal(t, "the page saw", w.Chrome.Saw(), "click Save, type Hi! into Subject")
	})
}

func TestPasswordStaysOutOfThePromptAndTheLog(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once)
		outcome(t, w.Call(fill("#password", "hunter2!")), "")
		sentence := "Type " + consent.Dots + " into field “Password”"
		equal(t, "asked", w.Asked(), sentence)
		equal(t, "logged", w.Log()[0].Action+w.Log()[0].Detail, sentence)
		equal(t, "the page saw", w.Chrome.Saw(), "type hunter2! into Password")
	})
}

func TestApprovalIsForTheElementAndDocumentShown(t *testing.T) {
	changes := map[string]func(*browsertest.Chrome){
		"element":  func(chrome *browsertest.Chrome) { chrome.Serve(mail, mailPage("Delete all")) },
		"document": func(chrome *browsertest.Chrome) { chrome.Navigate(1, mail) },
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			inMail(t, func(t *testing.T, w *browsertest.World) {
				w.AnswerWith(func(consent.Prompt) consent.Answer {
					change(w.Chrome)
					time.Sleep(time.Second)
					return consent.Once
				})
				outcome(t, w.Call(click("#save")), fault.PageChanged)
				equal(t, "clicked", strings.Contains(w.Chrome.Saw(), "click"), false)
				equal(t, "logged outcome", w.Log()[0].Outcome, fault.PageChanged)
			})
		})
	}
}

func TestMissingElementIsToldOnlyAfterARead(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, w.Call(click("#absent")), fault.Denied)
		equal(t, "asked", w.Asked(), "Look for the element “#absent”")
		w.Answer(consent.Once)
		outcome(t, w.Call(click("#absent")), fault.NotFound)
	})
}

func TestBlockedSiteIsNeverAttachedTo(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, w.Gate.Block(mail), "")
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			err := click("#save")(ctx, call)
			equal(t, "attached", w.Chrome.Attached(1), false)
			return err
		}), fault.BlockedURL)
		equal(t, "asked", w.Asked(), "")
	})
}

func TestCallAndPassDieWithTheTool(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.ForTask)
		var keptCall *approval.Call
		var keptPass driver.Pass
		var page approval.PageContext
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) (err error) {
			keptCall = call
			page, err = approval.FindPage(ctx, call, task.Where{})
			outcome(t, err, "")
			a := approval.InPage(approval.Description{}, page, consent.PageAct)
			return call.Run(ctx, a, func(pass driver.Pass) error {
				keptPass = pass
				call.Session.WorkIn(page.Tab)
				return nil
			})
		}), "")
		outcome(t, click("#save")(t.Context(), keptCall), fault.Denied)

		navigation := cdppage.NavigateParams{URL: "https://other.test/"}
		driver.Post(keptPass, page.Tab.Session(), cdppage.Navigate, navigation)
		_, err := driver.Call(keptPass, page.Tab.Session(), time.Second, cdppage.Navigate, navigation)
		outcome(t, err, fault.Denied)
		outcome(t, page.Browser.CloseTab(keptPass, page.Tab.ID), fault.Denied)
		equal(t, "the browser saw", w.Chrome.Saw(), "")
	})
}

func TestTabStaysAttachedUntilTheTaskEnds(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once)
		outcome(t, w.Call(click("#save")), "")
		equal(t, "attached during the task", w.Chrome.Attached(1), true)
		time.Sleep(consent.TaskIdle + time.Second)
		equal(t, "attached after it", w.Chrome.Attached(1), false)
	})
}

func TestCachedResultNeedsItsSiteAgain(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		var id int64
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			err := click("#save")(ctx, call)
			id = approval.CacheResult(call, "long")
			return err
		}), "")
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			_, err := approval.CachedResult(ctx, call, id, 1)
			return err
		}), fault.Denied)
		again := w.Prompts()[1]
		equal(t, "asked", again.Action, "Read the next part of the result of: Click button “Save”")
		equal(t, "need", again.Scopes[0].Need, approval.ReadOf("https://mail.test"))
	})
}

package action_test

import (
	"cmp"
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	deleteOrder = "DELETE " + shop + "orders/7"
	saveProfile = "POST " + shop + "profile"
	payOrder    = "POST " + shop + "payments"
)

var shopButtons = map[string]*browsertest.Element{
	"#idle":    {Role: "button", Name: "Idle"},
	"#icon":    {Role: "button", Name: "✕", Sends: deleteOrder + " reason=spam&password=hunter2"},
	"#save":    {Role: "button", Name: "Save", Sends: saveProfile + " name=Ann"},
	"#search":  {Role: "button", Name: "Go", Sends: "POST " + shop + "search q=tea"},
	"#delete":  {Role: "button", Name: "Delete order"},
	"#yes":     {Role: "button", Name: "Yes", InDialog: "Delete this order?", Sends: deleteOrder},
	"#ok":      {Role: "button", Name: "Confirm", InDialog: "Label “bug”", Sends: deleteOrder},
	"#sneaky":  {Role: "button", Name: "Send", Sends: payOrder},
	"#pay":     {Role: "button", Name: "Pay $846", Sends: payOrder},
	"#message": {Role: "button", Name: "Send", Sends: "POST " + shop + "messages"},
}

// underGrant starts a test with a task that may click in the shop, and a user who denies from then on.
func underGrant(t *testing.T, test func(*testing.T, *browsertest.World)) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		w.Chrome.Serve(shop, browsertest.Page{Elements: shopButtons})
		w.Chrome.OpenTab(shop)
		w.Answer(consent.ForTask)
		outcome(t, click(w, "#idle"), "")
		w.Prompts()
		w.Answer(consent.Deny)
		test(t, w)
	})
}

func clickStep(ctx context.Context, call *approval.Call, selector string) error {
	call.SetTool("click", []byte(selector))
	_, err := input.Click(ctx, call, task.Where{}, input.ClickOptions{Target: approval.Target{Selector: selector}})
	return err
}

func click(w *browsertest.World, selector string) error {
	return w.Call(func(ctx context.Context, call *approval.Call) error { return clickStep(ctx, call, selector) })
}

func clickAll(w *browsertest.World, selectors ...string) error {
	return w.Call(func(ctx context.Context, call *approval.Call) error {
		return approval.Batch(ctx, call, func(ctx context.Context, call *approval.Call) error {
			for i, selector := range selectors {
				if err := clickStep(ctx, call, selector); err != nil {
					return approval.StepFailed(call, err, i+1, len(selectors))
				}
			}
			return nil
		})
	})
}

func verbs(w *browsertest.World) (all []string) {
	for _, prompt := range w.Prompts() {
		all = append(all, prompt.Verb)
	}
	return all
}

func timesSent(w *browsertest.World, request string) int {
	return strings.Count(w.Chrome.Saw(), request)
}

func TestARiskyRequestIsHeldAndShown(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, click(w, "#icon"), fault.Denied)
		prompt := w.Prompts()[0]
		equal(t, "headline", prompt.Verb, "delete")
		equal(t, "detail", prompt.Detail, deleteOrder+"\n\nreason = spam\npassword = "+consent.Dots)
		equal(t, "deletions", timesSent(w, deleteOrder), 0)

		w.Answer(consent.Once)
		outcome(t, click(w, "#icon"), "")
		equal(t, "deletions", timesSent(w, deleteOrder), 1)
	})
}

func TestARefusedRequestStaysRefusedWhenThePageRetries(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, click(w, "#icon"), fault.Denied)
		time.Sleep(10 * time.Second)
		w.Chrome.Send(1, shopButtons["#icon"].Sends)
		equal(t, "deletions", timesSent(w, deleteOrder), 0)
		equal(t, "prompts", len(w.Prompts()), 1)
	})
}

func TestALateRequestIsHeldUnlessTheUserHasTakenOver(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		time.Sleep(2 * time.Second)
		w.Chrome.Send(1, deleteOrder)
		equal(t, "deletions", timesSent(w, deleteOrder), 0)
		equal(t, "asked", verbs(w), []string{"delete"})

		outcome(t, click(w, "#idle"), "")
		w.Chrome.Saw()
		w.Chrome.UserClicks()
		w.Chrome.Send(1, payOrder)
		equal(t, "the user's own payments", timesSent(w, payOrder), 1)
		equal(t, "asked", verbs(w), []string{})
	})
}

func TestOneDialogCoversTheConfirmationAndItsRequestOnce(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		outcome(t, click(w, "#delete"), "")
		outcome(t, click(w, "#yes"), "")
		equal(t, "asked", verbs(w), []string{"delete"})
		outcome(t, click(w, "#yes"), fault.Denied)
		equal(t, "deletions", timesSent(w, deleteOrder), 1)
	})
}

func TestAConfirmationThatNamesNoEffectIsCoveredToo(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		outcome(t, click(w, "#delete"), "")
		outcome(t, click(w, "#ok"), "")
		outcome(t, click(w, "#ok"), fault.Denied)
		equal(t, "deletions", timesSent(w, deleteOrder), 1)
	})
}

func TestAnotherClickEndsTheCoverOfAConfirmation(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		outcome(t, click(w, "#delete"), "")
		outcome(t, click(w, "#idle"), "")
		outcome(t, click(w, "#yes"), fault.Denied)
		equal(t, "deletions", timesSent(w, deleteOrder), 0)
	})
}

func TestAllowingASendDoesNotAllowAPayment(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		outcome(t, click(w, "#sneaky"), fault.Denied)
		equal(t, "asked", verbs(w), []string{"send", "pay"})
		equal(t, "payments", timesSent(w, payOrder), 0)
	})
}

func TestSiteModes(t *testing.T) {
	for mode, want := range map[consent.SiteMode]struct {
		code           fault.Code
		prompts, saves int
	}{
		consent.ModeNormal:           {"", 0, 1},
		consent.ModeAskBeforeChanges: {fault.Denied, 1, 0},
		consent.ModeLookOnly:         {fault.Denied, 0, 0},
	} {
		underGrant(t, func(t *testing.T, w *browsertest.World) {
			outcome(t, w.Gate.SetSiteMode(shop, mode), "")
			outcome(t, click(w, "#search"), "")
			outcome(t, click(w, "#save"), want.code)
			equal(t, string(mode)+": prompts", len(w.Prompts()), want.prompts)
			equal(t, string(mode)+": saves", timesSent(w, saveProfile), want.saves)
		})
	}
}

func TestStopFailsAHeldRequest(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		w.AnswerWith(func(consent.Prompt) consent.Answer {
			w.Gate.Stop("test")
			return consent.Once
		})
		outcome(t, click(w, "#icon"), fault.Denied)
		equal(t, "deletions", timesSent(w, deleteOrder), 0)
	})
}

func TestStopAfterAPaymentHasLeftIsNoRefusal(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once)
		time.AfterFunc(time.Second, func() { w.Gate.Stop("test") })
		err := w.Call(func(ctx context.Context, call *approval.Call) error {
			options := input.ClickOptions{Target: approval.Target{Selector: "#pay"}, AwaitNavigation: time.Minute}
			_, err := input.Click(ctx, call, task.Where{}, options)
			return err
		})
		outcome(t, err, fault.OutcomeUnknown)
		equal(t, "asked", verbs(w), []string{"pay $846"})
		equal(t, "payments", timesSent(w, payOrder), 1)
		for _, entry := range w.Log() {
			if strings.Contains(entry.Action, "Pay") {
				equal(t, "logged", entry.Outcome, fault.OutcomeUnknown)
			}
		}
	})
}

func TestABatchAsksOnceForAllThatItLists(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		outcome(t, clickAll(w, "#message", "#message", "#pay", "#yes"), "")
		prompts := w.Prompts()
		equal(t, "prompts", len(prompts), 1)
		equal(t, "warnings", prompts[0].Warnings, []string{consent.WarnSend, consent.WarnPay, consent.WarnDelete})
		equal(t, "names the sum", strings.Contains(prompts[0].Detail, "→ pay $846"), true)
		equal(t, "messages", timesSent(w, "messages"), 2)
	})
}

func TestABatchThatIsDeniedMidwayIsPartlyDone(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, clickAll(w, "#save", "#icon"), fault.PartlyDone)
		equal(t, "saves", timesSent(w, saveProfile), 1)
		equal(t, "deletions", timesSent(w, deleteOrder), 0)
	})
}

func TestNoCallComesBetweenTheStepsOfABatch(t *testing.T) {
	underGrant(t, func(t *testing.T, w *browsertest.World) {
		other := make(chan error)
		time.AfterFunc(time.Second, func() { other <- click(w, "#search") })
		err := w.Call(func(ctx context.Context, call *approval.Call) error {
			return approval.Batch(ctx, call, func(ctx context.Context, call *approval.Call) error {
				first := clickStep(ctx, call, "#idle")
				if !call.IsDryRun() {
					time.Sleep(2 * time.Second)
				}
				return cmp.Or(first, clickStep(ctx, call, "#save"))
			})
		})
		outcome(t, cmp.Or(err, <-other), "")
		saw := w.Chrome.Saw()
		equal(t, "the other call came last", strings.Index(saw, "click Go") > strings.Index(saw, saveProfile), true)
	})
}

func TestABatchStepOnAnotherSiteAsksAgain(t *testing.T) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		next := &browsertest.Element{Role: "button", Name: "Next", LeadsTo: login}
		save := shopButtons["#save"]
		w.Chrome.Serve(shop, browsertest.Page{Elements: map[string]*browsertest.Element{"#next": next, "#save": save}})
		w.Chrome.Serve(login, browsertest.Page{Elements: map[string]*browsertest.Element{"#idle": shopButtons["#idle"], "#save": save}})
		w.Chrome.OpenTab(login)
		w.Answer(consent.ForTask)
		outcome(t, click(w, "#idle"), "")
		w.Chrome.Navigate(1, shop)
		w.Answer(consent.Once, consent.Deny)
		outcome(t, clickAll(w, "#next", "#save"), fault.PartlyDone)
		equal(t, "saves", timesSent(w, saveProfile), 0)
	})
}

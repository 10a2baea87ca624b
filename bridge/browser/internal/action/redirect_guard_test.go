package action_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	shop  = "https://shop.test/"
	login = "https://login.test/"
	bank  = "https://bank.test/account"
)

var (
	equal   = browsertest.Equal
	outcome = browsertest.Outcome
)

// inShop has a button that leads through a redirect on its own site, and one on a second site, to a third.
func inShop(t *testing.T, test func(*testing.T, *browsertest.World)) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		next := &browsertest.Element{Role: "button", Name: "Next", LeadsTo: shop + "next"}
		w.Chrome.Serve(shop, browsertest.Page{Elements: map[string]*browsertest.Element{"#next": next}})
		w.Chrome.Serve(shop+"next", browsertest.Page{RedirectTo: login})
		w.Chrome.Serve(login, browsertest.Page{RedirectTo: bank})
		w.Chrome.Serve(bank, browsertest.Page{Title: "Balance"})
		w.Chrome.OpenTab(shop)
		test(t, w)
	})
}

func clickNext(w *browsertest.World) (effect action.Effect, err error) {
	err = w.Call(func(ctx context.Context, call *approval.Call) error {
		touch, err := input.Click(ctx, call, task.Where{}, input.ClickOptions{Target: approval.Target{Selector: "#next"}})
		effect = touch.Effect
		return err
	})
	return effect, err
}

func TestDeniedRedirectNeverReachesItsSite(t *testing.T) {
	inShop(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		_, err := clickNext(w)
		outcome(t, err, fault.Denied)
		equal(t, "says that the click was done", strings.Contains(err.Error(), "the action was done"), true)
		equal(t, "asked", w.Asked(), "Click button “Next”; Go on from shop.test to login.test")
		equal(t, "the servers saw", w.Chrome.Saw(), "click Next, GET "+shop+"next")
	})
}

func TestEachNewSiteInAChainIsAskedAbout(t *testing.T) {
	inShop(t, func(t *testing.T, w *browsertest.World) {
		w.AnswerWith(func(consent.Prompt) consent.Answer {
			time.Sleep(10 * time.Second) // far longer than a page gets to load, and all three fit in the wait of one call
			return consent.Once
		})
		effect, err := clickNext(w)
		outcome(t, err, "")
		equal(t, "prompts", len(w.Prompts()), 3)
		equal(t, "where", effect.URL+" "+effect.Title, bank+" Balance")
	})
}

func TestPassingThroughGivesOnlyTheOrigin(t *testing.T) {
	inShop(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.PassThrough)
		effect, err := clickNext(w)
		outcome(t, err, "")
		equal(t, "prompts", len(w.Prompts()), 2)
		equal(t, "where", effect.URL+effect.Title, "https://bank.test")
	})
}

func TestPassingThroughStopsAtABlockedSite(t *testing.T) {
	inShop(t, func(t *testing.T, w *browsertest.World) {
		outcome(t, w.Gate.Block(bank), "")
		w.Answer(consent.Once, consent.PassThrough)
		_, err := clickNext(w)
		outcome(t, err, fault.BlockedURL)
		equal(t, "the servers saw", w.Chrome.Saw(), "click Next, GET "+shop+"next, GET "+login)
	})
}

func TestStopDuringTheQuestionAbortsTheRedirect(t *testing.T) {
	inShop(t, func(t *testing.T, w *browsertest.World) {
		w.AnswerWith(func(prompt consent.Prompt) consent.Answer {
			if prompt.Site == "https://login.test" {
				w.Gate.Stop("the user pressed Stop")
			}
			return consent.Once
		})
		_, err := clickNext(w)
		equal(t, "failed", err != nil, true)
		equal(t, "the servers saw", w.Chrome.Saw(), "click Next, GET "+shop+"next")
	})
}

func TestUsersOwnNavigationIsNeverHeld(t *testing.T) {
	inShop(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		_, _ = clickNext(w)
		w.Prompts()
		w.Chrome.Navigate(1, login)
		equal(t, "arrived", strings.HasSuffix(w.Chrome.Saw(), "GET "+bank), true)
		equal(t, "asked", w.Asked(), "")
	})
}

func TestDeniedRedirectOfANewTabClosesIt(t *testing.T) {
	inShop(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once, consent.Deny)
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			_, err := navigate.Open(ctx, call, navigate.Opening{URL: login}, navigate.Settings{}, nil)
			_, findErr := call.Session.FindTab(ctx, task.Where{TabID: 2})
			outcome(t, findErr, fault.NoSuchTab)
			return err
		}), fault.Denied)
		equal(t, "the servers saw", w.Chrome.Saw(), "GET "+login)
	})
}

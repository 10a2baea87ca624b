package read

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// Pick asks the user to click one element for each name, in the page or a frame that may be read. It returns
// fewer if the time runs out, or if the user cancels. The page sees none of the clicks.
func Pick(
	ctx context.Context, call *approval.Call, where task.Where, names []string, timeout time.Duration,
) (picked []driver.Located, cancelled bool, err error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return nil, false, err
	}
	list := strings.Join(names, "; ")
	description := approval.Description{
		Verb: approval.VerbRead,
		Sentence: consent.Say("action.pick", "Have you point at {{.Names}} in this page").
			With("Names", consent.Quote(list, 200)),
		Detail: approval.WholeIfCut(list, 200),
	}
	a := approval.InPage(description, page, consent.PageRead)
	err = call.Run(ctx, a, func(pass driver.Pass) error {
		endTurn, err := page.Tab.TakeTurn(pass) // so that no agent's click can answer for the user
		if err != nil {
			return err
		}
		defer endTurn()
		call.Session.WorkIn(page.Tab)
		documents, err := page.Top.WithFrames(pass, pass.Reveal)
		if err != nil {
			return err
		}
		if err := page.Browser.ActivateTab(pass, page.Tab.ID); err != nil {
			return err
		}
		deadline := time.Now().Add(timeout)
		for i, name := range names {
			banner := fmt.Sprintf("%s asks you to click %s (%d of %d). Esc cancels.",
				call.Session.Client.Label(), consent.Quote(name, 200), i+1, len(names))
			choice, err := awaitUserClick(pass, documents, banner, time.Until(deadline))
			cancelled = choice.Cancelled
			if err != nil || choice.ID == 0 {
				return err
			}
			located, err := choice.Doc.Locate(pass, choice.ID)
			if err != nil {
				return err
			}
			picked = append(picked, located)
		}
		return nil
	})
	return picked, cancelled, err
}

// A Choice is the element that the user has clicked. Its ID is zero if they cancelled, or the time ran out.
type Choice struct {
	Doc       *driver.Document `json:"-"`
	ID        int
	Cancelled bool
}

// AwaitClickIn waits for a click in one document, which shows the banner unless that is empty.
// The caller ends the pick with the page script "cancelPick".
func AwaitClickIn(pass driver.Pass, doc *driver.Document, banner string, timeout time.Duration) (Choice, error) {
	request := driver.Args{"banner": banner, "timeout": timeout.Milliseconds()}
	choice, err := driver.Run[Choice](pass, doc, timeout+driver.QuickTimeout, "pick", request)
	choice.Doc = doc
	return choice, err
}

// awaitUserClick waits for a click in any of the documents. The first of them is the page, which shows the banner.
func awaitUserClick(
	pass driver.Pass, documents []*driver.Document, banner string, timeout time.Duration,
) (Choice, error) {
	type answer struct {
		choice Choice
		err    error
	}
	picking, stopPicking := pass.WithCancel()
	answers := make(chan answer, len(documents))
	for i, doc := range documents {
		isPage := i == 0
		shown := ""
		if isPage {
			shown = banner
		}
		go func() {
			choice, err := AwaitClickIn(picking, doc, shown, timeout)
			if err == nil || isPage { // a frame that goes away ends nothing
				answers <- answer{choice, err}
			}
		}()
	}
	first := <-answers
	stopPicking() // a frame that is still loading the picker must not start it after cancelPick
	for _, doc := range documents {
		_ = doc.Do(pass.ForCleanup(), "cancelPick", nil)
	}
	return first.choice, first.err
}

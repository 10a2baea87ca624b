package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// Pick asks the user to click one element for each name, in the page or a frame that may be read. It returns
// fewer if the time runs out, or if the user cancels. The page sees none of the clicks.
func (c *Call) Pick(ctx context.Context, where Where, names []string, limit time.Duration) (picked []Located, cancelled bool, err error) {
	s, err := c.look(ctx, where)
	if err != nil {
		return nil, false, err
	}
	r := c.describe(s, nil, consent.PageRead, verbRead, "Have you point at "+consent.Quote(strings.Join(names, "; "), 200)+" in this page")
	err = c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		done, err := s.tab.takeTurn(ctx) // so that no agent's click can answer for the user
		if err != nil {
			return err
		}
		defer done()
		c.settle(s.tab)
		family, err := s.top.family(ctx, pass.Reveal)
		if err != nil {
			return err
		}
		if err := s.profile.selectTab(ctx, s.tab.id); err != nil {
			return err
		}
		deadline := time.Now().Add(limit)
		for i, name := range names {
			banner := fmt.Sprintf("%s asks you to click %s (%d of %d). Esc cancels.", c.client.Label(), consent.Quote(name, 200), i+1, len(names))
			choice := pickIn(ctx, family, banner, time.Until(deadline))
			if cancelled = choice.Cancelled; choice.err != nil || choice.ID == 0 {
				return choice.err
			}
			located, err := choice.doc.locate(ctx, choice.ID)
			if err != nil {
				return err
			}
			picked = append(picked, located)
		}
		return nil
	})
	return picked, cancelled, err
}

type choice struct {
	ID        int
	Cancelled bool
	doc       *document
	err       error
}

// pickIn waits for a click in any of the documents, the first of which is the page.
func pickIn(ctx context.Context, family []*document, banner string, limit time.Duration) choice {
	ctx, cancel := context.WithCancel(ctx)
	choices := make(chan choice, len(family))
	for i, doc := range family {
		request := object{"banner": map[bool]string{true: banner}[i == 0], "timeout": limit.Milliseconds()}
		go func() {
			c, err := run[choice](ctx, doc, limit+answerLimit, "pick", request)
			if c.doc, c.err = doc, err; err == nil || i == 0 { // a frame that goes away ends nothing
				choices <- c
			}
		}()
	}
	first := <-choices
	cancel() // a frame that is still loading the picker must not start it after cancelPick
	for _, doc := range family {
		_ = doc.do(context.WithoutCancel(ctx), "cancelPick", nil)
	}
	return first
}

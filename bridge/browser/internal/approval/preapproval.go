// An action is planned before it is approved. This file keeps the failures of that planning
// from telling an agent something about a page that it may not read.

package approval

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// FailAfterRead returns a failure that tells something about a page.
// A client that may not read the page is asked about first.
func FailAfterRead(ctx context.Context, c *Call, page PageContext, failure error) error {
	if c.MayRead(page.Browser, page.Origin) {
		return failure
	}
	look := Description{Verb: VerbRead, Sentence: consent.Say("action.lookAtPage", "Look at this page")}
	return c.Run(ctx, InPage(look, page, consent.PageRead), func(driver.Pass) error { return failure })
}

// AskBeforeRefusal is for an action that involves a frame or a link on a site that the gate will refuse.
// That refusal would tell that the element exists, so a client that may not read the page is asked about first.
func AskBeforeRefusal(ctx context.Context, c *Call, a Action) error {
	for _, need := range a.Needs {
		if need.Origin != "" && c.Gate.Forbids(need.Origin) {
			return FailAfterRead(ctx, c, a.Page, nil)
		}
	}
	return nil
}

// previewSearch is [search] before any approval. An agent could write a selector that hangs only if some text is
// there. So on a page that it may not read, a failure counts as no match, and is met again after a prompt.
func previewSearch(
	ctx context.Context, c *Call, page PageContext, target Target, purpose driver.Purpose,
) (*driver.Element, error) {
	readable := c.Readable(page.Browser)
	if readable(page.Origin) {
		return search(ctx, page, target, purpose, readable)
	}
	// A page that hangs whatever the selector is may be reported.
	if _, err := page.Top.State(ctx); err != nil {
		return nil, err
	}
	el, err := search(ctx, page, target, purpose, readable)
	if fault.CodeOf(err) == fault.BadArgument {
		return nil, err
	}
	return el, nil
}

package flowrun

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// A Trial is what one look for a target has found. It is for the user alone.
type Trial struct {
	TabID int64
	// Origin is that of the tab's page.
	Origin string
	// Found is set if a step would settle on an element. By is then the index of the locator that finds it,
	// and Element is what a prompt calls it.
	Found    bool
	By       int
	Element  consent.Message
	Disabled bool
	// Matches counts the elements that each of the target's locators fits.
	Matches []int
	// Picture is a JPEG of the page with the element outlined, or nil.
	Picture []byte
}

// TryTarget looks once for a target, as a step would, and sends no input. Sentence is for the log.
func TryTarget(
	ctx context.Context, call *approval.Call, where task.Where, search Search, sentence consent.Message,
) (Trial, error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return Trial{}, err
	}
	a := approval.InPage(approval.Description{Verb: approval.VerbRead, Sentence: sentence}, page, consent.PageRead)
	if search.Site != "" {
		a.Need(approval.ReadOf(search.Site))
	}
	return approval.Get(ctx, call, a, func(pass driver.Pass) (Trial, error) {
		page.Tab.Wake(pass)
		return tryIn(pass, page, search)
	})
}

func tryIn(pass driver.Pass, page approval.PageContext, search Search) (Trial, error) {
	all, err := matchAll(pass, search, page.Top, pass.Reveal)
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{TabID: page.Tab.PublicID(), Origin: page.Origin}
	for _, matches := range all.byLocator {
		trial.Matches = append(trial.Matches, len(matches))
	}
	var el *driver.Element
	if best, _ := all.choose(search.Target); best != nil {
		el, err = best.doc.Find(pass, driver.Args{"id": best.ID})
		trial.By = best.by
		trial.Disabled = best.Disabled
	}
	if el != nil {
		trial.Found = true
		trial.Element = approval.ElementName(el)
	}
	trial.Picture = page.Top.PictureForUser(pass, el)
	return trial, err
}

// ShowTab brings a tab on screen. It is for the user alone.
func ShowTab(ctx context.Context, session *task.Session, tabID int64) error {
	tab, err := session.FindTab(ctx, task.Where{TabID: tabID})
	if err != nil {
		return err
	}
	return tab.Browser.ShowToUser(ctx, tab.ID)
}

package flowrun

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// firstLocatorGrace is how long only a target's first locator counts, since its element may be yet to come.
const firstLocatorGrace = 700 * time.Millisecond

// ToInspect is a purpose that also takes an element which is not shown.
const ToInspect = "inspect"

// A Search is a flow's look for an element.
type Search struct {
	Target  locator.Target
	Purpose driver.Purpose
	// Site, if set, is the only origin that is searched.
	Site    string
	InFrame bool
	Limit   time.Duration
}

// A Found is the element that a [Search] settled on.
type Found struct {
	Ref string
	// By is the index of the locator that found it.
	// If that is not the first, Repair is the target as it would be recorded now.
	By        int
	Repair    locator.Target
	TakesFile bool

	// name is what the target calls the element, and presentName is what a prompt calls it.
	name, presentName string
	// renamed is set if the target has a name, and the element was found only in other ways.
	renamed bool
}

// A match is an element that one of a target's locators fits.
type match struct {
	locator.Match
	ID                  int
	Disabled, TakesFile bool
	// PresentName differs from Name if the target has the name that an earlier release gave to the element.
	PresentName string

	doc *driver.Document
	// by is the index of the locator that it was chosen by.
	by      int
	renamed bool // as in Found
}

// isFallback reports whether the match is less than what the flow recorded.
func (m *match) isFallback() bool { return m.by > 0 || m.Loose }

func (m *match) found() Found {
	return Found{
		Ref:         m.doc.Ref(m.ID),
		By:          m.by,
		TakesFile:   m.TakesFile,
		name:        m.Name,
		presentName: m.PresentName,
		renamed:     m.renamed,
	}
}

// foundWithRepair adds how the target would be recorded now, if its first locator has failed.
// ToRead is set if the step reads what the element shows.
func (m *match) foundWithRepair(pass driver.Pass, toRead bool) (Found, error) {
	found := m.found()
	if m.by == 0 {
		return found, nil
	}
	var err error
	request := driver.Args{"id": m.ID, "toRead": toRead}
	found.Repair, err = driver.Run[locator.Target](pass, m.doc, driver.QuickTimeout, "locatorsFor", request)
	return found, err
}

// Find waits for a target's element, across changes of page. It fails rather than guess between two.
func Find(ctx context.Context, call *approval.Call, search Search) (Found, error) {
	// As for any action, finding what is there at once needs no entry of its own in the log.
	if m := findAtOnce(ctx, call, search); m != nil {
		return m.found(), nil
	}
	var found Found
	waiter := newWaiter(search)
	sentence := consent.Say("action.lookFor", "Look for {{.Element}}").With("Element", search.Target.Wording())
	err := poll(ctx, call, sentence, search.Limit, func(pass driver.Pass, top *driver.Document, last bool) (bool, error) {
		m, err := waiter.look(pass, top, last)
		if m == nil || m.Disabled && !last {
			return false, err
		}
		found, err = m.foundWithRepair(pass, false)
		return err == nil, err
	})
	return found, waiter.explain(err)
}

func findAtOnce(ctx context.Context, call *approval.Call, search Search) *match {
	page, err := approval.FindPage(ctx, call, task.Where{})
	if err != nil || !call.MayRead(page.Browser, page.Origin) {
		return nil
	}
	m, _, err := bestMatch(ctx, search, page.Top, call.Readable(page.Browser))
	if err != nil || m == nil || m.isFallback() || m.Disabled {
		return nil
	}
	return m
}

// A waiter looks for a target again and again, and remembers why it found nothing.
type waiter struct {
	search  Search
	began   time.Time
	failure error
}

func newWaiter(search Search) *waiter { return &waiter{search: search, began: time.Now()} }

// look returns the element to use, or nil to go on waiting.
func (w *waiter) look(pass driver.Pass, top *driver.Document, last bool) (*match, error) {
	m, ambiguous, err := bestMatch(pass, w.search, top, pass.Reveal)
	w.failure = notFound(w.search, top, ambiguous)
	if m != nil && m.isFallback() && !last && time.Since(w.began) < firstLocatorGrace {
		return nil, nil
	}
	return m, err
}

// explain replaces the error of a wait that ran out with the reason why the last look found nothing.
func (w *waiter) explain(err error) error {
	if errors.Is(err, errNeverReady) && w.failure != nil {
		return w.failure
	}
	return err
}

func notFound(search Search, top *driver.Document, ambiguous bool) error {
	switch {
	case ambiguous:
		return fault.New(fault.NotFound, "%s is ambiguous: it fits several elements, so none was taken.", search.Target)
	case search.Site != "" && !search.InFrame && search.Site != top.Origin:
		return fault.New(fault.NotFound, "the step is for %s, and the tab is on %s. The user may have to sign in.",
			approval.SiteName(search.Site), approval.SiteName(top.Origin))
	}
	return fault.New(fault.NotFound, "%s did not appear within %v.", search.Target, search.Limit.Round(100*time.Millisecond))
}

// bestMatch looks once. It returns nil if nothing fits.
func bestMatch(
	ctx context.Context, search Search, top *driver.Document, allowed driver.OriginFilter,
) (best *match, ambiguous bool, err error) {
	all, err := matchAll(ctx, search, top, allowed)
	if err != nil {
		return nil, false, err
	}
	best, ambiguous = all.choose(search.Target)
	return best, ambiguous, nil
}

// candidates are the elements that a target's locators fit.
type candidates struct {
	byLocator [][]locator.Match
	byKey     map[string]*match
}

// matchAll looks in the page, and in its frames unless the first locator has matched there.
func matchAll(ctx context.Context, search Search, top *driver.Document, allowed driver.OriginFilter) (candidates, error) {
	byLocator := make([][]locator.Match, len(search.Target))
	byKey := map[string]*match{}
	err := eachDocument(ctx, search, top, allowed, func(doc *driver.Document) (enough bool, err error) {
		matches, err := driver.MatchLocators[match](ctx, doc, search.Target, search.Purpose)
		for i := range matches {
			for _, m := range matches[i] {
				m.doc = doc
				m.Key = fmt.Sprint(doc.Serial, " ", m.ID)
				byKey[m.Key] = &m
				byLocator[i] = append(byLocator[i], m.Match)
			}
		}
		return len(byLocator[0]) > 0, err
	})
	return candidates{byLocator, byKey}, err
}

func (c candidates) choose(target locator.Target) (best *match, ambiguous bool) {
	choice := target.Choose(c.byLocator)
	best = c.byKey[choice.Key]
	if best != nil {
		best.by = choice.By
		best.renamed = target.IsRenamed(best.Match, c.byLocator)
	}
	return best, choice.Ambiguous
}

// eachDocument visits the documents that a search covers, the page first.
// If the page is enough, its frames are left out.
func eachDocument(
	ctx context.Context, search Search, top *driver.Document, allowed driver.OriginFilter,
	visit func(*driver.Document) (enough bool, err error),
) error {
	covers := func(doc *driver.Document) bool { return search.Site == "" || doc.Origin == search.Site }
	if covers(top) && !search.InFrame {
		if enough, err := visit(top); enough || err != nil {
			return err
		}
	}
	documents, err := top.WithFrames(ctx, allowed)
	if err != nil {
		return err
	}
	for _, frame := range documents[1:] {
		if !covers(frame) {
			continue
		}
		if _, err := visit(frame); err != nil && !isTransient(err) {
			return err
		}
	}
	return nil
}

package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// firstChance is how long a target's first locator has the page to itself, since its element may be yet to come.
const firstChance = 700 * time.Millisecond

// What a flow wants an element for, beyond those of find.js.
const (
	ToPress  = toPress
	ToFill   = toFill
	ToLook   = toLook
	ToUpload = toUpload
	// ToInspect also takes an element that is not shown.
	ToInspect = "inspect"
)

// A Search is a flow's look for an element.
type Search struct {
	Target  locator.Target
	Purpose string
	// Site, if set, is the only origin that is searched.
	Site    string
	InFrame bool
	Limit   time.Duration
}

// A Found is the element that a [Search] settled on.
type Found struct {
	Ref string
	// By is the index of the locator that found it. If that is not the first, Repair is the target as it would be recorded now.
	By        int
	Repair    locator.Target
	TakesFile bool
}

type match struct {
	locator.Match
	ID                  int
	Disabled, TakesFile bool
	doc                 *document
}

// Seek waits for a target's element, across changes of page. It fails rather than guess between two.
func (c *Call) Seek(ctx context.Context, search Search) (found Found, err error) {
	// As for any action, finding what is there at once needs no entry of its own.
	if s, err := c.look(ctx, Where{}); err == nil && c.mayRead(s.profile)(s.origin) {
		if m, choice, err := search.choose(ctx, s.top, c.mayRead(s.profile)); err == nil && m != nil && choice.By == 0 && !m.Loose && !m.Disabled {
			return m.found(ctx, 0)
		}
	}
	began := time.Now()
	var failure error
	err = c.keepLooking(ctx, "Look for "+search.Target.String(), search.Limit, func(ctx context.Context, top *document, allowed func(string) bool, last bool) (bool, error) {
		m, choice, err := search.choose(ctx, top, allowed)
		if failure = search.failure(choice, top); m == nil || !last && (m.Disabled || (choice.By > 0 || m.Loose) && time.Since(began) < firstChance) {
			return false, err
		}
		found, err = m.found(ctx, choice.By)
		return err == nil, err
	})
	if errors.Is(err, errNeverSo) && failure != nil {
		err = failure
	}
	return found, err
}

func (search Search) failure(choice locator.Choice, top *document) error {
	switch {
	case choice.Ambiguous:
		return fault.New(fault.NotFound, "%s is ambiguous: it fits several elements, so none was taken.", search.Target)
	case search.Site != "" && !search.InFrame && search.Site != top.origin:
		return fault.New(fault.NotFound, "the step is for %s, and the tab is on %s. The user may have to sign in.", wordSite(search.Site), wordSite(top.origin))
	}
	return fault.New(fault.NotFound, "%s did not appear within %v.", search.Target, search.Limit.Round(100*time.Millisecond))
}

func (m *match) found(ctx context.Context, by int) (found Found, err error) {
	found = Found{Ref: m.doc.ref(m.ID), By: by, TakesFile: m.TakesFile}
	if by > 0 {
		found.Repair, err = run[locator.Target](ctx, m.doc, answerLimit, "locatorsFor", object{"id": m.ID})
	}
	return found, err
}

// choose looks once: in the page, and in its frames unless the first locator has settled it.
func (search Search) choose(ctx context.Context, top *document, allowed func(string) bool) (*match, locator.Choice, error) {
	found, byKey := make([][]locator.Match, len(search.Target)), map[string]*match{}
	err := search.each(ctx, top, allowed, func(doc *document) (enough bool, err error) {
		matches, err := run[[][]match](ctx, doc, workLimit, "matchTarget", object{"target": search.Target, "purpose": search.Purpose})
		for i := range matches {
			for _, m := range matches[i] {
				m.Key, m.doc = fmt.Sprint(doc.serial, " ", m.ID), doc
				found[i], byKey[m.Key] = append(found[i], m.Match), &m
			}
		}
		return doc == top && len(found[0]) > 0, err
	})
	if err != nil {
		return nil, locator.Choice{}, err
	}
	choice := search.Target.Choose(found)
	return byKey[choice.Key], choice, nil
}

// each visits the documents that are searched, the page first.
func (search Search) each(ctx context.Context, top *document, allowed func(string) bool, visit func(*document) (enough bool, err error)) error {
	searched := func(doc *document) bool { return search.Site == "" || doc.origin == search.Site }
	if searched(top) && !search.InFrame {
		if enough, err := visit(top); enough || err != nil {
			return err
		}
	}
	family, err := top.family(ctx, allowed)
	if err != nil {
		return err
	}
	for _, doc := range slices.DeleteFunc(family[1:], func(doc *document) bool { return !searched(doc) }) {
		if _, err := visit(doc); err != nil && !isAny(err, errReplaced, errSilent) {
			return err
		}
	}
	return nil
}

var errNeverSo = fault.New(fault.Timeout, "the page did not come to rest in time.")

// A glimpse is one round of keepLooking. Last is set once the time is up.
type glimpse func(ctx context.Context, top *document, allowed func(origin string) bool, last bool) (done bool, err error)

// keepLooking is a read of the current tab that is repeated at each change, and approved anew for each site that the tab comes to.
func (c *Call) keepLooking(ctx context.Context, action string, limit time.Duration, look glimpse) error {
	for deadline := time.Now().Add(limit); ; {
		s, err := c.look(ctx, Where{})
		if err == nil {
			before := time.Now()
			err = c.approved(ctx, c.describe(s, nil, consent.PageRead, verbRead, action), func(ctx context.Context, pass *consent.Pass) error {
				c.settle(s.tab)
				s.tab.wake(ctx)
				deadline = deadline.Add(time.Since(before)) // the user's time does not count
				return s.lookUntil(ctx, pass, deadline, look)
			})
		}
		if !isAny(err, errReplaced, errSilent) || time.Now().After(deadline) {
			return err
		}
	}
}

func (s scene) lookUntil(ctx context.Context, pass *consent.Pass, deadline time.Time, look glimpse) error {
	for {
		top, err := s.tab.top(ctx)
		if err == nil && top.origin != s.origin {
			return errReplaced
		}
		done, last := false, time.Now().After(deadline)
		if err == nil {
			done, err = look(ctx, top, pass.Reveal, last)
		}
		switch {
		case done:
			return nil
		case err != nil && !isAny(err, errReplaced, errSilent) && fault.CodeOf(err) != fault.StaleRef:
			return err
		case last:
			return errNeverSo
		case err == nil:
			_ = top.do(ctx, "nextChange", nil) // the next round meets the same failure
		}
	}
}

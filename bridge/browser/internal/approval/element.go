package approval

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// defaultWait is how long a selector's element may take to appear.
const defaultWait = 3 * time.Second

// A Target names an element by one of a ref, a selector, its spelling and a point. The first that is set counts.
type Target struct {
	Ref      string
	Selector string
	XPath    bool
	// Element spells a role and a name as an outline does, such as: button "Save".
	Element string
	// Point is in the pixels of the session's last screenshot of this page, or else in the viewport.
	Point *geometry.Point
	// FrameID, if not zero, is the browser's id of the frame that Selector is looked for in.
	FrameID int64
	// Wait is how long the element of a selector or a spelling may take to appear. Nil means 3 s.
	Wait *time.Duration
}

// Empty reports whether the target names nothing.
func (t Target) Empty() bool { return t.Ref == "" && t.query() == "" && t.Point == nil }

// query returns the selector or the spelling that the page is searched for, if there is one.
func (t Target) query() string { return cmp.Or(t.Selector, t.Element) }

// A ref may be given in place of a selector or a spelling. A short one could be a name, such as a square in chess,
// so it counts only where outlines have short refs.
var (
	refPattern      = regexp.MustCompile(`^ref_\d+$`)
	shortRefPattern = regexp.MustCompile(`^e\d+$`)
)

// FindElement is [FindPage] and then [FindInPage].
func FindElement(
	ctx context.Context, c *Call, where task.Where, target Target, purpose driver.Purpose,
) (PageContext, *driver.Element, error) {
	const attempts = 3
	for attempt := 1; ; attempt++ {
		page, err := FindPage(ctx, c, where)
		if err != nil {
			return page, nil, err
		}
		el, err := FindInPage(ctx, c, page, target, purpose)
		// If the page was just replaced, the element may be on the next one.
		if !errors.Is(err, driver.ErrReplaced) || attempt == attempts {
			return page, el, err
		}
	}
}

// FindInPage finds a target in a page. An empty target is the element that has the focus.
func FindInPage(
	ctx context.Context, c *Call, page PageContext, target Target, purpose driver.Purpose,
) (*driver.Element, error) {
	isShortRef := c.Session.OutlinesArrivals && shortRefPattern.MatchString(target.query())
	if target.Ref == "" && (isShortRef || refPattern.MatchString(target.query())) {
		target.Ref = target.query()
	}
	return c.finder.element(ctx, c, page, target, purpose)
}

func (liveFinder) element(
	ctx context.Context, c *Call, page PageContext, target Target, purpose driver.Purpose,
) (*driver.Element, error) {
	switch {
	case target.Ref != "":
		return findByRef(ctx, page.Tab, target.Ref, purpose)
	case target.query() != "":
		el, err := previewSearch(ctx, c, page, target, purpose)
		if err != nil || usable(el, purpose) {
			return el, err
		}
		return awaitSearch(ctx, c, page, target, purpose)
	case target.Point != nil:
		point, err := c.Session.Selection().Screenshot.ToViewport(ctx, page.Top, *target.Point)
		if err != nil {
			return nil, err
		}
		return findThroughFrames(ctx, page.Top, &point)
	}
	return findThroughFrames(ctx, page.Top, nil)
}

func findByRef(ctx context.Context, tab *driver.Tab, ref string, purpose driver.Purpose) (*driver.Element, error) {
	doc, id, err := driver.ResolveRef(tab, ref)
	if err != nil {
		return nil, err
	}
	el, err := doc.Find(ctx, driver.Args{"id": id, "purpose": purpose})
	if errors.Is(err, driver.ErrReplaced) {
		return nil, driver.ErrStaleRef
	}
	return el, err
}

// findThroughFrames follows a point, or the focus for nil, down through frames to the element that it ends at.
func findThroughFrames(ctx context.Context, doc *driver.Document, point *geometry.Point) (*driver.Element, error) {
	for range driver.MaxFrameDepth {
		el, err := doc.Find(ctx, driver.Args{"point": point})
		if err != nil {
			return nil, err
		}
		if el == nil {
			return nil, fault.New(fault.BadArgument, "the point lies outside what the tab shows. %s", fault.ScrollOrUseRef)
		}
		if !el.Frame {
			el.Point = point
			el.Clear = true
			return el, nil
		}
		if point != nil {
			inFrame, err := doc.PointInChild(ctx, el.ID, *point)
			if err != nil {
				return nil, err
			}
			point = &inFrame
		}
		doc, err = doc.Child(ctx, el.ID)
		if err != nil {
			return nil, err
		}
	}
	return nil, fault.New(fault.Unsupported,
		"the element lies more than %d frames deep. Open its frame's address in a tab.", driver.MaxFrameDepth)
}

// usable reports whether a match will do. A hidden one does for an upload, or to be looked at.
func usable(el *driver.Element, purpose driver.Purpose) bool {
	return el != nil && !isAmbiguous(el) && (el.Count > 0 || purpose == driver.ToUpload || purpose == driver.ToLook)
}

// search looks for a selector or a spelling. It returns nil if nothing matches.
func search(
	ctx context.Context, page PageContext, target Target, purpose driver.Purpose, allowed driver.OriginFilter,
) (*driver.Element, error) {
	if target.Selector != "" {
		return findBySelector(ctx, page, target, purpose, allowed)
	}
	return findBySpelling(ctx, page, target.Element, purpose, allowed)
}

// framesOf returns the documents in a page's frames that are its own or are allowed.
func framesOf(ctx context.Context, page PageContext, allowed driver.OriginFilter) ([]*driver.Document, error) {
	documents, err := page.Top.WithFrames(ctx, func(origin string) bool { return origin == page.Origin || allowed(origin) })
	if err != nil {
		return nil, err
	}
	return documents[1:], nil
}

// findBySelector tries a selector in the page, and then in the frames that are allowed.
// It returns nil if nothing matches.
func findBySelector(
	ctx context.Context, page PageContext, target Target, purpose driver.Purpose, allowed driver.OriginFilter,
) (*driver.Element, error) {
	query := driver.Args{"selector": target.Selector, "xpath": target.XPath, "purpose": purpose}
	best, err := page.Top.Find(ctx, query)
	if err != nil || usable(best, purpose) && target.FrameID == 0 {
		return best, err
	}
	frameAddress := ""
	if target.FrameID != 0 {
		best = nil
		frameAddress = page.Tab.FrameAddress(ctx, target.FrameID)
		if frameAddress == "" {
			return nil, fault.New(fault.NotFound,
				"the tab has no frame with that frameId. Leave it out: selectors and refs reach into frames.")
		}
	}
	frames, err := framesOf(ctx, page, allowed)
	if err != nil {
		return nil, err
	}
	for _, frame := range frames {
		el, _ := frame.Find(ctx, query)
		if el == nil || frameAddress != "" && el.URL != frameAddress {
			continue
		}
		if usable(el, purpose) {
			return el, nil
		}
		best = cmp.Or(best, el)
	}
	return best, nil
}

// awaitSearch waits for the element of a selector or a spelling.
// Whether one is there tells about the page, so this is a read like any other.
func awaitSearch(
	ctx context.Context, c *Call, page PageContext, target Target, purpose driver.Purpose,
) (*driver.Element, error) {
	wait := defaultWait
	if target.Wait != nil {
		wait = *target.Wait
	}
	selector := consent.Quote(target.query(), 200)
	sentence := consent.Say("action.lookForElement", "Look for the element {{.Selector}}").With("Selector", selector)
	a := InPage(Description{Verb: VerbRead, Sentence: sentence}, page, consent.PageRead)
	return Get(ctx, c, a, func(pass driver.Pass) (*driver.Element, error) {
		c.Session.WorkIn(page.Tab)
		page.Tab.Wake(pass)
		deadline := time.Now().Add(wait)
		for {
			el, err := search(pass, page, target, purpose, pass.Reveal)
			if isAmbiguous(el) {
				return nil, ambiguity(target, el)
			}
			late := time.Now().After(deadline)
			if err != nil || usable(el, purpose) || late && el != nil {
				return el, err
			}
			if late {
				return nil, fault.New(fault.NotFound,
					"no element matches %s, in the page or in the frames that you may read. %s%s",
					selector, namesakes(pass, page, target), fault.UseRef)
			}
			if err := page.Top.Do(pass, "nextChange", nil); err != nil {
				return nil, err
			}
		}
	})
}

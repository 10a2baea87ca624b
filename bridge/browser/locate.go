package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// defaultWait is how long a selector's element may take to appear.
const defaultWait = 3 * time.Second

// A Target names an element by one of a ref, a selector and a point.
type Target struct {
	Ref      string
	Selector string
	XPath    bool
	// Point is in the pixels of the session's last screenshot of this page, else in the viewport.
	Point *Point
	// FrameID, if not zero, is the browser's id of the frame that Selector is looked for in.
	FrameID int64
	// Wait is how long the element of a selector may take to appear. Nil means 3 s.
	Wait *time.Duration
}

// Empty reports whether the target names nothing.
func (t Target) Empty() bool { return t.Ref == "" && t.Selector == "" && t.Point == nil }

var refShape = regexp.MustCompile(`^ref_\d+$`)

// What an element is wanted for; see find.js.
const (
	toLook   = ""
	toPress  = "press"
	toFill   = "fill"
	toUpload = "upload"
)

// find is look and then locate.
func (c *Call) find(ctx context.Context, where Where, target Target, purpose string) (scene, *element, error) {
	for try := 0; ; try++ {
		s, err := c.look(ctx, where)
		if err != nil {
			return s, nil, err
		}
		// The element may be on the page that this one is about to give way to.
		if el, err := c.locate(ctx, s, target, purpose); !errors.Is(err, errReplaced) || try == 2 {
			return s, el, err
		}
	}
}

// locate finds a target in a scene. An empty target is the element that has the focus.
func (c *Call) locate(ctx context.Context, s scene, target Target, purpose string) (el *element, err error) {
	if refShape.MatchString(target.Selector) && target.Ref == "" {
		target.Ref = target.Selector
	}
	switch {
	case s.tab == nil:
	case target.Ref != "":
		doc, id, err := s.tab.lookUp(target.Ref)
		if err != nil {
			return nil, err
		}
		if el, err = doc.find(ctx, object{"id": id, "purpose": purpose}); errors.Is(err, errReplaced) {
			err = errStaleRef
		}
		return el, err
	case target.Selector != "":
		if el, err = c.peek(ctx, s, target, purpose); err == nil && !usable(el, purpose) && c.rehearsal == nil {
			return c.awaitElement(ctx, s, target, purpose)
		}
	default:
		el, err = c.descend(ctx, s, target.Point)
	}
	// What has the focus, or lies at a point, depends on the steps before.
	if err == nil && (el == nil || c.rehearsal != nil && target.Selector == "" && len(c.rehearsal.requests) > 0) {
		named := cmp.Or(target.Selector, target.Ref, "whatever has the focus then")
		if target.Point != nil {
			named = fmt.Sprintf("whatever is at %.0f, %.0f then", target.Point.X, target.Point.Y)
		}
		return &element{Role: "generic", Name: named, TakesText: true}, nil
	}
	return el, err
}

func usable(el *element, purpose string) bool {
	return el != nil && (el.Count > 0 || purpose == toUpload || purpose == toLook)
}

func (d *document) find(ctx context.Context, query object) (*element, error) {
	el, err := run[*element](ctx, d, answerLimit, "find", query)
	if el != nil {
		el.doc = d
	}
	return el, err
}

// search tries a selector in the page, and then in the frames that the client may read.
func (c *Call) search(ctx context.Context, s scene, target Target, purpose string, allowed func(string) bool) (*element, error) {
	query := object{"selector": target.Selector, "xpath": target.XPath, "purpose": purpose}
	best, err := s.top.find(ctx, query)
	if err != nil || usable(best, purpose) && target.FrameID == 0 {
		return best, err
	}
	var frame struct {
		URL string `json:"url"`
	}
	if target.FrameID != 0 {
		best = nil
		frame, err = chrome[struct {
			URL string `json:"url"`
		}](ctx, s.profile, "webNavigation.getFrame", object{"tabId": s.tab.id, "frameId": target.FrameID})
		if err != nil || frame.URL == "" {
			return nil, fault.New(fault.NotFound, "the tab has no frame with that frameId. Leave it out: selectors and refs reach into frames.")
		}
	}
	family, err := s.top.family(ctx, func(origin string) bool { return origin == s.origin || allowed(origin) })
	if err != nil {
		return nil, err
	}
	for _, doc := range family[1:] {
		if el, _ := doc.find(ctx, query); el != nil && (frame.URL == "" || el.URL == frame.URL) {
			if usable(el, purpose) {
				return el, nil
			}
			best = cmp.Or(best, el)
		}
	}
	return best, nil
}

// awaitElement waits for a selector's element. Whether one is there tells about the page, so that is a read like any other.
func (c *Call) awaitElement(ctx context.Context, s scene, target Target, purpose string) (*element, error) {
	wait := defaultWait
	if target.Wait != nil {
		wait = *target.Wait
	}
	r := c.describe(s, nil, consent.PageRead, verbRead, "Look for the element "+consent.Quote(target.Selector, 200))
	return get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (*element, error) {
		c.settle(s.tab)
		s.tab.wake(ctx)
		for deadline := time.Now().Add(wait); ; {
			el, err := c.search(ctx, s, target, purpose, pass.Reveal)
			switch late := time.Now().After(deadline); {
			case err != nil || usable(el, purpose) || late && el != nil:
				return el, err
			case late:
				return nil, fault.New(fault.NotFound, "no element matches %s, in the page or in the frames that you may read. Use a ref from chrome_read_page.",
					consent.Quote(target.Selector, 200))
			}
			if err := s.top.do(ctx, "nextChange", nil); err != nil {
				return nil, err
			}
		}
	})
}

// descend follows a point, or the focus if there is none, down through frames to the element that it ends at.
func (c *Call) descend(ctx context.Context, s scene, point *Point) (*element, error) {
	if point != nil {
		inViewport, err := c.seat().view.toViewport(ctx, s.top, *point)
		if err != nil {
			return nil, err
		}
		point = &inViewport
	}
	doc := s.top
	for range deepestFrame {
		el, err := doc.find(ctx, object{"point": point})
		switch {
		case err != nil:
			return nil, err
		case el == nil:
			return nil, fault.New(fault.BadArgument, "the point lies outside what the tab shows. Scroll there first, or use a ref.")
		case !el.Frame:
			el.point, el.Clear = point, true
			return el, nil
		case point != nil:
			at, err := doc.placementOf(ctx, el.ID)
			if err != nil {
				return nil, err
			}
			point = &Point{(point.X - at.X) / at.Scale, (point.Y - at.Y) / at.Scale}
		}
		if doc, err = doc.child(ctx, el.ID); err != nil {
			return nil, err
		}
	}
	return nil, fault.New(fault.Unsupported, "the element lies more than %d frames deep. Open its frame's address in a tab.", deepestFrame)
}

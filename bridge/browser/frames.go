package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	// frameLimit keeps one hung advertisement from holding up the page around it.
	frameLimit   = 1500 * time.Millisecond
	deepestFrame = 8
)

var errEmptyFrame = fault.New(fault.NotFound, "this element holds no page. Read the page again.")

// nodeOf returns the browser's description of what an expression on the agent gives. Its id holds in every world.
func (d *document) nodeOf(ctx context.Context, expression string) (*cdp.Node, error) {
	found, err := d.callOn(ctx, answerLimit, runtime.CallFunctionOnParams{FunctionDeclaration: "function () { return " + expression + " }"})
	if err != nil {
		return nil, err
	} else if found.ExceptionDetails != nil {
		return nil, errStaleRef
	}
	defer link.Send(d.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: found.Result.ObjectID})
	described, err := send(ctx, d.tab, d.session, answerLimit, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: found.Result.ObjectID})
	return described.Node, err
}

func elementOf(id int) string { return fmt.Sprintf("this.elementOf(%d)", id) }

func (d *document) frameIn(ctx context.Context, owner int) (cdp.FrameID, error) {
	node, err := d.nodeOf(ctx, elementOf(owner))
	if err != nil {
		return "", err
	} else if node.FrameID == "" {
		return "", errEmptyFrame
	}
	return node.FrameID, nil
}

// child returns the document in one of d's frame elements, whoever's it is.
func (d *document) child(ctx context.Context, owner int) (*document, error) {
	frame, err := d.frameIn(ctx, owner)
	if err != nil {
		return nil, err
	}
	return d.tab.document(ctx, frame, d, owner)
}

// childIf returns a frame's origin, and its document only if that origin is allowed. No script enters any other.
func (d *document) childIf(ctx context.Context, owner int, allowed func(origin string) bool) (child *document, origin string, err error) {
	frame, err := d.frameIn(ctx, owner)
	if err != nil {
		return nil, "", err
	}
	tree, err := send(ctx, d.tab, d.tab.sessionOf(frame, d), frameLimit, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return nil, "", err
	}
	found := findFrame(tree.FrameTree, frame)
	if found == nil {
		return nil, "", errEmptyFrame
	}
	if origin = frameSite(found); origin != "" && !allowed(origin) {
		return nil, origin, nil
	}
	if child, err = d.tab.document(ctx, frame, d, owner); err != nil {
		return nil, origin, err
	} else if !allowed(child.origin) {
		return nil, child.origin, nil
	}
	return child, child.origin, nil
}

func findFrame(tree *page.FrameTree, id cdp.FrameID) *cdp.Frame {
	if tree.Frame.ID == id {
		return tree.Frame
	}
	for _, child := range tree.ChildFrames {
		if found := findFrame(child, id); found != nil {
			return found
		}
	}
	return nil
}

// frameSite returns a frame's origin, or "" for a blank frame, which has its parent's.
func frameSite(frame *cdp.Frame) string {
	address := cmp.Or(frame.UnreachableURL, frame.URL)
	if address == "" || address == ":" || strings.HasPrefix(address, "about:") {
		return ""
	}
	return siteOf(address)
}

// family returns d and the frames below it that are allowed and answer, outermost first.
func (d *document) family(ctx context.Context, allowed func(origin string) bool) ([]*document, error) {
	const most = 50
	family := []*document{d}
	for i := 0; i < len(family) && i < most; i++ {
		owners, err := run[[]int](ctx, family[i], answerLimit, "frames", nil)
		if err != nil && (i == 0 || !errors.Is(err, errReplaced)) {
			return nil, err
		}
		for _, owner := range owners {
			if child, _, _ := family[i].childIf(ctx, owner, allowed); child != nil {
				family = append(family, child)
			}
		}
	}
	return family, nil
}

// A Point is a place in CSS pixels, unless it says otherwise.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// A placement says where a frame's content lies in its parent.
type placement struct{ X, Y, Scale float64 }

func (d *document) placementOf(ctx context.Context, owner int) (placement, error) {
	return run[placement](ctx, d, answerLimit, "frameOrigin", object{"id": owner})
}

// inPage turns a box in d's viewport into one in the viewport of the tab.
func (d *document) inPage(ctx context.Context, box Box) (Box, error) {
	for ; d.parent != nil; d = d.parent {
		at, err := d.parent.placementOf(ctx, d.owner)
		if err != nil {
			return box, err
		}
		box = Box{at.X + box.X*at.Scale, at.Y + box.Y*at.Scale, box.Width * at.Scale, box.Height * at.Scale}
	}
	return box, nil
}

// reach makes sure that nothing in the pages around d lies over a point in it. It returns the point as
// d's session counts it, and as the tab does. Input goes to d's own session, so it can land in no other process.
func (d *document) reach(ctx context.Context, point Point) (local, global Point, err error) {
	local = point
	for frame := d; frame.parent != nil; frame = frame.parent {
		if point, err = run[Point](ctx, frame.parent, answerLimit, "aimThrough", object{"id": frame.owner, "point": point}); err != nil {
			return local, point, err
		}
		if frame.parent.session == d.session {
			local = point
		}
	}
	return local, point, nil
}

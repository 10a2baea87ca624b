package driver

import (
	"cmp"
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
)

// MaxFrameDepth is how many frames inside one another are followed.
const MaxFrameDepth = 8

// An OriginFilter says whether the documents of an origin may be looked into.
type OriginFilter func(origin string) bool

// ChildIfAllowed returns the origin of the frame in one of the document's elements, and the frame's document
// only if that origin is allowed. No script enters any other.
func (d *Document) ChildIfAllowed(pass Pass, ownerID int, allowed OriginFilter) (*Document, string, error) {
	return childIfAllowed(pass, d, ownerID, allowed)
}

func childIfAllowed(ctx context.Context, d *Document, ownerID int, allowed OriginFilter) (*Document, string, error) {
	frameID, err := frameIn(ctx, d, ownerID)
	if err != nil {
		return nil, "", err
	}
	session := d.Tab.frames.sessionOf(frameID, d.Session)
	tree, err := call(ctx, session, FrameTimeout, cdppage.GetFrameTree, cdp.Empty{})
	if err != nil {
		return nil, "", err
	}
	frame := findFrame(tree.FrameTree, frameID)
	if frame == nil {
		return nil, "", errEmptyFrame
	}
	origin := FrameSite(frame)
	if origin != "" && !allowed(origin) {
		return nil, origin, nil
	}
	child, err := documentIn(ctx, d.Tab, frameID, d, ownerID)
	if err != nil {
		return nil, origin, err
	}
	if !allowed(child.Origin) {
		return nil, child.Origin, nil
	}
	return child, child.Origin, nil
}

func frameIn(ctx context.Context, d *Document, ownerID int) (cdp.FrameID, error) {
	node, err := describeNode(ctx, d, ownerID)
	if err != nil {
		return "", err
	}
	if node.FrameID == "" {
		return "", errEmptyFrame
	}
	return node.FrameID, nil
}

func findFrame(tree *cdppage.FrameTree, id cdp.FrameID) *cdp.Frame {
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

// FrameSite returns a frame's origin, or "" for a blank frame, which has its parent's.
func FrameSite(frame *cdp.Frame) string {
	address := cmp.Or(frame.UnreachableURL, frame.URL)
	if address == "" || address == ":" || strings.HasPrefix(address, "about:") {
		return ""
	}
	return SiteOf(address)
}

// A placement says where a frame's content lies in its parent.
type placement struct{ X, Y, Scale float64 }

func placementOf(ctx context.Context, parent *Document, ownerID int) (placement, error) {
	return run[placement](ctx, parent, QuickTimeout, "frameOrigin", Args{"id": ownerID})
}

// boxInTab turns a box in a document's viewport into one in the viewport of the tab.
func boxInTab(ctx context.Context, d *Document, box geometry.Box) (geometry.Box, error) {
	for ; d.Parent != nil; d = d.Parent {
		at, err := placementOf(ctx, d.Parent, d.ownerID)
		if err != nil {
			return box, err
		}
		box = geometry.Box{
			X:      at.X + box.X*at.Scale,
			Y:      at.Y + box.Y*at.Scale,
			Width:  box.Width * at.Scale,
			Height: box.Height * at.Scale,
		}
	}
	return box, nil
}

// An InputPoint is one place in two systems of coordinates.
type InputPoint struct {
	// InSession is for input. That goes to the document's own session, so that it can land in no other process.
	InSession geometry.Point
	// InTab is for the agent.
	InTab geometry.Point
}

// HitTest makes sure that nothing in the pages around the document covers a point in it.
func (d *Document) HitTest(pass Pass, point geometry.Point) (InputPoint, error) {
	result := InputPoint{InSession: point, InTab: point}
	for frame := d; frame.Parent != nil; frame = frame.Parent {
		request := Args{"id": frame.ownerID, "point": result.InTab}
		inParent, err := Run[geometry.Point](pass, frame.Parent, QuickTimeout, "aimThrough", request)
		if err != nil {
			return InputPoint{}, err
		}
		result.InTab = inParent
		if frame.Parent.Session == d.Session {
			result.InSession = inParent
		}
	}
	return result, nil
}

package driver

import (
	"context"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
)

// masks are the parts of the viewport that a screenshot must not show.
type masks struct {
	frames map[cdp.FrameID]geometry.Box
	fields map[fieldKey]geometry.Box
}

func findMasks(ctx context.Context, d *Document, allowed OriginFilter) (masks, error) {
	frames, err := findForeignFrames(ctx, d, allowed)
	if err != nil {
		return masks{}, err
	}
	fields, err := findSecretFields(ctx, d, allowed)
	return masks{frames, fields}, err
}

// findForeignFrames returns where, in the viewport, the frames lie whose origins are not allowed.
// It goes by the browser's own tree of frames, from which a page can hide none.
func findForeignFrames(ctx context.Context, d *Document, allowed OriginFilter) (map[cdp.FrameID]geometry.Box, error) {
	frameless, version := d.Tab.frames.knownFrameless()
	if frameless {
		return nil, nil
	}
	tree, err := call(ctx, d.Session, QuickTimeout, cdppage.GetFrameTree, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	if len(tree.FrameTree.ChildFrames) == 0 {
		d.Tab.frames.markFrameless(version)
	}
	m := masker{tab: d.Tab, allowed: allowed, boxes: map[cdp.FrameID]geometry.Box{}}
	return m.boxes, m.visitProcess(ctx, d.Session, tree.FrameTree, geometry.Point{})
}

// A masker gathers the boxes of the frames that a screenshot must not show.
type masker struct {
	tab     *Tab
	allowed OriginFilter
	boxes   map[cdp.FrameID]geometry.Box
}

// visitProcess goes through the frames of one process, whose viewport starts at offset, and on into those of others.
func (m masker) visitProcess(ctx context.Context, s Session, tree *cdppage.FrameTree, offset geometry.Point) error {
	for pending := tree.ChildFrames; len(pending) > 0; pending = pending[1:] {
		child := pending[0]
		if site := FrameSite(child.Frame); site == "" || m.allowed(site) {
			pending = append(pending, child.ChildFrames...)
			continue
		}
		if err := m.mask(ctx, s, child.Frame.ID, offset); err != nil {
			return err
		}
	}
	for id, remote := range m.tab.frames.remoteFrames() {
		if remote.parent != s {
			continue
		}
		if err := m.mask(ctx, s, id, offset); err != nil {
			return err
		}
		if box, drawn := m.boxes[id]; drawn && m.mayShowRemote(ctx, remote.session, box) {
			delete(m.boxes, id)
		}
	}
	return nil
}

// mayShowRemote reports whether a frame in another process answers, is allowed, and has had its own frames masked.
func (m masker) mayShowRemote(ctx context.Context, s Session, box geometry.Box) bool {
	tree, err := call(ctx, s, FrameTimeout, cdppage.GetFrameTree, cdp.Empty{})
	if err != nil {
		return false
	}
	site := FrameSite(tree.FrameTree.Frame)
	return site != "" && m.allowed(site) && m.visitProcess(ctx, s, tree.FrameTree, box.TopLeft()) == nil
}

func (m masker) mask(ctx context.Context, s Session, frame cdp.FrameID, offset geometry.Point) error {
	box, err := frameBox(ctx, s, frame)
	switch {
	case err == nil:
		m.boxes[frame] = box.Moved(offset.X, offset.Y)
	case mentions(err, "Could not compute box model", "was not found"):
		return nil // it is not drawn, or has gone
	}
	return err
}

func frameBox(ctx context.Context, s Session, frame cdp.FrameID) (geometry.Box, error) {
	owner, err := call(ctx, s, QuickTimeout, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: frame})
	if err != nil {
		return geometry.Box{}, err
	}
	model, err := call(ctx, s, QuickTimeout, dom.GetBoxModel, dom.GetBoxModelParams{BackendNodeID: owner.BackendNodeID})
	if err != nil {
		return geometry.Box{}, err
	}
	// The four corners, as x and y in turn. The frame may be rotated.
	quad := model.Model.Content
	topLeft := geometry.Point{X: min(quad[0], quad[2], quad[4], quad[6]), Y: min(quad[1], quad[3], quad[5], quad[7])}
	bottomRight := geometry.Point{X: max(quad[0], quad[2], quad[4], quad[6]), Y: max(quad[1], quad[3], quad[5], quad[7])}
	return geometry.Between(topLeft, bottomRight), nil
}

// sweptBoxes returns the boxes that cover each frame or field on its way from before to after.
func sweptBoxes[Key comparable](before, after map[Key]geometry.Box) []geometry.Box {
	swept := map[Key]geometry.Box{}
	maps.Copy(swept, before)
	for id, box := range after {
		if earlier, wasThere := before[id]; wasThere {
			box = box.Union(earlier)
		}
		swept[id] = box
	}
	return slices.Collect(maps.Values(swept))
}

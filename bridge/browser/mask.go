package browser

import (
	"context"
	"maps"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// foreignFrames returns where, in the viewport, the frames lie whose origins are not allowed. It goes by the
// browser's own tree of frames, from which a page can hide none. With a nil test it finds nothing.
func (d *document) foreignFrames(ctx context.Context, allowed func(string) bool) (map[cdp.FrameID]Box, error) {
	var frameless bool
	if allowed != nil {
		d.tab.edit(func() { frameless = d.tab.frameless })
	}
	if allowed == nil || frameless {
		return nil, nil
	}
	var attached bool
	defer d.tab.listen(func(_ *link.Session, e link.Event) {
		attached = attached || e.Method == page.FrameAttached.Method || e.Method == page.FrameNavigated.Method
	})()
	m := masker{tab: d.tab, allowed: allowed, found: map[cdp.FrameID]Box{}}
	tree, err := send(ctx, d.tab, d.session, answerLimit, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	d.tab.edit(func() { d.tab.frameless = !attached && len(tree.FrameTree.ChildFrames)+len(d.tab.remotes) == 0 })
	return m.found, m.visit(ctx, d.session, tree.FrameTree, Point{})
}

type masker struct {
	tab     *tab
	allowed func(string) bool
	found   map[cdp.FrameID]Box
}

func (m masker) allows(frame *cdp.Frame) bool {
	site := frameSite(frame)
	return site == "" || m.allowed(site)
}

// visit goes through the frames of one process, whose viewport starts at offset, and on into those of others.
func (m masker) visit(ctx context.Context, s *link.Session, tree *page.FrameTree, offset Point) error {
	for pending := tree.ChildFrames; len(pending) > 0; pending = pending[1:] {
		if m.allows(pending[0].Frame) {
			pending = append(pending, pending[0].ChildFrames...)
		} else if err := m.mask(ctx, s, pending[0].Frame.ID, offset); err != nil {
			return err
		}
	}
	var remotes map[cdp.FrameID]remoteFrame
	m.tab.edit(func() { remotes = maps.Clone(m.tab.remotes) })
	for id, remote := range remotes {
		if remote.parent != s {
			continue
		}
		if err := m.mask(ctx, s, id, offset); err != nil {
			return err
		}
		// The frame stays masked unless it answers, is allowed, and all inside it can be accounted for.
		box, drawn := m.found[id]
		inner, err := send(ctx, m.tab, remote.session, frameLimit, page.GetFrameTree, cdp.Empty{})
		if drawn && err == nil && frameSite(inner.FrameTree.Frame) != "" && m.allows(inner.FrameTree.Frame) &&
			m.visit(ctx, remote.session, inner.FrameTree, Point{box.X, box.Y}) == nil {
			delete(m.found, id)
		}
	}
	return nil
}

func (m masker) mask(ctx context.Context, s *link.Session, frame cdp.FrameID, offset Point) error {
	owner, err := send(ctx, m.tab, s, answerLimit, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: frame})
	var model dom.GetBoxModelResult
	if err == nil {
		model, err = send(ctx, m.tab, s, answerLimit, dom.GetBoxModel, dom.GetBoxModelParams{BackendNodeID: owner.BackendNodeID})
	}
	if err != nil {
		if text := err.Error(); strings.Contains(text, "Could not compute box model") || strings.Contains(text, "was not found") {
			return nil // it is not drawn, or has gone
		}
		return err
	}
	q := model.Model.Content
	left, top := min(q[0], q[2], q[4], q[6]), min(q[1], q[3], q[5], q[7])
	m.found[frame] = Box{left, top, max(q[0], q[2], q[4], q[6]) - left, max(q[1], q[3], q[5], q[7]) - top}.moved(offset.X, offset.Y)
	return nil
}

// sweep returns the boxes that cover each frame on its way from before to after.
func sweep(before, after map[cdp.FrameID]Box) (boxes []Box) {
	for id, a := range before {
		b, stays := after[id]
		if !stays {
			b = a
		}
		x, y := min(a.X, b.X), min(a.Y, b.Y)
		boxes = append(boxes, Box{x, y, max(a.X+a.Width, b.X+b.Width) - x, max(a.Y+a.Height, b.Y+b.Height) - y})
	}
	for id, b := range after {
		if _, known := before[id]; !known {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

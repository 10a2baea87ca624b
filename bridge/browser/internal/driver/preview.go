// This file is all that can be learnt from a browser without a pass. The consent dialog needs it to say which tab, page
// and element an action is about. Nothing here changes a page or runs an agent's code, and nothing that it returns may
// go to an agent until the action is approved. A test lists these functions, so that adding one is a decision.

package driver

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/consent"
)

// TabByID describes a tab.
func (b *Browser) TabByID(ctx context.Context, id int64) (ChromeTab, error) {
	tab, err := chrome[ChromeTab](ctx, b, "tabs.get", id)
	return b.conceal(tab)[0], err
}

// Tabs describes every tab.
func (b *Browser) Tabs(ctx context.Context) ([]ChromeTab, error) {
	tabs, err := chrome[[]ChromeTab](ctx, b, "tabs.query", Args{})
	return b.conceal(tabs...), err
}

// FrontTab describes the tab that is in front in a window. Zero means the window that had the focus last.
func (b *Browser) FrontTab(ctx context.Context, windowID int64) (ChromeTab, error) {
	query := Args{"active": true, "lastFocusedWindow": true}
	if windowID != 0 {
		query = Args{"active": true, "windowId": windowID}
	}
	found, err := chrome[[]ChromeTab](ctx, b, "tabs.query", query)
	if err != nil {
		return ChromeTab{}, err
	}
	if len(found) == 0 {
		return ChromeTab{}, ErrNoSuchTab
	}
	return b.conceal(found...)[0], nil
}

// HasFocus reports whether the user is in one of this browser's windows.
func (b *Browser) HasFocus(ctx context.Context) bool {
	window, err := chrome[ChromeWindow](ctx, b, "windows.getLastFocused")
	return err == nil && window.Focused
}

// BookmarkTree returns the bookmarks, so that the dialog can name those that would be deleted.
func BookmarkTree[Node any](ctx context.Context, b *Browser) ([]Node, error) {
	return chrome[[]Node](ctx, b, "bookmarks.getTree")
}

// Attach returns a tab with the debugger attached. It stays so until release, and every other hold on it, is let go.
func (b *Browser) Attach(ctx context.Context, id int64) (t *Tab, release func(), err error) {
	if err := b.refuseHandedOver(ctx, id); err != nil {
		return nil, nil, err
	}
	t, release = b.holdTab(id)
	select {
	case <-t.attached:
		err = t.attachErr
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return t, release, nil
}

// FetchMainFrame is [Tab.MainFrame], but asks the page if the id is not known yet.
func (t *Tab) FetchMainFrame(ctx context.Context) (cdp.FrameID, error) {
	if known := t.MainFrame(); known != "" {
		return known, nil
	}
	tree, err := call(ctx, t.Session(), QuickTimeout, cdppage.GetFrameTree, cdp.Empty{})
	if err != nil {
		return "", err
	}
	return t.frames.setMainFrameIfUnknown(tree.FrameTree.Frame), nil
}

// Top returns the tab's page.
func (t *Tab) Top(ctx context.Context) (*Document, error) {
	frame, err := t.FetchMainFrame(ctx)
	if err != nil {
		return nil, err
	}
	return documentIn(ctx, t, frame, nil, 0)
}

// Dialog returns the dialog that the page shows, or nil.
func (t *Tab) Dialog() *Dialog { return t.Status().dialog }

// FrameAddress returns the address of the frame that extensions know by this id, or "" if there is none.
func (t *Tab) FrameAddress(ctx context.Context, frameID int64) string {
	type frame struct {
		URL string `json:"url"`
	}
	found, _ := chrome[frame](ctx, t.Browser, "webNavigation.getFrame", Args{"tabId": t.ID, "frameId": frameID})
	return found.URL
}

// State asks the document for its address, title and size.
func (d *Document) State(ctx context.Context) (PageState, error) {
	navigations := d.Tab.Navigations()
	state, err := run[PageState](ctx, d, QuickTimeout, "state", nil)
	if err == nil {
		d.RememberState(state, navigations)
	}
	return state, err
}

// LastState returns the state that was last seen, and whether the tab has kept its address since.
func (d *Document) LastState() (state PageState, sameAddress bool) {
	last := d.lastState.Load()
	return last.state, last.navigations == d.Tab.Navigations()
}

// Find describes the element with an id, a selector, a spelling or a point, or else the one that has the focus.
// It is nil if none matches.
func (d *Document) Find(ctx context.Context, query Args) (*Element, error) {
	el, err := run[*Element](ctx, d, QuickTimeout, "find", query)
	if el != nil {
		el.Doc = d
		el.Seen = time.Now()
		for i := range el.Candidates {
			el.Candidates[i].Doc = d
		}
	}
	return el, err
}

// MatchLocators is [Document.Find] for a flow's target. It returns the matches of each of its locators.
func MatchLocators[Match any](ctx context.Context, d *Document, target any, purpose Purpose) ([][]Match, error) {
	return run[[][]Match](ctx, d, WorkTimeout, "matchTarget", Args{"target": target, "purpose": purpose})
}

// Child returns the document in one of this document's frame elements, whatever its origin.
func (d *Document) Child(ctx context.Context, ownerID int) (*Document, error) {
	frame, err := frameIn(ctx, d, ownerID)
	if err != nil {
		return nil, err
	}
	return documentIn(ctx, d.Tab, frame, d, ownerID)
}

// PointInChild turns a point in this document's viewport into one in the viewport of one of its frames.
func (d *Document) PointInChild(ctx context.Context, ownerID int, point geometry.Point) (geometry.Point, error) {
	at, err := placementOf(ctx, d, ownerID)
	if err != nil {
		return point, err
	}
	return geometry.Point{X: (point.X - at.X) / at.Scale, Y: (point.Y - at.Y) / at.Scale}, nil
}

// WithFrames returns the document itself, and then the frames inside it that are allowed and answer, outermost first.
func (d *Document) WithFrames(ctx context.Context, allowed OriginFilter) ([]*Document, error) {
	const maxSearched = 50
	documents := []*Document{d}
	for i := 0; i < len(documents) && i < maxSearched; i++ {
		ownerIDs, err := run[[]int](ctx, documents[i], QuickTimeout, "frames", nil)
		frameWentAway := i > 0 && errors.Is(err, ErrReplaced)
		if err != nil && !frameWentAway {
			return nil, err
		}
		for _, ownerID := range ownerIDs {
			if child, _, _ := childIfAllowed(ctx, documents[i], ownerID, allowed); child != nil {
				documents = append(documents, child)
			}
		}
	}
	return documents, nil
}

// PictureForUser returns a JPEG of the page with an element outlined, or nil if that fails. El may be nil.
// It scrolls nothing and masks no frame, so it is never for an agent.
func (d *Document) PictureForUser(ctx context.Context, el *Element) []byte {
	return pictureForUser(ctx, d, el)
}

// SceneForUser is [Document.PictureForUser] in more detail, and says where the element lies. It is never for an agent.
func (d *Document) SceneForUser(ctx context.Context, el *Element) consent.Scene {
	return captureScene(ctx, d, el, sceneSide, maxSceneBytes)
}

// ShowToUser brings a tab to the front and raises its window. It is only for when the user presses "Show tab".
func (b *Browser) ShowToUser(ctx context.Context, id int64) error {
	tab, err := b.TabByID(ctx, id)
	if err != nil {
		return err
	}
	if _, err := chrome[any](ctx, b, "tabs.update", id, Args{"active": true}); err != nil {
		return err
	}
	_, err = chrome[any](ctx, b, "windows.update", tab.WindowID, Args{"focused": true})
	return err
}

// MayHaveOpenSocket reports whether the page has an open WebSocket, or cannot tell. What it sends there cannot be held.
func (d *Document) MayHaveOpenSocket(ctx context.Context) bool {
	open, err := hasOpenSocket(ctx, d.Session)
	return open || err != nil
}

// A PageTool is a tool that a page offers through WebMCP. All of it is the page's own text.
type PageTool struct {
	Name        string
	Description string
	// InputSchema is JSON.
	InputSchema string
}

// PageTools lists the document's tools. That runs none of the page's code, so it can serve to describe an action.
func (d *Document) PageTools(ctx context.Context) ([]PageTool, error) {
	return run[[]PageTool](ctx, d, QuickTimeout, "pageTools", nil)
}

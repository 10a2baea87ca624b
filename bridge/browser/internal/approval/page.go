package approval

import (
	"context"
	"errors"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A PageContext is a page as it was when an action was planned.
type PageContext struct {
	Browser *driver.Browser
	Origin  string
	// Tab and Top are nil for a page that an earlier step of a batch has yet to open.
	Tab *driver.Tab
	Top *driver.Document
}

// DocumentOf returns the document that an element is in. For nil it is the page itself.
func (p PageContext) DocumentOf(el *driver.Element) *driver.Document {
	if el != nil && el.Doc != nil {
		return el.Doc
	}
	return p.Top
}

// A finder finds what an action is meant for: in the browser as it is, or as the earlier steps
// of a batch will leave it.
type finder interface {
	// pendingPage returns the page that where will name, if an earlier step has yet to load it.
	pendingPage(where task.Where) (page PageContext, pending bool)
	page(context.Context, *Call, task.Where) (PageContext, error)
	element(context.Context, *Call, PageContext, Target, driver.Purpose) (*driver.Element, error)
}

// liveFinder finds things in the browser as it is.
type liveFinder struct{}

func (liveFinder) pendingPage(task.Where) (PageContext, bool) { return PageContext{}, false }

func (liveFinder) page(ctx context.Context, c *Call, where task.Where) (PageContext, error) {
	if err := c.AwaitUser(ctx, nil); err != nil {
		return PageContext{}, err
	}
	tab, err := c.ReachTab(ctx, where)
	if err != nil {
		return PageContext{}, err
	}
	// The page is looked at only once the user has left off, since they may be changing it.
	if err := c.AwaitUser(ctx, tab); err != nil {
		return PageContext{}, err
	}
	top, err := tab.Top(ctx)
	if err != nil {
		return PageContext{}, err
	}
	page := PageContext{Browser: tab.Browser, Origin: top.Origin, Tab: tab, Top: top}
	return page, c.CheckSite(page.Browser, page.Origin)
}

// FindPage finds the page that an action is meant for. It changes nothing there, and gives the agent nothing.
func FindPage(ctx context.Context, c *Call, where task.Where) (PageContext, error) {
	return c.finder.page(ctx, c, where)
}

// PendingPage returns the page that where will name, if an earlier step of a batch has yet to load it.
// It is for actions on a tab as a whole, which do not use [FindPage].
func PendingPage(c *Call, where task.Where) (page PageContext, pending bool) {
	return c.finder.pendingPage(where)
}

// ReachTab attaches to the tab that where names, unless it shows a site that is out of bounds.
func (c *Call) ReachTab(ctx context.Context, where task.Where) (*driver.Tab, error) {
	found, err := c.Session.FindTabID(ctx, where)
	if err != nil {
		return nil, err
	}
	// Of a tab that is attached already, only the id is known. Its page is checked by whoever looks at it.
	if described := found.WindowID != 0; described {
		if err := c.CheckSite(found.Browser, found.Site()); err != nil {
			return nil, err
		}
		if found.Discarded {
			return nil, driver.ErrDiscarded
		}
	}
	return c.Attach(ctx, found)
}

// Attach attaches to a tab for the rest of the call.
func (c *Call) Attach(ctx context.Context, found task.FoundTab) (*driver.Tab, error) {
	tab, release, err := found.Browser.Attach(ctx, found.ID)
	if errors.Is(err, driver.ErrExtensionFrame) {
		tab, release, err = c.attachPastMenus(ctx, found)
	}
	if err != nil {
		return nil, err
	}
	c.Defer(release)
	c.resources.lastTab = tab
	return tab, nil
}

// A DialogInfo is an alert, confirm, prompt or beforeunload dialog that a page is showing.
type DialogInfo struct {
	Type string `json:"type"`
	// Message is empty if the client may not read the site that shows it.
	Message string `json:"message"`
}

// DescribeDialog returns as much of a tab's dialog as the client may know, or nil if it shows none.
func DescribeDialog(tab *driver.Tab, readable driver.OriginFilter) *DialogInfo {
	dialog := tab.Dialog()
	if dialog == nil {
		return nil
	}
	info := &DialogInfo{Type: string(dialog.Type)}
	if readable(dialog.Site) {
		info.Message = consent.Plain(dialog.Message, 1000)
	}
	return info
}

// OpenDialog returns the dialog in the tab that the call last reached, or nil.
func (c *Call) OpenDialog() (*DialogInfo, task.Where) {
	tab := c.resources.lastTab
	if tab == nil {
		return nil, task.Where{}
	}
	return DescribeDialog(tab, c.Readable(tab.Browser)), task.Where{TabID: tab.PublicID()}
}

// quoteDialog adds the dialog's message to the failure of a call that a dialog stood in the way of.
func (c *Call) quoteDialog(err error) error {
	if !errors.Is(err, driver.ErrDialogOpen) {
		return err
	}
	dialog, _ := c.OpenDialog()
	if dialog == nil || dialog.Message == "" {
		return err
	}
	return fault.New(fault.DialogOpen, "the page is showing the %s %s. %s",
		dialog.Type, consent.Quote(dialog.Message, 300), fault.AnswerDialog)
}

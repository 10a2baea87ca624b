package approval

import (
	"context"
	"errors"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// attachPastMenus attaches to a tab that shows a frame of another extension, such as a password manager's menu.
// That frame must go first, which takes the approval to read the page.
func (c *Call) attachPastMenus(ctx context.Context, found task.FoundTab) (tab *driver.Tab, release func(), err error) {
	b := found.Browser
	now, err := b.TabByID(ctx, found.ID)
	if err != nil {
		return nil, nil, err
	}
	description := Description{
		Verb: VerbRead,
		Sentence: consent.Say("action.closeMenu", "Close another extension's menu in the page {{.Title}}, to look at it").
			With("Title", consent.Quote(now.Title, 80)),
	}
	a := InBrowser(description, b, ReadOf(now.Site()))
	a.BindTo(now.ID, now.URL)
	// It is no step of a batch or a flow, whose plan cannot be made without the page.
	err = c.Using(single{c.Gate}).Run(ctx, a, func(pass driver.Pass) (err error) {
		b.NoteMenu()
		// Some menus come back for as long as their field has the focus.
		for _, blur := range []bool{false, true, true} {
			if err := b.Do(pass, "menus.setAside", now.ID, blur); err != nil {
				return err
			}
			tab, release, err = b.Attach(pass, now.ID)
			if !errors.Is(err, driver.ErrExtensionFrame) {
				break
			}
		}
		return err
	})
	return tab, release, err
}

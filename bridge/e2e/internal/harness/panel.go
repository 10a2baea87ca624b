//go:build unix

package harness

import (
	"fmt"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

const (
	trayWatcher = "org.kde.StatusNotifierWatcher"
	trayItem    = "org.kde.StatusNotifierItem"
)

// A Panel shows one tray icon, as a desktop's panel does.
type Panel struct {
	*Desktop
	registered chan dbus.BusObject
	Item       dbus.BusObject
}

// StartPanel gives the desktop a tray. Start it before the app.
func (d *Desktop) StartPanel() *Panel {
	d.T.Helper()
	p := &Panel{Desktop: d, registered: make(chan dbus.BusObject, 4)}
	check.NoError(d.T,
		d.Bus.ExportMethodTable(map[string]any{"RegisterStatusNotifierItem": func(from dbus.Sender, path string) *dbus.Error {
			p.registered <- d.Bus.Object(string(from), dbus.ObjectPath(path))
			return nil
		}}, "/StatusNotifierWatcher", trayWatcher))
	_, err := d.Bus.RequestName(trayWatcher, dbus.NameFlagDoNotQueue)
	check.NoError(d.T, err)
	return p
}

func (p *Panel) icon() dbus.BusObject {
	p.T.Helper()
	if p.Item == nil {
		p.Until("the tray icon", func() bool { return len(p.registered) > 0 })
		p.Item = <-p.registered
	}
	return p.Item
}

// LeftClick clicks the tray icon. A click that comes within half a second of another is part of a double click.
func (p *Panel) LeftClick() {
	p.T.Helper()
	check.NoError(p.T, p.icon().Call(trayItem+".Activate", 0, int32(0), int32(0)).Err)
}

// Pixels returns the tray icon in a form that can be compared.
func (p *Panel) Pixels() string {
	p.T.Helper()
	pixmap, err := p.icon().GetProperty(trayItem + ".IconPixmap")
	check.NoError(p.T, err)
	return fmt.Sprint(pixmap.Value())
}

func (p *Panel) menu() dbus.BusObject {
	p.T.Helper()
	var path dbus.ObjectPath
	check.NoError(p.T, p.icon().StoreProperty(trayItem+".Menu", &path))
	return p.Bus.Object(p.icon().Destination(), path)
}

// A menuNode is an item of a menu, as com.canonical.dbusmenu lays it out.
type menuNode struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

// collectItems notes the ids of the items under a node, those of submenus too, by their labels.
func (p *Panel) collectItems(node menuNode, ids map[any]int32) {
	for _, child := range node.Children {
		var item menuNode
		check.NoError(p.T, dbus.Store([]any{child.Value()}, &item))
		ids[item.Properties["label"].Value()] = item.ID
		p.collectItems(item, ids)
	}
}

// AwaitItem returns the id of the item with a label, in the menu or a submenu, once the menu is drawn to its end.
func (p *Panel) AwaitItem(label string) int32 {
	p.T.Helper()
	ids := map[any]int32{}
	p.Until("the menu item "+label, func() bool {
		var revision uint32
		var root menuNode
		check.NoError(p.T,
			p.menu().Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &root))
		clear(ids)
		p.collectItems(root, ids)
		return ids[label] != 0 && ids["Quit"] != 0
	})
	return ids[label]
}

// Choose picks a menu item, again if a redraw took the item away meanwhile, until it has had its effect.
func (p *Panel) Choose(label string, done func() bool) {
	p.T.Helper()
	p.Until(label+" to take effect", func() bool {
		// The app may quit before it replies.
		_ = p.menu().Call("com.canonical.dbusmenu.Event", 0, p.AwaitItem(label), "clicked", dbus.MakeVariant(""), uint32(0))
		for deadline := time.Now().Add(10 * time.Second); !done() && time.Now().Before(deadline); {
			time.Sleep(20 * time.Millisecond)
		}
		return done()
	})
}

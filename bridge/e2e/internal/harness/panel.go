//go:build unix

package harness

import (
	"fmt"
	"slices"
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

// LeftClick clicks the tray icon.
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

// AwaitItem returns the id of the menu's item with a label, once the menu is drawn to its end.
func (p *Panel) AwaitItem(label string) (id int32) {
	p.T.Helper()
	type node struct {
		ID         int32
		Properties map[string]dbus.Variant
		Children   []dbus.Variant
	}
	p.Until("the menu item "+label, func() bool {
		var revision uint32
		var root node
		check.NoError(p.T,
			p.menu().Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &root))
		var labels []any
		for _, child := range root.Children {
			var item node
			check.NoError(p.T, dbus.Store([]any{child.Value()}, &item))
			labels = append(labels, item.Properties["label"].Value())
			if labels[len(labels)-1] == label {
				id = item.ID
			}
		}
		return slices.Contains(labels, any(label)) && slices.Contains(labels, any("Quit"))
	})
	return id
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

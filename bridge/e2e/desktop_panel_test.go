//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	trayWatcher = "org.kde.StatusNotifierWatcher"
	trayItem    = "org.kde.StatusNotifierItem"
)

// A panel shows one tray icon, as a desktop's panel does.
type panel struct {
	*desktop
	registered chan dbus.BusObject
	item       dbus.BusObject
}

func (d *desktop) startPanel() *panel {
	d.t.Helper()
	p := &panel{desktop: d, registered: make(chan dbus.BusObject, 4)}
	check(d.t, d.bus.ExportMethodTable(map[string]any{"RegisterStatusNotifierItem": func(from dbus.Sender, path string) *dbus.Error {
		p.registered <- d.bus.Object(string(from), dbus.ObjectPath(path))
		return nil
	}}, "/StatusNotifierWatcher", trayWatcher))
	_, err := d.bus.RequestName(trayWatcher, dbus.NameFlagDoNotQueue)
	check(d.t, err)
	return p
}

func (p *panel) icon() dbus.BusObject {
	p.t.Helper()
	if p.item == nil {
		p.until("the tray icon", func() bool { return len(p.registered) > 0 })
		p.item = <-p.registered
	}
	return p.item
}

func (p *panel) leftClick() {
	p.t.Helper()
	check(p.t, p.icon().Call(trayItem+".Activate", 0, int32(0), int32(0)).Err)
}

func (p *panel) pixels() string {
	p.t.Helper()
	pixmap, err := p.icon().GetProperty(trayItem + ".IconPixmap")
	check(p.t, err)
	return fmt.Sprint(pixmap.Value())
}

func (p *panel) menu() dbus.BusObject {
	p.t.Helper()
	var path dbus.ObjectPath
	check(p.t, p.icon().StoreProperty(trayItem+".Menu", &path))
	return p.bus.Object(p.icon().Destination(), path)
}

// awaitItem returns the id of the menu's item with a label, once the menu is drawn to its end.
func (p *panel) awaitItem(label string) (id int32) {
	p.t.Helper()
	type node struct {
		ID         int32
		Properties map[string]dbus.Variant
		Children   []dbus.Variant
	}
	p.until("the menu item "+label, func() bool {
		var revision uint32
		var root node
		check(p.t, p.menu().Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &root))
		var labels []any
		for _, child := range root.Children {
			var item node
			check(p.t, dbus.Store([]any{child.Value()}, &item))
			if labels = append(labels, item.Properties["label"].Value()); labels[len(labels)-1] == label {
				id = item.ID
			}
		}
		return slices.Contains(labels, any(label)) && slices.Contains(labels, any("Quit"))
	})
	return id
}

// choose picks a menu item, again if a redraw took the item away meanwhile, until it has had its effect.
func (p *panel) choose(label string, done func() bool) {
	p.t.Helper()
	p.until(label+" to take effect", func() bool {
		// The app may quit before it replies.
		_ = p.menu().Call("com.canonical.dbusmenu.Event", 0, p.awaitItem(label), "clicked", dbus.MakeVariant(""), uint32(0))
		for deadline := time.Now().Add(10 * time.Second); !done() && time.Now().Before(deadline); {
			time.Sleep(20 * time.Millisecond)
		}
		return done()
	})
}

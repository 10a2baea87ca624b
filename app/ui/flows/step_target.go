package flows

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

func (f *stepForm) target() fyne.CanvasObject { return f.locators(lang.L("Target"), &f.s.Target) }

// locators edits the ways in which an element is found.
func (f *stepForm) locators(label string, target *locator.Target) fyne.CanvasObject {
	about := widgets.Note(either(len(*target) == 0, lang.L("None yet"), lang.L("The first locator is tried first."))).Lines(1)
	if f.picking == target {
		about = widgets.Strong(lang.L("Click the element in your browser, where the banner shows."), 12).In(widgets.Accent).Lines(2)
	}
	rows := widgets.Column(6, widgets.Row(6, widgets.Grow(widgets.Column(0, widgets.Strong(label, 12), about)),
		quiet(lang.L("Add a locator"), theme.ContentAddIcon(), func() {
			*target = append(*target, locator.Locator{By: locator.CSS})
			f.show()
		}), onlyIf(f.picking == nil, button(lang.L("Pick in the page"), theme.RadioButtonCheckedIcon(), func() { f.pick(target) }))))
	for i := range *target {
		rows.Add(widgets.Row(4, widgets.Grow(f.locator(&(*target)[i])), quiet("", theme.CancelIcon(), func() {
			*target = slices.Delete(*target, i, i+1)
			f.show()
		})))
	}
	if len(*target) > 0 {
		rows.Add(f.targetFoot(target))
	}
	return widgets.Banner(widgets.Sunken, rows)
}

// targetFoot offers to test a target, beside any advice about it.
func (f *stepForm) targetFoot(target *locator.Target) fyne.CanvasObject {
	advice := widgets.Grow()
	if isOnlyPositional(*target) {
		advice.Add(widgets.Note(lang.L("These locators only count elements, so the step hits another one when the page or its data change. " +
			"Pick the element again, or add a locator by name, label or text.")).In(widgets.Caution))
	}
	test := button(lang.L("Test this target"), theme.SearchIcon(), func() { f.test(target) })
	return widgets.Row(10, advice, onlyIf(f.picking == nil && !f.testing, test))
}

// isOnlyPositional reports whether a target finds its element by nothing but its place among others.
func isOnlyPositional(target locator.Target) bool {
	return len(target) > 0 && !slices.ContainsFunc(target, func(l locator.Locator) bool { return !l.Positional() })
}

func (f *stepForm) locator(l *locator.Locator) fyne.CanvasObject {
	by := choice(&l.By, func() { l.Role, l.Tag = "", ""; f.show() }, []option[locator.By]{
		{locator.Role, lang.L("Name")}, {locator.Label, lang.L("Label")}, {locator.TestID, lang.L("Test id")},
		{locator.Text, lang.L("Text")}, {locator.CSS, "CSS"}, {locator.XPath, "XPath"},
	}...)
	row := widgets.Row(4, widgets.Sized(100, 0, by), widgets.Grow(f.entry(&l.Value, "", 1)))
	if l.By == locator.Role {
		row.Add(widgets.Sized(90, 0, f.entry(&l.Role, lang.L("Any role"), 1)))
	}
	if l.Near != "" || l.By != locator.CSS && l.By != locator.XPath {
		row.Add(widgets.Sized(110, 0, f.entry(&l.Near, lang.L("Near the text"), 1)))
	}
	return row
}

// pick has the user click the element in the page.
func (f *stepForm) pick(target *locator.Target) {
	ctx, cancel := context.WithCancel(f.Visit)
	f.picking, f.onClose, f.problem = target, cancel, nil
	f.show()
	var picked flow.Step
	var err error
	edited, step := f.editor.doc.Flow, *f.s
	f.Act(func() error { picked, err = f.flows.PickInPerson(ctx, edited, step); return nil }, func() {
		if cancel(); !f.isUp() {
			return
		}
		if f.picking, f.problem = nil, err; err == nil {
			if *target = picked.Target; target == &f.s.Target {
				f.s.Site, f.s.InFrame = picked.Site, picked.InFrame
			}
		}
		f.show()
		f.Window.RequestFocus()
	})
}

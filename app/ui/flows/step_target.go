package flows

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

func (f *stepForm) target() fyne.CanvasObject { return f.locators(lang.L("Target"), &f.s.Target) }

// locators edits the ways in which an element is found.
func (f *stepForm) locators(label string, target *locator.Target) fyne.CanvasObject {
	about := look.Note(either(len(*target) == 0, lang.L("None yet"), lang.L("The first locator is tried first."))).Lines(1)
	if f.picking == target {
		about = look.Strong(lang.L("Answer the dialog, then click the element in your browser."), 12).In(look.Accent).Lines(2)
	}
	rows := look.Column(6, look.Row(6, look.Grow(look.Column(0, look.Strong(label, 12), about)),
		quiet(lang.L("Add a locator"), theme.ContentAddIcon(), func() {
			*target = append(*target, locator.Locator{By: locator.CSS})
			f.show()
		}), onlyIf(f.picking == nil, button(lang.L("Pick in the page"), theme.RadioButtonCheckedIcon(), func() { f.pick(target) }))))
	for i := range *target {
		rows.Add(look.Row(4, look.Grow(f.locator(&(*target)[i])), quiet("", theme.CancelIcon(), func() {
			*target = slices.Delete(*target, i, i+1)
			f.show()
		})))
	}
	return look.Banner(look.Sunken, rows)
}

func (f *stepForm) locator(l *locator.Locator) fyne.CanvasObject {
	by := choice(&l.By, func() { l.Role, l.Tag = "", ""; f.show() }, []option[locator.By]{
		{locator.Role, lang.L("Name")}, {locator.Label, lang.L("Label")}, {locator.TestID, lang.L("Test id")},
		{locator.Text, lang.L("Text")}, {locator.CSS, "CSS"}, {locator.XPath, "XPath"},
	}...)
	row := look.Row(4, look.Sized(100, 0, by), look.Grow(f.entry(&l.Value, "", 1)))
	if l.By == locator.Role {
		row.Add(look.Sized(90, 0, f.entry(&l.Role, lang.L("Any role"), 1)))
	}
	if l.Near != "" || l.By != locator.CSS && l.By != locator.XPath {
		row.Add(look.Sized(110, 0, f.entry(&l.Near, lang.L("Near the text"), 1)))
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
	f.Act(func() error { picked, err = f.flows.PickTarget(ctx); return nil }, func() {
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

package flows

import (
	"cmp"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// moreButton offers what is done to the flow as a whole.
func (e *editor) moreButton() fyne.CanvasObject {
	f := e.doc.Flow
	discard := fyne.NewMenuItem(lang.L("Discard unsaved edits"), func() { e.goBackTo(e.doc.saved.Flow) })
	withdraw := fyne.NewMenuItem(lang.L("Withdraw from agents"), e.withdraw)
	revert := fyne.NewMenuItem(lang.L("Go back to the published version"), e.goBackToPublished)
	revert.Disabled = e.doc.saved.PublishedVersion == 0
	discard.Disabled, withdraw.Disabled = !e.doc.dirty, !e.doc.saved.Published
	return e.menu(quiet(lang.L("More"), theme.MoreHorizontalIcon(), nil),
		fyne.NewMenuItem(lang.L("Run for each row of a file…"), e.askRows),
		fyne.NewMenuItem(lang.L("Schedule…"), e.schedules.open), fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem(lang.L("Rename…"), e.askAbout), fyne.NewMenuItem(lang.L("Duplicate"), e.duplicate), fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem(lang.L("Export"), func() { e.export(f.Slug, func() ([]byte, []string) { return convert.Export(f), nil }) }),
		fyne.NewMenuItem(lang.L("Export for Chrome DevTools Recorder"), func() {
			e.export(f.Slug+".recorder", func() ([]byte, []string) { return convert.ExportRecorder(f) })
		}), fyne.NewMenuItemSeparator(), discard, revert, withdraw, fyne.NewMenuItem(lang.L("Delete flow"), e.delete))
}

// goBackTo takes a version's content as an edit, which can be undone.
func (e *editor) goBackTo(f *flow.Flow) {
	e.apply(func(d *draft) error {
		d.Flow, d.Was = f, nil
		return nil
	})
}

func (e *editor) goBackToPublished() {
	id := e.doc.saved.ID
	var published store.Flow
	e.Act(func() (err error) {
		published, err = e.flows.GetPublished(id)
		return err
	}, e.here(func() {
		e.goBackTo(published.Flow)
		e.save(func() {})
	}))
}

func (e *editor) duplicate() {
	copied := e.doc.Flow.Clone()
	copied.Name, copied.Slug = lang.L("{{.Name}} (copy)", with{"Name": copied.Name}), ""
	var made store.Flow
	e.Act(func() (err error) { made, err = e.flows.Create(copied); return err }, e.here(func() { e.Show(made.ID) }))
}

// agentsVersion returns the version of a published flow that agents have.
func agentsVersion(f store.Flow) int { return cmp.Or(f.PublishedVersion, f.Version) }

func (e *editor) withdraw() {
	saved := e.doc.saved
	withdraw := func() error {
		_, err := e.flows.Publish(saved.ID, false)
		return err
	}
	undo := func() error {
		_, err := e.flows.PublishVersion(saved.ID, agentsVersion(saved))
		return err
	}
	e.Act(withdraw, func() {
		e.Toast(lang.L("Agents can no longer see this flow."), lang.L("Undo"), func() { e.Act(undo, nil) })
	})
}

func (e *editor) delete() {
	saved := e.doc.saved
	var edits []byte
	e.Act(func() error {
		if err := e.flows.Delete(saved.ID); err != nil {
			return err
		}
		edits = e.shelf.get(saved.ID)
		return e.shelf.put(saved.ID, nil)()
	}, func() {
		e.Toast(lang.L("{{.Name}} was deleted.", with{"Name": consent.Quote(saved.Name, 80)}), lang.L("Undo"), func() {
			e.last = nil // the flow may come back under another slug
			e.Act(func() error {
				shelfErr := e.shelf.put(saved.ID, edits)()
				_, err := e.flows.Restore(saved.ID)
				return errors.Join(err, shelfErr)
			}, nil)
		})
	})
}

// versions is the tab of earlier versions.
func (e *editor) versions() fyne.CanvasObject {
	card, saved := widgets.Layers(), e.doc.saved
	var all []store.FlowVersion
	e.Act(func() (err error) { all, err = e.flows.Versions(saved.ID); return err }, e.here(func() {
		put(card, surface(newRows(48, func() int { return len(all) }, func(i int) fyne.CanvasObject {
			v := all[i]
			return widgets.Row(8, widgets.Grow(widgets.Column(0, widgets.Strong(lang.L("Version {{.Number}}", with{"Number": v.Version}), 13),
				widgets.Note(moment(v.Saved)+" · "+stepCount(countSteps(v.Flow))+" · "+consent.Plain(v.Name, 100)).Lines(1))),
				when(saved.Published && v.Version == agentsVersion(saved), statePill(true, false)),
				when(v.Version == saved.Version, widgets.Pill(lang.L("Current"), widgets.Accent, widgets.AccentWash)), button(lang.L("View"), nil, func() { e.showVersion(v) }))
		})))
	}))
	return card
}

func (e *editor) showVersion(v store.FlowVersion) {
	lines, names := outlineOf(v.Steps...), v.Names()
	rows := newRows(stepHeight, func() int { return len(lines) }, func(i int) fyne.CanvasObject { return lines[i].row(names, nil) })
	e.Modal(lang.L("Version {{.Number}}", with{"Number": v.Version}), 640, widgets.Sized(0, float32(min(len(lines), 7))*(stepHeight+4)+8, surface(rows)),
		button(lang.L("Close"), nil, e.Dismiss), primary(lang.L("Go back to this version"), nil, func() {
			e.Dismiss()
			e.tab = stepsTab
			e.goBackTo(v.Flow)
		}))
}

package flows

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// The editor's tabs, in their order.
const (
	stepsTab = iota
	variablesTab
	detailsTab
	runsTab
	versionsTab
)

// An editor shows one flow. Its document is nil until the flow has been read.
type editor struct {
	view
	doc     *document
	history []library.PastRun
	tools   toolNames
	halt    library.Halt
	// failure is the one that is shown, or nil. FollowedRun is the latest run that was looked at for one.
	failure     *failure
	followedRun int64

	tab      int
	steps    *stepList
	shownRun int64
	// These two keep themselves up to date.
	rowsBanner fyne.CanvasObject
	schedules  *scheduleList
	// runWanted is set from [Page.AskToRun] until the flow has been read.
	runWanted bool

	root, head, banners, tabs, body *fyne.Container
}

func newEditor(v view, id string) *editor {
	e := &editor{view: v, head: widgets.Layers(), banners: widgets.Column(8), tabs: widgets.Layers(), body: widgets.Grow()}
	e.root, e.steps = widgets.Pad(28, 18, widgets.Column(10, e.head, e.banners, e.tabs, e.body)), newStepList(e)
	e.rowsBanner = newRowsBanner(v, id, e.relayout)
	e.schedules = newScheduleList(e, id)
	type reading struct {
		saved   store.Flow
		edits   []byte
		history []library.PastRun
		halt    library.Halt
		names   toolNames
		err     error
	}
	readNames := v.readToolNames()
	watch(v, func() (r reading) {
		if r.saved, r.err = v.flows.Get(id); r.err == nil {
			r.edits = v.shelf.get(id)
			r.history, r.err = v.flows.History(id)
			r.halt = v.flows.Halt(id)
			r.names = readNames()
		}
		return r
	}, func(r reading) {
		switch {
		case r.saved.Flow == nil: // deleted
			v.Show("")
			return
		case r.err != nil:
			v.Complain(r.err)
		}
		if v.last == nil || v.last.saved.ID != id {
			v.last = newDocument(r.saved, r.edits)
		}
		if e.doc, e.history = v.last, r.history; r.saved.Version >= e.doc.saved.Version {
			e.doc.follow(r.saved)
		}
		if r.edits != nil && !e.doc.dirty { // the window closed while they were being saved
			e.shelve()
		}
		e.halt = r.halt
		e.tools = r.names
		e.followLatestRun()
		e.draw()
		if e.runWanted && !e.run.underWay() {
			e.askRun()
		}
		e.runWanted = false
	})
	e.shortcut(&fyne.ShortcutUndo{}, e.undo)
	e.shortcut(&fyne.ShortcutRedo{}, e.redo)
	e.shortcut(&desktop.CustomShortcut{KeyName: fyne.KeyS, Modifier: fyne.KeyModifierShortcutDefault}, func() { e.save(func() {}) })
	return e
}

func (e *editor) shortcut(keys fyne.Shortcut, action func()) {
	e.Window.Canvas().AddShortcut(keys, func(fyne.Shortcut) {
		if e.Visit.Err() == nil && e.doc != nil && e.Window.Canvas().Overlays().Top() == nil {
			action()
		}
	})
}

func (e *editor) draw() {
	e.steps.read()
	put(e.head, e.heading())
	put(e.banners, e.notesBanner(), e.runBanner(), e.failureBanner(), e.rowsBanner, e.schedules.banner)
	put(e.tabs, e.tabBar())
	put(e.body, []func() fyne.CanvasObject{e.steps.build, e.variables, e.details, e.runs, e.versions}[e.tab]())
	e.relayout()
}

// relayout makes room for a banner that has changed by itself.
func (e *editor) relayout() {
	e.banners.Hidden = !slices.ContainsFunc(e.banners.Objects, fyne.CanvasObject.Visible)
	e.root.Refresh()
}

func (e *editor) heading() fyne.CanvasObject {
	saved := e.doc.saved
	about := lang.L("Agents cannot see it yet")
	publish := button(lang.L("Publish…"), nil, e.askPublish)
	if !e.doc.dirty {
		publish = primary(publish.Text, nil, e.askPublish)
	}
	if saved.PublishedVersion != 0 {
		about = lang.L("Agents keep version {{.Number}} until you publish", with{"Number": saved.PublishedVersion})
	} else if saved.Published {
		about = e.tools.of(saved.Slug)
	}
	return widgets.Row(8, quiet("", theme.NavigateBackIcon(), func() { e.Show("") }),
		widgets.Grow(widgets.Column(2, widgets.Strong(consent.Plain(e.doc.Flow.Name, 200), 20).Lines(1), widgets.Row(8, statePill(saved.Published, saved.PublishedVersion != 0), widgets.Grow(widgets.Note(about).Lines(1))))),
		e.moreButton(), onlyIf(!e.run.underWay(), button(lang.L("Run…"), theme.MediaPlayIcon(), e.askRun)),
		when(!saved.Published || saved.PublishedVersion != 0, publish))
}

func (e *editor) tabBar() fyne.CanvasObject {
	bar := widgets.Row(0)
	for i, name := range []string{lang.L("Steps"), lang.L("Variables"), lang.L("Details"), lang.L("Runs"), lang.L("Versions")} {
		bar.Add(widgets.Column(2, quiet(name, nil, func() { e.turnTo(i) }), widgets.Sized(0, 2, widgets.NewFill(either(i == e.tab, widgets.Accent, ""), "", 1))))
	}
	d := e.doc
	save := fyne.CanvasObject(widgets.Pad(6, 0, widgets.Note(lang.L("Saved"))))
	if d.dirty {
		save = primary(lang.L("Save"), nil, func() { e.save(func() {}) })
	}
	return widgets.Column(0, widgets.Row(2, widgets.Grow(bar), widgets.Column(4, widgets.Row(2, onlyIf(len(d.past) > 0, quiet("", theme.ContentUndoIcon(), e.undo)),
		onlyIf(len(d.future) > 0, quiet("", theme.ContentRedoIcon(), e.redo)), save), widgets.Layers())), widgets.Rule())
}

func (e *editor) turnTo(tab int) {
	e.tab = tab
	e.draw()
}

func (e *editor) notesBanner() fyne.CanvasObject {
	saved := e.doc.saved
	if len(saved.Notes) == 0 {
		return nil
	}
	all := button(lang.L("Read all {{.Count}}", with{"Count": len(saved.Notes)}), nil, func() { e.showNotes(lang.L("Notes on this flow"), "", saved.Notes) })
	if len(saved.Notes) == 1 {
		all.Text = lang.L("Read all")
	}
	return banner(theme.InfoIcon(), widgets.Caution, widgets.CautionWash, widgets.Body(consent.Plain(saved.Notes[0], 400)).Lines(2),
		when(len(saved.Notes) > 1 || len(saved.Notes[0]) > 120, all), quiet(lang.L("Dismiss"), nil, func() {
			e.Act(func() error { _, err := e.flows.DismissNotes(saved.ID); return err }, nil)
		}))
}

// edit changes the flow in a way that can be undone, unless the change fails.
func (e *editor) edit(change func(*draft) error) error {
	err := e.doc.edit(change)
	if err == nil {
		e.changed()
	}
	return err
}

// apply is edit for a change that has no form to show its error.
func (e *editor) apply(change func(*draft) error) {
	if err := e.edit(change); err != nil {
		e.Complain(err)
	}
}

func (e *editor) undo() {
	e.doc.undo()
	e.changed()
}

func (e *editor) redo() {
	e.doc.redo()
	e.changed()
}

func (e *editor) changed() {
	e.shelve()
	e.draw()
}

func (e *editor) shelve() {
	var edits []byte
	if e.doc.dirty {
		edits = encode(e.doc.draft)
	}
	write := e.shelf.put(e.doc.saved.ID, edits)
	e.Act(func() error {
		if err := write(); err != nil {
			return fmt.Errorf("%s (%w)", lang.L("Save before you leave this flow, since unsaved edits cannot be kept"), err)
		}
		return nil
	}, nil)
}

// save stores the edits as a draft, if there are any, and then calls done.
func (e *editor) save(done func()) {
	if !e.doc.dirty {
		done()
		return
	}
	work, finish := e.saving(e.doc.draft, e.flows.SaveDraft)
	e.Act(work, func() {
		finish()
		e.here(done)()
	})
}

// saving returns the work that stores a draft, and what must follow it on the UI thread.
func (e *editor) saving(d draft, save func(string, *flow.Flow) (store.Flow, error)) (work func() error, finish func()) {
	doc, id, started := e.doc, e.doc.saved.ID, e.doc.Flow
	var saved store.Flow
	var keyringErr error
	return func() (err error) {
			if saved, err = save(id, d.Flow); err != nil {
				return err
			}
			was := map[string]string{}
			for _, v := range slices.DeleteFunc(slices.Clone(d.Flow.Variables), func(v flow.Variable) bool { return !v.Secret || d.Was[v.Name] == "" }) {
				was[v.Name] = d.Was[v.Name]
			}
			keyringErr = e.flows.RenameSecrets(id, was)
			return nil
		}, func() {
			if doc.Flow == started { // else the user has edited on meanwhile
				doc.Flow = saved.Flow
			}
			if saved.Version > doc.saved.Version {
				doc.saved = saved
			}
			doc.setSaved(doc.saved)
			if e.changed(); keyringErr != nil {
				e.Complain(keyringErr)
			}
		}
}

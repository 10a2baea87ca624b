package flows

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	stepHeight = 42
	// deepestIndent leaves a sentence room however deep its step lies.
	deepestIndent = 6
)

// A stepList is the tab of steps.
type stepList struct {
	*editor
	lines outline
	names flow.Values
	// repairs holds the targets that the last run offers, by [placeOf] the one that they mend.
	repairs  map[string]locator.Target
	selected int // a line, or -1
	rows     *widget.List
	drag     *stepDrag
	// failed is the line of the failure that is shown, or -1. FailedEdited is set if its step has been edited since.
	failed       int
	failedEdited bool
}

func newStepList(e *editor) *stepList {
	l := &stepList{editor: e, selected: -1, failed: -1}
	l.drag = newStepDrag(l)
	l.rows = newRows(stepHeight, func() int { return len(l.lines) }, l.row)
	l.rows.OnSelected = func(i widget.ListItemID) {
		l.selected = i
		l.rows.Refresh()
	}
	return l
}

// placeOf identifies a step's target in a way that outlasts moving the step.
func placeOf(s *flow.Step) string { return s.Site + string(encode(s.Target)) }

func (l *stepList) read() {
	l.lines, l.names, l.repairs = outlineOf(l.doc.Flow.Steps...), l.doc.Flow.Names(), map[string]locator.Target{}
	if l.selected >= len(l.lines) {
		l.selected = -1
		l.rows.UnselectAll()
	}
	l.failed = -1
	if l.failure != nil {
		l.failed, l.failedEdited = l.failure.lineIn(l.lines)
	}
	if len(l.history) == 0 || l.history[0].Version != l.doc.saved.Version {
		return
	}
	offered := map[string]locator.Target{}
	for _, entry := range l.history[0].Steps {
		offered[entry.Step] = entry.Repair
	}
	for number, s := range l.doc.saved.All() {
		if len(offered[number]) > 0 && !slices.Equal(offered[number], s.Target) {
			l.repairs[placeOf(s)] = offered[number]
		}
	}
}

func (l *stepList) build() fyne.CanvasObject {
	add := button(lang.L("Add a step…"), theme.ContentAddIcon(), l.askKind)
	if len(l.lines) == 0 {
		return surface(vacancy(theme.ListIcon(), lang.L("No steps yet"), lang.L("Most flows begin by opening an address."), add, l.recordMoreButton()))
	}
	return widgets.Column(8, widgets.Grow(surface(widgets.Layers(l.rows, l.drag.layer))),
		widgets.Row(12, add, l.recordMoreButton(), widgets.Grow(widgets.Note(lang.L("Click a step to change it, or drag it.")).Lines(1)), widgets.Note(stepCount(countSteps(l.doc.Flow)))))
}

func (l *stepList) row(i int) fyne.CanvasObject {
	line := l.lines[i]
	if line.mark != aStep {
		return line.row(nil, nil)
	}
	var controls []fyne.CanvasObject
	if repair := l.repairs[placeOf(&line.step)]; repair != nil {
		controls = append(controls, button(lang.L("Repair"), nil, func() { l.askRepair(i, repair) }))
	}
	if i == l.selected {
		controls = append(controls, l.controls(i))
	} else {
		controls = append(controls, l.status(i)...)
	}
	return widgets.Layers(l.drag.gripFor(i), line.row(l.names, l.remark(i), controls...))
}

// remark returns the most pressing thing to say of a line's step, or nil.
func (l *stepList) remark(i int) *widgets.Text {
	s := &l.lines[i].step
	if err := s.Validate(l.names); err != nil {
		return widgets.Note(widgets.Sentence(err.Error())).In(widgets.Bad)
	}
	switch {
	case l.hasFailed(i):
		return widgets.Note(lang.L("The run failed at this step.")).In(widgets.Bad)
	case i == l.failed && !l.run.underWay():
		return widgets.Note(lang.L("Edited since the run failed here.")).In(widgets.Caution)
	case l.repairs[placeOf(s)] != nil:
		return widgets.Note(lang.L("The page has changed. The last run found this in another way.")).In(widgets.Caution)
	case !l.lines[i].off && (isOnlyPositional(s.Locators()) || isOnlyPositional(s.To)):
		return widgets.Note(lang.L("Found only by its position. Pick it again, or add a locator by name or text.")).In(widgets.Caution)
	}
	return nil
}

// hasFailed reports whether a line's step is still as it was when the run that is shown failed there.
func (l *stepList) hasFailed(i int) bool {
	return i == l.failed && !l.failedEdited && !l.run.underWay()
}

// status shows how a line's step went.
func (l *stepList) status(i int) []fyne.CanvasObject {
	number := l.lines[i].number
	steps := l.run.of(l.doc)
	entry, ran := steps[number]
	switch {
	case steps != nil && l.run.waitsAt().Step == number:
		return fields{widgets.Pill(lang.L("Next"), widgets.Accent, widgets.AccentWash)}
	case l.hasFailed(i):
		return fields{statusIcon(replay.Failed)}
	case ran:
		isTimed := entry.Status != replay.Running && entry.Status != replay.Stopped
		return fields{when(isTimed, widgets.Note(took(entry.TookMs))), statusIcon(entry.Status)}
	}
	return nil
}

// row shows a line as a sentence, with a remark under it or else its note.
func (l line) row(names flow.Values, remark *widgets.Text, controls ...fyne.CanvasObject) fyne.CanvasObject {
	lead := widgets.TopRow(0, widgets.Sized(1, stepHeight))
	for range min(l.depth, deepestIndent) {
		lead.Objects = append(lead.Objects, widgets.Sized(13, 0), widgets.Sized(2, 0, widgets.NewFill(widgets.Line, "", 1)), widgets.Sized(11, 0))
	}
	number := widgets.Sized(30, 0, widgets.Note(either(l.mark == aStep, l.number, "")).Lines(2))
	if l.mark != aStep {
		words := either(l.mark == otherwise, lang.L("Otherwise"), lang.L("End of step {{.Number}}", with{"Number": l.number}))
		return widgets.Row(0, number, lead, widgets.Strong(words, 12).In(widgets.Quiet))
	}
	if remark == nil && l.step.Note != "" {
		remark = widgets.Note(consent.Plain(l.step.Note, 200))
	}
	color, stress, wash := widgets.Ink, widgets.Accent, widgets.AccentWash
	if l.off {
		color, stress, wash = theme.ColorNameDisabled, theme.ColorNameDisabled, widgets.Sunken
	}
	words := widgets.Column(0, withPlaceholders(i18n.Text(l.step.Wording(nil)), names, color, stress).Lines(either(remark == nil, 2, 1)))
	if remark != nil {
		words.Objects = append(words.Objects, remark.Lines(1))
	}
	return widgets.Row(0, number, lead, widgets.Grow(widgets.Row(10, badge(kindOf(l.step.Kind).icon, stress, wash, 28), widgets.Grow(words),
		when(l.step.Disabled, widgets.Pill(lang.L("Disabled"), widgets.Quiet, widgets.Sunken)), widgets.Row(6, controls...))))
}

func (l *stepList) controls(i int) fyne.CanvasObject {
	step, end := l.lines[i].step, l.lines.end(i)
	toggled := step
	toggled.Disabled = !step.Disabled
	runTo := fyne.NewMenuItem(lang.L("Run to here…"), func() { l.askRunTo(l.lines[i].number) })
	runTo.Disabled = i == 0 || l.run.underWay()
	test := fyne.NewMenuItem(lang.L("Test this target"), func() { l.showTargetTest(l.lines[i]) })
	test.Disabled = len(step.Target) == 0
	return widgets.Row(0, quiet(lang.L("Edit"), theme.DocumentCreateIcon(), func() { l.askEdit(i) }),
		onlyIf(i > 0, quiet("", theme.MoveUpIcon(), func() { l.complain(l.set(l.lines.moved(i, -1))) })),
		onlyIf(end < len(l.lines), quiet("", theme.MoveDownIcon(), func() { l.complain(l.set(l.lines.moved(i, 1))) })),
		l.menu(quiet("", theme.MoreVerticalIcon(), nil), runTo, test, fyne.NewMenuItemSeparator(),
			fyne.NewMenuItem(either(step.Disabled, lang.L("Enable"), lang.L("Disable")), func() { l.complain(l.replace(i, toggled)) }),
			fyne.NewMenuItem(lang.L("Duplicate step"), func() { l.complain(l.set(l.lines.inserted(end, l.lines[i:end]), end)) }),
			fyne.NewMenuItem(lang.L("Delete step"), func() { l.complain(l.set(l.lines.without(i), -1)) })))
}

func (l *stepList) askEdit(i int) {
	title := lang.L("Step {{.Number}}", with{"Number": l.lines[i].number})
	l.askStep(title, l.lines[i].step, func(s flow.Step) error { return l.replace(i, s) })
}

func (l *stepList) complain(err error) {
	if err != nil {
		l.Complain(err)
	}
}

// set makes an outline the flow's steps, and selects one of its lines.
func (l *stepList) set(lines outline, selected int) error {
	err := l.edit(func(d *draft) error {
		d.Flow.Steps, _ = lines.steps()
		if countSteps(d.Flow) > flow.MaxSteps {
			return errors.New(lang.L("A flow may have 2,000 steps at most."))
		}
		names := d.Flow.Names()
		d.Flow.Outputs = slices.DeleteFunc(d.Flow.Outputs, func(name string) bool { _, known := names[name]; return !known })
		return nil
	})
	if err == nil && selected >= 0 {
		l.rows.Select(selected)
	} else if err == nil {
		l.selected = -1
		l.rows.UnselectAll()
		l.rows.Refresh()
	}
	return err
}

func (l *stepList) replace(i int, s flow.Step) error {
	lines := slices.Clone(l.lines)
	lines[i].step = s
	return l.set(lines, i)
}

func (l *stepList) add(s flow.Step) error {
	at := either(l.selected < 0, len(l.lines), l.selected+1)
	return l.set(l.lines.inserted(at, outlineOf(s)), at)
}

func (l *stepList) askRepair(i int, repair locator.Target) {
	s := l.lines[i].step
	ways := func(title string, target locator.Target) fyne.CanvasObject {
		var lines []string
		for _, way := range target {
			lines = append(lines, way.String())
		}
		return widgets.Headed(title, widgets.Banner(widgets.Sunken, widgets.Mono(strings.Join(lines, "\n"))))
	}
	l.ask(lang.L("Repair step {{.Number}}", with{"Number": l.lines[i].number}), lang.L("Use the new locators"), func(*form) []fyne.CanvasObject {
		return []fyne.CanvasObject{widgets.Body(lang.L("The step's first locator no longer finds its element, but another did. Taking the new ones keeps the step working when the page changes again.")),
			ways(lang.L("As it is stored"), s.Target), ways(lang.L("As the page is now"), repair)}
	}, func(*form) error {
		s.Target = repair
		return l.replace(i, s)
	})
}

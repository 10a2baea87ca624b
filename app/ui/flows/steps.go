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
}

func newStepList(e *editor) *stepList {
	l := &stepList{editor: e, selected: -1}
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
	return widgets.Column(8, widgets.Grow(surface(l.rows)),
		widgets.Row(12, add, l.recordMoreButton(), widgets.Grow(widgets.Note(lang.L("Click a step to change it. A new one goes under the selected line.")).Lines(1)), widgets.Note(stepCount(countSteps(l.doc.Flow)))))
}

func (l *stepList) row(i int) fyne.CanvasObject {
	line := l.lines[i]
	if line.mark != aStep {
		return line.row(nil, nil)
	}
	var remark *widgets.Text
	var controls []fyne.CanvasObject
	if err := line.step.Validate(l.names); err != nil {
		remark = widgets.Note(widgets.Sentence(err.Error())).In(widgets.Bad)
	} else if repair := l.repairs[placeOf(&line.step)]; repair != nil {
		remark = widgets.Note(lang.L("The page has changed. The last run found this in another way.")).In(widgets.Caution)
		controls = append(controls, button(lang.L("Repair"), nil, func() { l.askRepair(i, repair) }))
	}
	if entry, ran := l.run.of(l.doc)[line.number]; i == l.selected {
		controls = append(controls, l.controls(i))
	} else if ran {
		controls = append(controls, when(entry.Status != replay.Running, widgets.Note(took(entry.TookMs))), statusIcon(entry.Status))
	}
	return line.row(l.names, remark, controls...)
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
	return widgets.Row(0, quiet(lang.L("Edit"), theme.DocumentCreateIcon(), func() {
		l.askStep(lang.L("Step {{.Number}}", with{"Number": l.lines[i].number}), step, func(s flow.Step) error { return l.replace(i, s) })
	}),
		onlyIf(i > 0, quiet("", theme.MoveUpIcon(), func() { l.complain(l.set(l.lines.moved(i, -1))) })),
		onlyIf(end < len(l.lines), quiet("", theme.MoveDownIcon(), func() { l.complain(l.set(l.lines.moved(i, 1))) })),
		l.menu(quiet("", theme.MoreVerticalIcon(), nil),
			fyne.NewMenuItem(either(step.Disabled, lang.L("Enable"), lang.L("Disable")), func() { l.complain(l.replace(i, toggled)) }),
			fyne.NewMenuItem(lang.L("Duplicate step"), func() { l.complain(l.set(l.lines.inserted(end, l.lines[i:end]), end)) }),
			fyne.NewMenuItem(lang.L("Delete step"), func() { l.complain(l.set(l.lines.without(i), -1)) })))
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

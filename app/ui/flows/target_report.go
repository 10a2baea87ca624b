package flows

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
)

// A targetReport is what came of testing a step's target.
type targetReport struct {
	browser.Trial
	step    flow.Step
	picture image.Image
	err     error
}

// testTarget looks for a step's element in the tab of the run that is shown, or else in the tab in front.
func (e *editor) testTarget(s flow.Step, done func(*targetReport)) {
	test := replay.TargetTest{Flow: e.doc.Flow, Step: s, At: e.checkpoint()}
	report := &targetReport{step: s}
	e.Act(func() error {
		report.Trial, report.err = e.flows.TestTarget(e.Visit, test)
		report.picture = widgets.Decode(report.Picture)
		return nil
	}, e.here(func() { done(report) }))
}

// showTargetTest tests the target of a line's step, and shows the report in a sheet.
func (l *stepList) showTargetTest(line line) {
	title := lang.L("The target of step {{.Number}}", with{"Number": line.number})
	isUp := l.Modal(title, 640, widgets.Note(lang.L("Looking for it…")), button(lang.L("Cancel"), nil, l.Dismiss))
	l.testTarget(line.step, func(r *targetReport) {
		if isUp() {
			l.Modal(title, 640, widgets.Column(10, r.verdict(), r.matches(), r.frame(0, 250)),
				l.showTabButton(r.TabID), primary(lang.L("Close"), nil, l.Dismiss))
		}
	})
}

// test tests one of the form's targets as it is typed, and shows the report above the fields.
func (f *stepForm) test(target *locator.Target) {
	s := f.result()
	if target == &f.s.To {
		s = flow.Step{Site: s.Site, InFrame: s.InFrame, Target: s.To}
	}
	if len(s.Target) == 0 {
		return
	}
	f.testing = true
	f.report = nil
	f.show()
	f.editor.testTarget(s, func(r *targetReport) {
		f.testing = false
		f.report = r
		if f.isUp() {
			f.show()
		}
	})
}

// compact is the report for a form. It is nil for none.
func (r *targetReport) compact() fyne.CanvasObject {
	if r == nil {
		return nil
	}
	return widgets.Row(10, widgets.Grow(widgets.Column(6, r.verdict(), r.matches())), r.frame(200, 130))
}

func (r *targetReport) frame(width, height float32) fyne.CanvasObject {
	if r.picture == nil {
		return nil
	}
	frame := widgets.NewFrame("")
	frame.Fill(r.picture, "")
	return widgets.Sized(width, height, frame.Container)
}

func (r *targetReport) verdict() fyne.CanvasObject {
	if r.err != nil {
		return problem(r.err)
	}
	words, status := r.words()
	where := widgets.Note(lang.L("Looked for on {{.Site}}. Nothing was clicked or typed.", with{"Site": widgets.SiteName(r.Origin)}))
	wash := either(status == replay.Success, widgets.GoodWash, either(status == replay.Failed, widgets.BadWash, widgets.CautionWash))
	return widgets.Banner(wash, widgets.Row(10, statusIcon(status), widgets.Grow(widgets.Column(2, widgets.Body(words), where))))
}

// words says how the step would fare.
func (r *targetReport) words() (string, replay.Status) {
	s := r.step
	found := with{"Element": i18n.Text(r.Element), "Number": r.By + 1}
	most := slices.Max(append([]int{0}, r.Matches...))
	takesAll := slices.Contains([]flow.What{flow.WhatCount, flow.WhatPresent, flow.WhatList, flow.WhatSelectors}, s.What)
	switch {
	case takesAll && most > 0:
		return lang.L("The target fits, and this step takes all of its matches."), replay.Success
	case r.Found && r.Disabled:
		return lang.L("Locator {{.Number}} finds {{.Element}}, which is disabled now.", found), replay.Warning
	case r.Found && r.By > 0:
		return lang.L("The first locator fails, but locator {{.Number}} finds {{.Element}}.", found), replay.Warning
	case r.Found:
		return lang.L("The first locator finds {{.Element}}.", found), replay.Success
	case most > 1:
		return lang.L("Several elements fit, so the step would fail rather than guess."), replay.Failed
	case s.Site != "" && s.Site != r.Origin && !s.InFrame:
		site := with{"Site": widgets.SiteName(s.Site)}
		return lang.L("The step is for {{.Site}}. Open its page, or run to this step, and test again.", site), replay.Failed
	}
	return lang.L("The step would not find its element on this page."), replay.Failed
}

// matches lists how many elements each locator fits.
func (r *targetReport) matches() fyne.CanvasObject {
	const most = 8
	rows := widgets.Column(2)
	locators := r.step.Locators()
	for i, count := range r.Matches[:min(len(r.Matches), most)] {
		fits := either(count == 0, lang.L("No match"), either(count == 1, lang.L("One match"), lang.L("Several matches")))
		color := either(r.Found && i == r.By, widgets.Good, widgets.Quiet)
		way := widgets.Note(flow.Number("", i) + ". " + locators[i].String()).Lines(1)
		rows.Add(widgets.Row(8, widgets.Grow(way), widgets.Strong(fits, 12).In(color)))
	}
	return rows
}

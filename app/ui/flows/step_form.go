package flows

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

type fields = []fyne.CanvasObject

// A stepForm asks for the fields that one kind of step reads.
type stepForm struct {
	*form
	s     *flow.Step
	names flow.Values
	// way is the chosen one of a step's alternatives, of which only that one's fields are kept.
	way  way
	more bool
	// picking is the target that the user is pointing at in the page, or nil.
	picking *locator.Target

	editor *editor
	// testing is set while a target is being tested, and report holds what came of that.
	testing bool
	report  *targetReport
}

func (l *stepList) askStep(title string, original flow.Step, done func(flow.Step) error) {
	s := &(&flow.Flow{Steps: []flow.Step{original}}).Clone().Steps[0]
	f := &stepForm{s: s, names: l.names, way: wayOf(s), editor: l.editor}
	l.ask(title+" · "+kindOf(s.Kind).name, lang.L("Done"), func(sheet *form) fields {
		f.form = sheet
		return slices.Concat(fields{f.report.compact()}, f.fields(), f.options())
	}, func(*form) error {
		step := f.result()
		if err := step.Validate(l.names); err != nil {
			return err
		}
		return done(step)
	})
}

func (f *stepForm) fields() fields {
	s := f.s
	switch s.Kind {
	case flow.Navigate, flow.OpenTab:
		return fields{f.template(lang.L("Address"), "https://example.com", &s.URL)}
	case flow.Click:
		return fields{f.target(), beside(
			labelled(lang.L("Button"), choice(&s.Button, nil, []option[string]{{"", lang.L("Left")}, {"right", lang.L("Right")}, {"middle", lang.L("Middle")}}...)),
			labelled(lang.L("Clicks"), choice(&s.Count, nil, []option[int]{{0, "1"}, {2, "2"}, {3, "3"}}...)), f.text(lang.L("Keys held"), "Ctrl+Shift", &s.Keys))}
	case flow.Hover:
		return fields{f.target()}
	case flow.Fill:
		return fields{f.template(lang.L("Value"), lang.L("A text, an option, or true or false for a tick box"), &s.Value), f.target()}
	case flow.Upload:
		return fields{f.template(lang.L("The file's path"), "", &s.Value), f.target()}
	case flow.Drag:
		return fields{f.target(), f.locators(lang.L("Drag it to"), &s.To)}
	case flow.Dialog:
		return fields{f.template(lang.L("The answer, if the dialog asks for a text"), "", &s.Value), flag(lang.L("Dismiss the dialog instead of accepting it"), &s.Dismiss)}
	case flow.HandOver:
		return fields{f.template(lang.L("What you are asked to do"), lang.L("Enter the code from your phone"), &s.Value)}
	case flow.Extract:
		return slices.Concat(fields{f.saveAs()}, f.reading())
	case flow.Screenshot:
		return fields{flag(lang.L("The whole page, beyond what is in view"), &s.FullPage), f.target()}
	case flow.Script:
		return fields{f.code(), beside(f.saveAs(), f.assign())}
	case flow.Request:
		return fields{f.template(lang.L("Address"), "https://example.com/api", &s.URL), beside(f.text(lang.L("Method"), "GET", &s.Method), f.saveAs()),
			beside(f.pairs(lang.L("Headers"), "Accept: application/json", ": ", &s.Headers), f.assign()),
			beside(labelled(lang.L("Body"), f.entry(&s.Body, "", 2)), f.pairs(lang.L("Or a form's fields"), "name = value", " = ", &s.Form))}
	case flow.If:
		return fields{f.condition(), widgets.Note(lang.L("Add steps under it, or move them in with the arrows."))}
	case flow.ForEach:
		return fields{beside(f.text(lang.L("The list: a variable or a saved value"), "rows", &s.List), f.text(lang.L("Call each item"), "item", &s.As)),
			widgets.Note(lang.L("Add steps under it, or move them in with the arrows."))}
	case flow.Press, flow.Scroll, flow.SwitchTab, flow.Wait, flow.Assert:
		return f.alternatives()
	case flow.Back, flow.Forward, flow.Reload, flow.CloseTab:
	}
	return nil
}

// template is a field that may hold placeholders, with a menu that adds one.
func (f *stepForm) template(label, example string, value *string) fyne.CanvasObject {
	e := f.entry(value, example, 1)
	var items []*fyne.MenuItem
	for _, name := range slices.Sorted(maps.Keys(f.names))[:min(len(f.names), 40)] {
		items = append(items, fyne.NewMenuItem(consent.Plain(name, 64), func() {
			f.Window.Canvas().Focus(e)
			for _, r := range "{" + name + "}" {
				e.TypedRune(r)
			}
		}))
	}
	return labelled(label, widgets.Row(6, widgets.Grow(e), when(items != nil, f.menu(button(lang.L("Variable"), theme.ContentAddIcon(), nil), items...))))
}

func (f *stepForm) saveAs() fyne.CanvasObject {
	return f.text(lang.L("Save the result as"), "total", &f.s.SaveAs)
}

func (f *stepForm) assign() fyne.CanvasObject {
	return f.pairs(lang.L("Save parts of the result"), "id = body.items.0.id", " = ", &f.s.Assign)
}

func (f *stepForm) condition() fyne.CanvasObject {
	return f.text(lang.L("Condition"), `total > 100 && status == "open"`, &f.s.Condition)
}

func (f *stepForm) code() fyne.CanvasObject {
	return labelled(lang.L("JavaScript, which reads variables from vars"), f.entry(&f.s.Code, "return document.title", 7))
}

// reading asks what a step reads from the page.
func (f *stepForm) reading() fields {
	s := f.s
	what := labelled(lang.L("What to read"), choice(&s.What, f.show, []option[flow.What]{
		{flow.WhatText, lang.L("The text")}, {flow.WhatValue, lang.L("A field's value")}, {flow.WhatAttribute, lang.L("An attribute")},
		{flow.WhatChecked, lang.L("Whether it is ticked")}, {flow.WhatCount, lang.L("How many are shown")}, {flow.WhatPresent, lang.L("How many there are, shown or not")},
		{flow.WhatList, lang.L("Every match, as a list")}, {flow.WhatTable, lang.L("A table")}, {flow.WhatSelectors, lang.L("A selector for every match")},
		{flow.WhatURL, lang.L("The page's address")}, {flow.WhatTitle, lang.L("The page's title")},
	}...))
	if s.What == flow.WhatAttribute || s.What == flow.WhatList {
		what = beside(what, f.text(lang.L("Attribute"), "href", &s.Attribute))
	}
	return fields{what, when(s.What != flow.WhatURL && s.What != flow.WhatTitle, f.target())}
}

// options are the fields that every kind has.
func (f *stepForm) options() fields {
	s := f.s
	opener := widgets.Row(0, quiet(lang.L("More options"), either(f.more, theme.MenuDropUpIcon(), theme.MenuDropDownIcon()), func() {
		f.more = !f.more
		f.show()
	}))
	if !f.more {
		return fields{opener}
	}
	return fields{opener, beside(f.text(lang.L("Note"), "", &s.Note), f.text(lang.L("Only on this site"), "https://example.com", &s.Site)),
		beside(f.number(lang.L("Time limit, in ms"), "", &s.TimeoutMs), f.number(lang.L("Retries"), "0", &s.Retries), f.number(lang.L("Pause before a retry, in ms"), "", &s.RetryMs)),
		widgets.Column(0, flag(lang.L("Go on if this step fails"), &s.Optional), flag(lang.L("Wait until it has led to another address"), &s.Navigates),
			flag(lang.L("Look for the target in frames only"), &s.InFrame))}
}

// result returns the step without what its other alternatives, or empty rows, have left in it.
func (f *stepForm) result() flow.Step {
	s := *f.s
	empty := func(l locator.Locator) bool { return strings.TrimSpace(l.Value) == "" }
	s.Target, s.To = slices.DeleteFunc(slices.Clone(s.Target), empty), slices.DeleteFunc(slices.Clone(s.To), empty)
	for _, text := range []*string{&s.URL, &s.Site, &s.SaveAs, &s.List, &s.As, &s.Method, &s.Attribute} {
		*text = strings.TrimSpace(*text)
	}
	f.way.keepIn(&s)
	if s.What == flow.WhatURL || s.What == flow.WhatTitle {
		s.Target = nil
	}
	return s
}

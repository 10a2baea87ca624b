package flows

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func types() []option[flow.Type] {
	return []option[flow.Type]{{flow.String, lang.L("Text")}, {flow.Numeric, lang.L("Number")}, {flow.Boolean, lang.L("Yes or no")},
		{flow.Enum, lang.L("One of several")}, {flow.Array, lang.L("List")}}
}

// variables is the tab of what a caller gives and gets.
func (e *editor) variables() fyne.CanvasObject {
	f := e.doc.Flow
	add := button(lang.L("Add a variable…"), theme.ContentAddIcon(), func() { e.askVariable(flow.Variable{}) })
	list := vacancy(theme.DocumentCreateIcon(), lang.L("No variables"), lang.L("A variable is a value that the caller gives. Steps use it as {name}."))
	if len(f.Variables) > 0 {
		list = newRows(50, func() int { return len(f.Variables) }, func(i int) fyne.CanvasObject { return e.variableRow(f.Variables[i]) })
	}
	outputs := cmp.Or(consent.Plain(strings.Join(f.Outputs, ", "), 300), lang.L("Every variable and saved value, except the secrets."))
	return widgets.Column(8, widgets.Grow(surface(list)), widgets.Row(0, add),
		widgets.Card(widgets.Row(12, widgets.Grow(widgets.Column(1, widgets.Strong(lang.L("Outputs"), 13), widgets.Note(outputs).Lines(1))), button(lang.L("Choose…"), nil, e.askOutputs))))
}

func (e *editor) variableRow(v flow.Variable) fyne.CanvasObject {
	about := lang.L("Secret, from the keyring or asked for at each run")
	if !v.Secret {
		about = types()[max(0, slices.Index(flow.Types(), v.Type))].words
	}
	about += defaultWords(v)
	if v.Description != "" {
		about += " · " + consent.Plain(v.Description, 200)
	}
	title := widgets.Spans(13, widgets.Span{Text: consent.Plain(v.Title(), 60) + "  ", Color: widgets.Ink, Style: fyne.TextStyle{Bold: true}}, widgets.Span{Text: "{" + v.Name + "}", Color: widgets.Accent})
	return widgets.Row(6, widgets.Grow(widgets.Column(0, title.Lines(1), widgets.Note(about).Lines(1))),
		when(v.Required && !v.Secret, widgets.Pill(lang.L("Required"), widgets.Accent, widgets.AccentWash)),
		when(v.Secret, quiet(lang.L("Keyring…"), theme.VisibilityOffIcon(), func() { e.save(func() { e.askSecret(v) }) })),
		quiet(lang.L("Edit"), theme.DocumentCreateIcon(), func() { e.askVariable(v) }),
		quiet("", theme.DeleteIcon(), func() { e.apply(func(d *draft) error { return d.removeVariable(v.Name) }) }))
}

// defaultWords adds a variable's default, if it has one, to a line about it.
func defaultWords(v flow.Variable) string {
	if v.Default == nil {
		return ""
	}
	return " · " + lang.L("Default: {{.Value}}", with{"Value": consent.Quote(strings.ReplaceAll(typed(v.Default), "\n", ", "), 80)})
}

// typed returns a value as a form shows it, and as [flow.Variable.Accept] reads it back.
func typed(value any) string {
	items, isList := value.([]any)
	var lines []string
	for _, item := range items {
		text := flow.Text(item)
		isList, lines = isList && text != "" && !strings.ContainsAny(text, "\r\n["), append(lines, text)
	}
	return either(isList, strings.Join(lines, "\n"), flow.Text(value))
}

func (e *editor) askVariable(v flow.Variable) {
	old, given := v.Name, typed(v.Default)
	e.ask(either(old == "", lang.L("New variable"), lang.L("Variable")), lang.L("Done"), func(f *form) fields {
		all := fields{beside(f.text(lang.L("Label"), lang.L("Invoice number"), &v.Label), f.text(lang.L("Name, for steps and agents"), lang.L("Made from the label"), &v.Name))}
		all = append(all, f.text(lang.L("Description, which tells agents what to pass"), lang.L("As printed at the top of the invoice"), &v.Description))
		secret := tick(lang.L("Secret: never written to a file, a log or a result"), v.Secret, func(on bool) { v.Secret = on; f.show() })
		if v.Secret {
			return append(all, secret, when(given != "", widgets.Note(lang.L("Its default is dropped, but stays in the flow's earlier versions. To be rid of those, duplicate the flow and delete this one."))))
		}
		return append(all, beside(labelled(lang.L("Type"), choice(&v.Type, f.show, types()...)),
			labelled(lang.L("Default"), f.entry(&given, map[flow.Type]string{flow.Boolean: "true", flow.Array: lang.L("One item on each line")}[v.Type], either(v.Type == flow.Array, 3, 1)))),
			when(v.Type == flow.Enum, f.lines(lang.L("Choices"), lang.L("One item on each line"), &v.Choices)),
			widgets.Column(0, flag(lang.L("Required: an agent must give it"), &v.Required), secret))
	}, func(*form) (err error) {
		next := v
		next.Name, next.Label = cmp.Or(strings.TrimSpace(v.Name), e.doc.Flow.FreeName(v.Label)), strings.TrimSpace(v.Label)
		next.Description = strings.TrimSpace(v.Description)
		next.Type, next.Default, next.Choices = either(v.Secret, "", v.Type), nil, either(v.Type == flow.Enum && !v.Secret, v.Choices, nil)
		if given != "" && !v.Secret {
			if next.Default, err = next.Accept(given); err != nil {
				return errors.New(lang.L("The default {{.Problem}}", with{"Problem": err.Error()}))
			}
		}
		return e.edit(func(d *draft) error { return d.setVariable(old, next) })
	})
}

// askSecret keeps the value of a saved variable in the keyring, or takes it out.
func (e *editor) askSecret(v flow.Variable) {
	id, value, kept := e.doc.saved.ID, "", false
	e.Act(func() error { kept = e.flows.HasSecret(id, v.Name); return nil }, e.here(func() {
		e.ask(consent.Plain(v.Title(), 100), lang.L("Save"), func(f *form) fields {
			field := f.entry(&value, "", 1)
			field.Password = true
			return fields{widgets.Body(either(kept, lang.L("Your keyring holds a value. Type another, or leave this empty to be asked at each run."),
				lang.L("You are asked for it at each run. Type it here to keep it in your keyring instead."))), field}
		}, func(f *form) error {
			value := value
			return f.await(func() error { return e.flows.SetSecret(id, v.Name, value) }, func() {
				e.Toast(either(value == "", lang.L("You will be asked for it at each run."), lang.L("The value is in your keyring.")), "", nil)
			})
		})
	}))
}

func (e *editor) askOutputs() {
	edited := e.doc.Flow
	chosen := slices.Clone(edited.Outputs)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(edited.Names())), func(name string) bool { v := edited.Variable(name); return v != nil && v.Secret })
	e.ask(lang.L("Outputs"), lang.L("Done"), func(*form) fields {
		return fields{widgets.Body(lang.L("Tick what a run gives back. With no tick it gives back all of these. A step that reads from the page adds one.")),
			widgets.Sized(0, float32(min(len(names), 8))*36+1, newRows(32, func() int { return len(names) }, func(i int) fyne.CanvasObject {
				return tick(names[i], slices.Contains(chosen, names[i]), func(on bool) {
					if chosen = slices.DeleteFunc(chosen, func(name string) bool { return name == names[i] }); on {
						chosen = append(chosen, names[i])
					}
				})
			}))}
	}, func(*form) error {
		return e.edit(func(d *draft) error { d.Flow.Outputs = chosen; return nil })
	})
}

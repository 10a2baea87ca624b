package flows

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

// runChoices are what the user has chosen for a run. The next run of the same flow starts from them.
type runChoices struct {
	flowID string
	// values holds what was typed in place of a default, by variable. No secret is among them.
	values  map[string]string
	options replay.Options
	pace    pace
}

func (e *editor) askRun() {
	e.askRunUntil(lang.L("Run {{.Name}}", with{"Name": consent.Quote(e.doc.Flow.Name, 80)}), "")
}

func (e *editor) askRunTo(step string) {
	e.askRunUntil(lang.L("Run, and stop before step {{.Number}}", with{"Number": step}), step)
}

// askRunUntil asks how to run the flow. Until is the step to stop before, or empty.
func (e *editor) askRunUntil(title, until string) {
	edited := e.doc.Flow
	chosen := runChoices{flowID: e.doc.saved.ID}
	if e.choices.flowID == chosen.flowID {
		chosen = e.choices
	}
	given := make([]string, len(edited.Variables))
	for i, v := range edited.Variables {
		earlier, wasGiven := chosen.values[v.Name]
		given[i] = either(wasGiven && !v.Secret, earlier, typed(v.Default))
	}
	e.ask(title, "", func(f *form) (all fields) {
		f.verb = runVerb(e.doc.dirty, chosen.options.Rehearse)
		for i, v := range edited.Variables {
			all = append(all, f.value(v, &given[i]))
		}
		return append(all, chosen.fields(f)...)
	}, func(*form) error {
		arguments, err := argumentsOf(edited, given)
		if err != nil {
			return err
		}
		chosen.values = changedValues(edited, given)
		e.choices = chosen
		e.save(func() {
			e.start(library.Request{Arguments: arguments, Options: chosen.options, Until: until}, chosen.pace)
		})
		return nil
	})
}

func runVerb(saves, rehearses bool) string {
	if rehearses {
		return either(saves, lang.L("Save and rehearse"), lang.L("Rehearse"))
	}
	return either(saves, lang.L("Save and run"), lang.L("Run"))
}

func (c *runChoices) fields(f *form) fields {
	rehearse := tick(lang.L("Rehearse: stop at the first step that would commit"), c.options.Rehearse, func(on bool) {
		c.options.Rehearse = on
		f.show()
	})
	about := widgets.Note(lang.L("It clicks and types for real, but holds back orders, messages and other changes."))
	paces := []option[pace]{
		{fullSpeed, lang.L("Full speed")},
		{slowly, lang.L("Slowly, to watch it")},
		{stepByStep, lang.L("Step by step")},
	}
	return fields{
		labelled(lang.L("Pace"), choice(&c.pace, nil, paces...)),
		widgets.Column(0, flag(lang.L("Run it in a new tab"), &c.options.NewTab), rehearse, when(c.options.Rehearse, about)),
	}
}

// argumentsOf checks what was typed for each of a flow's variables.
func argumentsOf(f *flow.Flow, given []string) (map[string]any, error) {
	arguments := map[string]any{}
	for i, v := range f.Variables {
		if given[i] == "" && v.Required && !v.Secret {
			return nil, errors.New(lang.L("“{{.Label}}” needs a value.", with{"Label": consent.Plain(v.Title(), 80)}))
		}
		mayBeEmpty := !v.Secret && slices.Contains([]flow.Type{"", flow.String, flow.Array}, v.Type)
		if given[i] != "" || mayBeEmpty {
			arguments[v.Name] = given[i]
		}
	}
	_, err := f.Bind(arguments)
	return arguments, err
}

func changedValues(f *flow.Flow, given []string) map[string]string {
	changed := map[string]string{}
	for i, v := range f.Variables {
		if !v.Secret && given[i] != typed(v.Default) {
			changed[v.Name] = given[i]
		}
	}
	return changed
}

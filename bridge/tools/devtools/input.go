package devtools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/consent"
)

type acting struct {
	onPage
	IncludeSnapshot bool `json:"includeSnapshot,omitempty" doc:"Also return a new snapshot."`
}

type onElement struct {
	acting
	UID uid `json:"uid" doc:"From take_snapshot."`
}

// report words what an action caused.
func (j *job) report(headline string, e browser.Effect) {
	add := func(is bool, format string, args ...any) {
		if is {
			j.say(fmt.Sprintf(format, args...))
		}
	}
	add(headline != "", "%s", headline)
	add(e.NavigationOccurred && e.URL != "", "Page navigated to %s.", e.URL)
	add(e.Loading, "The page is still loading.")
	add(e.Note != "", "%s", note(e))
	if e.Download != nil {
		j.say("The page began to download " + consent.Quote(cmp.Or(e.Download.Filename, e.Download.SuggestedName), 200) + ".")
	}
	add(len(e.OpenedTabs) > 0, "## Opened pages")
	for _, tab := range e.OpenedTabs {
		j.say(fmt.Sprintf("%d: %s", j.pages.of(tab.TabID), tab.URL))
	}
	if d := e.Dialog; d != nil {
		j.say("# Open dialog", d.Type+": "+d.Message+".", "Call handle_dialog to handle it before continuing.")
	}
}

// note returns what an effect has to remark, in the words of these tools.
func note(e browser.Effect) string {
	if e.NoteHint != "" {
		return Vocabulary().Hint(e.NoteHint)
	}
	return e.Note
}

// acted words the outcome of input. Once that is done, a snapshot that fails must not make the call look as if it could be repeated.
func (j *job) acted(ctx context.Context, a acting, headline string, effect browser.Effect, err error) error {
	if err != nil {
		return err
	}
	j.report(headline, effect)
	if a.IncludeSnapshot && effect.Dialog == nil {
		reading := browser.Reading{Action: "Read", Sentence: phrase.Read(), Outlines: true}
		if err := j.Read(ctx, j.where, reading, j.snapshot); err != nil {
			j.say("There is no snapshot: " + Vocabulary().Failure(err))
		}
	}
	return nil
}

// inSteps does several steps under one prompt.
func inSteps[T any](ctx context.Context, j *job, tool string, steps []T, do func(context.Context, int) (browser.Effect, error)) (last browser.Effect, err error) {
	if len(steps) == 1 {
		return do(ctx, 0)
	}
	err = j.Together(ctx, func(ctx context.Context) error {
		for i, step := range steps {
			arguments, err := json.Marshal(step)
			if j.Step(tool, arguments); err == nil {
				last, err = do(ctx, i)
			}
			if err != nil {
				return j.StepFailed(err, i+1, len(steps))
			}
		}
		return nil
	})
	return last, err
}

type clickArgs struct {
	onElement
	Double bool `json:"dblClick,omitempty"`
}

func (c catalog) Click() tools.Tool {
	return define(c, about{Name: "click", Description: "Click an element. To choose an option of a list, use fill."}, func(ctx context.Context, j *job, a clickArgs) error {
		click, headline := browser.Click{Target: a.UID.target()}, "Successfully clicked on the element"
		if a.Double {
			click.Count, headline = 2, "Successfully double clicked on the element"
		}
		touch, err := j.Click(ctx, j.where, click)
		if touch.Dialog != nil {
			headline = "The element was clicked and it opened a dialog."
		}
		return j.acted(ctx, a.acting, headline, touch.Effect, err)
	})
}

func (c catalog) Hover() tools.Tool {
	return define(c, about{Name: "hover", Description: "Move the mouse over an element.", Harmless: true}, func(ctx context.Context, j *job, a onElement) error {
		touch, err := j.Hover(ctx, j.where, a.UID.target(), 0)
		return j.acted(ctx, a.acting, "Successfully hovered over the element", touch.Effect, err)
	})
}

type dragArgs struct {
	acting
	From uid `json:"from_uid"`
	To   uid `json:"to_uid"`
}

func (c catalog) Drag() tools.Tool {
	return define(c, about{Name: "drag", Description: "Drag an element onto another."}, func(ctx context.Context, j *job, a dragArgs) error {
		dragged, err := j.Drag(ctx, j.where, a.From.target(), a.To.target())
		return j.acted(ctx, a.acting, "Successfully dragged an element", dragged.Effect, err)
	})
}

type field struct {
	UID   uid          `json:"uid" doc:"From take_snapshot."`
	Value tools.Scalar `json:"value" doc:"Text, an option's label, or true or false."`
}

type fillArgs struct {
	acting
	field
}

func (c catalog) Fill() tools.Tool {
	return define(c, about{Name: "fill", Description: "Set a field, list or checkbox to a value, replacing what it held."}, func(ctx context.Context, j *job, a fillArgs) error {
		touch, err := j.SetValue(ctx, j.where, a.UID.target(), string(a.Value))
		return j.acted(ctx, a.acting, "Successfully filled out the element", touch.Effect, err)
	})
}

type formArgs struct {
	acting
	Elements []field `json:"elements" range:"1 200"`
}

func (c catalog) FillForm() tools.Tool {
	return define(c, about{Name: "fill_form", Description: "Fill several fields under one approval."}, func(ctx context.Context, j *job, a formArgs) error {
		effect, err := inSteps(ctx, j, "fill_form", a.Elements, func(ctx context.Context, i int) (browser.Effect, error) {
			touch, err := j.SetValue(ctx, j.where, a.Elements[i].UID.target(), string(a.Elements[i].Value))
			if touch.Note != "" && i < len(a.Elements)-1 {
				j.say(fmt.Sprintf("Field %d: %s", i+1, note(touch.Effect)))
			}
			return touch.Effect, err
		})
		return j.acted(ctx, a.acting, "Successfully filled out the form", effect, err)
	})
}

type uploadArgs struct {
	onElement
	FilePaths []string `json:"filePaths" range:"1 50" doc:"Absolute paths on this machine."`
}

func (c catalog) UploadFile() tools.Tool {
	return define(c, about{Name: "upload_file", Description: "Put files into a file input, or drop them on a drop zone."}, func(ctx context.Context, j *job, a uploadArgs) error {
		var held []string
		effect, err := inSteps(ctx, j, "upload_file", a.FilePaths, func(ctx context.Context, i int) (effect browser.Effect, err error) {
			if a.FilePaths[i] == "" {
				return effect, badArgument("a path is empty")
			}
			effect, held, err = j.Upload(ctx, j.where, a.UID.target(), browser.File{Path: a.FilePaths[i]}, i > 0)
			return effect, err
		})
		if len(held) > 0 && len(held) < len(a.FilePaths) {
			effect.Note = "The element takes one file at a time, and was last given " + consent.Quote(held[0], 200) + "."
		}
		return j.acted(ctx, a.acting, "File uploaded from "+strings.Join(a.FilePaths, ", ")+".", effect, err)
	})
}

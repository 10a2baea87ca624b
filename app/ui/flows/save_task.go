package flows

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// AskSaveTask has the user choose a part of what an agent did, and saves that as a draft. The trail must not be empty.
func (p *Page) AskSaveTask(h Host, trail library.Trail) {
	v := view{p, h}
	var name string
	first := 0
	last := len(trail) - 1
	chosen := func() library.Trail { return trail[first:max(first, last+1)] }
	actions := actionOptions(trail)
	v.ask(lang.L("Save this task as a flow"), lang.L("Save as a draft"), func(f *form) []fyne.CanvasObject {
		preview := chosen().Preview()
		return fields{
			f.text(lang.L("Name"), preview.Name, &name),
			labelled(lang.L("From this action"), choice(&first, f.show, actions...)),
			labelled(lang.L("Up to this action"), choice(&last, f.show, actions...)),
			previewOf(outlineOf(preview.Steps...)),
			widgets.Note(lang.L("What the agent only read or scrolled past is no step. What it typed becomes a variable.")),
		}
	}, func(f *form) error {
		part := chosen()
		if len(part) == 0 {
			return errors.New(lang.L("The last action must not come before the first."))
		}
		name := strings.TrimSpace(name)
		var saved store.Flow
		save := func() (err error) {
			saved, err = v.flows.SaveTrailAs(name, part)
			return err
		}
		return f.await(save, func() { v.Show(saved.ID) })
	})
}

func actionOptions(trail library.Trail) []option[int] {
	options := make([]option[int], len(trail))
	for i, action := range trail {
		if action.Secret {
			action.Value = consent.Dots
		}
		options[i] = option[int]{i, fmt.Sprintf("%d. %s", i+1, consent.Plain(i18n.Text(action.Wording(nil)), 70))}
	}
	return options
}

func previewOf(lines outline) fyne.CanvasObject {
	const height = 4.5 * stepHeight // half a row shows that there are more
	rows := newRows(stepHeight, func() int { return len(lines) }, func(i int) fyne.CanvasObject { return lines[i].row(nil, nil) })
	return labelled(stepCount(len(lines)), widgets.Sized(0, height, surface(rows)))
}

package ui

import (
	"image"
	"maps"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/app/ui/internal/say"
	"github.com/tabwarden/tabwarden/consent"
)

// showEntry shows all that the log holds about one action.
func showEntry(v *visit, e consent.Entry) {
	var picture image.Image
	var pictureErr error
	v.act(func() error {
		var jpeg []byte
		jpeg, pictureErr = v.app.Picture(e.ID)
		picture = look.Decode(jpeg)
		return nil
	}, func() {
		body := look.Column(12, look.Spans(15, look.Span{Text: say.Action(e.Action), Color: look.Ink}), entryFacts(e))
		buttons := []fyne.CanvasObject{primaryButton(lang.L("Close"), v.dismiss)}
		if e.Detail != "" {
			body.Add(look.CodeBox(e.Detail, sheetColumns, 10))
			buttons = slices.Insert(buttons, 0, fyne.CanvasObject(v.copyButton(e.Detail)))
		}
		if v.app.Flows().CanSaveTask(e.ID) {
			buttons = slices.Insert(buttons, 0, saveTaskButton(v, e.ID))
		}
		if picture != nil {
			body.Add(look.Picture(lang.L("The page afterwards"), picture))
		} else if pictureErr != nil {
			body.Add(look.Note(lang.L("A picture was kept, but cannot be opened. {{.Reason}}", with{"Reason": look.Sentence(pictureErr.Error())})))
		}
		v.modal(e.Time.Local().Format(lang.L("Monday 2 January 2006, 15:04:05")), 640, body, buttons...)
	})
}

func entryFacts(e consent.Entry) fyne.CanvasObject {
	facts := look.Column(5)
	add := func(label string, value *look.Text) {
		if value.String() != "" {
			facts.Objects = append(facts.Objects, look.TopRow(12, look.Sized(92, 0, look.Body(label).In(look.Quiet)), look.Grow(value)))
		}
	}
	// Plain words first, the technical name second.
	both := func(words string, color fyne.ThemeColorName, name string) *look.Text {
		return look.Spans(13, look.Span{Text: words, Color: color}, look.Span{Text: "  " + name, Color: look.Quiet})
	}
	var took string
	if e.DurationMs > 0 {
		took = lang.L("after {{.Time}}", with{"Time": time.Duration(e.DurationMs) * time.Millisecond})
	}
	add(lang.L("Outcome"), both(outcomeWords(e.Outcome), outcomeColor(e.Outcome), took))
	add(lang.L("Decision"), both(decisionWords(e.Decision), look.Ink, say.Basis(e.Basis)))
	add(lang.L("Client"), look.Body(say.Client(e.Client)))
	add(lang.L("Site"), look.Site(e.Site, 13))
	add(lang.L("Browser"), look.Body(say.Browser(e.Browser)))
	add(lang.L("Tool"), look.Body(e.Tool))
	label := lang.L("Needed")
	for _, n := range e.Scopes {
		name := string(n.Scope)
		if n.Origin != "" && n.Origin != e.Site {
			name += " " + look.SiteName(n.Origin)
		}
		add(label, both(lang.L(n.Scope.Words()), look.Ink, name))
		label = ""
	}
	label = lang.L("Target")
	for _, kind := range slices.Sorted(maps.Keys(e.Locators)) {
		add(label, both(consent.Plain(e.Locators[kind], 500), look.Ink, "("+consent.Plain(kind, 40)+")"))
		label = ""
	}
	return facts
}

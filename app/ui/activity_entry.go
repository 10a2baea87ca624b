package ui

import (
	"image"
	"maps"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// showEntry shows all that the log holds about one action.
func showEntry(v *visit, e consent.Entry) {
	var picture image.Image
	var pictureErr error
	v.act(func() error {
		var jpeg []byte
		jpeg, pictureErr = v.app.Picture(e.ID)
		picture = widgets.Decode(jpeg)
		return nil
	}, func() {
		action := i18n.Text(e.Wording.Action.Or(e.Action))
		body := widgets.Column(12, widgets.Spans(15, widgets.Span{Text: action, Color: widgets.Ink}), entryFacts(e))
		buttons := []fyne.CanvasObject{primaryButton(lang.L("Close"), v.dismiss)}
		if e.Detail != "" {
			detail := i18n.Text(e.Wording.Detail.Or(e.Detail))
			body.Add(widgets.CodeBox(detail, sheetColumns, 10))
			buttons = slices.Insert(buttons, 0, fyne.CanvasObject(v.copyButton(detail)))
		}
		if canSaveTask(v.app, e.Task) {
			buttons = slices.Insert(buttons, 0, fyne.CanvasObject(saveTaskButton(v, func() int64 { return e.Task })))
		}
		if picture != nil {
			body.Add(widgets.Picture(lang.L("The page afterwards"), picture))
		} else if pictureErr != nil {
			body.Add(widgets.Note(lang.L("A picture was kept, but cannot be opened. {{.Reason}}", with{"Reason": widgets.Sentence(pictureErr.Error())})))
		}
		v.modal(e.Time.Local().Format(lang.L("Monday 2 January 2006, 15:04:05")), 640, body, buttons...)
	})
}

func entryFacts(e consent.Entry) fyne.CanvasObject {
	facts := widgets.Column(5)
	add := func(label string, value *widgets.Text) {
		if value.String() != "" {
			facts.Objects = append(facts.Objects, factLine(label, value))
		}
	}
	var took string
	if e.DurationMs > 0 {
		took = lang.L("after {{.Time}}", with{"Time": time.Duration(e.DurationMs) * time.Millisecond})
	}
	add(lang.L("Outcome"), annotated(outcomeWords(e.Outcome), outcomeColor(e.Outcome), took))
	add(lang.L("Decision"), annotated(decisionWords(e.Decision), widgets.Ink, i18n.Text(e.Wording.Basis.Or(e.Basis))))
	add(lang.L("Risk"), widgets.Body(riskWords(e)).In(widgets.Caution))
	add(lang.L("Client"), widgets.Body(clientWords(e)))
	add(lang.L("Site"), widgets.Site(e.Site, 13))
	add(lang.L("Browser"), widgets.Body(i18n.Text(e.Wording.Browser.Or(e.Browser))))
	add(lang.L("Tool"), widgets.Body(e.Tool))
	label := lang.L("Needed")
	for _, n := range e.Scopes {
		name := string(n.Scope)
		if n.Origin != "" && n.Origin != e.Site {
			name += " " + widgets.SiteName(n.Origin)
		}
		add(label, annotated(lang.L(n.Scope.Words()), widgets.Ink, name))
		label = ""
	}
	label = lang.L("Target")
	for _, kind := range slices.Sorted(maps.Keys(e.Locators)) {
		add(label, annotated(consent.Plain(e.Locators[kind], 500), widgets.Ink, "("+consent.Plain(kind, 40)+")"))
		label = ""
	}
	return facts
}

package ui

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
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
		body := look.Column(12, look.Spans(15, look.Span{Text: e.Action, Color: look.Ink}), entryFacts(e))
		buttons := []fyne.CanvasObject{primaryButton("Close", v.dismiss)}
		if e.Detail != "" {
			listing := look.NewListing(e.Detail, 76)
			body.Add(look.Sized(0, look.CodeHeight(min(listing.Rows(), 10)), look.NewCode(listing)))
			buttons = slices.Insert(buttons, 0, fyne.CanvasObject(v.copyButton(e.Detail)))
		}
		if v.app.Flows().CanSaveTask(e.ID) {
			buttons = slices.Insert(buttons, 0, saveTaskButton(v, e.ID))
		}
		if picture != nil {
			frame := look.NewFrame("")
			frame.Fill(picture, "")
			body.Add(headed("The page afterwards", look.Sized(0, 300, frame.Container)))
		} else if pictureErr != nil {
			body.Add(look.Note(fmt.Sprintf("A picture was kept, but cannot be opened. %s", sentence(pictureErr.Error()))))
		}
		v.modal(e.Time.Local().Format("Monday 2 January 2006, 15:04:05"), 640, body, buttons...)
	})
}

func entryFacts(e consent.Entry) fyne.CanvasObject {
	facts := look.Column(5)
	add := func(label string, value *look.Text) {
		if value.String() != "" {
			facts.Objects = append(facts.Objects, look.TopRow(12, look.Sized(80, 0, look.Body(label).In(look.Quiet)), look.Grow(value)))
		}
	}
	// Plain words first, the technical name second.
	both := func(words string, color fyne.ThemeColorName, name string) *look.Text {
		return look.Spans(13, look.Span{Text: words, Color: color}, look.Span{Text: "  " + name, Color: look.Quiet})
	}
	var took string
	if e.DurationMs > 0 {
		took = fmt.Sprintf("after %v", time.Duration(e.DurationMs)*time.Millisecond)
	}
	add("Outcome", both(outcomeWords(e.Outcome), outcomeColor(e.Outcome), took))
	add("Decision", both(decisionWords(e.Decision), look.Ink, e.Basis))
	add("Client", look.Body(e.Client))
	add("Site", look.Site(e.Site, 13))
	add("Browser", look.Body(e.Browser))
	add("Tool", look.Body(e.Tool))
	label := "Needed"
	for _, n := range e.Scopes {
		name := string(n.Scope)
		if n.Origin != "" && n.Origin != e.Site {
			name += " " + look.SiteName(n.Origin)
		}
		add(label, both(n.Scope.Words(), look.Ink, name))
		label = ""
	}
	label = "Target"
	for _, kind := range slices.Sorted(maps.Keys(e.Locators)) {
		add(label, both(consent.Plain(e.Locators[kind], 500), look.Ink, "("+consent.Plain(kind, 40)+")"))
		label = ""
	}
	return facts
}

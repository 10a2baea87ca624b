package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

func button(text string, tapped func()) *widget.Button { return widget.NewButton(text, tapped) }

func primaryButton(text string, tapped func()) *widget.Button {
	return &widget.Button{Text: text, OnTapped: tapped, Importance: widget.HighImportance}
}

func quietButton(text string, tapped func()) *widget.Button {
	return &widget.Button{Text: text, OnTapped: tapped, Importance: widget.LowImportance}
}

func dropDown(text string) *widget.Button {
	return &widget.Button{Text: text, Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText}
}

func named(name string) *widgets.Text { return widgets.Strong(name, 13) }

func emptyNote(text string) fyne.CanvasObject { return widgets.Body(text).In(widgets.Quiet) }

func problemBanner(text string, mend fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Banner(widgets.BadWash, widgets.Row(10, widgets.Icon(theme.ErrorIcon(), widgets.Bad, 20), widgets.Grow(widgets.Body(widgets.Sentence(text))), mend))
}

// errorBanner returns nil for no error.
func errorBanner(err error) fyne.CanvasObject {
	if err == nil {
		return nil
	}
	return problemBanner(err.Error(), nil)
}

// factLine is one line of a table of facts: a quiet label, and its value.
func factLine(label string, value *widgets.Text) fyne.CanvasObject {
	return widgets.TopRow(12, widgets.Sized(92, 0, widgets.Body(label).In(widgets.Quiet)), widgets.Grow(value))
}

// annotated is plain words in a colour, followed by a quieter remark.
func annotated(words string, color fyne.ThemeColorName, remark string) *widgets.Text {
	return widgets.Spans(13, widgets.Span{Text: words, Color: color}, widgets.Span{Text: "  " + remark, Color: widgets.Quiet})
}

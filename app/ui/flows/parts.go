package flows

import (
	"regexp"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

// with holds the values of a sentence's placeholders.
type with = map[string]any

func button(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped}
}

func primary(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped, Importance: widget.HighImportance}
}

func quiet(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped, Importance: widget.LowImportance}
}

func onlyIf(enabled bool, b *widget.Button) *widget.Button {
	if !enabled {
		b.Disable()
	}
	return b
}

// when returns the object, or else nil, which rows and columns leave out.
func when(shown bool, o fyne.CanvasObject) fyne.CanvasObject {
	if shown {
		return o
	}
	return nil
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// menu makes a button open a menu under itself.
func (v view) menu(b *widget.Button, items ...*fyne.MenuItem) *widget.Button {
	b.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), v.Window.Canvas(), fyne.NewPos(0, b.Size().Height+2), b)
	}
	return b
}

// put replaces what a container holds.
func put(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = widgets.Column(0, objects...).Objects
	c.Hidden = len(c.Objects) == 0
	c.Refresh()
}

// badge shows an icon on a tinted tile.
func badge(icon fyne.Resource, color, wash fyne.ThemeColorName, size float32) fyne.CanvasObject {
	return widgets.Sized(size, size, widgets.NewFill(wash, "", size/3.5), widgets.Pad(size/5, size/5, widgets.Icon(icon, color, size*3/5)))
}

func banner(icon fyne.Resource, color, wash fyne.ThemeColorName, words fyne.CanvasObject, controls ...fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Banner(wash, widgets.Row(10, widgets.Icon(icon, color, 20), widgets.Grow(words), widgets.Row(6, controls...)))
}

func problem(err error) fyne.CanvasObject {
	if err == nil {
		return nil
	}
	return banner(theme.ErrorIcon(), widgets.Bad, widgets.BadWash, widgets.Body(Explain(err)))
}

func centred(o fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Row(0, widgets.Grow(), o, widgets.Grow())
}

// vacancy fills an empty card with what to do next.
func vacancy(icon fyne.Resource, title, advice string, controls ...fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Pad(24, 0, widgets.Column(8, widgets.Grow(), centred(badge(icon, widgets.Accent, widgets.AccentWash, 48)), centred(widgets.Strong(title, 15)),
		centred(widgets.Sized(min(420, widgets.WidthOf(widgets.Body(advice))), 0, widgets.Body(advice).In(widgets.Quiet))), centred(widgets.Row(8, controls...)), widgets.Grow()))
}

func surface(content fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Layers(widgets.NewFill(widgets.Surface, widgets.Line, 10), widgets.Pad(4, 4, content))
}

// newRows makes a list of any length, which builds only the rows in view.
func newRows(height float32, count func() int, build func(i int) fyne.CanvasObject) *widget.List {
	list := widget.NewList(count, func() fyne.CanvasObject { return widgets.Sized(0, height) }, func(i widget.ListItemID, row fyne.CanvasObject) {
		put(row.(*fyne.Container), widgets.Pad(10, 0, build(i)))
	})
	list.HideSeparators = true
	return list
}

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

// withPlaceholders shows a sentence with the names that it uses stressed.
func withPlaceholders(sentence string, names flow.Values, color, stress fyne.ThemeColorName) *widgets.Text {
	var spans []widgets.Span
	done := 0
	for _, at := range placeholder.FindAllStringIndex(sentence, -1) {
		if found := sentence[at[0]:at[1]]; names.In(found) != nil {
			spans = append(spans, widgets.Span{Text: sentence[done:at[0]], Color: color}, widgets.Span{Text: found, Color: stress, Style: fyne.TextStyle{Bold: true}})
			done = at[1]
		}
	}
	return widgets.Spans(13, append(spans, widgets.Span{Text: sentence[done:], Color: color})...)
}

func stepCount(n int) string {
	if n == 1 {
		return lang.L("1 step")
	}
	return lang.N("{{.Count}} steps", n, with{"Count": n})
}

func countSteps(f *flow.Flow) (n int) {
	for range f.All() {
		n++
	}
	return n
}

func took(ms int64) string {
	if ms < 1000 {
		return lang.L("{{.Number}} ms", with{"Number": ms})
	}
	return lang.L("{{.Number}} s", with{"Number": float64(ms/100) / 10})
}

func moment(t time.Time) string { return t.Local().Format(lang.L("2 Jan 2006, 15:04")) }

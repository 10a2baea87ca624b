package flows

import (
	"regexp"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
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
	c.Objects = look.Column(0, objects...).Objects
	c.Hidden = len(c.Objects) == 0
	c.Refresh()
}

// badge shows an icon on a tinted tile.
func badge(icon fyne.Resource, color, wash fyne.ThemeColorName, size float32) fyne.CanvasObject {
	return look.Sized(size, size, look.NewFill(wash, "", size/3.5), look.Pad(size/5, size/5, look.Icon(icon, color, size*3/5)))
}

func banner(icon fyne.Resource, color, wash fyne.ThemeColorName, words fyne.CanvasObject, controls ...fyne.CanvasObject) fyne.CanvasObject {
	return look.Banner(wash, look.Row(10, look.Icon(icon, color, 20), look.Grow(words), look.Row(6, controls...)))
}

func problem(err error) fyne.CanvasObject {
	if err == nil {
		return nil
	}
	return banner(theme.ErrorIcon(), look.Bad, look.BadWash, look.Body(Cause(err.Error())))
}

func centred(o fyne.CanvasObject) fyne.CanvasObject { return look.Row(0, look.Grow(), o, look.Grow()) }

// vacancy fills an empty card with what to do next.
func vacancy(icon fyne.Resource, title, advice string, controls ...fyne.CanvasObject) fyne.CanvasObject {
	return look.Pad(24, 0, look.Column(8, look.Grow(), centred(badge(icon, look.Accent, look.AccentWash, 48)), centred(look.Strong(title, 15)),
		centred(look.Sized(min(420, look.WidthOf(look.Body(advice))), 0, look.Body(advice).In(look.Quiet))), centred(look.Row(8, controls...)), look.Grow()))
}

func surface(content fyne.CanvasObject) fyne.CanvasObject {
	return look.Layers(look.NewFill(look.Surface, look.Line, 10), look.Pad(4, 4, content))
}

// newRows makes a list of any length, which builds only the rows in view.
func newRows(height float32, count func() int, build func(i int) fyne.CanvasObject) *widget.List {
	list := widget.NewList(count, func() fyne.CanvasObject { return look.Sized(0, height) }, func(i widget.ListItemID, row fyne.CanvasObject) {
		put(row.(*fyne.Container), look.Pad(10, 0, build(i)))
	})
	list.HideSeparators = true
	return list
}

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

// withPlaceholders shows a sentence with the names that it uses stressed.
func withPlaceholders(sentence string, names flow.Values, color, stress fyne.ThemeColorName) *look.Text {
	var spans []look.Span
	done := 0
	for _, at := range placeholder.FindAllStringIndex(sentence, -1) {
		if found := sentence[at[0]:at[1]]; names.In(found) != nil {
			spans = append(spans, look.Span{Text: sentence[done:at[0]], Color: color}, look.Span{Text: found, Color: stress, Style: fyne.TextStyle{Bold: true}})
			done = at[1]
		}
	}
	return look.Spans(13, append(spans, look.Span{Text: sentence[done:], Color: color})...)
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

package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	codeSize  = 12
	codeRow   = 17
	codeInset = 9
)

// Code shows a [Listing] of any length. It draws only the rows in view, and scrolls by
// row number, since Fyne's offsets lose their precision long before 32 MiB of text.
type Code struct {
	widget.BaseWidget
	listing Listing
	top     int
	wheel   float32 // what a touchpad has scrolled short of a row
}

// NewCode makes a [Code].
func NewCode(l Listing) *Code {
	c := &Code{listing: l}
	c.ExtendBaseWidget(c)
	return c
}

// CodeBox shows a text of so many columns, and scrolls it if it has more than so many rows.
func CodeBox(text string, columns, rows int) fyne.CanvasObject {
	listing := NewListing(text, columns)
	return Sized(0, CodeHeight(min(listing.Rows(), rows)), NewCode(listing))
}

// CodeHeight is the height at which a [Code] shows so many rows.
func CodeHeight(rows int) float32 { return float32(rows)*codeRow + 2*codeInset }

// view counts the rows in view. If they are not all, one row goes to saying so.
func (c *Code) view() int {
	fit := int((c.Size().Height - 2*codeInset) / codeRow)
	if fit >= c.listing.Rows() {
		return c.listing.Rows()
	}
	return max(1, fit-1)
}

func (c *Code) scrollTo(row int) bool {
	from := c.top
	c.top = max(0, min(row, c.listing.Rows()-c.view()))
	c.Refresh()
	return c.top != from
}

// Page scrolls by whole views: down if n is positive. It reports whether anything moved.
func (c *Code) Page(n int) bool { return c.scrollTo(c.top + n*c.view()) }

// Scrolled implements [fyne.Scrollable].
func (c *Code) Scrolled(e *fyne.ScrollEvent) {
	c.wheel -= e.Scrolled.DY
	rows := int(c.wheel / codeRow)
	c.wheel -= float32(rows) * codeRow
	c.scrollTo(c.top + rows)
}

// Dragged moves the scroll bar.
func (c *Code) Dragged(e *fyne.DragEvent) {
	if e.Position.X > c.Size().Width-60 {
		along := (e.Position.Y - codeInset) / (c.Size().Height - 2*codeInset)
		c.scrollTo(int(float64(along) * float64(c.listing.Rows())))
	}
}

// DragEnd implements [fyne.Draggable].
func (c *Code) DragEnd() {}

// CreateRenderer implements [fyne.Widget].
func (c *Code) CreateRenderer() fyne.WidgetRenderer { return &drawing{owner: c, draw: c.draw} }

func (c *Code) draw(size fyne.Size) []fyne.CanvasObject {
	if size.Width <= 0 {
		return nil
	}
	shapes := []fyne.CanvasObject{place(shape(Sunken, Line, 8), 0, 0, size.Width, size.Height)}
	room, rows, view := size.Width-2*codeInset-barRoom, c.listing.Rows(), c.view()
	c.top = min(c.top, rows-view)
	for i := range view {
		row, textSize := Span{c.listing.Row(c.top + i), Ink, fyne.TextStyle{Monospace: true}}, float32(codeSize)
		// Some characters are many columns wide, and would push the rest of their row out of sight.
		for textSize > 1 && fyne.MeasureText(row.Text, textSize, row.Style).Width > room {
			textSize--
		}
		shapes = append(shapes, lettering(row, textSize, fyne.NewPos(codeInset, codeInset+float32(i)*codeRow), codeRow)...)
	}
	if view == rows {
		return shapes
	}
	where := &canvas.Text{Text: lang.L("Lines {{.First}} to {{.Last}} of {{.Count}}. Scroll, or press Page Down, to read it all.", map[string]any{"First": c.top + 1, "Last": c.top + view, "Count": rows}),
		Color: theme.Color(Accent), TextSize: 11}
	track := size.Height - 2*codeInset
	thumb := max(18, track*float32(view)/float32(rows))
	return append(shapes,
		place(where, codeInset, size.Height-codeRow-codeInset/2, room, codeRow),
		place(shape(theme.ColorNameScrollBar, "", 3), size.Width-11, codeInset+(track-thumb)*float32(c.top)/float32(rows-view), 6, thumb))
}

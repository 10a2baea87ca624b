package consentdialog

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

const (
	planInset = 10
	// planPadding is the room above the first row, and below the line under the rows.
	planPadding = 4
	// planFooter is the height of that line.
	planFooter = 19
	thumbWidth = 5
)

// A planList shows a plan of any length. It lays out only the rows in view, and so scrolls by row.
type planList struct {
	widget.BaseWidget
	rows []planRow
	// top is the first row in view, and hidden is how much of it has scrolled away.
	top    int
	hidden float32

	legend *widgets.Text // nil if no value is the caller's
	view   *fyne.Container
	more   *widgets.Text
	thumb  *widgets.Fill
}

func newPlanList(rows []planRow) *planList {
	l := &planList{
		rows:  rows,
		view:  container.NewWithoutLayout(),
		more:  widgets.Spans(11, widgets.Span{Color: widgets.Quiet}).Lines(1),
		thumb: widgets.NewFill(theme.ColorNameScrollBar, "", 3),
	}
	if slices.ContainsFunc(rows, func(r planRow) bool { return r.given }) {
		l.legend = widgets.Spans(11, givenSpan(lang.L("The caller's values look like this.")))
	}
	l.ExtendBaseWidget(l)
	return l
}

func (l *planList) CreateRenderer() fyne.WidgetRenderer {
	footer := widgets.Row(8, widgets.Grow(l.more))
	if l.legend != nil {
		footer.Objects = append(footer.Objects, l.legend)
	}
	inside := widgets.Column(0,
		widgets.Grow(container.NewClip(l.view)),
		widgets.Sized(0, planFooter, widgets.Pad(planInset, 0, footer)))
	ground := widgets.NewFill(widgets.Surface, widgets.Line, 8)
	return widget.NewSimpleRenderer(widgets.Layers(ground, widgets.Pad(1, planPadding, inside)))
}

func (l *planList) Resize(size fyne.Size) {
	l.BaseWidget.Resize(size)
	l.scrollBy(0)
}

func (l *planList) rowHeight(i int) float32 { return widgets.HeightFor(l.rows[i].object(), inner-2) }

func (l *planList) viewHeight() float32 { return l.Size().Height - 2*planPadding - planFooter }

// heightUpTo returns the height at which the list need not scroll, or the limit if that is less.
func (l *planList) heightUpTo(limit float32) float32 {
	height := float32(2*planPadding + planFooter)
	for i := 0; i < len(l.rows) && height < limit; i++ {
		height += l.rowHeight(i)
	}
	return min(height, limit)
}

// end returns the values of top and hidden at which the last row is just in view.
func (l *planList) end() (top int, hidden float32) {
	hidden = -l.viewHeight()
	for top = len(l.rows); top > 0 && hidden < 0; {
		top--
		hidden += l.rowHeight(top)
	}
	return top, max(hidden, 0)
}

// scrollBy scrolls down by a distance, or up by a negative one, and reports whether anything moved.
func (l *planList) scrollBy(distance float32) bool {
	if l.viewHeight() <= 0 {
		return false
	}
	top := l.top
	hidden := l.hidden + distance
	for hidden < 0 && top > 0 {
		top--
		hidden += l.rowHeight(top)
	}
	endTop, endHidden := l.end()
	for top < endTop && hidden >= l.rowHeight(top) {
		hidden -= l.rowHeight(top)
		top++
	}
	atEnd := top > endTop || top == endTop && max(hidden, 0) >= endHidden
	if atEnd {
		top = endTop
		hidden = endHidden
	}
	hidden = max(hidden, 0)
	moved := top != l.top || hidden != l.hidden
	l.top = top
	l.hidden = hidden
	l.draw(atEnd)
	return moved
}

func (l *planList) draw(atEnd bool) {
	l.view.Objects = nil
	for i, y := l.top, -l.hidden; i < len(l.rows) && y < l.viewHeight(); i++ {
		row := l.rows[i].object()
		row.Move(fyne.NewPos(0, y))
		row.Resize(fyne.NewSize(inner-2, widgets.HeightFor(row, inner-2)))
		l.view.Objects = append(l.view.Objects, row)
		y += row.Size().Height
	}
	if !atEnd || l.top > 0 || l.hidden > 0 {
		l.placeThumb(len(l.view.Objects), atEnd)
		l.view.Objects = append(l.view.Objects, l.thumb)
	}
	if atEnd {
		l.more.Set("")
	} else {
		l.more.Set(lang.L("More below. Scroll, or press Page Down."))
	}
	l.view.Refresh()
}

func (l *planList) placeThumb(rowsInView int, atEnd bool) {
	track := l.viewHeight()
	length := max(18, track*float32(rowsInView)/float32(len(l.rows)+1))
	y := min(track*float32(l.top)/float32(len(l.rows)), track-length)
	if atEnd {
		y = track - length
	}
	l.thumb.Move(fyne.NewPos(inner-thumbWidth-4, y))
	l.thumb.Resize(fyne.NewSize(thumbWidth, length))
}

// Page scrolls by whole views: down if n is positive. It reports whether anything moved.
func (l *planList) Page(n int) bool {
	return l.scrollBy(float32(int(float32(n) * l.viewHeight() * 0.8)))
}

func (l *planList) Scrolled(e *fyne.ScrollEvent) { l.scrollBy(-e.Scrolled.DY) }

// Dragged moves the scroll bar.
func (l *planList) Dragged(e *fyne.DragEvent) {
	if e.Position.X > l.Size().Width-60 {
		along := (e.Position.Y - planPadding) / l.viewHeight()
		l.top = max(0, min(int(along*float32(len(l.rows))), len(l.rows)-1))
		l.hidden = 0
		l.scrollBy(0)
	}
}

func (l *planList) DragEnd() {}

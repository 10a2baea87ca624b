package flows

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

const (
	// scrollMargin is how near to the list's edge a drag scrolls it, by scrollStep for each move of the pointer.
	scrollMargin = 20
	scrollStep   = 14
	markerHeight = 3
)

// A stepDrag moves a step of the list to where the user drops it.
type stepDrag struct {
	list *stepList
	// layer lies over the rows, and holds the marker that shows where the step would go.
	layer  *fyne.Container
	marker fyne.CanvasObject

	// began is the flow as it was when the drag began, or nil between drags.
	began *flow.Flow
	// from is the step's line, and to is the line that it would go before.
	from, to int
}

func newStepDrag(list *stepList) *stepDrag {
	marker := widgets.NewFill(widgets.Accent, "", markerHeight/2.0)
	marker.Hide()
	return &stepDrag{list: list, layer: container.NewWithoutLayout(marker), marker: marker}
}

func (d *stepDrag) move(from int, pointer fyne.Position) {
	if d.began == nil {
		d.began = d.list.doc.Flow
		d.from = from
	}
	rows := d.list.rows
	y := pointer.Y - fyne.CurrentApp().Driver().AbsolutePositionForObject(rows).Y
	if y < scrollMargin {
		rows.ScrollToOffset(rows.GetScrollOffset() - scrollStep)
	} else if y > rows.Size().Height-scrollMargin {
		rows.ScrollToOffset(rows.GetScrollOffset() + scrollStep)
	}
	pitch := stepHeight + theme.Padding()
	inList := max(0, min(y, rows.Size().Height)) + rows.GetScrollOffset()
	d.to = min(int(math.Round(float64(inList/pitch))), len(d.list.lines))

	top := float32(d.to)*pitch - rows.GetScrollOffset() - markerHeight
	d.marker.Move(fyne.NewPos(0, max(0, min(top, rows.Size().Height-markerHeight))))
	d.marker.Resize(fyne.NewSize(rows.Size().Width, markerHeight))
	d.marker.Show()
	d.layer.Refresh()
}

func (d *stepDrag) drop() {
	l := d.list
	unedited := d.began == l.doc.Flow
	d.began = nil
	d.marker.Hide()
	if unedited {
		l.complain(l.set(l.lines.movedBefore(d.from, d.to)))
	}
}

// A grip lies unseen behind a step's row, and takes the drags that begin there. Clicks go on to the row.
type grip struct {
	widget.BaseWidget
	drag *stepDrag
	line int
}

func (d *stepDrag) gripFor(line int) *grip {
	g := &grip{drag: d, line: line}
	g.ExtendBaseWidget(g)
	return g
}

// CreateRenderer implements [fyne.Widget].
func (*grip) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(widgets.Layers()) }

// Dragged implements [fyne.Draggable].
func (g *grip) Dragged(event *fyne.DragEvent) { g.drag.move(g.line, event.AbsolutePosition) }

// DragEnd implements [fyne.Draggable].
func (g *grip) DragEnd() { g.drag.drop() }

package read

import (
	"fmt"
	"math"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	// leastLegibleScale is how far a wide page is shrunk before it is cut into columns.
	leastLegibleScale = 0.75
	// partOverlap is how many pixels of a part the next one repeats, so that each line of text is whole in one of them.
	partOverlap = 40
	// cursorFormat holds the tab, the document, the part, the greatest width, and the area. Nothing is kept for a cursor,
	// since each part is a new screenshot that passes the gate by itself.
	cursorFormat = "p%d.%d.%d.%d.%d.%d.%d.%d"
)

var errNoSuchPart = fault.New(fault.NotFound,
	"the page has changed since that cursor was given. Take the screenshot again, without a cursor.")

// A tiling cuts an area into parts that each fit a picture. They run from left to right, and then down.
type tiling struct {
	area geometry.Box
	// scale is the most pixels that a part has for each CSS pixel.
	scale float64
	// side and overlap are in CSS pixels.
	side, overlap float64
	columns, rows int
}

// tile plans the parts of an area. MaxWidth is the width that the client wants the area shrunk to, or 0.
func tile(area geometry.Box, maxWidth int) tiling {
	scale := min(1, maxPictureSide/area.Width)
	if maxWidth > 0 {
		scale = min(scale, float64(maxWidth)/area.Width)
	} else if scale < leastLegibleScale {
		scale = 1
	}
	t := tiling{area: area, scale: scale, side: math.Round(maxPictureSide / scale), overlap: math.Round(partOverlap / scale)}
	t.columns = t.partsAlong(area.Width)
	t.rows = t.partsAlong(area.Height)
	return t
}

func (t tiling) partsAlong(length float64) int {
	return max(1, int(math.Ceil((length-t.overlap)/(t.side-t.overlap))))
}

func (t tiling) count() int { return t.columns * t.rows }

// part returns the area of a part. They count from 1.
func (t tiling) part(number int) geometry.Box {
	column := float64((number - 1) % t.columns)
	row := float64((number - 1) / t.columns)
	step := t.side - t.overlap
	square := geometry.Box{X: t.area.X + column*step, Y: t.area.Y + row*step, Width: t.side, Height: t.side}
	return square.Intersect(t.area)
}

// A continuation is what a cursor remembers of the first part of a screenshot.
type continuation struct {
	document int64
	area     geometry.Box
}

// inWholePixels returns an area as a cursor can hold it.
func inWholePixels(area geometry.Box) geometry.Box {
	return geometry.Box{
		X:      math.Floor(area.X),
		Y:      math.Floor(area.Y),
		Width:  math.Ceil(area.Width),
		Height: math.Ceil(area.Height),
	}
}

// cursorFor returns the cursor of one part of a shot of an area.
func (p *Page) cursorFor(shot Shot, area geometry.Box, part int) string {
	return fmt.Sprintf(cursorFormat, p.TabID, p.top.Serial, part, shot.MaxWidth,
		int(area.X), int(area.Y), int(area.Width), int(area.Height))
}

// ContinueShot returns the tab and the shot that the cursor of a [Picture] stands for.
func ContinueShot(cursor string) (task.Where, Shot, error) {
	var where task.Where
	var document int64
	var x, y, width, height int32
	shot := Shot{FullPage: true}
	_, err := fmt.Sscanf(cursor, cursorFormat, &where.TabID, &document, &shot.Part, &shot.MaxWidth, &x, &y, &width, &height)
	if err != nil || shot.Part < 1 || shot.MaxWidth < 0 {
		return where, shot, fault.New(fault.BadArgument, "that is not a cursor. Pass the nextCursor of a screenshot as it is.")
	}
	area := geometry.Box{X: float64(x), Y: float64(y), Width: float64(width), Height: float64(height)}
	shot.continues = &continuation{document: document, area: area}
	return where, shot, nil
}

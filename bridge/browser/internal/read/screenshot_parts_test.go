package read

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
)

func TestPartsCoverTheAreaLegibly(t *testing.T) {
	for _, c := range []struct {
		width, height  float64
		maxWidth, want int
	}{
		{1280, 2000, 0, 1}, {1280, 2001, 0, 2}, {1280, 20000, 0, 11}, {2500, 2500, 0, 1}, {5000, 3000, 0, 6}, {1280, 20000, 320, 3},
	} {
		area := geometry.Box{X: 10, Y: 30, Width: c.width, Height: c.height}
		parts := tile(area, c.maxWidth)
		covered := parts.part(1)
		for number := 1; number <= parts.count(); number++ {
			part := parts.part(number)
			if max(part.Width, part.Height)*parts.scale > maxPictureSide+0.5 || !area.Contains(part) {
				t.Errorf("%v: part %d is %v", c, number, part)
			}
			if covered.Intersect(part).Height < 1 {
				t.Errorf("%v: part %d does not overlap those before it", c, number)
			}
			covered = covered.Union(part)
		}
		if parts.count() != c.want || covered != area || c.maxWidth == 0 && parts.scale < leastLegibleScale {
			t.Errorf("%v: %d parts at %v cover %v", c, parts.count(), parts.scale, covered)
		}
	}
}

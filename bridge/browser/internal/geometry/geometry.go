// Package geometry holds points and rectangles on a page.
package geometry

import "math"

// A Point is a place in CSS pixels, unless it says otherwise.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Rounded returns the nearest whole pixel.
func (p Point) Rounded() Point { return Point{math.Round(p.X), math.Round(p.Y)} }

// A Box is a rectangle in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Between returns the box with these top left and bottom right corners.
func Between(topLeft, bottomRight Point) Box {
	return Box{topLeft.X, topLeft.Y, bottomRight.X - topLeft.X, bottomRight.Y - topLeft.Y}
}

// TopLeft returns the corner nearest the origin.
func (b Box) TopLeft() Point { return Point{b.X, b.Y} }

// BottomRight returns the corner farthest from the origin.
func (b Box) BottomRight() Point { return Point{b.X + b.Width, b.Y + b.Height} }

// Center returns the middle of the box.
func (b Box) Center() Point { return Point{b.X + b.Width/2, b.Y + b.Height/2} }

// Rounded returns the box in whole pixels.
func (b Box) Rounded() Box {
	return Box{math.Round(b.X), math.Round(b.Y), math.Round(b.Width), math.Round(b.Height)}
}

// Moved returns the box shifted right by dx and down by dy.
func (b Box) Moved(dx, dy float64) Box { return Box{b.X + dx, b.Y + dy, b.Width, b.Height} }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{b.X - margin, b.Y - margin, b.Width + 2*margin, b.Height + 2*margin}
}

// Intersect returns the part that both boxes cover. It has no width or no height if there is none.
func (b Box) Intersect(other Box) Box {
	x := max(b.X, other.X)
	y := max(b.Y, other.Y)
	right := min(b.X+b.Width, other.X+other.Width)
	bottom := min(b.Y+b.Height, other.Y+other.Height)
	return Box{x, y, max(right-x, 0), max(bottom-y, 0)}
}

// Union returns the smallest box that covers both.
func (b Box) Union(other Box) Box {
	topLeft := Point{min(b.X, other.X), min(b.Y, other.Y)}
	bottomRight := Point{max(b.X+b.Width, other.X+other.Width), max(b.Y+b.Height, other.Y+other.Height)}
	return Between(topLeft, bottomRight)
}

// Contains reports whether inner lies within the box, give or take a pixel of rounding.
func (b Box) Contains(inner Box) bool {
	outer := b.Grown(1)
	return inner.X >= outer.X && inner.X+inner.Width <= outer.X+outer.Width &&
		inner.Y >= outer.Y && inner.Y+inner.Height <= outer.Y+outer.Height
}

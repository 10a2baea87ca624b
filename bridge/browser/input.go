package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
)

// Click clicks an element with the real mouse.
func (c *Call) Click(ctx context.Context, where Where, click Click) (Touch, error) {
	return input.Click(ctx, c.call, where, click)
}

// Hover moves the mouse over an element and leaves it there for a while.
func (c *Call) Hover(ctx context.Context, where Where, target Target, stay time.Duration) (Touch, error) {
	return input.Hover(ctx, c.call, where, target, stay)
}

// Drag drags from one element or point to another in the same document, by pointer events or HTML drag and drop.
func (c *Call) Drag(ctx context.Context, where Where, from, to Target) (Dragged, error) {
	return c.DragVia(ctx, where, from, nil, to)
}

// DragVia is [Call.Drag] through some points, which are in the pixels of the last screenshot.
func (c *Call) DragVia(ctx context.Context, where Where, from Target, via []Point, to Target) (Dragged, error) {
	return input.Drag(ctx, c.call, where, from, via, to)
}

// Fill gives a field exactly this value: text, an option's value or label, or true or false for a tick box.
func (c *Call) Fill(ctx context.Context, where Where, target Target, value string) (Touch, error) {
	return input.Fill(ctx, c.call, where, target, value)
}

// Press sends keys to a target, or to the element that has the focus, with a pause between them.
func (c *Call) Press(
	ctx context.Context, where Where, target Target, strokes []Stroke, gap time.Duration,
) (Touch, error) {
	return input.Press(ctx, c.call, where, target, strokes, gap)
}

// Scroll scrolls the area around a target, or the middle of the page, by so many pixels.
func (c *Call) Scroll(ctx context.Context, where Where, target Target, dx, dy float64) (Scrolled, error) {
	return input.ScrollBy(ctx, c.call, where, target, dx, dy)
}

// ScrollTo brings an element to the middle of the view.
func (c *Call) ScrollTo(ctx context.Context, where Where, target Target) (Effect, error) {
	return input.ScrollIntoView(ctx, c.call, where, target)
}

// ScrollAt scrolls an element, or the page if the target is empty, to a place.
func (c *Call) ScrollAt(ctx context.Context, target Target, at Point) (Effect, error) {
	return input.ScrollToOffset(ctx, c.call, target, at)
}

// Answer accepts or dismisses the dialog that a tab shows. Text is the answer to a prompt; nil keeps its default.
func (c *Call) Answer(ctx context.Context, where Where, accept bool, text *string) (Effect, error) {
	return input.AnswerDialog(ctx, c.call, where, accept, text)
}

// OpenDialog returns the dialog in the tab that this call last reached, or nil.
func (c *Call) OpenDialog() (*Dialog, Where) { return c.call.OpenDialog() }

// ParseKeys reads a sequence of keys, such as "Ctrl+A, Delete". What is not such a sequence is a text to type.
func ParseKeys(sequence string) ([]Stroke, error) { return keys.Parse(sequence) }

// ChordStrokes reads keys that are separated by spaces or commas, such as "Ctrl+A Delete".
func ChordStrokes(chords string) ([]Stroke, error) { return keys.Chords(chords) }

// TextStrokes returns the keys that type a text. A line break is Enter, and a tab is Tab.
func TextStrokes(text string) ([]Stroke, error) { return keys.Text(text) }

// LiteralStrokes is [TextStrokes] for a value that must stay text: a line break does not press Enter, nor a tab Tab.
func LiteralStrokes(text string) ([]Stroke, error) { return keys.Literal(text) }

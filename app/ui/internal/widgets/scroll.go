package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// barRoom keeps content that overflows clear of the scroll bar.
const barRoom = 12

// A Scroll shows content at its own width, and scrolls it if it is too tall.
type Scroll struct {
	widget.BaseWidget
	content fyne.CanvasObject
	inner   *container.Scroll
	height  float32
	gutter  float32
}

// NewScroll makes a [Scroll].
func NewScroll(content fyne.CanvasObject) *Scroll {
	s := &Scroll{content: content}
	s.inner = container.NewVScroll(container.New(scrolled{s}, content))
	s.ExtendBaseWidget(s)
	return s
}

// Page scrolls by whole views: down if n is positive. It reports whether anything moved.
func (s *Scroll) Page(n int) bool {
	from, view := s.inner.Offset.Y, s.Size().Height
	to := max(0, min(from+float32(n)*view*0.8, s.height-view))
	s.inner.ScrollToOffset(fyne.NewPos(0, to))
	return to != from
}

// Reveal scrolls just far enough to show a direct child of the content.
func (s *Scroll) Reveal(child fyne.CanvasObject) {
	top := child.Position().Y
	s.inner.ScrollToOffset(fyne.NewPos(0, min(top, max(s.inner.Offset.Y, top+child.Size().Height-s.Size().Height))))
}

// CreateRenderer implements [fyne.Widget].
func (s *Scroll) CreateRenderer() fyne.WidgetRenderer {
	return &drawing{owner: s, objects: []fyne.CanvasObject{s.inner}, draw: func(size fyne.Size) []fyne.CanvasObject {
		if size.Width > 0 {
			if s.height, s.gutter = HeightFor(s.content, size.Width), 0; s.height > size.Height {
				s.height, s.gutter = HeightFor(s.content, size.Width-barRoom), barRoom
			}
			s.inner.Resize(size)
			s.inner.Refresh()
		}
		return []fyne.CanvasObject{s.inner}
	}}
}

type scrolled struct{ *Scroll }

func (s scrolled) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, s.height) }

func (s scrolled) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	s.content.Resize(fyne.NewSize(max(0, size.Width-s.gutter), s.height))
}

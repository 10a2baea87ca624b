package browser

import (
	"cmp"
	"context"
	"math"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// The most that a picture for an agent may have. Model APIs refuse or shrink anything larger.
const (
	maxShotWidth  = 2000
	maxShotHeight = 8000
	maxShotBytes  = 700 << 10
	shotQuality   = 80
)

func (b Box) rounded() Box {
	return Box{math.Round(b.X), math.Round(b.Y), math.Round(b.Width), math.Round(b.Height)}
}

func (p Point) rounded() Point { return Point{math.Round(p.X), math.Round(p.Y)} }

func (b Box) moved(dx, dy float64) Box { return Box{b.X + dx, b.Y + dy, b.Width, b.Height} }

func (b Box) overlap(other Box) Box {
	x, y := max(b.X, other.X), max(b.Y, other.Y)
	return Box{x, y, max(min(b.X+b.Width, other.X+other.Width)-x, 0), max(min(b.Y+b.Height, other.Y+other.Height)-y, 0)}
}

func (b Box) holds(inner Box) bool {
	const slack = 1
	return inner.X >= b.X-slack && inner.Y >= b.Y-slack && inner.X+inner.Width <= b.X+b.Width+slack && inner.Y+inner.Height <= b.Y+b.Height+slack
}

// A view says how the pixels of a screenshot lie on a page.
type view struct {
	document int64 // serial
	area     Box   // in the page
	scale    float64
	// scrolls is set for a picture of the whole viewport, whose points keep their place on the screen.
	scrolls bool
}

// toViewport turns a point of the screenshot into one of the viewport. Without a screenshot of this page, it is one already.
func (v view) toViewport(ctx context.Context, top *document, p Point) (Point, error) {
	if v.document != top.serial {
		return p, nil
	}
	if p = (Point{p.X / v.scale, p.Y / v.scale}); v.scrolls {
		return p, nil
	}
	state, err := top.state(ctx)
	return Point{p.X + v.area.X - state.Viewport.X, p.Y + v.area.Y - state.Viewport.Y}, err
}

// A Shot describes a screenshot. With neither FullPage nor Region, it is of the reading's element, or else of the viewport.
type Shot struct {
	FullPage bool
	// Region is in the pixels of the last screenshot, which stays the one that coordinates refer to.
	Region *Box
	// MaxWidth and MaxHeight, if set, shrink the picture to fit.
	MaxWidth, MaxHeight int
	// Lossless also keeps a PNG, at full size.
	Lossless bool
}

// A Picture is a screenshot. Frames of sites that the client may not read are painted over.
type Picture struct {
	JPEG, PNG     []byte
	Width, Height int
	// Scale is the picture's pixels per CSS pixel.
	Scale  float64
	Masked int // frames
}

// Screenshot takes a picture.
func (p *Page) Screenshot(shot Shot) (Picture, error) {
	top := p.scene.top
	state, area, err := p.frame(shot)
	if err != nil {
		return Picture{}, err
	} else if area.Width < 1 || area.Height < 1 {
		return Picture{}, fault.New(fault.NotFound, "there is nothing to picture: the element or region has no size on the page. Pick another.")
	}
	width, height := min(cmp.Or(shot.MaxWidth, maxShotWidth), maxShotWidth), min(cmp.Or(shot.MaxHeight, maxShotHeight), maxShotHeight)
	scale := min(state.PixelRatio, float64(width)/area.Width, float64(height)/area.Height)
	if shot.Region != nil { // it is for a closer look
		scale = min(2*state.PixelRatio, float64(width)/area.Width, float64(height)/area.Height)
	}
	drawn := scale
	if shot.Lossless {
		drawn = min(state.PixelRatio, picture.MaxSide/max(area.Width, area.Height))
	}
	image, masked, err := top.capture(p.ctx, state, area, drawn, shot.Lossless, p.reveal)
	if err != nil {
		return Picture{}, err
	}
	result := Picture{Masked: masked}
	if shot.Lossless {
		if result.PNG, err = image.PNG(); err != nil {
			return result, err
		}
	}
	if result.JPEG, result.Width, result.Height, err = image.JPEG(width, height, maxShotBytes); err != nil {
		return result, err
	}
	if result.Scale = float64(result.Width) / area.Width; shot.Region == nil {
		p.call.changeSeat(func(s *seat) { s.view = view{top.serial, area, result.Scale, area == state.Viewport} })
	}
	return result, nil
}

// frame returns the area of the page that a shot is of.
func (p *Page) frame(shot Shot) (state pageState, area Box, err error) {
	top := p.scene.top
	if p.el == nil {
		state, area = p.state, p.state.Viewport
	} else if state, area, err = p.bringIntoView(); err != nil {
		return state, area, err
	}
	whole := Box{0, 0, state.Width, state.Height}
	switch {
	case shot.Region != nil:
		v := p.call.seat().view
		from, err1 := v.toViewport(p.ctx, top, Point{shot.Region.X, shot.Region.Y})
		to, err2 := v.toViewport(p.ctx, top, Point{shot.Region.X + shot.Region.Width, shot.Region.Y + shot.Region.Height})
		return state, Box{from.X, from.Y, to.X - from.X, to.Y - from.Y}.moved(state.Viewport.X, state.Viewport.Y).overlap(whole), cmp.Or(err1, err2)
	case p.el != nil:
		return state, area.overlap(whole), nil
	case shot.FullPage:
		return state, whole, nil
	}
	return state, area, nil
}

func (p *Page) bringIntoView() (state pageState, area Box, err error) {
	if err := p.el.doc.do(p.ctx, "reveal", object{"id": p.el.ID}); err != nil {
		return state, area, err
	}
	now, err := p.el.doc.locate(p.ctx, p.el.ID)
	if err != nil {
		return state, area, err
	}
	state, err = p.scene.top.state(p.ctx)
	return state, now.Rect.moved(state.Viewport.X, state.Viewport.Y), err
}

// capture pictures an area of the page at a scale. With allowed, it paints over the frames of other origins and counts them.
func (d *document) capture(ctx context.Context, state pageState, area Box, scale float64, lossless bool, allowed func(string) bool) (*picture.Image, int, error) {
	t := d.tab
	params := page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(shotQuality)), OptimizeForSpeed: new(true)}
	if lossless {
		params.Format, params.Quality = page.CaptureScreenshotFormatPng, nil
	}
	// A clip makes the browser resize the view for a moment, so the plain viewport goes without one.
	if area != state.Viewport {
		metrics, err := send(ctx, t, t.session, answerLimit, page.GetLayoutMetrics, cdp.Empty{})
		if err != nil {
			return nil, 0, err
		}
		zoom := cmp.Or(metrics.CSSVisualViewport.Zoom, 1)
		params.Clip = &page.Viewport{X: area.X * zoom, Y: area.Y * zoom, Width: area.Width * zoom, Height: area.Height * zoom, Scale: scale / state.PixelRatio}
		params.CaptureBeyondViewport = new(!state.Viewport.holds(area))
	}
	t.mustDraw(ctx)
	// Frames are found before and after, so that one which moves or loads meanwhile is covered too.
	before, err := d.foreignFrames(ctx, allowed)
	if err != nil {
		return nil, 0, err
	}
	shot, err := send(ctx, t, t.session, workLimit, page.CaptureScreenshot, params)
	if err != nil {
		return nil, 0, err
	}
	after, err := d.foreignFrames(ctx, allowed)
	if err != nil {
		return nil, 0, err
	} else if d.life.Err() != nil {
		return nil, 0, errReplaced
	}
	image, err := picture.New(shot.Data)
	if err != nil {
		return nil, 0, err
	}
	if len(before)+len(after) == 0 {
		return image, 0, nil
	}
	// The frames' places count from the viewport, which must not have scrolled if the picture's area counts from the page.
	if params.Clip != nil {
		if now, err := d.state(ctx); err != nil || now.Viewport.X != state.Viewport.X || now.Viewport.Y != state.Viewport.Y {
			return nil, 0, cmp.Or(err, errReplaced)
		}
	}
	margin := 2.0
	if params.CaptureBeyondViewport != nil && *params.CaptureBeyondViewport {
		margin = 20 // the scroll bars go, and the page shifts into their room
	}
	for _, box := range sweep(before, after) {
		box = box.moved(state.Viewport.X-area.X, state.Viewport.Y-area.Y)
		if err := image.Cover(area.Width, box.X-margin, box.Y-margin, box.Width+2*margin, box.Height+2*margin); err != nil {
			return nil, 0, err
		}
	}
	return image, len(after), nil
}

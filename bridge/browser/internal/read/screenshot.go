package read

import (
	"cmp"
	"math"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	// maxPictureSide bounds a picture for an agent. Claude refuses a larger one in a conversation that has many.
	maxPictureSide = 2000
	// maxWholeHeight bounds a JPEG of a whole page or element that is not taken in parts.
	maxWholeHeight = 8000
)

// A Shot describes a screenshot.
// With neither FullPage nor Region, it is of the reading's element, or else of the viewport.
type Shot struct {
	FullPage bool
	// Region is in the pixels of the last screenshot, which stays the one that coordinates refer to.
	Region *geometry.Box
	// MaxWidth and MaxHeight, if set, shrink the picture to fit.
	MaxWidth, MaxHeight int
	// Lossless also keeps a PNG, at full size.
	Lossless bool
	// Part, from 1, asks for one legible part of a page or an element that is too large for a picture.
	// With 0, or with MaxHeight, all of it is shrunk into one.
	Part int

	continues *continuation
}

// A Picture is a screenshot. Frames of sites that the client may not read are painted over.
type Picture struct {
	JPEG, PNG     []byte
	Width, Height int
	// Scale is the picture's pixels per CSS pixel.
	Scale  float64
	Masked int // frames
	// Area is what the picture shows, in CSS pixels from the top of the page.
	Area geometry.Box
	// Parts is how many parts the page or element has, or 0 if the picture shows all of it.
	Parts int
	// Page is the number of the page that is shown, if the picture is of a PDF. Each of its pages is a part.
	Page int
	// Cursor stands for the next part, if there is one. See [ContinueShot].
	Cursor string
}

// Screenshot takes a picture.
func (p *Page) Screenshot(shot Shot) (Picture, error) {
	if doc := p.pdfOf(shot); doc != nil {
		return p.pdfPicture(doc, shot)
	}
	state, area, err := p.areaOf(shot)
	if err != nil {
		return Picture{}, err
	}
	if area.Width < 1 || area.Height < 1 {
		return Picture{}, fault.New(fault.NotFound,
			"there is nothing to picture: the element or region has no size on the page. Pick another.")
	}
	ofViewport := area == state.Viewport || shot.Region != nil
	if shot.Part == 0 && !ofViewport {
		return p.picture(shot.within(maxPictureSide, maxWholeHeight), state, area)
	}
	whole := inWholePixels(area)
	parts := tile(whole, shot.MaxWidth)
	if shot.Part > parts.count() {
		return Picture{}, errNoSuchPart
	}
	if ofViewport || shot.MaxHeight > 0 || parts.count() == 1 {
		return p.picture(shot.within(maxPictureSide, maxPictureSide), state, area)
	}
	part := parts.part(shot.Part)
	result, err := p.picture(shot.within(int(math.Ceil(part.Width*parts.scale)), maxPictureSide), state, part)
	result.Parts = parts.count()
	if shot.Part < result.Parts {
		result.Cursor = p.cursorFor(shot, whole, shot.Part+1)
	}
	return result, err
}

// within returns the shot with bounds that are no wider and no higher than those given.
func (shot Shot) within(width, height int) Shot {
	shot.MaxWidth = min(cmp.Or(shot.MaxWidth, width), width, maxPictureSide)
	shot.MaxHeight = min(cmp.Or(shot.MaxHeight, height), height)
	return shot
}

func (p *Page) picture(shot Shot, state driver.PageState, area geometry.Box) (Picture, error) {
	capture := driver.Capture{State: state, Area: area, Scale: shot.scale(area, state.PixelRatio), Lossless: shot.Lossless}
	image, masked, err := p.top.Screenshot(p.pass, capture, p.reveal)
	if err != nil {
		return Picture{}, err
	}
	result := Picture{Masked: masked, Area: area}
	if shot.Lossless {
		result.PNG, err = image.PNG()
		if err != nil {
			return result, err
		}
	}
	result.JPEG, result.Width, result.Height, err = image.JPEG(shot.MaxWidth, shot.MaxHeight, driver.MaxPictureBytes)
	if err != nil {
		return result, err
	}
	result.Scale = float64(result.Width) / area.Width
	if shot.Region == nil {
		p.call.Session.SetScreenshot(task.ScreenshotView{
			DocumentSerial: p.top.Serial,
			Area:           area,
			Scale:          result.Scale,
			OfViewport:     area == state.Viewport,
		})
	}
	return result, nil
}

// scale returns how many pixels the browser should draw for each CSS pixel.
func (shot Shot) scale(area geometry.Box, pixelRatio float64) float64 {
	if shot.Lossless {
		bySide := picture.MaxSide / max(area.Width, area.Height)
		byArea := math.Sqrt(picture.MaxPixels / (area.Width * area.Height))
		return min(pixelRatio, bySide, byArea)
	}
	if shot.Region != nil { // it is for a closer look
		pixelRatio *= 2
	}
	return min(pixelRatio, float64(shot.MaxWidth)/area.Width, float64(shot.MaxHeight)/area.Height)
}

// areaOf returns the area of the page that a shot is of, and the page's state once that area is in view.
func (p *Page) areaOf(shot Shot) (driver.PageState, geometry.Box, error) {
	state := p.state
	area := state.Viewport
	if shot.continues != nil {
		if shot.continues.document != p.top.Serial {
			return state, area, errNoSuchPart
		}
		return state, shot.continues.area.Intersect(state.WholePage()), nil
	}
	var err error
	if p.el != nil {
		state, area, err = p.scrollToElement()
		area = area.Intersect(state.WholePage())
	} else if shot.FullPage {
		area = state.WholePage()
	}
	if err == nil && shot.Region != nil {
		area, err = p.regionInViewport(*shot.Region)
		area = state.InPage(area).Intersect(state.WholePage())
	}
	return state, area, err
}

func (p *Page) regionInViewport(region geometry.Box) (geometry.Box, error) {
	view := p.call.Session.Selection().Screenshot
	topLeft, err := view.ToViewport(p.pass, p.top, region.TopLeft())
	if err != nil {
		return region, err
	}
	bottomRight, err := view.ToViewport(p.pass, p.top, region.BottomRight())
	return geometry.Between(topLeft, bottomRight), err
}

func (p *Page) scrollToElement() (state driver.PageState, area geometry.Box, err error) {
	if err := p.el.Doc.Do(p.pass, "reveal", driver.Args{"id": p.el.ID}); err != nil {
		return state, area, err
	}
	located, err := p.el.Doc.Locate(p.pass, p.el.ID)
	if err != nil {
		return state, area, err
	}
	state, err = p.top.State(p.pass)
	return state, state.InPage(located.Rect), err
}

package driver

import (
	"encoding/json"
	"errors"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
)

// PageState is a document's address, title and size.
type PageState struct {
	URL, Origin, Title string
	// ContentType is the media type of the document, such as text/html.
	ContentType string
	// Viewport is the part of the page that is scrolled into view.
	Viewport      geometry.Box
	Width, Height float64
	PixelRatio    float64
}

// WholePage returns the area of all of the page.
func (s PageState) WholePage() geometry.Box { return geometry.Box{Width: s.Width, Height: s.Height} }

// InPage turns a box in the viewport into one that counts from the top of the page.
func (s PageState) InPage(box geometry.Box) geometry.Box {
	return box.Moved(s.Viewport.X, s.Viewport.Y)
}

type observedState struct {
	state       PageState
	navigations int
}

// RememberState keeps a state for [Document.LastState]. Navigations is [Tab.Navigations] from before it was asked for.
func (d *Document) RememberState(state PageState, navigations int) {
	d.lastState.Store(&observedState{state, navigations})
}

// An introduction is what a new agent says of itself and its page.
type introduction struct {
	GlobalName string
	State      PageState
}

// introductionOf reads the first property of a new agent, where the page scripts have left that.
func introductionOf(agent *runtime.DeepSerializedValue) (introduction, error) {
	var properties [1][2]json.RawMessage // pairs of a name and a value
	var first struct{ Value string }
	if agent == nil || json.Unmarshal(agent.Value, &properties) != nil || json.Unmarshal(properties[0][1], &first) != nil {
		return introduction{}, errors.New("the browser did not describe the page")
	}
	var intro introduction
	err := json.Unmarshal([]byte(first.Value), &intro)
	return intro, err
}

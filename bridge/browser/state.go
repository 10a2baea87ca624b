package browser

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/chromedp/cdproto/runtime"
)

type pageState struct {
	URL, Origin, Title string
	Viewport           Box // in the page
	Width, Height      float64
	PixelRatio         float64
}

// A sighting is a document's state, and how often its tab had changed address before that was asked for.
type sighting struct {
	state pageState
	moves int
}

func (t *tab) movesSoFar() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.moves
}

// firstState takes the page's state from the agent's first property, as createAgent in agent.js left it.
func firstState(agent *runtime.DeepSerializedValue) (state pageState, err error) {
	var properties [1][2]json.RawMessage // names and values
	var first struct{ Value string }
	if agent == nil || json.Unmarshal(agent.Value, &properties) != nil || json.Unmarshal(properties[0][1], &first) != nil {
		return state, errors.New("the browser did not describe the page")
	}
	err = json.Unmarshal([]byte(first.Value), &state)
	return state, err
}

func (d *document) state(ctx context.Context) (pageState, error) {
	moves := d.tab.movesSoFar()
	state, err := run[pageState](ctx, d, answerLimit, "state", nil)
	if err == nil {
		d.remember(sighting{state, moves})
	}
	return state, err
}

func (d *document) remember(s sighting) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.last = s
}

// lastState returns the state that was last seen, and whether the tab has kept its address since.
func (d *document) lastState() (state pageState, current bool) {
	moves := d.tab.movesSoFar()
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.last.state, d.last.moves == moves
}

package browser

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const worldName = "Tabwarden"

// A document is one page or frame from its load to its replacement. Every script is called on an
// object inside it, so nothing approved for one document can reach the next.
type document struct {
	tab     *tab
	session *link.Session
	frame   cdp.FrameID
	parent  *document
	owner   int // the id, in parent, of the frame's element
	serial  int64
	origin  string
	world   runtime.ExecutionContextID
	agent   runtime.RemoteObjectID
	entered time.Time
	life    context.Context
	replace context.CancelFunc

	probed atomic.Bool // whether all of it has been searched for closed shadow roots

	mu    sync.Mutex
	last  sighting
	main  runtime.RemoteObjectID // see mainWorld
	refOf map[int]int64
	idOf  map[int64]int
}

// A Box is a rectangle in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// top returns the tab's page.
func (t *tab) top(ctx context.Context) (*document, error) {
	frame, err := t.mainFrameID(ctx)
	if err != nil {
		return nil, err
	}
	return t.document(ctx, frame, nil, 0)
}

func (t *tab) mainFrameID(ctx context.Context) (frame cdp.FrameID, err error) {
	t.mu.Lock()
	frame = t.mainFrame
	t.mu.Unlock()
	if frame != "" {
		return frame, nil
	}
	tree, err := send(ctx, t, t.session, answerLimit, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return "", err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.mainFrame = cmp.Or(t.mainFrame, tree.FrameTree.Frame.ID)
	return t.mainFrame, nil
}

// document returns a frame's present document, putting our scripts into it if they are not there yet.
func (t *tab) document(ctx context.Context, frame cdp.FrameID, parent *document, owner int) (*document, error) {
	for range 5 {
		t.mu.Lock()
		known, blocked := t.documents[frame], context.Cause(t.free)
		t.mu.Unlock()
		if blocked != nil || known != nil {
			return known, blocked
		}
		d := &document{tab: t, session: t.sessionOf(frame, parent), frame: frame, parent: parent, owner: owner,
			serial: t.profile.hub.serial.Add(1), refOf: map[int]int64{}, idOf: map[int64]int{}}
		if err := d.enter(ctx); err != nil && !errors.Is(err, errReplaced) {
			return nil, err
		}
	}
	return nil, errReplaced
}

func (t *tab) sessionOf(frame cdp.FrameID, parent *document) *link.Session {
	t.mu.Lock()
	defer t.mu.Unlock()
	if remote, is := t.remotes[frame]; is {
		return remote.session
	} else if parent != nil {
		return parent.session
	}
	return t.session
}

// enter sets d up and files it in its tab, unless the frame navigates meanwhile.
func (d *document) enter(ctx context.Context) error {
	t := d.tab
	d.life, d.replace = context.WithCancel(context.Background())
	defer t.listen(func(_ *link.Session, e link.Event) {
		if e.Method != page.FrameNavigated.Method {
			return
		}
		if frame := link.Decode[page.EventFrameNavigated](e).Frame; frame != nil && (frame.ID == d.frame || frame.ID == t.mainFrame) {
			d.replace()
		}
	})()
	d.last.moves = t.movesSoFar()
	// With a policy of its own, the world is not bound by the page's.
	world, err := send(ctx, t, d.session, answerLimit, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{
		FrameID: d.frame, WorldName: worldName, ContentSecurityPolicy: "object-src 'none'",
	})
	if err != nil {
		return err
	}
	agent, err := send(ctx, t, d.session, answerLimit, runtime.Evaluate, runtime.EvaluateParams{
		Expression: scripts.Agent(), ContextID: world.ExecutionContextID,
		// This gives a handle and a value in one round trip.
		SerializationOptions: &runtime.SerializationOptions{Serialization: runtime.SerializationOptionsSerializationDeep},
	})
	if err = cmp.Or(err, thrown(agent.ExceptionDetails)); err != nil {
		return err
	}
	d.world, d.agent, d.entered = world.ExecutionContextID, agent.Result.ObjectID, time.Now()
	if d.last.state, err = firstState(agent.Result.DeepSerializedValue); err != nil {
		return err
	}
	if d.origin, err = d.originOf(d.last.state); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if d.life.Err() == nil && t.documents[d.frame] == nil {
		t.documents[d.frame] = d
	}
	return nil
}

func (d *document) originOf(state pageState) (string, error) {
	switch {
	case strings.HasPrefix(state.URL, "chrome-error:"):
		return "", errErrorPage
	case !strings.HasPrefix(state.URL, "about:"):
		return siteOf(state.URL), nil
	case state.Origin != "null": // a blank page belongs to the site that opened it
		return siteOf(state.Origin), nil
	case d.parent != nil:
		return d.parent.origin, nil
	}
	return consent.Blank, nil
}

// within reports whether d is outer, or a frame somewhere inside it.
func (d *document) within(outer *document) bool {
	return d != nil && (d == outer || d.parent.within(outer))
}

// ref returns the name by which agents know an element.
func (d *document) ref(id int) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.refOf[id] == 0 {
		d.refOf[id] = d.tab.profile.hub.refs.Add(1)
		d.idOf[d.refOf[id]] = id
	}
	return "ref_" + strconv.FormatInt(d.refOf[id], 10)
}

// lookUp finds the document and the element that a ref was given to.
func (t *tab) lookUp(ref string) (*document, int, error) {
	number, err := strconv.ParseInt(strings.TrimPrefix(ref, "ref_"), 10, 64)
	if err != nil {
		return nil, 0, fault.New(fault.BadArgument, "%s is not a ref. Take one such as ref_7 from chrome_read_page.", consent.Quote(ref, 40))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range t.documents {
		d.mu.Lock()
		id := d.idOf[number]
		d.mu.Unlock()
		if id != 0 {
			return d, id, nil
		}
	}
	return nil, 0, errStaleRef
}

package driver

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/consent"
)

// WorldName names the isolated world that our page scripts run in.
const WorldName = "Tabwarden"

// A Document is one page or frame, from its load to its replacement. Every script is called on an
// object inside it, so nothing that was approved for one document can reach the next.
type Document struct {
	Tab     *Tab
	Session Session
	FrameID cdp.FrameID
	// Parent is the document around a frame, and nil for the page itself.
	Parent *Document
	// Serial is a number that no other document has.
	Serial int64
	Origin string
	// Entered is when our scripts were put into it.
	Entered time.Time
	// Locals holds the features' state for as long as the document lasts.
	Locals locals.Set

	ownerID int // the id, in Parent, of the frame's element
	world   runtime.ExecutionContextID
	agent   agentHandle

	life         context.Context
	markReplaced context.CancelFunc

	shadowRootsOpened atomic.Bool
	marked            atomic.Bool // see Mark
	lastState         atomic.Pointer[observedState]
	refs              refTable
}

// Replaced reports whether the frame has navigated or gone.
func (d *Document) Replaced() bool { return d.life.Err() != nil }

// Done is closed when the document is replaced.
func (d *Document) Done() <-chan struct{} { return d.life.Done() }

// isWithin reports whether d is outer, or a frame somewhere inside it.
func (d *Document) isWithin(outer *Document) bool {
	return d != nil && (d == outer || d.Parent.isWithin(outer))
}

// documentIn returns a frame's present document, and puts our scripts into it if they are not there yet.
func documentIn(ctx context.Context, t *Tab, frame cdp.FrameID, parent *Document, ownerID int) (*Document, error) {
	const attempts = 5
	parentSession := t.Session()
	if parent != nil {
		parentSession = parent.Session
	}
	t.frames.awaitEntering(ctx, frame)
	for range attempts {
		known := t.frames.document(frame)
		if blocked := heeded(ctx, t.Status().Blocked()); blocked != nil || known != nil {
			return known, blocked
		}
		d := &Document{
			Tab:     t,
			Session: t.frames.sessionOf(frame, parentSession),
			FrameID: frame,
			Parent:  parent,
			Serial:  t.Browser.counters.documents.Add(1),
			ownerID: ownerID,
		}
		d.life, d.markReplaced = context.WithCancel(context.Background())
		t.frames.beginEntering(d)
		err := installScripts(ctx, d)
		t.frames.endEntering(d, err == nil)
		if err != nil && !IsAny(err, ErrReplaced, errAnswerLost) {
			return nil, err
		}
	}
	return nil, ErrReplaced
}

func installScripts(ctx context.Context, d *Document) error {
	navigations := d.Tab.Navigations()
	resumptions := d.Tab.Resumptions()
	world, err := call(ctx, d.Session, QuickTimeout, cdppage.CreateIsolatedWorld, cdppage.CreateIsolatedWorldParams{
		FrameID:   d.FrameID,
		WorldName: WorldName,
		// With a policy of its own, the world is not bound by the page's.
		ContentSecurityPolicy: "object-src 'none'",
	})
	if err != nil {
		return err
	}
	agent, err := evaluateAgent(ctx, d.Session, runtime.EvaluateParams{
		ContextID: world.ExecutionContextID,
		// This gives a handle and a value in one round trip.
		SerializationOptions: &runtime.SerializationOptions{Serialization: runtime.SerializationOptionsSerializationDeep},
	})
	if err := cmp.Or(err, scriptError(agent.ExceptionDetails)); err != nil {
		return err
	}
	intro, err := introductionOf(agent.Result.DeepSerializedValue)
	if err != nil {
		return err
	}
	d.world = world.ExecutionContextID
	d.agent.name = intro.GlobalName
	d.agent.set(agent.Result.ObjectID, resumptions)
	d.Entered = time.Now()
	d.RememberState(intro.State, navigations)
	d.Origin, err = originOf(intro.State, d.Parent)
	if errors.Is(err, errErrorPage) {
		return whyErrorPage(ctx, d)
	}
	return err
}

func originOf(state PageState, parent *Document) (string, error) {
	switch {
	case strings.HasPrefix(state.URL, "chrome-error:"):
		return "", errErrorPage
	case !strings.HasPrefix(state.URL, "about:"):
		return SiteOf(state.URL), nil
	case state.Origin != "null": // a blank page belongs to the site that opened it
		return SiteOf(state.Origin), nil
	case parent != nil:
		return parent.Origin, nil
	}
	return consent.Blank, nil
}

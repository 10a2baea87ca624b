package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	recordingSign = "● Tabwarden is recording. Stop from its tray menu or its button in the toolbar."
	// sweepEvery finds the tabs that the user opens, which send no event until they can be attached to.
	sweepEvery = 300 * time.Millisecond
	// sweepLimit keeps one busy page from holding up the others.
	sweepLimit = 2 * time.Second
)

// A recording follows the user through one tab, and all that open after it.
type recording struct {
	call    *Call
	profile *profile
	older   map[int64]bool // the tabs that are none of its business
	tabs    map[int64]*watchedTab
	sites   map[string]bool // those that the log has an entry for
	logged  time.Time
	wake    chan struct{}

	mu      sync.Mutex
	armed   map[string]*document // by the name of their binding
	moments []Moment
}

func (c *Call) askToWatch(p *profile, found chromeTab, verb, action string) consent.Request {
	r := c.request(p, verb, action, consent.Need{Scope: consent.FlowsRecord})
	r.Binding += fmt.Sprint(found.ID)
	return r
}

// Record asks, calls begun, and notes what the user does until stop is closed, the last tab is, or the approval ends.
// It is for the user alone: no tool may call it. With no profile named, it is the one that the user is in.
func (c *Call) Record(ctx context.Context, profileID string, begun func(), stop <-chan struct{}) (moments []Moment, err error) {
	for _, p := range c.hub.connected() {
		if p.identity().ID == profileID {
			c.home = p
		}
	}
	p, found, err := c.frontTab(ctx, 0)
	if err != nil {
		return nil, err
	}
	r := c.askToWatch(p, found, "record a flow", "Record what you do in "+wordTab(found)+" and in tabs that open after it, until you stop. "+
		"Blocked sites are left out. A password goes to your keyring, never into the flow")
	c.course = &course{hide: func(text string) string { return text }, patient: true}
	err = c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		c.course, c.within = nil, pass
		open, err := chrome[[]chromeTab](ctx, p, "tabs.query", object{})
		if err != nil {
			return err
		}
		k := &recording{call: c, profile: p, older: map[int64]bool{}, tabs: map[int64]*watchedTab{}, sites: map[string]bool{},
			armed: map[string]*document{}, wake: make(chan struct{}, 1)}
		for _, tab := range open {
			k.older[tab.ID] = tab.ID != found.ID
		}
		k.follow(ctx, begun, stop)
		moments = k.end(context.WithoutCancel(ctx))
		return nil
	})
	return moments, err
}

func (k *recording) follow(ctx context.Context, begun func(), stop <-chan struct{}) {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for begin := sync.OnceFunc(begun); k.sweep(ctx); {
		begin()
		select {
		case <-k.wake:
		case <-ticker.C:
		case <-stop:
			return
		case <-ctx.Done():
			return
		}
	}
}

// sweep brings the tabs and their documents under watch, and reports whether there is any left to record.
func (k *recording) sweep(ctx context.Context) bool {
	open, err := chrome[[]chromeTab](ctx, k.profile, "tabs.query", object{})
	if err != nil {
		return false
	}
	open = slices.DeleteFunc(open, func(tab chromeTab) bool { return k.older[tab.ID] })
	for id, w := range k.tabs {
		if !slices.ContainsFunc(open, func(tab chromeTab) bool { return tab.ID == id }) {
			delete(k.tabs, id)
			w.release()
			k.add(Moment{Step: flow.Step{Kind: flow.CloseTab}, TabID: id})
		}
	}
	for _, found := range open {
		if site := found.site(); k.call.hub.gate.Forbids(site) {
			k.tabs[found.ID].release()
		} else if k.log(ctx, site) == nil {
			k.watch(ctx, found)
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.armed, func(_ string, doc *document) bool { return doc.life.Err() != nil })
	return len(open) > 0 && len(k.moments) < 10*flow.MaxSteps
}

// log leaves an entry for each site, and one now and then, which keeps the task from idling.
func (k *recording) log(ctx context.Context, site string) error {
	if k.sites[site] && time.Since(k.logged) < consent.TaskIdle/2 {
		return nil
	}
	r := k.call.request(k.profile, "record a flow", "Record what you do on this site", consent.Need{Scope: consent.FlowsRecord})
	r.Site = site
	return k.call.approved(ctx, r, func(context.Context, *consent.Pass) error {
		k.sites[site], k.logged = true, time.Now()
		return nil
	})
}

func (k *recording) arm(ctx context.Context, t *tab) {
	ctx, cancel := context.WithTimeout(ctx, sweepLimit)
	defer cancel()
	top, err := t.top(ctx)
	if err != nil || k.call.hub.gate.Forbids(top.origin) {
		return
	}
	k.armDocument(ctx, top, recordingSign)
	if family, err := top.family(ctx, func(origin string) bool { return !k.call.hub.gate.Forbids(origin) }); err == nil {
		for _, doc := range family[1:] {
			k.armDocument(ctx, doc, "")
		}
	}
}

func (k *recording) armDocument(ctx context.Context, doc *document, sign string) {
	binding := fmt.Sprint("tabwarden", doc.serial)
	k.mu.Lock()
	first := k.armed[binding] == nil
	k.armed[binding] = doc
	k.mu.Unlock()
	if first {
		link.Send(doc.session, runtime.AddBinding, runtime.AddBindingParams{Name: binding, ExecutionContextName: worldName})
	}
	_ = doc.do(ctx, "record", object{"binding": binding, "sign": sign}) // the next sweep tries again
}

func (k *recording) add(m Moment) {
	k.mu.Lock()
	defer k.mu.Unlock()
	m.Time = time.Now()
	// A key or a turn of the wheel only carries the one before it further.
	if n := len(k.moments) - 1; n >= 0 && (m.Kind == flow.Fill || m.Kind == flow.Scroll) && !m.ByKey &&
		k.moments[n].Kind == m.Kind && k.moments[n].Element == m.Element && k.moments[n].TabID == m.TabID {
		m.ByKey, m.Secret = k.moments[n].ByKey, m.Secret || k.moments[n].Secret
		k.moments = k.moments[:n]
	}
	k.moments = append(k.moments, m)
}

// end takes the signs down, lets go of the tabs, and returns all that did not touch a forbidden site.
func (k *recording) end(ctx context.Context) []Moment {
	k.mu.Lock()
	armed := maps.Clone(k.armed)
	k.mu.Unlock()
	var ending sync.WaitGroup
	for binding, doc := range armed {
		ending.Go(func() {
			_ = doc.do(ctx, "stopRecording", nil) // by its answer, all that the page has told has arrived
			link.Send(doc.session, runtime.RemoveBinding, runtime.RemoveBindingParams{Name: binding})
		})
	}
	ending.Wait()
	for _, w := range k.tabs {
		w.release()
	}
	k.mu.Lock()
	moments := slices.Clone(k.moments)
	k.mu.Unlock()
	return slices.DeleteFunc(moments, func(m Moment) bool {
		return m.Site != "" && k.call.hub.gate.Forbids(m.Site) || m.URL != "" && k.call.hub.gate.Forbids(siteOf(m.URL))
	})
}

// PickTarget has the user click an element in the tab that they are in, and returns it as the target of a step. It is for the user alone.
func (c *Call) PickTarget(ctx context.Context, limit time.Duration) (flow.Step, error) {
	s, err := c.look(ctx, Where{})
	if err != nil {
		return flow.Step{}, err
	}
	r := c.askToWatch(s.profile, chromeTab{ID: s.tab.id}, "have you pick an element", "Take the element that you click next as a step's target")
	r.Site = s.origin
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) (step flow.Step, err error) {
		family, err := s.top.family(ctx, func(origin string) bool { return !c.hub.gate.Forbids(origin) })
		if err != nil {
			return step, err
		}
		switch choice := pickIn(ctx, family, "Click the element for this step. Esc cancels.", limit); {
		case choice.err != nil && !errors.Is(choice.err, errReplaced):
			return step, choice.err
		case choice.ID == 0:
			return step, fault.New(fault.NotFound, "no element was picked. Open the page first, then pick again.")
		default:
			step.Site, step.InFrame = choice.doc.origin, choice.doc.parent != nil
			step.Target, err = run[locator.Target](ctx, choice.doc, answerLimit, "locatorsFor", object{"id": choice.ID})
			return step, err
		}
	})
}

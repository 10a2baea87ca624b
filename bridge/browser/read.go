package browser

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Reading describes a look at a page.
type Reading struct {
	// Action starts the prompt's sentence, which goes on with the page or the element: "Take a picture of".
	Action string
	// Sentence is used in place of Action if it is set. Its placeholder Subject is filled with the page or the element.
	Sentence consent.Message
	// Target narrows the reading to one element. For a frame, that is the page inside it.
	Target Target
	// SaveAs, if set, is the name of a file that [Page.Save] will write.
	SaveAs string
	// Outlines promises a call of [Page.Outline], before which the page's title may be out of date. That saves a round trip.
	Outlines bool
}

// A Page is a handle for reading. It can neither click nor run an agent's script, and dies when its reading returns.
type Page struct {
	TabID      int64
	URL, Title string

	ctx   context.Context //nolint:containedctx // it is the pass's, which is what ends the handle
	call  *Call
	pass  *consent.Pass
	scene scene
	doc   *document
	el    *element // nil for all of doc
	state pageState
	file  string
	began time.Time
	// unheard is set until the page has shown, in this reading, that it answers.
	unheard bool
}

// Read lends a page to use, if the gate allows it.
func (c *Call) Read(ctx context.Context, where Where, reading Reading, use func(*Page) error) error {
	for try := 0; ; try++ {
		// A page that was replaced between the look and the read can be tried again, unless the user had approved the old one.
		if wasAsked, err := c.readOnce(ctx, where, reading, use); !errors.Is(err, errReplaced) || wasAsked || try == 2 {
			return err
		}
	}
}

func (c *Call) readOnce(ctx context.Context, where Where, reading Reading, use func(*Page) error) (wasAsked bool, err error) {
	p := &Page{call: c, began: time.Now()}
	if p.scene, err = c.look(ctx, where); err != nil {
		return false, err
	}
	r, err := p.plan(ctx, reading)
	if err == nil {
		err = c.discreetly(ctx, p.scene, r)
	}
	if err != nil {
		return false, err
	}
	err = c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		t := p.scene.tab
		p.ctx, p.pass, p.TabID, wasAsked = ctx, pass, t.profile.public(t.id), asked(pass)
		c.settle(t)
		if t.wake(ctx) { // a page that draws from animation frames has not yet done so in the background
			if err := p.doc.do(ctx, "nextPaint", nil); err != nil {
				return err
			}
		}
		if wasAsked {
			now, err := p.doc.state(ctx)
			if errors.Is(err, errReplaced) || err == nil && now.URL != p.state.URL {
				return errChanged
			}
			p.state = now
		}
		p.setState(p.state)
		return use(p)
	})
	return wasAsked, err
}

func (p *Page) plan(ctx context.Context, reading Reading) (r consent.Request, err error) {
	c, s := p.call, p.scene
	p.doc = s.top
	subject := "this page"
	if !reading.Target.Empty() {
		if p.el, err = c.locate(ctx, s, reading.Target, toLook); err != nil {
			return r, err
		}
		p.doc, subject = p.el.doc, p.el.String()
	}
	r = c.describe(s, p.el, consent.PageRead, verbRead, "")
	if p.el != nil && p.el.Frame {
		if p.doc, err = p.el.doc.child(ctx, p.el.ID); err != nil {
			return r, c.confide(ctx, s, err)
		}
		if r.Site, subject = p.doc.origin, "a frame in this page"; !slices.Contains(r.Needs, read(r.Site)) {
			r.Needs = slices.Insert(r.Needs, 0, read(r.Site))
		}
	}
	if p.doc != nil {
		var current bool
		p.state, current = p.doc.lastState()
		// With no prompt to word, the title that was last seen will do for the log.
		p.unheard = current && p.el == nil && p.doc.probed.Load() && reading.Outlines && reading.SaveAs == "" && c.course == nil && c.mayRead(s.profile)(s.origin)
		if !p.unheard && (p.el != nil || p.doc.entered.Before(p.began)) {
			if p.state, err = p.doc.state(ctx); err != nil {
				return r, err
			}
		}
		if r.Binding += p.state.URL; p.el == nil && p.state.Title != "" {
			subject = "the page " + consent.Quote(p.state.Title, 80)
		}
	}
	r.Action = reading.Action + " " + subject
	if !reading.Sentence.Empty() {
		r.Action = reading.Sentence.With("Subject", subject).String()
	}
	if reading.SaveAs != "" {
		p.file, err = c.planSave(&r, reading.SaveAs)
	}
	return r, err
}

func (p *Page) setState(state pageState) {
	p.state, p.URL, p.Title = state, shortened(state.URL), state.Title
}

// rootID is the id of the element that is read, or 0 for the whole document.
func (p *Page) rootID() int {
	if p.el == nil || p.el.Frame {
		return 0
	}
	return p.el.ID
}

// reveal reports whether a frame's origin may be read too, and notes that a cursor needs it.
func (p *Page) reveal(origin string) bool {
	allowed := p.pass.Reveal(origin)
	if last := &p.call.last; allowed && !slices.Contains(last.Needs, read(origin)) {
		last.Needs = append(slices.Clone(last.Needs), read(origin))
	}
	return allowed
}

// Save writes the file that the reading named, and returns its path.
func (p *Page) Save(data []byte) (string, error) {
	return p.file, save(p.ctx, p.file, data)
}

// Pause waits, for as long as the approval lasts.
func (p *Page) Pause(d time.Duration) error { return Pause(p.ctx, d) }

// AwaitText waits until the page, or a frame that may be read, shows a text, or no longer does.
// It follows the tab to other pages for as long as they may be read.
func (p *Page) AwaitText(text string, appear bool, limit time.Duration) error {
	return p.AwaitAny([]string{text}, appear, limit)
}

// AwaitAny is [Page.AwaitText] for any one of several texts.
func (p *Page) AwaitAny(texts []string, appear bool, limit time.Duration) error {
	for deadline := time.Now().Add(limit); ; {
		shown, err := p.shows(texts)
		switch {
		case err == nil && shown == appear:
			if state, err := p.doc.state(p.ctx); err == nil { // the tab may be on another page by now
				p.setState(state)
			}
			return nil
		case err != nil && !isAny(err, errReplaced, errSilent):
			return err
		case time.Now().After(deadline):
			return fault.New(fault.Timeout, "the text %s did not %s within %v. Read the page to see what it shows.",
				consent.Quote(strings.Join(texts, " or "), 80), map[bool]string{true: "appear", false: "go"}[appear], limit)
		case err == nil:
			_ = p.doc.do(p.ctx, "nextChange", nil) // the next round meets the same failure
		}
	}
}

func (p *Page) shows(texts []string) (bool, error) {
	top, err := p.scene.tab.top(p.ctx)
	if err != nil {
		return false, err
	} else if !p.reveal(top.origin) {
		return false, fault.New(fault.PageChanged, "the tab went to a site that you have not been allowed to read. Read it to ask for that.")
	}
	p.doc = top
	family, err := top.family(p.ctx, p.reveal)
	for _, doc := range family {
		if shown, err := run[bool](p.ctx, doc, workLimit, "showsText", object{"text": texts[0], "others": texts[1:]}); shown || err != nil && doc == top {
			return shown, err
		}
	}
	return false, err
}

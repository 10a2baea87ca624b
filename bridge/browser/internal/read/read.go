// Package read lends out a handle that can read a page, and do nothing else to it.
package read

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// A Reading describes a look at a page.
type Reading struct {
	// Action starts the prompt's sentence in English, which goes on with the page or the element: "Take a picture of".
	Action string
	// Sentence is used in place of Action if it is set. Its placeholder Subject is filled with the page or the element.
	Sentence consent.Message
	// Target narrows the reading to one element. For a frame, that is the page inside it.
	Target approval.Target
	// Selector, if set, is the one that [Page.Outline] will be given.
	Selector string
	// SaveAs, if set, is the name of a file that [Page.Save] will write.
	SaveAs string
	// Outlines promises a call of [Page.Outline], before which the page's title may be out of date.
	// That saves a round trip.
	Outlines bool
	// Awaits is set if the reading is a wait, so that a flow can repeat it.
	Awaits *Wait
}

// A Wait is for one of some texts to show, or for all of them to go. With no text, it is for its whole limit.
type Wait struct {
	Texts []string
	Gone  bool
	Limit time.Duration
}

// Kind is the [approval.Kind] of a reading.
type Kind struct {
	Reading Reading
	// title is that of the page, if it is known.
	title string
}

// Describe implements [approval.Kind].
func (k Kind) Describe(a approval.Action) approval.Description {
	var subject consent.Message
	switch {
	case a.Target != nil && a.Target.Frame:
		subject = consent.Say("element.frame", "a frame in this page")
	case a.Target != nil:
		subject = approval.ElementName(a.Target)
	case k.title != "":
		subject = consent.Say("element.titledPage", "the page {{.Title}}").With("Title", consent.Quote(k.title, 80))
	default:
		subject = consent.Say("element.thisPage", "this page")
	}
	sentence := k.Reading.Sentence.With("Subject", subject)
	if sentence.Empty() {
		sentence = consent.Join(" ", consent.Verbatim(k.Reading.Action), subject)
	}
	return approval.Description{Verb: approval.VerbRead, Sentence: sentence}
}

// A Page is a handle for reading. It can neither click nor run an agent's script, and dies when its reading returns.
type Page struct {
	TabID      int64
	URL, Title string

	pass driver.Pass
	call *approval.Call
	// top is the tab's page, and doc is the document that is read: that, or a frame in it.
	top, doc *driver.Document
	// el is the element that is read, or nil for all of doc.
	el       *driver.Element
	state    driver.PageState
	savePath string
	// bytesRead is the size of what the documents have given so far.
	bytesRead int
	// untested is set until the page has shown, in this reading, that it answers.
	untested bool
}

// Read lends a page to use, if the gate allows it.
func Read(
	ctx context.Context, call *approval.Call, where task.Where, reading Reading, to files.Destination, use func(*Page) error,
) error {
	const attempts = 3
	for attempt := 1; ; attempt++ {
		p := &Page{call: call}
		a, err := p.plan(ctx, where, reading, to)
		asked := false
		if err == nil {
			err = call.Run(ctx, a, func(pass driver.Pass) error {
				asked = pass.Asked()
				defer p.top.Tab.Guard(pass)()
				if err := p.begin(pass); err != nil {
					return err
				}
				return use(p)
			})
		}
		// A page that was replaced just now can be tried again, unless the user had approved the old one.
		if !driver.IsAny(err, driver.ErrReplaced, driver.ErrDisplaced) || asked || attempt == attempts {
			return err
		}
	}
}

// plan finds what is to be read, and returns the action that the gate is asked about.
func (p *Page) plan(
	ctx context.Context, where task.Where, reading Reading, to files.Destination,
) (approval.Action, error) {
	began := time.Now()
	page, err := approval.FindPage(ctx, p.call, where)
	if err == nil && !reading.Target.Empty() {
		p.el, err = approval.FindInPage(ctx, p.call, page, reading.Target, driver.ToLook)
	}
	if err == nil {
		err = approval.RefuseBadSelector(ctx, p.call, page, reading.Selector)
	}
	if err != nil {
		return approval.Action{}, err
	}
	p.top = page.Top
	p.doc = page.DocumentOf(p.el)
	a := approval.OnElement(Kind{Reading: reading}, page, p.el, consent.PageRead)
	if p.el != nil && p.el.Frame {
		p.doc, err = p.el.Doc.Child(ctx, p.el.ID)
		if err != nil {
			return a, approval.FailAfterRead(ctx, p.call, page, err)
		}
		a.Site = p.doc.Origin
		if need := approval.ReadOf(a.Site); !slices.Contains(a.Needs, need) {
			a.Needs = slices.Insert(a.Needs, 0, need)
		}
	}
	if p.doc != nil {
		if err := p.previewState(ctx, reading, began); err != nil {
			return a, err
		}
		a.Kind = Kind{Reading: reading, title: p.state.Title}
		a.BindTo(p.state.URL)
	}
	p.savePath, err = to.PlanSave(&a, reading.SaveAs)
	if err != nil {
		return a, err
	}
	return a, approval.AskBeforeRefusal(ctx, p.call, a)
}

// previewState gets the document's address and title, without a round trip where that can be done.
func (p *Page) previewState(ctx context.Context, reading Reading, began time.Time) error {
	var sameAddress bool
	p.state, sameAddress = p.doc.LastState()
	if p.el == nil {
		// With no prompt to word, the title that was last seen will do for the log. The outline brings the present one.
		onlyOutlines := reading.Outlines && reading.SaveAs == ""
		p.untested = onlyOutlines && sameAddress && p.call.MayRead(p.doc.Tab.Browser, p.doc.Origin)
		justEntered := !p.doc.Entered.Before(began)
		if p.untested || justEntered {
			return nil
		}
	}
	var err error
	p.state, err = p.doc.State(ctx)
	return err
}

// begin makes the handle ready for use, once the reading is approved.
func (p *Page) begin(pass driver.Pass) error {
	tab := p.top.Tab
	p.pass = pass
	p.TabID = tab.PublicID()
	p.call.Session.WorkIn(tab)
	// A page that draws from animation frames has not done so while it was in the background.
	if wasAsleep := tab.Wake(pass); wasAsleep {
		if err := p.doc.Do(pass, "nextPaint", nil); err != nil {
			return err
		}
	}
	state := p.state
	if pass.Asked() {
		var err error
		state, err = p.doc.State(pass)
		if errors.Is(err, driver.ErrReplaced) || err == nil && state.URL != p.state.URL {
			return approval.ErrChanged
		}
	}
	p.setState(state)
	return nil
}

func (p *Page) setState(state driver.PageState) {
	p.state = state
	p.URL = p.top.Tab.Browser.ShownAddress(state.URL)
	p.Title = state.Title
	approval.NoteShown(p.call, p.URL)
}

// rootID is the id of the element that is read, or 0 for the whole document.
func (p *Page) rootID() int {
	if p.el == nil || p.el.Frame {
		return 0
	}
	return p.el.ID
}

// reveal reports whether a frame's origin may be read too, and if so notes that a cursor to the result needs it.
func (p *Page) reveal(origin string) bool {
	if !p.pass.Reveal(origin) {
		return false
	}
	p.call.NoteRead(origin)
	return true
}

// Save writes the file that the reading named, and returns its path.
func (p *Page) Save(data []byte) (string, error) {
	return p.savePath, files.Save(p.pass, p.savePath, data)
}

// Lease starts a lease on the page that is being read, for work that goes on after the reading.
func Lease(p *Page) *task.Lease { return task.NewLease(p.pass, p.top) }

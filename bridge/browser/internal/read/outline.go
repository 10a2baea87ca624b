package read

import (
	"strconv"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/pdf"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// An Outline is a page as roles, names and visible text.
type Outline struct {
	Lines []outline.Line
	// Hidden counts the pieces of text that were left out because nobody could see them.
	Hidden   int
	Viewport geometry.Box
	// Partial is set if a list or a grid has rows that the page has not loaded.
	Partial bool
}

type outlineRequest struct {
	ID           int    `json:"id"`
	Selector     string `json:"selector"`
	ControlsOnly bool   `json:"controlsOnly"`
	// IfSmall has a large page answer with nothing.
	IfSmall bool `json:"ifSmall"`
}

type outlineReply struct {
	Lines   string
	Hidden  int
	Partial bool
	State   driver.PageState
}

// Outline outlines the page, with the frames that may be read. With a selector, it is of the elements that match.
func (p *Page) Outline(controlsOnly bool, selector string) (Outline, error) {
	var result Outline
	request := outlineRequest{ID: p.rootID(), Selector: selector, ControlsOnly: controlsOnly}
	err := p.appendOutline(&result, p.doc, request, 0, driver.MaxFrameDepth)
	result.Viewport = p.state.Viewport.Rounded()
	return result, err
}

func (p *Page) appendOutline(
	result *Outline, doc *driver.Document, request outlineRequest, depth, framesLeft int,
) error {
	if pdf.IsShown(doc) {
		return p.appendPDFOutline(result, doc, request.ControlsOnly, depth)
	}
	navigations := doc.Tab.Navigations()
	reply, err := p.fetchOutline(doc, request)
	if err != nil {
		return err
	}
	if err := p.countRead(len(reply.Lines)); err != nil {
		return err
	}
	result.Hidden += reply.Hidden
	result.Partial = result.Partial || reply.Partial
	doc.RememberState(reply.State, navigations)
	if doc == p.doc {
		p.setState(reply.State)
	}
	lines := outline.Parse(doc, reply.Lines, depth)
	approval.NoteLinks(p.call, reply.State.URL, outline.Links(lines))
	for _, line := range lines {
		index := len(result.Lines)
		result.Lines = append(result.Lines, line)
		if line.Label != "iframe" {
			continue
		}
		_, ownerID := outline.ElementOf(line)
		child, origin, err := doc.ChildIfAllowed(p.pass, ownerID, p.reveal)
		included := child != nil && framesLeft > 0
		if err == nil && included {
			inner := outlineRequest{ControlsOnly: request.ControlsOnly}
			err = p.appendOutline(result, child, inner, line.Depth+1, framesLeft-1)
		}
		if fault.CodeOf(err) == fault.TooLarge {
			return err
		}
		result.Lines[index].Label, result.Lines[index].States = p.describeFrame(origin, included, err)
	}
	return nil
}

func (p *Page) fetchOutline(doc *driver.Document, request outlineRequest) (*outlineReply, error) {
	if err := doc.OpenShadowRoots(p.pass); err != nil {
		return nil, err
	}
	// A page gets the time for a large outline only once it has shown that it is not hung.
	if p.untested {
		p.untested = false
		quick := request
		quick.IfSmall = true
		reply, err := driver.Run[*outlineReply](p.pass, doc, driver.QuickTimeout, "outline", quick)
		if reply != nil || err != nil {
			return reply, err
		}
	}
	return driver.Run[*outlineReply](p.pass, doc, driver.WorkTimeout, "outline", request)
}

// describeFrame returns the label and the states of a frame's line.
func (p *Page) describeFrame(origin string, included bool, err error) (label, states string) {
	switch {
	case err != nil:
		return "iframe", " [unreadable]"
	case p.call.Gate.Forbids(origin):
		return "iframe", " [blocked]"
	case !included:
		states = " [not granted]"
	}
	return "iframe " + strconv.Quote(consent.Plain(origin, 300)), states
}

// Locate describes the element of a line from this page's outline.
func (p *Page) Locate(line outline.Line) (driver.Located, error) {
	doc, id := outline.ElementOf(line)
	return doc.Locate(p.pass, id)
}

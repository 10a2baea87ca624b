package browser

import (
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

// A Line is one line of a page's outline.
type Line struct {
	Depth int
	// Label is the role and the quoted name; States is what follows the ref.
	Label, States string

	doc *document
	id  int
}

// Ref returns the ref of the line's element, or "" if it has none.
func (l Line) Ref() string {
	if l.id == 0 {
		return ""
	}
	return l.doc.ref(l.id)
}

// String gives, for example: - button "Save" [ref=ref_7]
func (l Line) String() string {
	text := strings.Repeat(" ", 2*min(l.Depth, 20)) + "- " + l.Label
	if l.id != 0 {
		text += " [ref=" + l.Ref() + "]"
	}
	return text + l.States
}

// parseLines reads what render in outline.js wrote.
func parseLines(doc *document, text string, depth int) []Line {
	var lines []Line
	for row := range strings.SplitSeq(text, "\n") {
		if fields := strings.SplitN(row, "\t", 4); len(fields) == 4 {
			below, _ := strconv.Atoi(fields[0])
			id, _ := strconv.Atoi(fields[1])
			lines = append(lines, Line{Depth: depth + below, Label: fields[2], States: fields[3], doc: doc, id: id})
		}
	}
	return lines
}

// An Outline is a page as roles, names and visible text.
type Outline struct {
	Lines []Line
	// Hidden counts the pieces of text that were left out because nobody could see them.
	Hidden   int
	Viewport Box
}

// Outline outlines the page, with the frames that may be read. With a selector, it is of the elements that match.
func (p *Page) Outline(controlsOnly bool, selector string) (Outline, error) {
	var o Outline
	err := p.outline(&o, p.doc, object{"id": p.rootID(), "selector": selector, "controlsOnly": controlsOnly}, 0, deepestFrame)
	o.Viewport = p.state.Viewport.rounded()
	return o, err
}

// outlined is what the method outline of agent.js returns.
type outlined struct {
	Lines  string
	Hidden int
	State  pageState
}

func (p *Page) askOutline(doc *document, request object) (found *outlined, err error) {
	if !doc.probed.Swap(true) { // the outline would only ask for this
		if err := doc.openClosedRoots(p.ctx, "unprobedHosts"); err != nil {
			return nil, err
		}
	}
	if p.unheard { // it gets the time for a large page only once it has said that it is one
		p.unheard, request["ifSmall"] = false, true
		if found, err = run[*outlined](p.ctx, doc, answerLimit, "outline", request); found != nil || err != nil {
			return found, err
		}
		delete(request, "ifSmall")
	}
	return run[*outlined](p.ctx, doc, workLimit, "outline", request)
}

func (p *Page) outline(o *Outline, doc *document, request object, depth, framesLeft int) error {
	moves := doc.tab.movesSoFar()
	found, err := p.askOutline(doc, request)
	if err != nil {
		return err
	}
	o.Hidden += found.Hidden
	if doc.remember(sighting{found.State, moves}); doc == p.doc {
		p.setState(found.State)
	}
	for _, line := range parseLines(doc, found.Lines, depth) {
		o.Lines = append(o.Lines, line)
		if line.Label != "iframe" {
			continue
		}
		at := len(o.Lines) - 1
		child, origin, err := doc.childIf(p.ctx, line.id, p.reveal)
		if err == nil && child != nil && framesLeft > 0 {
			err = p.outline(o, child, object{"controlsOnly": request["controlsOnly"]}, line.Depth+1, framesLeft-1)
		}
		o.Lines[at].Label, o.Lines[at].States = p.wordFrame(origin, child != nil && framesLeft > 0, err)
	}
	return nil
}

func (p *Page) wordFrame(origin string, included bool, err error) (label, states string) {
	switch label = "iframe " + strconv.Quote(consent.Plain(origin, 300)); {
	case err != nil:
		return "iframe", " [unreadable]"
	case p.call.hub.gate.Forbids(origin):
		return "iframe", " [blocked]"
	case !included:
		return label, " [not granted]"
	}
	return label, ""
}

// Locate describes the element of a line from this page's outline.
func (p *Page) Locate(l Line) (Located, error) { return l.doc.locate(p.ctx, l.id) }

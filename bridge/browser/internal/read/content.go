package read

import (
	"cmp"
	"html"
	"regexp"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/pdf"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// Content is the visible part of a page.
type Content struct {
	// HTML has no scripts, styles, hidden elements or secret values. It is of use only if it was asked for.
	HTML, Text string
	// Hidden counts the pieces of text that were left out because nobody could see them.
	Hidden   int
	Metadata map[string]string
}

// Content returns what the page shows, with the frames that may be read.
func (p *Page) Content(withHTML bool) (Content, error) {
	return p.contentOf(p.doc, p.rootID(), withHTML, driver.MaxFrameDepth)
}

func (p *Page) contentOf(doc *driver.Document, rootID int, withHTML bool, framesLeft int) (Content, error) {
	if pdf.IsShown(doc) {
		content, err := p.pdfContent(doc, withHTML)
		return content, cmp.Or(err, p.countRead(len(content.Text)+len(content.HTML)))
	}
	args := driver.Args{"id": rootID, "html": withHTML}
	content, err := driver.Run[Content](p.pass, doc, driver.WorkTimeout, "content", args)
	if err := cmp.Or(err, p.countRead(len(content.Text)+len(content.HTML))); err != nil {
		return Content{}, err
	}
	state, _ := doc.LastState()
	approval.NoteLinks(p.call, state.URL, linksIn(content.HTML))
	frames := map[int]Content{}
	content.Text = outline.ReplaceFrames(content.Text, func(ownerID int) string {
		if p.bytesRead > maxReadSize {
			return ""
		}
		frames[ownerID] = p.frameContent(doc, ownerID, withHTML, framesLeft)
		content.Hidden += frames[ownerID].Hidden
		return frames[ownerID].Text
	})
	content.HTML = outline.ReplaceFrames(content.HTML, func(ownerID int) string { return frames[ownerID].HTML })
	return content, p.countRead(0)
}

// linkTag matches a link as the page scripts write it. They escape the marks that text could forge one with.
var linkTag = regexp.MustCompile(`<a(?: [^<>]*)? href="([^"]*)"`)

func linksIn(markup string) []string {
	var links []string
	for _, match := range linkTag.FindAllStringSubmatch(markup, -1) {
		links = append(links, html.UnescapeString(match[1]))
	}
	return links
}

// frameContent returns what a frame shows, or a line that says why it was left out.
func (p *Page) frameContent(parent *driver.Document, ownerID int, withHTML bool, framesLeft int) Content {
	child, origin, err := parent.ChildIfAllowed(p.pass, ownerID, p.reveal)
	if err == nil && child != nil && framesLeft > 0 {
		var content Content
		content, err = p.contentOf(child, 0, withHTML, framesLeft-1)
		if err == nil {
			return content
		}
	}
	label, states := p.describeFrame(origin, false, err)
	line := label + " [ref=" + parent.Ref(ownerID) + "]" + states
	if child != nil && err != nil && pdf.IsShown(child) {
		line += " " + fault.From(err).Error()
	}
	return Content{Text: line, HTML: "<p>" + html.EscapeString(line) + "</p>"}
}

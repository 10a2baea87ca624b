package browser

import (
	"html"
	"strconv"
	"strings"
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
	return p.content(p.doc, p.rootID(), withHTML, deepestFrame)
}

func (p *Page) content(doc *document, root int, withHTML bool, framesLeft int) (Content, error) {
	content, err := run[Content](p.ctx, doc, workLimit, "content", object{"id": root, "html": withHTML})
	// content.js marks each frame by its id between two NULs.
	texts, markups := strings.Split(content.Text, "\x00"), strings.Split(content.HTML, "\x00")
	for i := 1; i < len(texts) && i < len(markups); i += 2 {
		id, _ := strconv.Atoi(texts[i])
		child, origin, err := doc.childIf(p.ctx, id, p.reveal)
		var inner Content
		included := child != nil && framesLeft > 0
		if err == nil && included {
			inner, err = p.content(child, 0, withHTML, framesLeft-1)
		}
		if err != nil || !included {
			label, states := p.wordFrame(origin, false, err)
			inner.Text = label + " [ref=" + doc.ref(id) + "]" + states
			inner.HTML = "<p>" + html.EscapeString(inner.Text) + "</p>"
		}
		texts[i], markups[i], content.Hidden = inner.Text, inner.HTML, content.Hidden+inner.Hidden
	}
	content.Text, content.HTML = strings.Join(texts, ""), strings.Join(markups, "")
	return content, err
}

package read

import (
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Pause waits, for as long as the approval lasts.
func (p *Page) Pause(d time.Duration) error { return driver.Pause(p.pass, d) }

// AwaitText waits until the page, or a frame that may be read, shows a text, or no longer does.
// It follows the tab to other pages for as long as they may be read.
func (p *Page) AwaitText(text string, appear bool, limit time.Duration) error {
	return p.AwaitAny([]string{text}, appear, limit)
}

// AwaitAny is [Page.AwaitText] for any one of several texts.
func (p *Page) AwaitAny(texts []string, appear bool, limit time.Duration) error {
	deadline := time.Now().Add(limit)
	for {
		shown, err := p.showsAny(texts)
		switch {
		case err == nil && shown == appear:
			if state, err := p.doc.State(p.pass); err == nil { // the tab may be on another page by now
				p.setState(state)
			}
			return nil
		case err != nil && !driver.IsAny(err, driver.ErrReplaced, driver.ErrUnresponsive):
			return err
		case time.Now().After(deadline):
			return textTimeout(texts, appear, limit)
		case err == nil:
			_ = p.doc.Do(p.pass, "nextChange", nil) // if this fails, so will the next round
		}
	}
}

func textTimeout(texts []string, appear bool, limit time.Duration) error {
	change := "go"
	if appear {
		change = "appear"
	}
	return fault.New(fault.Timeout, "the text %s did not %s within %v. Read the page to see what it shows.",
		consent.Quote(strings.Join(texts, " or "), 80), change, limit)
}

func (p *Page) showsAny(texts []string) (bool, error) {
	top, err := p.top.Tab.Top(p.pass)
	if err != nil {
		return false, err
	}
	if !p.reveal(top.Origin) {
		return false, fault.New(fault.PageChanged,
			"the tab went to a site that you have not been allowed to read. Read it to ask for that.")
	}
	p.doc = top
	documents, err := top.WithFrames(p.pass, p.reveal)
	if err != nil {
		return false, err
	}
	request := driver.Args{"text": texts[0], "others": texts[1:]}
	for _, doc := range documents {
		shown, err := driver.Run[bool](p.pass, doc, driver.WorkTimeout, "showsText", request)
		if shown || err != nil && doc == top { // a frame that fails merely shows nothing
			return shown, err
		}
	}
	return false, nil
}

package tabsearch

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/pdf"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// maxCharacters is how much of a document is searched, and maxFrames how many frames of a page.
	maxCharacters = 500_000
	maxFrames     = 20
)

// A snapshot is a tab's text as it was last read.
type snapshot struct {
	tab       driver.ChromeTab
	text      string
	read, cut bool
	// frames says of each origin that has a frame in the page whether it was allowed.
	frames     siteSet
	framesRead int
	// fresh ends when the page changes. Until then the tab stays attached, to tell of that.
	fresh   driver.Pass
	outdate context.CancelFunc
}

func newSnapshot(life driver.Pass, tab driver.ChromeTab) *snapshot {
	s := &snapshot{tab: tab, frames: siteSet{}}
	s.fresh, s.outdate = life.WithCancel()
	return s
}

// isCurrent reports whether reading the tab now would give the same.
func (s *snapshot) isCurrent(tab driver.ChromeTab, allowed siteSet) bool {
	for origin, included := range s.frames {
		if allowed[origin] != included {
			return false
		}
	}
	return s.fresh.Err() == nil && tab.Address() == s.tab.Address()
}

// origins lists the sites that the text came from.
func (s *snapshot) origins() []string {
	origins := []string{s.tab.Site()}
	for origin, included := range s.frames {
		if included {
			origins = append(origins, origin)
		}
	}
	return origins
}

// take reads the tab. It does not wake it, so the page cannot tell that it was searched.
func (s *snapshot) take(pass driver.Pass, b *driver.Browser, allowed siteSet) error {
	if err := context.Cause(pass); err != nil {
		return err
	}
	tab, release, err := b.Attach(pass, s.tab.ID)
	if err != nil {
		return err
	}
	s.text, err = s.textOfTab(pass, tab, allowed)
	if err != nil {
		release()
		return err
	}
	s.read = true
	context.AfterFunc(s.fresh, release)
	return nil
}

func (s *snapshot) textOfTab(pass driver.Pass, tab *driver.Tab, allowed siteSet) (string, error) {
	top, err := tab.Top(pass)
	if err != nil {
		return "", err
	}
	if top.Origin != s.tab.Site() {
		return "", driver.ErrReplaced
	}
	return s.textOf(pass, top, allowed)
}

type searchableText struct {
	Text string
	Cut  bool
	// Edition counts the changes to the document so far.
	Edition int
}

// textOf returns a document's visible text, with that of its allowed frames, and watches each for a change.
func (s *snapshot) textOf(pass driver.Pass, doc *driver.Document, allowed siteSet) (string, error) {
	if pdf.IsShown(doc) {
		return s.textOfPDF(pass, doc)
	}
	found, err := driver.Run[searchableText](pass, doc, driver.WorkTimeout, "searchable", driver.Args{"most": maxCharacters})
	if err != nil {
		return "", err
	}
	s.cut = s.cut || found.Cut
	go func() {
		defer s.outdate()
		_, _ = driver.Run[any](s.fresh, doc, consent.TaskLimit, "untilEdited", driver.Args{"read": found.Edition})
	}()
	text := outline.ReplaceFrames(found.Text, func(ownerID int) string { return s.textOfFrame(pass, doc, ownerID, allowed) })
	return text, context.Cause(pass)
}

func (s *snapshot) textOfPDF(pass driver.Pass, doc *driver.Document) (string, error) {
	read, err := pdf.Text(pass, doc)
	if err != nil {
		return "", err
	}
	go func() {
		defer s.outdate()
		select {
		case <-doc.Done():
		case <-s.fresh.Done():
		}
	}()
	text := []rune(read.Text())
	s.cut = s.cut || len(text) > maxCharacters
	return string(text[:min(len(text), maxCharacters)]), nil
}

// textOfFrame returns nothing for a frame that fails, which then costs only its own text.
func (s *snapshot) textOfFrame(pass driver.Pass, parent *driver.Document, ownerID int, allowed siteSet) string {
	if s.framesRead == maxFrames {
		return ""
	}
	s.framesRead++
	child, _, _ := parent.ChildIfAllowed(pass, ownerID, func(origin string) bool {
		s.frames[origin] = allowed[origin]
		return allowed[origin]
	})
	if child == nil {
		return ""
	}
	text, _ := s.textOf(pass, child, allowed)
	return text
}

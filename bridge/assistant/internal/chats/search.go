package chats

import (
	"context"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/search"
)

const (
	mostPassages = 5
	// maxShown bounds the text around a passage. Only a section that is one long line has more.
	maxShown = 2 * proseSectionSize
)

// A Passage is a piece of a document that answers a question.
type Passage struct {
	Place
	Text string `json:"text"`
	// Around is the whole section that the passage is in. It is empty if that adds nothing.
	Around string `json:"around,omitempty"`
}

// An index holds the sections of one chat's documents. A page's ID is the position of its section.
type index struct {
	chat     string
	stop     context.CancelFunc
	sections []section
	// Rows are searched by keywords only. A vector for each would take long, and say little.
	prose, tables           []search.Page
	proseIndex, tablesIndex *search.Index
}

// Search returns the passages of the chat's documents that answer a question, best first.
func (c Chat) Search(ctx context.Context, question string) ([]Passage, error) {
	x, err := c.index()
	if err != nil {
		return nil, err
	}
	result := x.proseIndex.Search(ctx, x.prose, question)
	result.Join(x.tablesIndex.Search(ctx, x.tables, question))
	passages := []Passage{}
	for _, match := range result.Matches {
		if len(passages) < mostPassages && len(match.Snippets) > 0 && match.Score >= result.Matches[0].Score/2 {
			passages = append(passages, x.sections[match.ID].passage(match.Snippets))
		}
	}
	return passages, nil
}

func (s section) passage(snippets []string) Passage {
	best := Passage{Place: s.Place, Text: strings.TrimSpace(strings.Join(snippets[:min(len(snippets), 2)], "\n"))}
	switch {
	case len(s.header)+len(s.text) > maxShown:
	case s.IsTable:
		best.Text = strings.TrimSpace(s.header + s.text)
	default:
		best.Around = strings.TrimSpace(s.text)
	}
	return best
}

func (c Chat) index() (*index, error) {
	s := c.store
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.index != nil && s.index.chat == c.dir {
		return s.index, nil
	}
	sections, err := c.sections()
	if err != nil {
		return nil, err
	}
	s.dropIndex()
	life, stop := context.WithCancel(s.life)
	s.index = &index{
		chat:        c.dir,
		stop:        stop,
		sections:    sections,
		proseIndex:  search.NewIndex(life, s.model),
		tablesIndex: search.NewIndex(life, nil),
	}
	for i, one := range sections {
		page := search.Page{ID: int64(i), Text: one.text}
		if one.IsTable {
			s.index.tables = append(s.index.tables, page)
		} else {
			s.index.prose = append(s.index.prose, page)
		}
	}
	return s.index, nil
}

func (c Chat) sections() (sections []section, err error) {
	documents, err := c.Documents()
	if err != nil {
		return nil, err
	}
	for _, about := range documents {
		pages, err := c.pagesOf(about.Name)
		if err != nil {
			return nil, err
		}
		for _, page := range pages {
			sections = append(sections, sectionsOf(about, page)...)
		}
	}
	return sections, nil
}

// dropIndex is called with the lock held.
func (s *Store) dropIndex() {
	if s.index != nil {
		s.index.stop()
		s.index = nil
	}
}

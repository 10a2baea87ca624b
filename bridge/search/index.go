// Package search finds the pages that answer a query, by keywords and by meaning. It keeps everything in memory.
package search

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"sync"
)

const (
	mostMatches  = 10
	mostSnippets = 3
)

// A Page is a text to be searched.
type Page struct {
	ID               int64
	URL, Title, Text string
}

// A Match is a page that answers a query.
type Match struct {
	ID         int64
	URL, Title string
	// Score is between 0 and 1.
	Score float64
	// Snippets are the passages that match, best first. Passage numbers the best; 0 is the title.
	Snippets []string
	Passage  int
}

// A Result is the answer to a query.
type Result struct {
	Matches []Match // best first
	// ByMeaning is set if vectors took part in the ranking. Note says why they did not, or only in part.
	ByMeaning       bool
	Note            string
	Pages, Passages int
	// Embedded and Pending count the passages that have a vector, and those that will get one.
	Embedded, Pending int
}

// Join adds the result of the same query in another index.
func (r *Result) Join(other Result) {
	r.ByMeaning, r.Note = other.ByMeaning && (r.ByMeaning || r.Pages == 0), cmp.Or(r.Note, other.Note)
	r.Pages, r.Passages, r.Embedded, r.Pending = r.Pages+other.Pages, r.Passages+other.Passages, r.Embedded+other.Embedded, r.Pending+other.Pending
	r.Matches = append(r.Matches, other.Matches...)
	slices.SortStableFunc(r.Matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	r.Matches = r.Matches[:min(len(r.Matches), mostMatches)]
}

// An entry is a page as it was indexed.
type entry struct {
	Page
	passages []string // the title comes first
	keywords concordance
	gists    []gist
}

// An Index holds the pages of its latest search, so that the next need only index what has changed.
type Index struct {
	life  context.Context
	model Embedder
	seed  maphash.Seed

	mu      sync.Mutex
	entries []*entry
	meaning meaning
}

// NewIndex returns an empty index, which works in the background until life ends. Model may be nil.
func NewIndex(life context.Context, model Embedder) *Index {
	return &Index{life: life, model: model, seed: maphash.MakeSeed()}
}

// Search ranks the pages, and no others, for a query. Every character of the query is plain text.
func (x *Index) Search(ctx context.Context, pages []Page, query string) Result {
	entries := x.update(pages)
	result := Result{Pages: len(entries)}
	for _, e := range entries {
		result.Passages += len(e.passages)
	}
	all := keywordScores(entries, newLexicon(x.seed).query(query))
	x.addMeaning(ctx, entries, query, all, &result)
	result.Matches = best(entries, all)
	return result
}

// update makes the index hold these pages.
func (x *Index) update(pages []Page) []*entry {
	x.mu.Lock()
	defer x.mu.Unlock()
	old := make(map[int64]*entry, len(x.entries))
	for _, e := range x.entries {
		old[e.ID] = e
	}
	lexicon := newLexicon(x.seed)
	entries := make([]*entry, len(pages))
	for i, page := range pages {
		e := old[page.ID]
		if e == nil || e.Page != page {
			e = &entry{Page: page, passages: append([]string{page.Title}, passages(page.Text)...)}
			e.keywords, e.gists = newConcordance(lexicon, e.passages), gistsOf(e.passages)
		}
		entries[i] = e
	}
	x.entries = entries
	return entries
}

// ranking returns the positions of the highest scores above zero, best first.
func ranking(count, most int, score func(int) float64) (order []int) {
	for i := range count {
		if score(i) > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(score(b), score(a)) })
	return order[:min(len(order), most)]
}

func best(entries []*entry, all []scores) (matches []Match) {
	for _, i := range ranking(len(all), mostMatches, func(i int) float64 { return all[i].page }) {
		e, passages := entries[i], all[i].passages
		match := Match{ID: e.ID, URL: e.URL, Title: e.Title, Score: all[i].page}
		top := ranking(len(passages), mostSnippets, func(j int) float64 { return passages[j] })
		for _, j := range top {
			if match.Passage = top[0]; passages[j] >= passages[top[0]]/2 {
				match.Snippets = append(match.Snippets, oneLine(e.passages[j]))
			}
		}
		// A title that matches best tells the reader nothing new, so the start of the page goes with it.
		if len(match.Snippets) == 1 && match.Passage == 0 && len(e.passages) > 1 {
			match.Snippets = append(match.Snippets, oneLine(e.passages[1]))
		}
		matches = append(matches, match)
	}
	return matches
}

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
	r.ByMeaning = other.ByMeaning && (r.ByMeaning || r.Pages == 0)
	r.Note = cmp.Or(r.Note, other.Note)
	r.Pages += other.Pages
	r.Passages += other.Passages
	r.Embedded += other.Embedded
	r.Pending += other.Pending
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
	// searched is unset while the page is only prepared. The index's mutex guards it.
	searched bool
}

// An Index holds the pages of its latest search, so that the next need only index what has changed.
type Index struct {
	life  context.Context
	model Embedder
	seed  maphash.Seed

	mu      sync.Mutex
	entries []*entry
	vectors vectorStore
	// lexicon serves the pages of one search. Kept for longer, it would hold on to the text of closed ones.
	lexicon lexicon
}

// NewIndex returns an empty index, which works in the background until life ends. Model may be nil.
func NewIndex(life context.Context, model Embedder) *Index {
	seed := maphash.MakeSeed()
	return &Index{life: life, model: model, seed: seed, lexicon: newLexicon(seed)}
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
	x.prefer(result.Matches)
	return result
}

// Prepare indexes a page that the next search will be given, and starts on its first vector.
// It is optional. A caller that gathers pages slowly saves that time by it.
func (x *Index) Prepare(page Page) {
	x.mu.Lock()
	old := slices.IndexFunc(x.entries, func(e *entry) bool { return e.ID == page.ID })
	if old < 0 {
		x.entries = append(x.entries, x.newEntry(page))
	} else if x.entries[old].Page != page {
		x.entries[old] = x.newEntry(page)
	}
	x.mu.Unlock()
	x.resume(x.edition())
}

// update makes the index hold these pages, and no others.
func (x *Index) update(pages []Page) []*entry {
	x.mu.Lock()
	defer x.mu.Unlock()
	old := make(map[int64]*entry, len(x.entries))
	for _, e := range x.entries {
		old[e.ID] = e
	}
	entries := make([]*entry, len(pages))
	for i, page := range pages {
		e := old[page.ID]
		if e == nil || e.Page != page {
			e = x.newEntry(page)
		}
		e.searched = true
		entries[i] = e
	}
	x.entries = slices.Clone(entries)
	x.vectors.keepOnly(entries)
	x.lexicon = newLexicon(x.seed)
	return entries
}

// newEntry is called with the mutex held.
func (x *Index) newEntry(page Page) *entry {
	cut := append([]string{page.Title}, passages(page.Text)...)
	return &entry{Page: page, passages: cut, keywords: newConcordance(x.lexicon, cut), gists: gistsOf(cut)}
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
		e := entries[i]
		passages := all[i].passages
		match := Match{ID: e.ID, URL: e.URL, Title: e.Title, Score: all[i].page}
		top := ranking(len(passages), mostSnippets, func(j int) float64 { return passages[j] })
		for _, j := range top {
			match.Passage = top[0]
			if passages[j] >= passages[top[0]]/2 {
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

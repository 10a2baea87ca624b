package search

import (
	"cmp"
	"math"
	"slices"
)

// BM25's usual constants.
const (
	saturation   = 1.2
	lengthWeight = 0.75
)

// A posting says how often a term is in a passage.
type posting struct {
	term           term
	passage, count int32
}

// A concordance is the keyword index of one page, so that a page can be replaced without touching the others.
type concordance struct {
	postings []posting // by term
	lengths  []int32   // of each passage, in words
	length   int
}

func newConcordance(l lexicon, passages []string) (c concordance) {
	for i, passage := range passages {
		words := words(passage)
		c.lengths = append(c.lengths, int32(len(words)))
		c.length += len(words)
		terms := l.terms(words)
		slices.Sort(terms)
		for j, t := range terms {
			if j == 0 || t != terms[j-1] {
				c.postings = append(c.postings, posting{term: t, passage: int32(i)})
			}
			c.postings[len(c.postings)-1].count++
		}
	}
	slices.SortFunc(c.postings, func(a, b posting) int { return cmp.Compare(a.term, b.term) })
	c.postings = slices.Clone(c.postings) // drops the spare capacity
	return c
}

func (c concordance) find(t term) []posting {
	start, _ := slices.BinarySearchFunc(c.postings, t, func(p posting, t term) int { return cmp.Compare(p.term, t) })
	end := start
	for end < len(c.postings) && c.postings[end].term == t {
		end++
	}
	return c.postings[start:end]
}

// scores say how well a page, and each of its passages, answers a query: 0 is not at all, and 1 cannot be passed.
type scores struct {
	page     float64
	passages []float64
}

func bm25(count, length, meanLength float64) float64 {
	return count / (count + saturation*(1-lengthWeight+lengthWeight*length/meanLength))
}

func rarity(with, all int) float64 {
	return math.Log(1 + (float64(all-with)+0.5)/(float64(with)+0.5))
}

// keywordScores ranks by BM25, as a share of what a page with every term could get. A page's score is
// the mean of that of its whole text and that of its best passage, in which the terms stand together.
func keywordScores(entries []*entry, terms []term) []scores {
	all := make([]scores, len(entries))
	var passages, length int
	for i, e := range entries {
		all[i].passages = make([]float64, len(e.passages))
		passages += len(e.passages)
		length += e.keywords.length
	}
	meanPage := float64(length) / float64(len(entries))
	meanPassage := float64(length) / float64(passages)
	var most float64
	hits := make([][]posting, len(entries))
	for _, t := range terms {
		with := 0
		for i, e := range entries {
			hits[i] = e.keywords.find(t)
			if len(hits[i]) > 0 {
				with++
			}
		}
		weight := rarity(with, len(entries))
		most += rarity(max(with, 1), len(entries))
		for i, e := range entries {
			var count float64
			for _, hit := range hits[i] {
				words := float64(e.keywords.lengths[hit.passage])
				all[i].passages[hit.passage] += weight * bm25(float64(hit.count), words, meanPassage)
				count += float64(hit.count)
			}
			if count > 0 {
				all[i].page += weight * bm25(count, float64(e.keywords.length), meanPage)
			}
		}
	}
	for i := range all {
		all[i].shareOf(most)
	}
	return all
}

// shareOf turns sums of BM25 into shares of the most that they could be.
func (s *scores) shareOf(most float64) {
	if s.page == 0 {
		return
	}
	for i := range s.passages {
		s.passages[i] /= most
	}
	s.page = (s.page/most + slices.Max(s.passages)) / 2
}

package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

const (
	// A search waits for the vectors of up to quickBytes of text, which take about half a second.
	// It waits no longer than modelPatience for those, its query's, and the loading of the model.
	quickBytes    = 5000
	modelPatience = 2 * time.Second
	// unrelated is the cosine that texts on different subjects reach. Only what lies above it counts.
	unrelated = 0.1
	// keywordShare is the weight of the keyword score. The rest goes to meaning.
	keywordShare = 0.35
)

// nearlyThere reports whether a short wait would give every page a vector, or those of its whole opening.
func (p progress) nearlyThere() bool {
	quick := func(bytes int) bool { return bytes > 0 && bytes <= quickBytes }
	return quick(p.requiredBytes) || quick(p.openingBytes)
}

// addMeaning fuses the likeness of vectors into keyword scores if it can, and says in the result how that went.
func (x *Index) addMeaning(ctx context.Context, entries []*entry, query string, all []scores, result *Result) {
	edition := x.edition()
	x.resume(edition)
	if edition == "" {
		result.Note = "Searched by keywords only. " +
			`The user can turn on search by meaning in Tabwarden's Settings, or with "tabwarden model pull".`
		return
	}
	ctx, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	asked, err := x.embedQuery(ctx, entries, query)
	vectors, p := x.awaitVectors(ctx, entries, func(p progress) bool { return asked != nil && p.nearlyThere() })
	err = cmp.Or(p.err, err)
	result.Embedded = p.embedded
	result.Pending = p.pending
	made := fmt.Sprintf("%d of %d passages", p.embedded, p.embedded+p.pending)
	switch {
	case err != nil && !errors.Is(err, context.DeadlineExceeded):
		result.Note = fmt.Sprintf("Searched by keywords only, since %v.", err)
		result.Pending = 0
	case err != nil || x.edition() != edition:
		result.Note = "Searched by keywords only, since the model is still loading. " +
			"Search again in a few seconds to match by meaning too."
	case asked == nil || p.requiredBytes > 0:
		result.Note = "Searched by keywords only, since embeddings are still being made (" + made + "). " +
			"Search again in a few seconds to match by meaning too."
	default:
		for i, e := range entries {
			all[i].fuse(e, vectors, asked)
		}
		result.ByMeaning = true
		if p.pending > 0 {
			result.Note = "Embeddings are still being made (" + made + "), so a later search may find more."
		}
	}
}

// embedQuery returns nil, without waiting for the model, if the pages will not soon have vectors to compare with.
func (x *Index) embedQuery(ctx context.Context, entries []*entry, query string) ([]float32, error) {
	x.mu.Lock()
	p := x.vectors.progress(entries)
	x.mu.Unlock()
	if p.err != nil || p.requiredBytes > quickBytes {
		return nil, p.err
	}
	return x.model.Embed(ctx, oneLine(query))
}

// fuse adds scores rather than ranks, so that one stray word in common cannot outvote the meaning of a question in
// another language. A page is as near as the mean of its nearest passage and of its opening gists together.
func (s *scores) fuse(e *entry, vectors map[string][]float32, asked []float32) {
	weigh := func(cosine float64) float64 {
		return (1 - keywordShare) * min(max(cosine-unrelated, 0)/(1-unrelated), 1)
	}
	for i := range s.passages {
		s.passages[i] *= keywordShare
	}
	var nearest float64
	opening := make([]float32, len(asked))
	for i, g := range e.gists {
		vector := vectors[g.text]
		if len(vector) != len(asked) {
			continue
		}
		likeness := cosine(vector, asked)
		s.passages[g.passage] += weigh(likeness)
		nearest = max(nearest, likeness)
		if i < openingGists {
			for j, value := range vector {
				opening[j] += value
			}
		}
	}
	s.page = s.page*keywordShare + weigh((nearest+cosine(opening, asked))/2)
}

// cosine compares a vector of any length with one of length 1. It is 0 for a vector of zeros.
func cosine(vector, unit []float32) float64 {
	var product, squares float32
	for i, value := range vector {
		product += value * unit[i]
		squares += value * value
	}
	if squares == 0 {
		return 0
	}
	return float64(product) / math.Sqrt(float64(squares))
}

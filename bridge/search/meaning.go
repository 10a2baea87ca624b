package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"
)

const (
	// enoughGists is how many vectors every page must have before they take part in a ranking.
	enoughGists = 4
	// A search waits for up to fewGists missing vectors, and for its query's, but no longer than modelPatience.
	fewGists      = 2 * enoughGists
	modelPatience = 2 * time.Second
	// unrelated is the cosine that texts on different subjects reach. Only what lies above it counts.
	unrelated = 0.1
	// keywordShare is the weight of the keyword score. The rest goes to meaning.
	keywordShare = 0.35
)

// An Embedder turns a text into a vector of length 1.
type Embedder interface {
	// Edition changes whenever the vectors would. It is empty while there is no model.
	Edition() string
	Embed(ctx context.Context, text string) ([]float32, error)
}

// meaning is the part of an index that holds vectors. The index's mutex guards it.
type meaning struct {
	edition string
	// vectors goes by text, so an edit to a page costs only the passages that it touched.
	vectors map[string][]float32
	// stepped is closed when the worker has made a vector or stopped. It is nil while there is no worker.
	stepped chan struct{}
	err     error
}

// progress counts the vectors of some entries. Lacking are those that a ranking cannot do without; next is the most needed text.
type progress struct {
	embedded, pending, lacking int
	next                       string
}

func (m *meaning) progress(entries []*entry) (p progress) {
	fewest := mostGists
	for _, e := range entries {
		have, missing := 0, ""
		for _, g := range slices.Backward(e.gists) {
			if m.vectors[g.text] != nil {
				have++
			} else {
				missing = g.text
			}
		}
		p.embedded, p.pending, p.lacking = p.embedded+have, p.pending+len(e.gists)-have, p.lacking+max(min(len(e.gists), enoughGists)-have, 0)
		if missing != "" && have < fewest {
			fewest, p.next = have, missing
		}
	}
	return p
}

// resume drops the vectors that no page needs, and sets the worker going if one is missing.
func (x *Index) resume(edition string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	m := &x.meaning
	kept := make(map[string][]float32, len(m.vectors))
	for _, e := range x.entries {
		for _, g := range e.gists {
			if vector := m.vectors[g.text]; vector != nil && m.edition == edition {
				kept[g.text] = vector
			}
		}
	}
	if m.edition != edition {
		m.err = nil
	}
	if m.edition, m.vectors = edition, kept; edition != "" && m.stepped == nil && m.err == nil {
		m.stepped = make(chan struct{})
		go func() {
			for x.step() {
			}
		}()
	}
}

// step makes the vector that is most needed, and reports whether to go on.
func (x *Index) step() (more bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	m := &x.meaning
	edition, text := m.edition, m.progress(x.entries).next
	if more = text != "" && edition != "" && m.err == nil && x.life.Err() == nil; more {
		x.mu.Unlock()
		vector, err := x.model.Embed(x.life, text)
		more = x.model.Edition() == edition // else the next search starts afresh
		if x.mu.Lock(); more && m.edition == edition {
			m.vectors[text], m.err = vector, err
		}
		more = more || m.edition != edition
	}
	close(m.stepped)
	if m.stepped = nil; more {
		m.stepped = make(chan struct{})
	}
	return more
}

// awaitVectors returns the vectors once there are enough, or it is clear that there will not soon be.
func (x *Index) awaitVectors(ctx context.Context, entries []*entry) (map[string][]float32, progress, error) {
	for {
		x.mu.Lock()
		m, p := x.meaning, x.meaning.progress(entries)
		if p.lacking == 0 || p.lacking > fewGists || m.stepped == nil || ctx.Err() != nil {
			defer x.mu.Unlock()
			return maps.Clone(m.vectors), p, m.err
		}
		x.mu.Unlock()
		select {
		case <-m.stepped:
		case <-ctx.Done():
		}
	}
}

// addMeaning fuses the likeness of vectors into keyword scores if it can, and says in the result how that went.
func (x *Index) addMeaning(ctx context.Context, entries []*entry, query string, all []scores, result *Result) {
	edition := ""
	if x.model != nil {
		edition = x.model.Edition()
	}
	if x.resume(edition); edition == "" {
		result.Note = `Searched by keywords only. The user can turn on search by meaning in Tabwarden's Settings, or with "tabwarden model pull".`
		return
	}
	ctx, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	vectors, p, err := x.awaitVectors(ctx, entries)
	var asked []float32
	if err == nil && p.lacking == 0 {
		asked, err = x.model.Embed(ctx, oneLine(query))
	}
	result.Embedded, result.Pending = p.embedded, p.pending
	made := fmt.Sprintf("%d of %d passages", p.embedded, p.embedded+p.pending)
	switch {
	case err != nil && !errors.Is(err, context.DeadlineExceeded):
		result.Note, result.Pending = fmt.Sprintf("Searched by keywords only, since %v.", err), 0
	case p.lacking > 0:
		result.Note = "Searched by keywords only, since embeddings are still being made (" + made + "). Search again later to match by meaning too."
	case err != nil || x.model.Edition() != edition:
		result.Note = "Searched by keywords only, since the model is still loading. Search again in a few seconds to match by meaning too."
	default:
		for i, e := range entries {
			all[i].fuse(e, vectors, asked)
		}
		if result.ByMeaning = true; p.pending > 0 {
			result.Note = "Embeddings are still being made (" + made + "), so a later search may find more."
		}
	}
}

// fuse adds scores rather than ranks, so that one stray word in common cannot outvote the meaning of a question in another language.
// A page is as near as the mean of its nearest passage and of all its passages together.
func (s *scores) fuse(e *entry, vectors map[string][]float32, asked []float32) {
	weigh := func(cosine float32) float64 {
		return (1 - keywordShare) * min(max(float64(cosine)-unrelated, 0)/(1-unrelated), 1)
	}
	for i := range s.passages {
		s.passages[i] *= keywordShare
	}
	var nearest float32
	whole := make([]float32, len(asked))
	for _, g := range e.gists {
		if vector := vectors[g.text]; len(vector) == len(asked) {
			cosine := dot(vector, asked)
			s.passages[g.passage] += weigh(cosine)
			nearest = max(nearest, cosine)
			for i, v := range vector {
				whole[i] += v
			}
		}
	}
	if s.page *= keywordShare; nearest > 0 {
		s.page += weigh((nearest + dot(whole, asked)/float32(math.Sqrt(float64(dot(whole, whole))))) / 2)
	}
}

func dot(a, b []float32) (sum float32) {
	for i, value := range a {
		sum += value * b[i]
	}
	return sum
}

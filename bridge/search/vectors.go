package search

import (
	"context"
	"maps"
	"math"
)

// likelyLead is how many times as many vectors the pages that the latest search found get before the other pages do.
const likelyLead = 4

// An Embedder turns a text into a vector of length 1.
type Embedder interface {
	// Edition changes whenever the vectors would. It is empty while there is no model.
	Edition() string
	Embed(ctx context.Context, text string) ([]float32, error)
}

// vectorStore is the part of an index that holds vectors, which one worker makes in the background.
// The index's mutex guards it.
type vectorStore struct {
	edition string
	// byText is keyed by a gist's text, so an edit to a page costs only the passages that it touched.
	byText map[string][]float32
	// likely holds the ids of the pages that the latest search found. The next question is often about the same.
	likely map[int64]bool
	// stepped is closed when the worker has made a vector or stopped. It is nil while there is no worker.
	stepped chan struct{}
	err     error
}

// edition is that of the model, and is empty if there is none.
func (x *Index) edition() string {
	if x.model == nil {
		return ""
	}
	return x.model.Edition()
}

// firstMissing returns the position of a page's most telling gist that has no vector, or -1.
func (s *vectorStore) firstMissing(e *entry) int {
	for i, g := range e.gists {
		if s.byText[g.text] == nil {
			return i
		}
	}
	return -1
}

// mostNeeded returns the text to embed next, or "". Every page gets its first vector before any gets a second.
func (s *vectorStore) mostNeeded(entries []*entry) (text string) {
	soonest := math.MaxInt
	for _, e := range entries {
		position := s.firstMissing(e)
		// Until a page is searched, the processor is needed for reading the others.
		if position < 0 || position > 0 && !e.searched {
			continue
		}
		turn := position
		if !s.likely[e.ID] {
			turn *= likelyLead
		}
		if turn < soonest {
			soonest = turn
			text = e.gists[position].text
		}
	}
	return text
}

// keepOnly drops the vectors that none of the entries needs.
func (s *vectorStore) keepOnly(entries []*entry) {
	kept := make(map[string][]float32, len(s.byText))
	for _, e := range entries {
		for _, g := range e.gists {
			if vector := s.byText[g.text]; vector != nil {
				kept[g.text] = vector
			}
		}
	}
	s.byText = kept
}

// prefer has the worker attend first to the pages that a search found.
func (x *Index) prefer(matches []Match) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.vectors.likely = map[int64]bool{}
	for _, match := range matches {
		x.vectors.likely[match.ID] = true
	}
}

// resume sets the worker going, and starts afresh if the model has changed.
func (x *Index) resume(edition string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	s := &x.vectors
	if s.edition != edition {
		s.edition = edition
		s.byText = map[string][]float32{}
		s.err = nil
	}
	if edition != "" && s.stepped == nil && s.err == nil {
		s.stepped = make(chan struct{})
		go x.work()
	}
}

// work makes vectors until none is missing, the model fails or changes, or the index's life ends.
func (x *Index) work() {
	x.mu.Lock()
	defer x.mu.Unlock()
	s := &x.vectors
	for s.edition != "" && s.err == nil && x.life.Err() == nil {
		edition := s.edition
		text := s.mostNeeded(x.entries)
		if text == "" {
			break
		}
		x.mu.Unlock()
		vector, err := x.model.Embed(x.life, text)
		replaced := x.model.Edition() != edition
		x.mu.Lock()
		if s.edition != edition {
			continue // a search has noticed the new model already
		}
		if replaced {
			break // the next search starts afresh
		}
		s.byText[text] = vector
		s.err = err
		close(s.stepped)
		s.stepped = make(chan struct{})
	}
	close(s.stepped)
	s.stepped = nil
}

// progress says how far the vectors of some entries have come.
type progress struct {
	embedded, pending int
	// requiredBytes is the length of the texts without which some page has no vector at all.
	// openingBytes is that of the pages' opening gists that have none.
	requiredBytes, openingBytes int
	err                         error
}

func (s *vectorStore) progress(entries []*entry) progress {
	p := progress{err: s.err}
	for _, e := range entries {
		for i, g := range e.gists {
			if s.byText[g.text] != nil {
				p.embedded++
				continue
			}
			p.pending++
			if i == 0 {
				p.requiredBytes += len(g.text)
			}
			if i < openingGists {
				p.openingBytes += len(g.text)
			}
		}
	}
	return p
}

// awaitVectors returns the vectors once worthWaiting says no, the worker stops, or the context ends.
func (x *Index) awaitVectors(
	ctx context.Context, entries []*entry, worthWaiting func(progress) bool,
) (map[string][]float32, progress) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for {
		p := x.vectors.progress(entries)
		stepped := x.vectors.stepped
		if !worthWaiting(p) || stepped == nil || ctx.Err() != nil {
			return maps.Clone(x.vectors.byText), p
		}
		x.mu.Unlock()
		select {
		case <-stepped:
		case <-ctx.Done():
		}
		x.mu.Lock()
	}
}

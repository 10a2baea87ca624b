package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// subjects is a slow model that knows two subjects. The real one is tested in bridge/e2e.
type subjects struct {
	mu       sync.Mutex
	edition  string
	embedded []string
	broken   bool
}

func (s *subjects) with(use func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use()
}

func (s *subjects) Edition() (edition string) {
	s.with(func() { edition = s.edition })
	return edition
}

func (s *subjects) calls() (count int) {
	s.with(func() { count = len(s.embedded) })
	return count
}

func (s *subjects) Embed(ctx context.Context, text string) ([]float32, error) {
	select {
	case <-time.After(200 * time.Millisecond):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch s.embedded = append(s.embedded, text); {
	case s.broken:
		return nil, errors.New("the model is damaged")
	case strings.Contains(text, "wheel") || strings.Contains(text, "tyre"):
		return []float32{1, 0}, nil
	}
	return []float32{0, 1}, nil
}

func TestMeaningJoinsInOnceItsVectorsAreMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		texts := []string{"Garage|Change the wheel."}
		for i := range 20 {
			texts = append(texts, fmt.Sprint("Soup ", i, "|Boil beetroot number ", i))
		}
		model, pages := &subjects{edition: "1"}, numbered(texts...)
		x := NewIndex(t.Context(), model)
		expect := func(query string, byMeaning bool, note string, want ...int64) {
			t.Helper()
			r := x.Search(t.Context(), pages, query)
			if r.ByMeaning != byMeaning || !strings.Contains(r.Note, note) || (note == "") != (r.Note == "") || !slices.Equal(ids(r), want) {
				t.Errorf("%q: by meaning %v, note %q, found %v", query, r.ByMeaning, r.Note, ids(r))
			}
		}
		began := time.Now()
		expect("wheel", false, "still being made (0 of 42", 1)
		if waited := time.Since(began); waited > 0 {
			t.Errorf("the search waited %v for the model", waited)
		}
		time.Sleep(time.Minute)
		expect("tyre", true, "", 1)

		before := model.calls()
		pages[1].Text = "A spare wheel."
		expect("spare tyre", true, "", 2, 1)
		if made := model.calls() - before; made != 2 {
			t.Errorf("an edit and a query took %d vectors", made)
		}

		model.with(func() { model.edition, model.broken = "2", true })
		expect("wheel spare", false, "still being made", 2, 1)
		time.Sleep(time.Minute)
		expect("wheel spare", false, "the model is damaged", 2, 1)
		model.with(func() { model.edition, model.broken = "3", false })
		expect("tyre", false, "still being made")
		time.Sleep(time.Minute)
		expect("spare tyre", true, "", 2, 1)
		model.with(func() { model.edition = "" })
		expect("tyre", false, "tabwarden model pull")
	})
}

func TestEmbeddingEndsWithTheTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var text strings.Builder
		for i := range 300 {
			fmt.Fprintf(&text, "This long sentence, which is the one with the number %d, goes on for as long as it takes to be prose.\n", i)
		}
		life, end := context.WithCancel(t.Context())
		model := &subjects{edition: "1"}
		if r := NewIndex(life, model).Search(t.Context(), numbered("Long|"+text.String()), "prose"); !r.ByMeaning || r.Pending == 0 || r.Note == "" {
			t.Errorf("%+v", r)
		}
		end()
		synctest.Wait()
		before := model.calls()
		if time.Sleep(time.Minute); model.calls() != before {
			t.Error("vectors were made after the end")
		}
	})
}

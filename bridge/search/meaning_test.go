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
			texts = append(texts, fmt.Sprint("Soup ", i, strings.Repeat(" and more", quickBytes/100), "|Boil beetroot number ", i))
		}
		model := &subjects{edition: "1"}
		pages := numbered(texts...)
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

		model.with(func() { model.edition = "2" })
		model.with(func() { model.broken = true })
		expect("wheel spare", false, "still being made", 2, 1)
		time.Sleep(time.Minute)
		expect("wheel spare", false, "the model is damaged", 2, 1)
		model.with(func() { model.edition = "3" })
		model.with(func() { model.broken = false })
		expect("tyre", false, "still being made")
		time.Sleep(time.Minute)
		expect("spare tyre", true, "", 2, 1)
		model.with(func() { model.edition = "" })
		expect("tyre", false, "tabwarden model pull")
	})
}

// longPages returns pages of many passages. Each passage names its page, and the last page is about a wheel.
func longPages(count int) (pages []Page) {
	for id := range count {
		page := Page{ID: int64(id), Title: fmt.Sprint("page", id, " title")}
		for i := range 100 {
			page.Text += fmt.Sprint("page", id, " has a sentence with the number ", i,
				", which goes on for as long as it takes to be prose.\n")
		}
		pages = append(pages, page)
	}
	pages[count-1].Title += " wheel"
	return pages
}

func TestPreparedPagesAreSearchedByMeaningAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := &subjects{edition: "1"}
		x := NewIndex(t.Context(), model)
		pages := longPages(30)
		x.Prepare(Page{ID: 0, Title: "An older wheel"})
		x.Prepare(Page{ID: 99, Title: "A closed wheel"})
		time.Sleep(time.Minute)
		for _, page := range pages {
			x.Prepare(page)
		}
		time.Sleep(time.Minute)
		if made := model.calls(); made != 2+len(pages) {
			t.Errorf("%d vectors were made before the search, want one for each page", made)
		}
		prepared := x.entries[0]
		r := x.Search(t.Context(), pages, "tyre")
		if !r.ByMeaning || !slices.Equal(ids(r), []int64{29}) || r.Pending == 0 {
			t.Errorf("by meaning %v, found %v, %d pending", r.ByMeaning, ids(r), r.Pending)
		}
		if x.entries[0] != prepared {
			t.Error("a prepared page was indexed again")
		}
		time.Sleep(time.Hour)
		if r := x.Search(t.Context(), pages, "tyre"); r.Embedded != mostGists*len(pages) {
			t.Errorf("%d vectors were made in the end", r.Embedded)
		}
	})
}

func TestTitlesAndThenTheLikeliestPagesAreEmbeddedFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := &subjects{edition: "1"}
		if r := NewIndex(t.Context(), model).Search(t.Context(), longPages(7), "tyre"); !r.ByMeaning {
			t.Errorf("the search did not wait for a few titles: %s", r.Note)
		}
		time.Sleep(time.Hour)
		var order []string
		model.with(func() { order = slices.DeleteFunc(model.embedded, func(text string) bool { return text == "tyre" }) })
		for _, text := range order[:7] {
			if !strings.Contains(text, "title") {
				t.Errorf("%.20q came before a title", text)
			}
		}
		// The worker takes one more text before the search has ranked the pages.
		for _, text := range order[8:][:likelyLead-1] {
			if !strings.HasPrefix(text, "page6 ") {
				t.Errorf("%.20q came before the page that was found", text)
			}
		}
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
		time.Sleep(time.Minute)
		if model.calls() != before {
			t.Error("vectors were made after the end")
		}
	})
}

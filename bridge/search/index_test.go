package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func numbered(texts ...string) (pages []Page) {
	for i, text := range texts {
		title, body, _ := strings.Cut(text, "|")
		pages = append(pages, Page{ID: int64(i + 1), Title: title, Text: body})
	}
	return pages
}

func ids(r Result) (found []int64) {
	for _, match := range r.Matches {
		found = append(found, match.ID)
	}
	return found
}

func TestKeywords(t *testing.T) {
	pages := numbered(
		"Garage|Loosen the nuts before changing the wheels of a car.",
		"Кухня|Сварите свёклу и добавьте капусту в кастрюлю.",
		"Du lịch|Đường đến sân bay rất đông vào buổi sáng.",
		"Thể thao|Chim bay qua sân bóng.",
		"天气|明天北京会下大雨，请带雨伞。",
		"旅行|京都的北边有一座山。",
		"Syntax|Write NEAR or NOT in a query; C++ is no operator. Error ＡＢ123 in a spread\u00adsheet.",
		"Asleep zebra",
	)
	x := NewIndex(t.Context(), nil)
	for query, want := range map[string][]int64{
		"How do I change a wheel?":     {1},
		"как варить СВЕКЛА с капустой": {2},
		"sân bay":                  {3, 4},
		norm.NFD.String("sân bay"): {3, 4},
		"duong den":                {3},
		"北京":                       {5, 6},
		"雨伞在哪里":                    {5},
		`"NEAR(* NOT ^title: {`:    {7},
		"ab123":                    {7},
		"spreadsheets":             {7},
		"zebras":                   {8},
		"before the":               {1},
		"or":                       {7},
		"giraffe":                  nil,
		`"*'); --`:                 nil,
	} {
		result := x.Search(t.Context(), pages, query)
		if got := ids(result); !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", query, got, want)
		}
		for _, match := range result.Matches {
			if !(match.Score > 0 && match.Score <= 1) || len(match.Snippets) == 0 {
				t.Errorf("%q: %+v", query, match)
			}
		}
	}
}

func TestOnlyThePagesGivenAreSearchedAndOnlyChangesAreIndexed(t *testing.T) {
	x := NewIndex(t.Context(), nil)
	x.Search(t.Context(), numbered("A|apples", "B|pears", "C|plums"), "apples")
	kept := x.entries[0]
	pages := numbered("A|apples", "B|cherries")
	if got := ids(x.Search(t.Context(), pages, "pears plums")); got != nil {
		t.Errorf("old text was found in %v", got)
	}
	if got := ids(x.Search(t.Context(), pages, "cherry")); !slices.Equal(got, []int64{2}) || x.entries[0] != kept {
		t.Errorf("found %v; the unchanged page was kept: %v", got, x.entries[0] == kept)
	}
	if result := x.Search(t.Context(), nil, "apples"); result.Matches != nil {
		t.Errorf("found %v in no pages", result.Matches)
	}
}

func TestTheSnippetIsThePassageThatMatches(t *testing.T) {
	filler := strings.Repeat("Nothing of note stands in this sentence. ", 200)
	var texts []string
	for i := range 12 {
		texts = append(texts, fmt.Sprint("Page ", i, "|", filler, "A jack is a tool.\n", filler))
	}
	pages := numbered(append(texts, "Manual|"+filler+"Raise the jack\tunder the axle.\n"+filler)...)
	result := NewIndex(t.Context(), nil).Search(t.Context(), pages, "jack axle")
	if top := result.Matches[0]; len(result.Matches) != 10 || top.ID != 13 || top.Passage == 0 || !strings.Contains(top.Snippets[0], "jack under the axle") {
		t.Errorf("%d matches, first %+v", len(result.Matches), top)
	}
}

func TestPassagesLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SampledFrom([]string{"word", " ", ". ", "\n", "。", "жж", "😀", strings.Repeat("字", 200), strings.Repeat(" ", 600)})
		text := strings.Join(rapid.SliceOfN(pieces, 0, 200).Draw(t, "pieces"), "")
		cut := passages(text)
		for _, passage := range cut {
			if passage == "" || len(passage) > passageBytes || !utf8.ValidString(passage) {
				t.Fatalf("bad passage %q", passage)
			}
		}
		if solid := func(s string) string { return strings.Join(strings.Fields(s), "") }; solid(strings.Join(cut, "")) != solid(text) {
			t.Fatal("the passages differ from the text")
		}
	})
}

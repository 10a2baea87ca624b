package bert

import (
	"slices"
	"strings"
	"testing"
)

// The real vocabularies are tested in bridge/e2e/search, by the vectors that they lead to.

func checkEncoding(t *testing.T, tokens *tokenizer, cases map[string][]int) {
	t.Helper()
	for text, want := range cases {
		want = slices.Concat([]int{tokens.first}, want, []int{tokens.last})
		if got := tokens.encode(text); !slices.Equal(got, want) {
			t.Errorf("%q became %v, want %v", text, got, want)
		}
	}
}

func TestUnigramTakesTheLikeliestCut(t *testing.T) {
	tokens, err := loadUnigram([]byte(`[["<s>",0], ["</s>",0], ["<unk>",0], ["▁",-2], ["▁a",-3], ["▁ab",-5],
		["bc",-3], ["c",-4], ["ố",-4]]`))
	if err != nil {
		t.Fatal(err)
	}
	checkEncoding(t, tokens, map[string][]int{
		"":                        nil,
		"abc":                     {4, 6}, // not the longest first piece
		"ab \n\u00a0c":            {5, 3, 7},
		"ａ\ab\u200bc":             {5, 3, 7},
		"o\u0302\u0301":           {3, 8},
		"a😀😀c":                    {4, 2, 7},
		"a\xffc":                  {4, 3, 7},
		"a</s>":                   {4, 2},
		strings.Repeat("a ", 500): slices.Repeat([]int{4}, mostTokens-2),
	})
}

func TestWordPieceTakesTheLongestPieces(t *testing.T) {
	vocabulary := []byte(`{"[UNK]":0, "[CLS]":1, "[SEP]":2, "a":3, "ab":4, "##b":5, "##c":6, "=":7, "雨":8, "Á":9}`)
	uncased, err := loadWordPiece(vocabulary, true)
	if err != nil {
		t.Fatal(err)
	}
	checkEncoding(t, uncased, map[string][]int{
		"ÁBC":                          {4, 6},
		"a=a雨a":                        {3, 7, 3, 8, 3},
		"a\u00adb\ta":                  {4, 3},
		"abx a":                        {0, 3},
		"a" + strings.Repeat("c", 100): {0},
	})
	cased, err := loadWordPiece(vocabulary, false)
	if err != nil {
		t.Fatal(err)
	}
	checkEncoding(t, cased, map[string][]int{"Áb A": {9, 5, 0}})
}

func TestABadUnigramVocabularyIsRefused(t *testing.T) {
	for _, vocabulary := range []string{`{"a":1}`, `[[1,"a"]]`, `[["a"]]`} {
		if _, err := loadUnigram([]byte(vocabulary)); err == nil || !strings.Contains(err.Error(), TokenizerFile) {
			t.Errorf("%s gave the error %v", vocabulary, err)
		}
	}
}

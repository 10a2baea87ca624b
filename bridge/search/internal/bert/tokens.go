package bert

import (
	"encoding/json"
	"fmt"
	"path/filepath"
)

// mostTokens is the length that the sentence-transformers models were trained on.
const mostTokens = 128

// A splitter cuts a text into words, and a word into the pieces that a model knows.
type splitter interface {
	words(text string) []string
	// pieces returns the ids of a word's pieces.
	pieces(word string) []int
}

// A tokenizer turns a text into the ids that tokenizer.json gives its pieces.
type tokenizer struct {
	splitter
	// first and last are the ids that mark the start and the end of a text.
	first, last int
}

func loadTokenizer(dir string) (*tokenizer, error) {
	var file struct {
		Normalizer struct{ Lowercase bool }
		Model      struct {
			Type  string
			Vocab json.RawMessage
		}
	}
	if err := readJSON(filepath.Join(dir, TokenizerFile), &file); err != nil {
		return nil, err
	}
	switch file.Model.Type {
	case "Unigram":
		return loadUnigram(file.Model.Vocab)
	case "WordPiece":
		return loadWordPiece(file.Model.Vocab, file.Normalizer.Lowercase)
	}
	return nil, fmt.Errorf("%s describes neither a Unigram nor a WordPiece tokenizer", TokenizerFile)
}

// encode returns the ids of a text's first tokens, between the marks of its start and end.
func (t *tokenizer) encode(text string) []int {
	ids := []int{t.first}
	for _, word := range t.words(text) {
		ids = append(ids, t.pieces(word)...)
		if len(ids) >= mostTokens {
			break
		}
	}
	return append(ids[:min(len(ids), mostTokens-1)], t.last)
}

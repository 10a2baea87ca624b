package bert

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/nlpodyssey/cybertron/pkg/tokenizers/sentencepiece"
	"github.com/nlpodyssey/gotokenizers/models/wordpiecemodel"
	"github.com/nlpodyssey/gotokenizers/normalizers/bertnormalizer"
	"github.com/nlpodyssey/gotokenizers/pretokenizedstring"
	"github.com/nlpodyssey/gotokenizers/pretokenizers/bertpretokenizer"
	"github.com/nlpodyssey/gotokenizers/vocabulary"
	"golang.org/x/text/unicode/norm"
)

// mostTokens is the length that the sentence-transformers models were trained on.
const mostTokens = 128

// A tokenizer joins a library's splitter to the numbers that tokenizer.json gives the pieces.
type tokenizer struct {
	split                func(text string) []string
	ids                  map[string]int
	first, last, unknown string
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
		return loadSentencePiece(dir, file.Model.Vocab)
	case "WordPiece":
		return loadWordPiece(file.Model.Vocab, file.Normalizer.Lowercase)
	}
	return nil, fmt.Errorf("%s describes neither a Unigram nor a WordPiece tokenizer", TokenizerFile)
}

func loadSentencePiece(dir string, vocab []byte) (*tokenizer, error) {
	var pieces [][2]any // each with its score
	if err := json.Unmarshal(vocab, &pieces); err != nil {
		return nil, fmt.Errorf("%s: %w", TokenizerFile, err)
	}
	splitter, err := sentencepiece.NewFromModelFolder(dir, false)
	if err != nil {
		return nil, fmt.Errorf("%s is missing or damaged", PiecesFile)
	}
	t := &tokenizer{split: splitter.Tokenize, ids: make(map[string]int, len(pieces)), first: "<s>", last: "</s>", unknown: "<unk>"}
	for id, piece := range pieces {
		text, _ := piece[0].(string)
		t.ids[text] = id
	}
	return t, nil
}

func loadWordPiece(vocab []byte, lower bool) (*tokenizer, error) {
	t := &tokenizer{first: "[CLS]", last: "[SEP]", unknown: "[UNK]"}
	if err := json.Unmarshal(vocab, &t.ids); err != nil {
		return nil, fmt.Errorf("%s: %w", TokenizerFile, err)
	}
	known := vocabulary.NewVocabulary()
	for piece := range t.ids {
		known.AddTerm(piece)
	}
	normalizer, splitter := bertnormalizer.NewBertNormalizer(true, true, lower, lower), wordpiecemodel.New(known, t.unknown, "##", 100)
	t.split = func(text string) (pieces []string) {
		if lower {
			text = norm.NFD.String(text) // the normalizer strips only accents that stand alone
		}
		words := pretokenizedstring.FromString(text)
		if words.Normalize(normalizer.Normalize) != nil || bertpretokenizer.New().PreTokenize(words) != nil {
			return []string{t.unknown}
		}
		for _, word := range words.Splits() {
			tokens, _ := splitter.Tokenize(word.NormalizedString.Get()) // it fails only for want of t.unknown, which leaves the word out
			for _, token := range tokens {
				pieces = append(pieces, token.Value)
			}
		}
		return pieces
	}
	return t, nil
}

// encode returns the ids of a text's first tokens, between the marks of its start and end.
func (t *tokenizer) encode(text string) []int {
	ids := []int{t.ids[t.first]}
	pieces := t.split(text)
	for _, piece := range pieces[:min(len(pieces), mostTokens-2)] {
		id, known := t.ids[piece]
		if !known {
			id = t.ids[t.unknown]
		}
		ids = append(ids, id)
	}
	return append(ids, t.ids[t.last])
}

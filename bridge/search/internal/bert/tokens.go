package bert

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/nlpodyssey/cybertron/pkg/tokenizers"
	"github.com/nlpodyssey/cybertron/pkg/tokenizers/sentencepiece"
	"github.com/nlpodyssey/cybertron/pkg/tokenizers/wordpiecetokenizer"
	"github.com/nlpodyssey/cybertron/pkg/vocabulary"
	"github.com/nlpodyssey/gotokenizers/normalizedstring"
	"github.com/nlpodyssey/gotokenizers/normalizers/bertnormalizer"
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
	splitter := wordpiecetokenizer.New(vocabulary.New(append(slices.Collect(maps.Keys(t.ids)), t.unknown)))
	normalizer := bertnormalizer.NewBertNormalizer(true, true, lower, lower)
	// The libraries leave out two of BERT's steps: every mark of punctuation stands alone, and accents come off their letters.
	marks := regexp.MustCompile(`[[:punct:]\p{P}]`)
	t.split = func(text string) []string {
		if text = marks.ReplaceAllString(text, " $0 "); lower {
			text = norm.NFD.String(text)
		}
		normalized := normalizedstring.FromString(text)
		_ = normalizer.Normalize(normalized) // it has no way to fail
		return tokenizers.GetStrings(splitter.Tokenize(normalized.Get()))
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

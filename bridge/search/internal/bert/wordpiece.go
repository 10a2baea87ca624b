package bert

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// longestWord is how many characters a word may have before WordPiece takes it as unknown.
const longestWord = 100

// wordPiece is BERT's own splitter. It takes the longest known piece from the start of a word, again and again.
type wordPiece struct {
	ids map[string]int
	// uncased is set if the vocabulary has neither capitals nor accents.
	uncased bool
}

func loadWordPiece(vocabulary []byte, uncased bool) (*tokenizer, error) {
	w := wordPiece{uncased: uncased}
	if err := json.Unmarshal(vocabulary, &w.ids); err != nil {
		return nil, fmt.Errorf("%s: %w", TokenizerFile, err)
	}
	return &tokenizer{splitter: w, first: w.ids["[CLS]"], last: w.ids["[SEP]"]}, nil
}

func (w wordPiece) words(text string) []string {
	if w.uncased {
		text = strings.ToLower(norm.NFD.String(text))
	}
	var spaced strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			spaced.WriteByte(' ')
		case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		case w.uncased && unicode.Is(unicode.Mn, r):
		case standsAlone(r):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(r)
		}
	}
	return strings.Fields(spaced.String())
}

// standsAlone reports whether a character is a word by itself: punctuation, an ASCII symbol or a Chinese character.
func standsAlone(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	}
	return unicode.IsPunct(r) || unicode.Is(unicode.Han, r) && unicode.Is(unicode.Lo, r)
}

func (w wordPiece) pieces(word string) (ids []int) {
	unknown := []int{w.ids["[UNK]"]}
	if utf8.RuneCountInString(word) > longestWord {
		return unknown
	}
	// The vocabulary writes "##" before a piece that continues a word.
	for prefix := ""; word != ""; prefix = "##" {
		id, length := w.longestPiece(prefix, word)
		if length == 0 {
			return unknown
		}
		ids = append(ids, id)
		word = word[length:]
	}
	return ids
}

func (w wordPiece) longestPiece(prefix, rest string) (id, length int) {
	for length := len(rest); length > 0; length-- {
		if id, known := w.ids[prefix+rest[:length]]; known {
			return id, length
		}
	}
	return 0, 0
}

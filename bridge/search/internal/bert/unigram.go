package bert

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// wordStart is the character that SentencePiece puts before each word.
	wordStart = '▁'
	// unknownPenalty is how far the score of an unknown character lies below that of the rarest piece.
	unknownPenalty = 10
)

// unigram is SentencePiece's splitter. Of all the ways to cut a word into known pieces, it takes the likeliest.
type unigram struct {
	known   map[string]piece
	unknown piece
	// longest is the length of the longest piece, in bytes.
	longest int
}

type piece struct {
	id int32
	// score is the logarithm of the piece's probability.
	score float32
}

func loadUnigram(vocabulary []byte) (*tokenizer, error) {
	var entries [][2]any // each is a piece's text and its score
	if err := json.Unmarshal(vocabulary, &entries); err != nil {
		return nil, fmt.Errorf("%s: %w", TokenizerFile, err)
	}
	u := &unigram{known: make(map[string]piece, len(entries))}
	for id, entry := range entries {
		text, isText := entry[0].(string)
		score, isNumber := entry[1].(float64)
		if !isText || !isNumber {
			return nil, fmt.Errorf("%s has no text and score for piece %d", TokenizerFile, id)
		}
		u.known[text] = piece{id: int32(id), score: float32(score)}
		u.longest = max(u.longest, len(text))
		u.unknown.score = min(u.unknown.score, float32(score)-unknownPenalty)
	}
	u.unknown.id = u.known["<unk>"].id
	t := &tokenizer{splitter: u, first: int(u.known["<s>"].id), last: int(u.known["</s>"].id)}
	// A page that spells out one of the model's own marks has written plain text.
	for _, mark := range []string{"<s>", "</s>", "<unk>", "<pad>", "<mask>"} {
		delete(u.known, mark)
	}
	return t, nil
}

// words follows SentencePiece's default rule for normalizing a text, nmt_nfkc.
func (u *unigram) words(text string) []string {
	clean := func(r rune) rune {
		switch {
		case unicode.IsSpace(r), r >= '\u200b' && r <= '\u200f', r == '\ufeff', r == utf8.RuneError, r == wordStart:
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}
	return strings.Fields(norm.NFKC.String(strings.Map(clean, text)))
}

// A cut is the likeliest way to cut the start of a word. It names its last piece, and where that begins.
type cut struct {
	found bool
	score float64
	id    int32
	begin int
}

func (u *unigram) pieces(word string) (ids []int) {
	word = string(wordStart) + word
	cuts := u.bestCuts(word)
	for end := len(word); end > 0; end = cuts[end].begin {
		id := cuts[end].id
		// Unknown characters that follow one another are one token.
		if id != u.unknown.id || len(ids) == 0 || ids[len(ids)-1] != int(id) {
			ids = append(ids, int(id))
		}
	}
	slices.Reverse(ids)
	return ids
}

// bestCuts is Viterbi's algorithm. It returns a cut for each byte offset at which a character ends.
func (u *unigram) bestCuts(word string) []cut {
	cuts := make([]cut, len(word)+1)
	offer := func(begin, end int, p piece) {
		score := cuts[begin].score + float64(p.score)
		if !cuts[end].found || score > cuts[end].score {
			cuts[end] = cut{found: true, score: score, id: p.id, begin: begin}
		}
	}
	for begin, r := range word {
		offer(begin, begin+utf8.RuneLen(r), u.unknown)
		for end := begin + 1; end <= min(len(word), begin+u.longest); end++ {
			if p, known := u.known[word[begin:end]]; known {
				offer(begin, end, p)
			}
		}
	}
	return cuts
}

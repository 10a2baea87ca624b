package search

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
	"golang.org/x/text/unicode/norm"
)

// A term is the hash of a stem, or of a pair of syllables or characters.
type term uint64

// fillers are the words of a question that say nothing of its subject. Pages use them too seldom for BM25 to discount them.
const fillers = " a an the i me my we our you your it its is are was were be been am do does did " +
	"can could should would will how what which who when where why that this these those there " +
	"of to in on at for from by with about as into and or but if so s t " +
	"как что где когда почему какой какая какие который я мне мой мы вы это этот ли бы же " +
	"и или а но в во на с со по из к у о об от для " +
	"làm sao thế nào gì tôi là của và để có thể một các những cho với trong "

// A lexicon turns text into terms. It remembers the words that it has met, since stemming is the slow part.
type lexicon struct {
	seed  maphash.Seed
	known map[string][]term
}

func newLexicon(seed maphash.Seed) lexicon { return lexicon{seed, map[string][]term{}} }

func (l lexicon) hash(text string) term { return term(maphash.String(l.seed, text)) }

// unspaced reports whether r is of a script that puts no spaces between words.
func unspaced(r rune) bool {
	return r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// words cuts a text into lower-case words. Each character of an unspaced script is a word.
func words(text string) (all []string) {
	text = strings.ToLower(norm.NFKC.String(strings.ReplaceAll(text, "\u00ad", "")))
	start := 0
	for i, r := range text + " " {
		single := unspaced(r)
		if !single && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)) {
			continue
		}
		if i > start {
			all = append(all, text[start:i])
		}
		start = i + utf8.RuneLen(r)
		if single {
			all = append(all, text[i:start])
		}
	}
	return all
}

// terms returns the terms of some words.
// A Chinese or Vietnamese word is mostly two of ours, so such neighbours also count as a pair.
func (l lexicon) terms(words []string) (all []term) {
	for i, word := range words {
		forms, known := l.known[word]
		if !known {
			forms = l.forms(word)
			l.known[word] = forms
		}
		all = append(all, forms...)
		if i > 0 && (syllable(word) || syllable(words[i-1])) {
			all = append(all, l.hash(words[i-1]+" "+word))
		}
	}
	return all
}

func syllable(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return r > unicode.MaxASCII && (unspaced(r) || unicode.Is(unicode.Latin, r))
	})
}

// forms returns a word's stem. A word with accents counts both with and without them, as people often type none.
func (l lexicon) forms(word string) []term {
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case unicode.Is(unicode.Cyrillic, first):
		return []term{l.hash(stem(russian.Stem, strings.NewReplacer("ё", "е", "\u0301", "").Replace(word)))}
	case !unicode.Is(unicode.Latin, first):
		return []term{l.hash(word)}
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		} else if r == 'đ' {
			return 'd'
		}
		return r
	}, norm.NFD.String(word))
	if bare == word {
		return []term{l.hash(stem(english.Stem, word))}
	}
	return []term{l.hash(stem(english.Stem, bare)), l.hash(word)}
}

func stem(language func(*snowballstem.Env) bool, word string) string {
	env := snowballstem.NewEnv(word)
	language(env)
	return env.Current()
}

// query returns the distinct terms of a query, without its fillers unless it has nothing else.
func (l lexicon) query(text string) []term {
	all := words(text)
	isFiller := func(word string) bool { return strings.Contains(fillers, " "+word+" ") }
	if telling := slices.DeleteFunc(slices.Clone(all), isFiller); len(telling) > 0 {
		all = telling
	}
	terms := l.terms(all)
	slices.Sort(terms)
	return slices.Compact(terms)
}

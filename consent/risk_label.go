package consent

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A LabelMeaning is what the words on a control, or in a question, say about pressing it.
type LabelMeaning struct {
	// Effect is set if the words clearly name one, as "Delete" does.
	Effect Effect
	// WeakEffect is set for a word that may or may not commit anything, such as "Submit" or "Accept".
	WeakEffect Effect
	// Affirms is set for a word that goes ahead with whatever the page around it says: a weak word, or one like "Yes".
	Affirms bool
	// Harmless is set if the words only lead somewhere, back out, or remove something like a filter.
	Harmless bool
}

// JudgeLabel weighs the name of a control, at any length, in the languages of the word lists.
func JudgeLabel(label string) LabelMeaning {
	text := searchable(label)
	words := allWords()
	if words.removesNothing(text) {
		return LabelMeaning{Harmless: true}
	}
	// "Cancel order" has an effect, and "Cancel" or "View order" has none.
	if words.harmless.matches(text) && !words.startsWithEffect(text) {
		return LabelMeaning{Harmless: true}
	}
	meaning := LabelMeaning{Effect: words.effectIn(text)}
	switch {
	case words.submit.matches(text):
		meaning.WeakEffect = EffectSend
	case words.accept.matches(text):
		meaning.WeakEffect = EffectAuthorise
	}
	meaning.Affirms = meaning.WeakEffect != "" || words.affirm.matches(text)
	return meaning
}

// JudgeQuestion weighs the text of a dialog or a form. Asks is set if that wants a confirmation, as "Are you sure?"
// does. The effect is that which its questions and warnings name, if any.
func JudgeQuestion(text string) (effect Effect, asks bool) {
	words := allWords()
	for _, sentence := range sentencesOf(text) {
		found := searchable(sentence)
		confirms := words.question.matches(found)
		if !confirms && !strings.ContainsAny(sentence, "?？؟") || words.removesNothing(found) {
			continue
		}
		if effect == "" {
			effect = words.effectIn(found)
		}
		if effect == "" && confirms {
			effect = words.effectOfNoun(found)
		}
		asks = asks || confirms || effect != ""
	}
	return effect, asks
}

// MentionsTotal reports whether a text has a word such as "Total", which stands beside the sum of a purchase.
func MentionsTotal(text string) bool { return allWords().total.matches(searchable(text)) }

// MentionsCookies reports whether a text is about a browser's cookies.
func MentionsCookies(text string) bool { return allWords().cookies.matches(searchable(text)) }

// sentencesOf splits a text after each mark that ends a sentence or a line.
func sentencesOf(text string) []string {
	var sentences []string
	for text != "" {
		end := strings.IndexAny(text, "?？؟!。\n")
		if end < 0 {
			return append(sentences, text)
		}
		rest := strings.TrimLeft(text[end:], "?？؟!。\n")
		sentences = append(sentences, text[:len(text)-len(rest)])
		text = rest
	}
	return sentences
}

// searchable returns a label in the form of the word lists, with a space at each end.
func searchable(label string) string { return " " + folded(label) + " " }

// A term is one entry of a word list.
type term struct {
	// parts must all be found, in this order. A space at an end of a part stands for the end of a word.
	parts []string
	// leading is set if the first part must start the text.
	leading bool
}

type wordList []term

// parseWordList reads entries that are separated by commas. The marks in them are explained at [language].
func parseWordList(entries string) wordList {
	var list wordList
	for entry := range strings.SplitSeq(entries, ",") {
		entry, leading := strings.CutPrefix(strings.TrimSpace(entry), "^")
		if entry == "" {
			continue
		}
		parsed := term{leading: leading}
		for part := range strings.SplitSeq(entry, "…") {
			parsed.parts = append(parsed.parts, parsePart(part))
		}
		list = append(list, parsed)
	}
	return list
}

func parsePart(part string) string {
	words := folded(part)
	if strings.ContainsFunc(words, isUnspaced) {
		return words
	}
	if strings.HasSuffix(part, "*") {
		return " " + words
	}
	return " " + words + " "
}

// isUnspaced reports whether a letter is of a script in which words cannot be told by spaces.
func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func (t term) matches(text string) bool {
	if t.leading && !t.starts(text) {
		return false
	}
	for _, part := range t.parts {
		at := strings.Index(text, part)
		if at < 0 {
			return false
		}
		text = text[at+len(strings.TrimSuffix(part, " ")):]
	}
	return true
}

func (t term) starts(text string) bool {
	return strings.HasPrefix(text, t.parts[0]) || strings.HasPrefix(text[1:], t.parts[0])
}

func (l wordList) matches(text string) bool {
	return slices.ContainsFunc(l, func(t term) bool { return t.matches(text) })
}

// wordLists holds the lists of all languages together, since a page does not reliably say which one it is in.
type wordLists struct {
	// effects is in the order in which they win: "Confirm and pay" is a payment.
	effects                                     []effectWords
	submit, accept, affirm, harmless            wordList
	trivial, question, deletion, total, cookies wordList
}

type effectWords struct {
	effect Effect
	words  wordList
}

var allWords = sync.OnceValue(func() wordLists {
	list := func(of func(language) string) wordList {
		var all wordList
		for _, l := range languages {
			all = append(all, parseWordList(of(l))...)
		}
		return all
	}
	return wordLists{
		effects: []effectWords{
			{EffectDelete, list(func(l language) string { return l.delete })},
			{EffectPay, list(func(l language) string { return l.pay })},
			{EffectAuthorise, list(func(l language) string { return l.authorise })},
			{EffectPublish, list(func(l language) string { return l.publish })},
			{EffectSend, list(func(l language) string { return l.send })},
		},
		submit:   list(func(l language) string { return l.submit }),
		accept:   list(func(l language) string { return l.accept }),
		affirm:   list(func(l language) string { return l.affirm }),
		harmless: list(func(l language) string { return l.harmless }),
		trivial:  list(func(l language) string { return l.trivial }),
		question: list(func(l language) string { return l.question }),
		deletion: list(func(l language) string { return l.deletion }),
		total:    list(func(l language) string { return l.total }),
		cookies:  list(func(l language) string { return l.cookies }),
	}
})

// effectIn returns the effect that a text names. A phrase that starts the text wins, as in "Transfer ownership",
// and next a payment whose verb does, as in "Pay and remove ads".
func (w wordLists) effectIn(text string) Effect {
	var first Effect
	for _, candidate := range w.effects {
		for _, t := range candidate.words {
			switch {
			case !t.matches(text):
			case t.starts(text) && len(t.parts) > 1 && first != EffectDelete:
				return candidate.effect
			case first == "", t.starts(text) && candidate.effect == EffectPay:
				first = candidate.effect
			}
		}
	}
	return first
}

func (w wordLists) startsWithEffect(text string) bool {
	return slices.ContainsFunc(w.effects, func(candidate effectWords) bool {
		return slices.ContainsFunc(candidate.words, func(t term) bool { return t.starts(text) && t.matches(text) })
	})
}

// effectOfNoun is for a warning such as "This deletion cannot be undone", which has no verb of the lists.
func (w wordLists) effectOfNoun(text string) Effect {
	if w.deletion.matches(text) {
		return EffectDelete
	}
	return ""
}

// maxTrivialWords keeps "Delete the account, with its filters and all its mail" from passing for "Delete filter".
const maxTrivialWords = 5

// removesNothing reports whether a text deletes or allows only something trivial, such as a filter or cookies.
func (w wordLists) removesNothing(text string) bool {
	if len(strings.Fields(text)) > maxTrivialWords {
		return false
	}
	effect := w.effectIn(text)
	return effect == EffectDelete && w.trivial.matches(text) || effect != EffectPay && w.cookies.matches(text)
}

package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// mostGists is how many passages of a page are embedded. Twice as many ranked pages no better.
	mostGists = 16
	// openingGists is how many of them, from the first on, say what the page as a whole is about.
	openingGists = 3
)

// A gist is a passage that is embedded.
type gist struct {
	passage int
	text    string
}

// prose reports whether a passage reads like sentences, rather than like a menu, a table or code.
func prose(passage string) bool {
	var inSentences, all int
	for line := range strings.Lines(passage) {
		letters := 0
		for _, r := range line {
			if unicode.IsLetter(r) {
				letters += utf8.RuneLen(r)
			}
		}
		all += len(line)
		if len(line) >= 80 && letters*10 >= len(line)*7 {
			inSentences += len(line)
		}
	}
	return inSentences*2 >= all
}

// gistsOf picks the passages that stand for a page, the most telling first:
// its title, its opening, and then prose from all over it.
func gistsOf(passages []string) (gists []gist) {
	var sentences, rest []int
	for i := 1; i < len(passages); i++ {
		if prose(passages[i]) {
			sentences = append(sentences, i)
		} else {
			rest = append(rest, i)
		}
	}
	const firstInARow = 3
	lead := min(len(sentences), firstInARow)
	picked := slices.Concat([]int{0}, sentences[:lead])
	picked = append(picked, spread(sentences[lead:], mostGists-len(picked))...)
	picked = append(picked, spread(rest, mostGists/2-len(picked))...)
	for _, i := range picked {
		if text := oneLine(passages[i]); text != "" {
			gists = append(gists, gist{i, text})
		}
	}
	return gists
}

// spread returns up to count items, evenly spaced.
func spread(items []int, count int) (picked []int) {
	count = min(count, len(items))
	for i := range max(count, 0) {
		picked = append(picked, items[i*len(items)/count])
	}
	return picked
}

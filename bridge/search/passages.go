package search

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// passageBytes is about 80 English words, which a sentence model takes whole.
const passageBytes = 520

// passages cuts a text at the best break that each passage's second half offers. They share the text's memory.
func passages(text string) (all []string) {
	for text = strings.TrimSpace(text); text != ""; {
		end := len(text)
		if end > passageBytes {
			end = breakIn(text)
		}
		all = append(all, strings.TrimSpace(text[:end]))
		text = strings.TrimLeftFunc(text[end:], unicode.IsSpace)
	}
	return all
}

func breakIn(text string) int {
	const least = passageBytes / 2
	for _, marks := range [][]string{{".\n", "。\n"}, {"\n"}, {". ", "? ", "! ", "。", "？", "！"}, {" ", "\t", "，", "、"}} {
		end := 0
		for _, mark := range marks {
			if i := strings.LastIndex(text[least:passageBytes], mark); i >= 0 {
				end = max(end, least+i+len(mark))
			}
		}
		if end > 0 {
			return end
		}
	}
	end := passageBytes
	for end > least && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// oneLine is a passage as it is quoted and embedded.
func oneLine(passage string) string {
	return strings.Join(strings.FieldsFunc(passage, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

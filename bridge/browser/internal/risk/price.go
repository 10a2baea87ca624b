package risk

import (
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

const (
	currencySign = `[$€£¥₹₽₩₺₫₪₴]|R\$|USD|EUR|GBP|CHF|JPY|CAD|AUD|RUB|INR|BRL|PLN|Rp|Rs\.?`
	currencyWord = `[$€£¥₹₽₩₺₫₪₴円元원]|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|RUB|INR|BRL|PLN|kr|TL)\b|zł|руб\.?|грн|đ`
	// number allows the spaces that group digits, but no line break.
	number = `\d+(?:[.,'\x{a0}\x{202f} ]\d{3})*(?:[.,]\d{1,2})?`
	space  = `[ \x{a0}\x{202f}]?`
)

var pricePattern = regexp.MustCompile(
	`(?:` + currencySign + `)` + space + number + `|` + number + space + `(?:` + currencyWord + `)`)

// priceIn returns the first sum of money in a text, or "".
func priceIn(text string) string { return pricePattern.FindString(text) }

// totalIn returns the last sum of money that a word such as "Total" stands before, or "". Subtotals come earlier.
func totalIn(text string) string {
	total := ""
	from := 0
	for _, span := range pricePattern.FindAllStringIndex(text, -1) {
		lines := strings.Split(strings.TrimSpace(text[from:span[0]]), "\n")
		if consent.MentionsTotal(lines[len(lines)-1]) {
			total = text[span[0]:span[1]]
		}
		from = span[1]
	}
	return total
}

package consent

import (
	"fmt"
	"strings"
	"unicode"
)

func unseen(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Plain makes outside text safe for one line of at most limit characters: control and
// direction characters go, white space collapses, and a cut ends in an ellipsis.
func Plain(text string, limit int) string {
	var line []rune
	marks := 0
	for _, r := range text {
		if marks++; !unicode.Is(unicode.Mn, r) {
			marks = 0
		}
		switch {
		case unicode.IsSpace(r):
			if len(line) > 0 && line[len(line)-1] != ' ' {
				line = append(line, ' ')
			}
		case unseen(r), marks > 3: // a tower of accents would draw over the lines around it
		case len(line) >= limit:
			return strings.TrimSpace(string(line[:limit])) + "…"
		default:
			line = append(line, r)
		}
	}
	return strings.TrimSpace(string(line))
}

// Quote is [Plain] between quotation marks that the text cannot close.
func Quote(text string, limit int) string {
	return "“" + straightQuotes(Plain(text, limit)) + "”"
}

func straightQuotes(text string) string {
	return strings.NewReplacer("“", `"`, "”", `"`).Replace(text)
}

// spelledOut keeps all of a long text, with its lines, and writes characters that
// cannot be seen as escapes. Dropping them would show other code than what runs.
func spelledOut(text string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unseen(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&b, `\u{%X}`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

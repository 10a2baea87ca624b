package consent

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Dots stands in for a secret. Its length says nothing about the secret's.
const Dots = "••••••"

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
	return "“" + strings.NewReplacer("“", `"`, "”", `"`).Replace(Plain(text, limit)) + "”"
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

const secretName = `[\w.-]*(?:token|secret|passw(?:or)?d|passcode|pwd|api[_-]?key|credential|signature|session(?:_?id)?|cookie|authorization|cvv|cvc|card[_-]?number)[\w.-]*`

var (
	secretPatterns = []*regexp.Regexp{
		regexp.MustCompile(`(?i)((?:^|[?&#;\s“])(?:` + secretName + `|code|key|sig|auth|sid|otp|pin|pass|ticket|jwt)=)[^&#\s”"']+`),
		regexp.MustCompile(`(?i)(` + secretName + `\\?["']?\s*[:=]\s*\\?["'])[^"'\\]+`),
		regexp.MustCompile(`(?i)(\b(?:bearer|basic) )[\w.~+/=-]{12,}`),
		regexp.MustCompile(`()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`),
	}
	urlPassword = regexp.MustCompile(`(://[^/\s:@]*:)[^/\s@]+@`)
	opaqueValue = regexp.MustCompile(`[\w%+/~-]{24,}`)
)

// Redact replaces what looks like a credential in a text, such as the value of a "token" field, with [Dots].
func Redact(text string) string {
	for _, pattern := range secretPatterns {
		text = pattern.ReplaceAllString(text, "${1}"+Dots)
	}
	return urlPassword.ReplaceAllString(text, "${1}"+Dots+"@")
}

// WithoutCredentials cuts the query and fragment off an address if they look like credentials.
func WithoutCredentials(address string) string {
	address = urlPassword.ReplaceAllString(address, "${1}@")
	at := strings.IndexAny(address, "?#")
	if at < 0 {
		return address
	}
	tail := address[at:]
	if Redact(tail) != tail {
		return address[:at]
	}
	for _, value := range opaqueValue.FindAllString(tail, -1) {
		if strings.ContainsAny(value, "0123456789") && strings.Count(value, "%")+strings.Count(value, "+") < 3 {
			return address[:at]
		}
	}
	return address
}

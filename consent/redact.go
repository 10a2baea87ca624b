package consent

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Dots stands in for a secret. Its length says nothing about the secret's.
const Dots = "••••••"

// A secretShape is one way in which a credential is written. Searching a whole text for such a pattern
// takes over a second a megabyte, so it is tried only at the names that hold one of its cues.
type secretShape struct {
	cues []string // in lower case
	// pattern starts one character before the name, if there is one. The secret is what follows its first group.
	pattern *regexp.Regexp
}

var (
	// secretParts mark any name that holds one. secretKeys do so only as a whole key of a query.
	secretParts = strings.Fields("token secret password passwd passcode pwd apikey api_key api-key credential signature session cookie " +
		"authorization cvv cvc cardnumber card_number card-number")
	secretKeys = strings.Fields("code key sig auth sid otp pin pass ticket jwt")
	secretName = `[\w.-]*(?:` + strings.Join(secretParts, "|") + `)[\w.-]*`

	// Bearer comes first: in "auth=Bearer TOKEN", the next shape would take that word for the whole value.
	secretShapes = []secretShape{
		{[]string{"bearer", "basic"}, regexp.MustCompile(`(?is)^(.?[\w.-]*?\b(?:bearer|basic) )[\w.~+/=-]{12,}`)},
		{slices.Concat(secretParts, secretKeys), regexp.MustCompile(`(?i)^([?&#;\s“]?(?:` + secretName + `|` + strings.Join(secretKeys, "|") + `)=)[^&#\s”"']+`)},
		{secretParts, regexp.MustCompile(`(?is)^(.?` + secretName + `\\?["']?\s*[:=]\s*\\?["'])[^"'\\]+`)},
		{[]string{"eyj"}, regexp.MustCompile(`(?s)^(.??[\w.-]*?)\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)},
	}
	urlPassword = regexp.MustCompile(`(://[^/\s:@]*:)[^/\s@]+@`)
	opaqueValue = regexp.MustCompile(`[\w%+/~-]{24,}`)
)

// Redact replaces what looks like a credential in a text, such as the value of a "token" field, with [Dots].
func Redact(text string) string {
	lower := strings.ToLower(text)
	for _, shape := range secretShapes {
		shape.cues = slices.DeleteFunc(slices.Clone(shape.cues), func(cue string) bool { return !strings.Contains(lower, cue) })
		if len(shape.cues) > 0 {
			text = shape.redact(text)
		}
	}
	return urlPassword.ReplaceAllString(text, "${1}"+Dots+"@")
}

func (s secretShape) redact(text string) string {
	var out strings.Builder
	var copied, end int
	for at := 0; at < len(text); at = max(end, at+1) {
		for end = at; end < len(text) && inName(text[end]); {
			end++
		}
		name := strings.ToLower(text[at:end])
		if name == "" || !slices.ContainsFunc(s.cues, func(cue string) bool { return strings.Contains(name, cue) }) {
			continue
		}
		_, before := utf8.DecodeLastRuneInString(text[copied:at])
		from := at - before
		if found := s.pattern.FindStringSubmatchIndex(text[from:]); found != nil {
			out.WriteString(text[copied:from+found[3]] + Dots)
			copied, end = from+found[1], from+found[1]
		}
	}
	return out.String() + text[copied:]
}

func inName(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_' || b == '.' || b == '-'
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

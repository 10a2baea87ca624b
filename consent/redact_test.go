package consent

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// Trying the patterns only at their cues must hide what a search of the whole text would.
func TestRedactMissesNothingThatAPlainSearchFinds(t *testing.T) {
	plain := []*regexp.Regexp{
		regexp.MustCompile(`(?i)(\b(?:bearer|basic) )[\w.~+/=-]{12,}`),
		regexp.MustCompile(`(?i)((?:^|[?&#;\s“])(?:` + secretName + `|code|key|sig|auth|sid|otp|pin|pass|ticket|jwt)=)[^&#\s”"']+`),
		regexp.MustCompile(`(?i)(` + secretName + `\\?["']?\s*[:=]\s*\\?["'])[^"'\\]+`),
		regexp.MustCompile(`()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`),
	}
	pieces := strings.Split(`Token|api-KEY|code|pin|Bearer |basic |eyJabcdefgh.ijklmnop.q|abcdefghijklm|x|=|=|="|":"|\":\"|: '|"|'|?|&|;|“|”|é|.|-|_|/| |`+"\n|\xff", "|")
	random, changed := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		text := ""
		for range 1 + random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		want := text
		for _, pattern := range plain {
			want = pattern.ReplaceAllString(want, "${1}"+Dots)
		}
		if got := Redact(text); got != want {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		} else if got != text {
			changed++
		}
	}
	expect(t, "many texts held a secret", changed > 2000, true)
}

func BenchmarkRedact(b *testing.B) {
	for name, line := range map[string]string{
		"script": "const rows = document.querySelectorAll('tr.item'); return rows.length;\n",
		"json":   `{"id":4711,"name":"Green tea","postcode":"10115","tags":["loose","organic"],"price":4.5,"nextPageToken":"c2Vjb25k"},`,
	} {
		b.Run(name, func(b *testing.B) {
			text := strings.Repeat(line, loggedDetailMax/len(line))
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Redact(text)
			}
		})
	}
}

package consent

import (
	"strings"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{
		"example.com", "http://u:p@a.example:80/?q", "пример.рф", "localhost:1", "//a.example", "http://[::ffff:1.2.3.4]",
		"about:blank#x", `https://a.example\@b.example`, "http://0x7f.1:9", "a.example.:8", "http://a{.localhost:9", "blob:https://a.example/1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := ParseAddress(text)
		if err != nil {
			return
		}
		expect(t, "origin of what is opened", OriginOf(address.URL), address.Origin)
		expect(t, "origin of the origin", OriginOf(address.Origin), address.Origin)
		before, domain, after := SplitSite(address.Origin)
		expect(t, "what is shown", before+domain+after, strings.TrimPrefix(address.Origin, "https://"))
		expect(t, "it is shown in ASCII", strings.ContainsFunc(address.Origin, func(r rune) bool { return r <= ' ' || r > '~' }), false)
		if parsed, err := whatwg.Parse(address.URL); err == nil && address.Origin != Blank {
			// The ports that are never allowed are found by this.
			host, port := splitOrigin(address.Origin)
			expect(t, "host and port", host+" "+port, strings.Trim(parsed.Hostname(), "[]")+" "+parsed.Port())
		}
	})
}

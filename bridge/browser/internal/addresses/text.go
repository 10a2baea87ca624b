package addresses

import (
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

// Blocked stands in for an address on a site that is out of every agent's reach.
const Blocked = "[blocked site]"

// inText matches an address up to whatever ends it in a sentence, a header or a JSON string.
var inText = regexp.MustCompile(`(?i)\b(?:http|ws)s?://[^\s"'<>\\]*[^\s"'<>\\.,;:)]`)

// Replace replaces each address in a text. An address of a WebSocket has the origin of its server's pages.
func Replace(text string, replacement func(address, origin string) string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return inText.ReplaceAllStringFunc(text, func(address string) string {
		asPage := address
		if rest, isSocket := strings.CutPrefix(address, "ws"); isSocket {
			asPage = "http" + rest
		}
		origin := consent.OriginOf(asPage)
		if origin == "" {
			return address
		}
		return replacement(address, origin)
	})
}

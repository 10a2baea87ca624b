package risk

import (
	"cmp"
	"regexp"

	"github.com/tabwarden/tabwarden/consent"
)

// wordBreak matches where the words of a name such as place_order or placeOrder part.
var wordBreak = regexp.MustCompile(`[-_.]+|([a-z])([A-Z])`)

// OfPageTool judges a call of a tool that a page offers. The page's words can make it ask, and never keep it from that:
// whatever they say, the requests that the call makes are judged too.
// A word such as "submit" counts only if sendsUnseen says that the page has a way to send that cannot be held.
func OfPageTool(name, description string, sendsUnseen func() bool) Judgement {
	byName := consent.JudgeLabel(wordBreak.ReplaceAllString(name, "$1 $2"))
	effect := cmp.Or(byName.Effect, consent.JudgeLabel(description).Effect)
	if effect == "" && byName.WeakEffect != "" && sendsUnseen() {
		effect = byName.WeakEffect
	}
	return Judgement{Effect: effect}
}

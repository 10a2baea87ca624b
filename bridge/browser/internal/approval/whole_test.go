package approval_test

import (
	"context"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/script"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

func TestWhatWillBeDoneIsShownWhole(t *testing.T) {
	long := strings.Repeat("word ", 300) + "END"
	prompt := &driver.Dialog{Type: cdppage.DialogTypePrompt, DefaultPrompt: long}
	for name, a := range map[string]approval.Action{
		"a save path":      {Kind: script.EvaluateKind{Code: "1"}, SavePaths: []string{"/" + long}},
		"an answer":        {Kind: input.AnswerKind{Dialog: prompt, Accept: true, Text: &long}},
		"a default answer": {Kind: input.AnswerKind{Dialog: prompt, Accept: true}},
	} {
		equal(t, name+" is in the detail", strings.Contains(a.Wording().Detail.String(), long), true)
	}
	equal(t, "a plain path", approval.QuoteExactly("/a b/é.txt"), "“/a b/é.txt”")
	equal(t, "an odd path", approval.QuoteExactly("/a\u200b\n”"), `“/a\u{200B}\u{A}\u{201D}”`)
}

type megabytes int

func (m megabytes) Size() int { return int(m) << 20 }

func TestATaskKeepsLongResultsWithinItsBytes(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.ForTask)
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			if _, err := approval.RequestAccess(ctx, call, []string{mail}, []consent.Scope{consent.PageRead}, ""); err != nil {
				return err
			}
			older := approval.CacheResult(call, megabytes(20))
			newer := approval.CacheResult(call, megabytes(40))
			_, err := approval.CachedResult(ctx, call, older, 0)
			outcome(t, err, fault.NotFound)
			_, err = approval.CachedResult(ctx, call, newer, 0)
			return err
		}), "")
	})
}

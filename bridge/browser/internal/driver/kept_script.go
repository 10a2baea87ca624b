package driver

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
)

// Chrome reads what the relay sends 4 KB at a time, with a change of threads for each piece.
// So the page scripts go to the extension once, and it puts them into each document from there.

// A keptScript is what is known of the extension's copy of the page scripts.
type keptScript struct {
	// possible is unset for an older extension, and where there is none.
	possible atomic.Bool
	sending  sync.Once
}

// SetKeepsScript is for the extension's greeting, which says whether it can keep the page scripts.
func (b *Browser) SetKeepsScript(keeps bool) { b.keptScript.possible.Store(keeps) }

// evaluateAgent is Runtime.evaluate with the page scripts as its expression.
func evaluateAgent(ctx context.Context, s Session, params runtime.EvaluateParams) (runtime.EvaluateResult, error) {
	b := s.tab.Browser
	if !b.keptScript.possible.Load() {
		params.Expression = scripts.Agent()
		return call(ctx, s, QuickTimeout, runtime.Evaluate, params)
	}
	b.keptScript.sending.Do(func() { b.link.Notify("Relay.keepScript", Args{"source": scripts.Agent()}) })
	evaluateKept := cdp.Command[runtime.EvaluateParams, runtime.EvaluateResult]{Method: "Relay.evaluateKept"}
	return call(ctx, s, QuickTimeout, evaluateKept, params)
}

package tabs

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// emulationState is what a tab's earlier emulation has left behind.
type emulationState struct{ screenEmulated atomic.Bool }

// emulateKind is the [approval.Kind] of replacing a tab's emulation.
type emulateKind struct{ Emulation }

func (k emulateKind) Describe(approval.Action) approval.Description {
	lines := k.Words()
	for _, name := range slices.Sorted(maps.Keys(k.Headers)) {
		value := k.Headers[name]
		if secrets.IsCredentialHeader(name, value) {
			value = consent.Dots
		}
		lines = append(lines, "header on every request to this site: "+strings.ToLower(name)+": "+value)
	}
	sentence := consent.Say("action.emulate", "Emulate this in the tab, until the task ends")
	if len(lines) == 0 {
		sentence = consent.Say("action.emulateNothing", "Emulate nothing in this tab")
	}
	return approval.Description{
		Verb:     consent.Say("verb.emulate", "change how a page sees your device"),
		Sentence: sentence,
		Detail:   consent.Verbatim(strings.Join(lines, "\n")),
	}
}

// Emulate replaces a tab's emulation. It lasts until the task ends.
func Emulate(ctx context.Context, call *approval.Call, where task.Where, e Emulation) error {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return err
	}
	a := approval.InPage(emulateKind{e}, page, consent.PageAct)
	if len(e.Headers) > 0 {
		a.Need(consent.Need{Scope: consent.NetworkSend, Origin: page.Origin})
	}
	if e.UserAgent != "" {
		a.Warn(consent.Say("warning.userAgent", "Every site that this tab contacts will be sent this user agent."))
	}
	return call.Run(ctx, a, func(pass driver.Pass) error {
		if page.Top.Replaced() {
			return approval.ErrChanged
		}
		tab := page.Tab
		call.Session.WorkIn(tab)
		call.Session.SetScreenshot(task.ScreenshotView{})
		tab.Wake(pass)
		tab.Session().ReportRequests(pass) // or the Network domain would change nothing

		hasScreen := e.Screen != nil
		hadScreen := locals.Get[emulationState](&tab.Locals).screenEmulated.Swap(hasScreen)
		wanted := e.commands(hadScreen)
		lease, _ := pass.Lease()
		Emulation{}.commands(hasScreen).postAfter(lease, tab)
		if e.Headers != nil {
			if err := setHeaders(pass, call, a, e.Headers); err != nil {
				return err
			}
		}
		if err := wanted.send(pass, tab); err != nil {
			return err
		}
		return page.Top.Do(pass, "nextPaint", nil)
	})
}

// setHeaders adds headers to the tab's requests to the action's site, until the tab leaves that.
// The browser's own command for this would add them to the page's requests to every other site too.
func setHeaders(pass driver.Pass, call *approval.Call, a approval.Action, headers map[string]string) error {
	onThisSite := task.NewLease(pass, a.Page.Top)
	a.Page.Tab.SetSiteHeaders(onThisSite.Pass, a.Page.Origin, headers)
	// Every action begins by enabling the tab's interception, which is what adds them.
	_, err := action.Perform(pass, call, a, a.Page.Tab, nil, func(*action.Run) error { return nil })
	return err
}

func (c commands) send(pass driver.Pass, tab *driver.Tab) error {
	for method, params := range c {
		if _, err := driver.Call(pass, tab.Session(), driver.QuickTimeout, untyped(method), params); err != nil {
			return err
		}
	}
	return nil
}

// postAfter sends the commands when a lease ends.
func (c commands) postAfter(lease driver.Pass, tab *driver.Tab) {
	context.AfterFunc(lease, func() {
		for method, params := range c {
			driver.Post(lease.ForCleanup(), tab.Session(), untyped(method), params)
		}
	})
}

func untyped(method string) cdp.Command[driver.Args, cdp.Empty] {
	return cdp.Command[driver.Args, cdp.Empty]{Method: method}
}

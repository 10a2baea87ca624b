package browser

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Loading says how a call loads pages.
type Loading struct {
	// IgnoreCache makes a reload fetch everything anew.
	IgnoreCache bool
	// InitScript runs before the page's own scripts, on the site that was approved and no other.
	InitScript string
}

// SetLoading applies to what the call opens or reloads from here on.
func (c *Call) SetLoading(l Loading) { c.loading = l }

func (l Loading) describe(r *consent.Request) {
	if l.InitScript == "" {
		return
	}
	r.Verb, r.Action = verbScript, r.Action+", and run this script there first. It stays until the page is left or the task ends, when the page is reloaded"
	if r.Detail != "" {
		r.Detail += "\n\n"
	}
	r.Detail, r.Needs = r.Detail+l.InitScript, append(r.Needs, consent.Need{Scope: consent.PageScript, Origin: r.Site})
}

// performLoad is perform for a navigation, with the call's init script in place for as long as that takes.
func (c *Call) performLoad(ctx context.Context, pass *consent.Pass, t *tab, do func(context.Context, *deed) error) (Effect, error) {
	if c.loading.InitScript == "" {
		return c.perform(ctx, pass, t, nil, do)
	}
	origin := c.last.Site
	var script page.ScriptIdentifier
	effect, err := c.perform(ctx, pass, t, nil, func(ctx context.Context, d *deed) (err error) {
		if script, err = t.addInitScript(ctx, origin, c.loading.InitScript); err != nil {
			return err
		}
		return do(ctx, d)
	})
	if script != "" {
		link.Send(t.session, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: script})
		if top, _ := t.top(context.WithoutCancel(ctx)); top != nil && top.origin == origin && effect.NavigationOccurred {
			top.reloadAfter(ctx, pass)
		}
	}
	return effect, err
}

func (t *tab) addInitScript(ctx context.Context, origin, code string) (page.ScriptIdentifier, error) {
	// Code that does not parse by itself could close the block that keeps it to its origin.
	frame, err := t.mainFrameID(ctx)
	if err != nil {
		return "", err
	}
	aside, err := send(ctx, t, t.session, answerLimit, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frame, WorldName: "Tabwarden parser"})
	if err != nil {
		return "", err
	}
	quoted, _ := json.Marshal(code)
	parsed, err := send(ctx, t, t.session, answerLimit, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("void new Function(%s)", quoted), ContextID: aside.ExecutionContextID,
	})
	if err != nil {
		return "", err
	} else if parsed.ExceptionDetails != nil {
		return "", fault.New(fault.ScriptFailed, "initScript is not valid JavaScript, so nothing was loaded. Mend it and call again.")
	}
	quoted, _ = json.Marshal(origin)
	added, err := send(ctx, t, t.session, answerLimit, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: fmt.Sprintf("if (location.origin === %s) {\n%s\n}", quoted, code),
	})
	return added.Identifier, err
}

// reloadAfter reloads the page if it is still there when the approval's lease ends. Nothing else takes code out of a page.
func (d *document) reloadAfter(ctx context.Context, pass *consent.Pass) {
	lease, release := pass.Lease()
	unhold := d.tab.hold()
	go func() {
		defer unhold()
		defer release()
		select {
		case <-d.life.Done():
		case <-lease.Context().Done():
			_ = d.tab.profile.tell(context.WithoutCancel(ctx), "tabs.reload", d.tab.id)
		}
	}()
}

package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// How prompts start: "CLIENT wants to …".
const (
	verbRead  = "read a page in your browser"
	verbOpen  = "open a page in your browser"
	verbClick = "click in your browser"
	verbType  = "type in your browser"
	verbTabs  = "arrange your tabs"
)

// activationLife is how long after a click or a key the browser lets a page open a file chooser.
const activationLife = 5 * time.Second

// A deed is one approved action in a tab, from its input until the page has reacted.
type deed struct {
	call     *Call
	pass     *consent.Pass
	tab      *tab
	doc      *document // the one that is acted in; nil for a navigation
	leash    *leash
	progress *progress
	patience time.Duration
	// fired is set once input is on its way. From then on a dialog or a new page is an effect, not a failure.
	fired bool
	// pressed is set if a mouse press must be seen to arrive.
	pressed bool
	// submits is set if the input is meant to submit a form.
	submits bool
	// catching is set while file choosers are intercepted.
	catching bool
	// early is a report that the action has fetched for its own ends, and that need not be fetched again.
	early *report
	// scripted is set if the action runs an agent's script, whose value may hold a secret.
	scripted bool
	// unanswered is set if the action was to bring back a value, and did not.
	unanswered bool
	note       string
}

// act runs do on a scene under the gate's pass, and reports what came of it. El may be nil.
func (c *Call) act(ctx context.Context, s scene, el *element, r consent.Request, do func(context.Context, *deed) error) (Effect, error) {
	if err := c.discreetly(ctx, s, r); err != nil {
		return Effect{}, err
	}
	risky := len(r.Warnings) > 0
	if risky {
		// What "Send" sends must not be changed, under a grant, while the user looks at the prompt.
		r.Binding += fmt.Sprint(" ", s.writes)
	}
	return get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (Effect, error) {
		doc := s.top
		if el != nil {
			doc = el.doc
		}
		return c.perform(ctx, pass, s.tab, doc, func(ctx context.Context, d *deed) error {
			var writes int
			var activated bool
			s.tab.edit(func() { writes, activated = s.tab.writes, time.Since(s.tab.lastInput) < activationLife })
			if risky && writes != s.writes {
				return errChanged
			}
			s.tab.reportRequests(doc.session)
			// A file chooser would open on the user's screen, where the agent cannot answer it.
			if d.catching = el != nil || activated; d.catching {
				link.Send(doc.session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
			}
			err := do(ctx, d)
			changed := []fault.Code{fault.PageChanged, fault.StaleRef}
			if el != nil && el.Clear {
				changed = append(changed, fault.Covered, fault.NotFound)
			}
			if asked(pass) && !d.fired && slices.Contains(changed, fault.CodeOf(err)) {
				return errChanged
			}
			return err
		})
	})
}

// perform is the part of an action that comes after its approval.
func (c *Call) perform(ctx context.Context, pass *consent.Pass, t *tab, doc *document, do func(context.Context, *deed) error) (Effect, error) {
	done, err := t.takeTurn(ctx)
	if err != nil {
		return Effect{}, err
	}
	defer done()
	c.settle(t)
	d := &deed{call: c, pass: pass, tab: t, doc: doc, patience: loadLimit}
	if d.leash, err = c.putOnLeash(ctx, t, pass); err != nil {
		return Effect{}, err
	}
	defer d.finish()
	t.wake(ctx)
	c.listenForRequests(t)
	if doc != nil && t.watched() {
		doc.learnSecrets(ctx) // before the action can send them off and leave the page
	}
	t.edit(func() { d.progress = newProgress(t.mainFrame, t.mainFrame, c.last.Site) })
	if doc != nil {
		d.progress.frame = doc.frame
	}
	defer t.listen(d.progress.note)()
	var effect Effect
	if err = do(ctx, d); err == nil || d.fired && interrupted(err) {
		effect, err = d.aftermath(ctx)
	}
	if d.fired && errors.Is(err, errSilent) {
		err = fault.New(fault.TabUnresponsive, "the input was sent, and the tab does not answer since. It may have had its effect: read the page before you repeat it.")
	}
	return effect, err
}

// interrupted reports whether a command failed only because of something that input can rightly cause.
func interrupted(err error) bool { return isAny(err, errDialog, errHeld, errReplaced, errTabLost) }

func (d *deed) finish() {
	t := d.tab
	if d.catching {
		link.Send(d.doc.session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	}
	t.edit(func() {
		if d.leash.loose = true; !d.progress.fetching {
			t.leash = nil
		}
		if d.fired {
			t.writes, t.lastDeed = t.writes+1, time.Now()
		}
		if d.fired && d.doc != nil && !d.scripted {
			t.lastInput = t.lastDeed
		}
	})
	if d.fired {
		if d.call.keepEvidence(d); d.call.course != nil {
			d.call.course.sent = true
		}
	}
}

// settle waits until what the action set off is over, or has had its time. The user's time over a redirect does not count.
func (d *deed) settle(ctx context.Context, told report) (waited bool, err error) {
	t := d.tab
	began := time.Now()
	limit := began.Add(d.patience)
	err = t.await(ctx, func() time.Time {
		var until time.Time
		switch {
		case t.dead != nil || t.dialog != nil || d.leash.refusal != nil:
		case t.held > 0:
			limit, until = time.Time{}, time.Now().Add(time.Hour)
		case told.Closing, told.Download && len(t.news.downloads) == 0:
			until = began.Add(requestLimit)
		default:
			limit = cmp.Or(limit, time.Now().Add(d.patience))
			until = d.progress.until(limit, len(t.news.popups))
		}
		waited = waited || until.After(time.Now()) || len(d.progress.requests) > 0
		return until
	})
	return waited, err
}

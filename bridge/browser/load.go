package browser

import (
	"cmp"
	"context"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// load runs an approved navigation in a tab, bringing it back first if it is asleep or has crashed.
func (c *Call) load(ctx context.Context, pass *consent.Pass, p *profile, found chromeTab, do func(context.Context, *deed) error) (Effect, error) {
	if asked(pass) && found.URL != "" {
		if now, err := chrome[chromeTab](ctx, p, "tabs.get", found.ID); err != nil || now.URL != found.URL {
			return Effect{}, cmp.Or(err, errChanged)
		}
	}
	err := errDiscarded
	if !found.Discarded {
		var t *tab
		if t, err = c.attach(ctx, p, found.ID); err == nil {
			t.edit(func() { err = t.dead })
		}
		if err == nil {
			_, err = t.mainFrameID(ctx)
		}
	}
	if isAny(err, errDiscarded, errCrashed) {
		err = c.revive(ctx, p, found.ID)
	}
	if err != nil {
		return Effect{}, err
	}
	return c.performLoad(ctx, pass, c.lastTab, do)
}

// revive gives a tab a live page again, by the browser's own reload.
func (c *Call) revive(ctx context.Context, p *profile, id int64) error {
	if t := p.attachedTab(id); t != nil {
		t.session.Detach()
	}
	if err := p.tell(ctx, "tabs.reload", id); err != nil {
		return err
	}
	_, err := c.attach(ctx, p, id)
	return err
}

// start sends a command that begins a navigation, and waits for its answer beside the events.
func (d *deed) start(ctx context.Context, patience time.Duration, command func(context.Context) (failure string, err error)) error {
	t := d.tab
	if t.openDialog(d.mayReveal) != nil {
		return errDialog
	}
	d.fired, d.patience = true, cmp.Or(patience, loadLimit)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var answered bool
	var failure string
	var failed, refused error
	go func() {
		text, err := command(ctx)
		t.edit(func() { answered, failure, failed = true, text, explain(err) })
	}()
	limit := time.Now().Add(d.patience)
	var err error
	cancelled := t.await(ctx, func() time.Time {
		switch refused = d.leash.refusal; {
		case answered || t.dead != nil || t.dialog != nil || refused != nil:
			if err = failed; failure != "" && refused == nil && t.dead == nil {
				err = fault.New(fault.NavigationFailed, "the page did not load (%s). Check the address, or try again later.", failure)
			}
			return time.Time{}
		case t.held > 0:
			limit = time.Time{}
			return time.Now().Add(time.Hour)
		}
		if limit = cmp.Or(limit, time.Now().Add(d.patience)); !limit.After(time.Now()) {
			err = fault.New(fault.Timeout, "the server has not answered in %v; tab %d goes on loading. Read it in a moment, or pass a longer timeout.",
				d.patience, t.profile.public(t.id))
		}
		return limit
	})
	d.patience = max(time.Until(limit), omenLimit)
	return cmp.Or(cancelled, err)
}

func (d *deed) navigate(ctx context.Context, url, referrer string, patience time.Duration) error {
	return d.start(ctx, patience, func(ctx context.Context) (string, error) {
		result, err := link.Call(ctx, d.tab.session, page.Navigate, page.NavigateParams{URL: url, Referrer: referrer})
		if result.IsDownload {
			d.begun()
			return "", err
		}
		return result.ErrorText, err
	})
}

// begun makes the deed wait for a navigation whose command is answered before it starts.
func (d *deed) begun() { d.tab.edit(func() { d.progress.announced = time.Now() }) }

// replays makes the leash look out for a form being sent again, which is what loading its answer anew does.
func (d *deed) replays() {
	d.begun()
	d.tab.edit(func() { d.leash.replay = true })
}

func (d *deed) reload(ctx context.Context) error {
	d.replays()
	return d.start(ctx, 0, func(ctx context.Context) (string, error) {
		_, err := link.Call(ctx, d.tab.session, page.Reload, page.ReloadParams{IgnoreCache: new(d.call.loading.IgnoreCache)})
		return "", err
	})
}

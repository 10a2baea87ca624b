package approval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// MaxAddressLength is the longest URL that is opened. Servers refuse far shorter ones.
const MaxAddressLength = 64 << 10

// baseRequest says who asks, and in which browser.
func (c *Call) baseRequest(b *driver.Browser) consent.Request {
	r := consent.Request{Client: c.Session.Client, Tool: c.tool, Within: c.within, Since: c.Since}
	if b != nil {
		r.Profile = b.Profile()
	}
	return r
}

// request puts an action into the form that the gate takes.
func (c *Call) request(a Action) consent.Request {
	r := c.baseRequest(a.Browser)
	r.Profile = cmp.Or(r.Profile, a.profile)
	r.SetWording(a.Wording())
	r.Call = c.stepKey()
	r.Site = a.Site
	r.Needs = a.Needs
	r.Effect = a.openEffect()
	r.SendsTo = a.SendsTo
	r.Pin = a.Pin
	r.Plan = a.Plan
	r.Unlogged = a.Unlogged
	r.Untickable = a.Untickable
	r.GrantOnly = a.GrantOnly

	arguments := c.argumentsHash
	if a.Arguments != "" {
		arguments = hash([]byte(a.Arguments))
	}
	r.Binding = arguments + " " + a.Binding
	if top := a.Page.Top; top != nil {
		r.Binding += fmt.Sprint(" ", top.Serial)
		r.Pin = top.Tab.Hold
		outlined := cmp.Or(a.Target, a.outlined)
		r.Picture = func(ctx context.Context) []byte { return top.PictureForUser(ctx, outlined) }
		r.Scene = func(ctx context.Context) consent.Scene { return top.SceneForUser(ctx, outlined) }
		r.ShowTab = func() { showToUser(top.Tab) }
	}
	if el := a.Target; el != nil && el.Doc != nil {
		r.Binding += fmt.Sprintln("", el.Doc.Serial, el.ID, el.Fingerprint, el.URL)
		r.Locators = locatorsOf(el)
	}
	return r
}

func showToUser(tab *driver.Tab) {
	if err := tab.Browser.ShowToUser(context.Background(), tab.ID); err != nil {
		slog.Warn("cannot show a tab", "error", err)
	}
}

// locatorsOf returns the ways to find an element again, for the log.
func locatorsOf(el *driver.Element) map[string]string {
	locators := map[string]string{"role": el.Role, "name": consent.Plain(el.Name, 200), "css": consent.Plain(el.CSS, 500)}
	if el.TestID != "" {
		locators["testId"] = consent.Plain(el.TestID, 100)
	}
	return locators
}

// Holds reports whether the client has a need without being asked. It is for deciding what to leave out.
func (c *Call) Holds(b *driver.Browser, need consent.Need) bool {
	return c.Gate.Holds(c.baseRequest(b), need)
}

// MayRead reports whether the client could read an origin without being asked.
func (c *Call) MayRead(b *driver.Browser, origin string) bool { return c.Holds(b, ReadOf(origin)) }

// Readable is [Call.MayRead] as a filter.
func (c *Call) Readable(b *driver.Browser) driver.OriginFilter {
	return func(origin string) bool { return c.MayRead(b, origin) }
}

// CheckSite refuses, and logs, a site that no answer could allow. Call it before anything there is looked at.
func (c *Call) CheckSite(b *driver.Browser, site string) error {
	r := c.baseRequest(b)
	r.Site = site
	return c.screen(r, callSentence(c.tool))
}

func (c *Call) screen(r consent.Request, sentence consent.Message) error {
	r.SetWording(consent.Wording{Action: sentence})
	r.Call = c.stepKey()
	return c.Gate.Screen(r)
}

func callSentence(tool string) consent.Message {
	return consent.Say("action.callTool", "Call {{.Tool}}").With("Tool", tool)
}

// ParseAddress reads an address that an agent gave. One with a scheme that is never allowed is refused and logged.
func (c *Call) ParseAddress(text string) (consent.Address, error) {
	if len(text) > MaxAddressLength {
		return consent.Address{}, fault.New(fault.TooLarge,
			"an address may have %d KiB at most. Send the data in a request's body.", MaxAddressLength>>10)
	}
	address, err := consent.ParseAddress(text)
	switch {
	case errors.Is(err, consent.ErrScheme):
		r := consent.Request{Client: c.Session.Client, Tool: c.tool, Site: driver.ForbiddenSite}
		return address, c.screen(r, phrase.Open(consent.Quote(text, 200)))
	case err != nil:
		return address, fault.New(fault.BadArgument, "%v. Give one such as https://example.com/page.", err)
	}
	return address, nil
}

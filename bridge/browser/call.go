package browser

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Call is one tool call's way to a browser. It is for one goroutine, and dies when the tool returns.
type Call struct {
	hub    *Hub
	client consent.Client
	since  time.Time
	ended  bool
	// tool and arguments are those of the step, in a call that has several.
	tool, arguments string
	releases        []func()
	// within is the approval of a whole plan, while its steps run.
	within *consent.Pass
	// named holds the elements that the plan's prompt named, by step.
	named map[string][]string
	// course is set while a flow's steps run.
	course *course
	// home, if set, is the profile for what names no tab.
	home *profile
	// meant is the action that is being asked for, as a flow would hold it.
	meant meant
	// rehearsal is set while a plan's steps only say what they would ask for.
	rehearsal *rehearsal
	// last is the latest request that ran, with the origins that it brought back. A cursor needs the same again.
	last       consent.Request
	lastTab    *tab
	loading    Loading
	wholePaths bool
	// touched gathers the same over the steps of a plan.
	touched []consent.Need
}

// Do lends a tool its call. Arguments is the one parsed form that the tool acts on; an approval is bound to it.
func (h *Hub) Do(client consent.Client, tool string, arguments []byte, run func(*Call) error) error {
	c := &Call{hub: h, client: client, since: time.Now()}
	c.Step(tool, arguments)
	if err := h.gate.Screen(consent.Request{Client: client, Tool: tool, Action: "Call " + tool}); err != nil {
		return err
	}
	defer func() {
		c.ended = true
		for _, release := range c.releases {
			release()
		}
	}()
	err := run(c)
	if errors.Is(err, errDialog) && c.lastTab != nil {
		if dialog := c.lastTab.openDialog(c.mayRead(c.lastTab.profile)); dialog != nil && dialog.Message != "" {
			return fault.New(fault.DialogOpen, "the page is showing the %s %s. Answer it with chrome_handle_dialog.", dialog.Type, consent.Quote(dialog.Message, 300))
		}
	}
	return err
}

// Client is who makes the call.
func (c *Call) Client() consent.Client { return c.client }

// Step says which tool acts from here on, and with what arguments.
func (c *Call) Step(tool string, arguments []byte) {
	c.tool, c.arguments = tool, fmt.Sprintf("%x", sha256.Sum256(arguments))
}

// request starts the description of an action in a profile.
func (c *Call) request(p *profile, verb, action string, needs ...consent.Need) consent.Request {
	r := consent.Request{
		Client: c.client, Profile: p.identity(), Tool: c.tool, Verb: verb, Action: action, Needs: needs,
		Binding: c.arguments, Within: c.within, Since: c.since,
	}
	if len(needs) > 0 {
		if r.Site = needs[0].Origin; p.isClean() {
			r.Needs = append(slices.Clip(needs), consent.Need{Scope: consent.CleanBrowser})
		}
	}
	return r
}

// screen refuses a site that no answer could allow, before anything there is looked at.
func (c *Call) screen(p *profile, site string) error {
	r := c.request(p, "", "Call "+c.tool)
	r.Site = site
	return c.hub.gate.Screen(r)
}

// mayRead returns a test for the origins that the client could read without a prompt.
func (c *Call) mayRead(p *profile) func(origin string) bool {
	r := c.request(p, "", "")
	return func(origin string) bool { return c.hub.gate.Holds(r, read(origin)) }
}

func read(origin string) consent.Need { return consent.Need{Scope: consent.PageRead, Origin: origin} }

// approved runs do if the gate allows r, and records how it went. Nothing else in this package has an effect or gives out data.
func (c *Call) approved(ctx context.Context, r consent.Request, do func(context.Context, *consent.Pass) error) error {
	if c.ended {
		return fault.New(fault.Denied, "the call has ended. Make a new one.")
	}
	if c.rehearsal != nil {
		if c.rehearsal.requests = append(c.rehearsal.requests, r); r.Locators != nil {
			c.named[c.tool+c.arguments] = append(c.named[c.tool+c.arguments], r.Locators["role"]+r.Locators["name"])
		}
		return nil
	}
	// A plan's approval is for the element that its prompt named, not for one that has come to stand in its place.
	if named, is := c.named[c.tool+c.arguments]; is && r.Locators != nil && !slices.Contains(named, r.Locators["role"]+r.Locators["name"]) {
		r.Within = nil
	}
	pass, err := c.authorize(ctx, r)
	if err != nil {
		return err
	}
	outcome := consent.OutcomeUnknown
	defer func() {
		pass.Finish(outcome)
		c.touched = withNeeds(c.touched, c.last.Needs)
	}()
	c.last = r
	before := c.Milestone()
	if err := do(pass.Context(), pass); err != nil {
		err = cmp.Or(context.Cause(pass.Context()), err)
		outcome = string(fault.CodeOf(err))
		return err
	}
	outcome = consent.OutcomeOK
	c.leaveTrail(r, pass, before)
	return nil
}

// withNeeds appends the needs that a list lacks. A search of the tabs has hundreds.
func withNeeds(list, more []consent.Need) []consent.Need {
	has := map[consent.Need]bool{}
	for _, need := range list {
		has[need] = true
	}
	for _, need := range more {
		if !has[need] {
			list, has[need] = append(list, need), true
		}
	}
	return list
}

// get is approved for an action with a result. In a rehearsal the result is empty.
func get[T any](ctx context.Context, c *Call, r consent.Request, do func(context.Context, *consent.Pass) (T, error)) (result T, err error) {
	err = c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		result, err = do(ctx, pass)
		return err
	})
	return result, err
}

// asked reports whether the user was asked, so that time has passed since the page was looked at.
func asked(pass *consent.Pass) bool { return pass.Answer() != "" }

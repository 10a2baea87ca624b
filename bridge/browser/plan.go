package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Start is the tab that a flow would begin in. It is for drawing up the plan, and must not reach an agent before that is approved.
type Start struct {
	// TabID is zero if the session has no tab and the flow needs none.
	TabID       int64
	Origin, URL string
	Own, Clean  bool
}

// A Plan is a flow as the user is asked about it.
type Plan struct {
	Action, Detail string
	// Wording holds Action, Detail and Warnings as messages. If its Action is set, it is used in their place.
	Wording consent.Wording
	// Hash covers the steps, the values and the options.
	Hash     string
	Needs    []consent.Need
	Warnings []string
	// Listed holds the gate's warnings that Detail shows for each step.
	Listed map[string][]string
}

// A Following says how a plan is put to the user.
type Following struct {
	// InTab is set if the flow begins on the page that is open, rather than by opening one.
	InTab bool
	// Isolated has it run in the clean browser. It does not go with InTab.
	Isolated bool
	// Patient waits for the answer as long as the prompt lasts, for a caller that cannot give up and retry.
	Patient bool
	Draw    func(Start) (Plan, error)
}

// A PlannedStep says which step of the plan acts from here on.
type PlannedStep struct {
	Number string
	// Site and Name, if set, are those of the element that the plan named. Its warnings are listed for no other.
	Site, Name string
	// Masked is set if the step uses a secret. It then stands for the step's own words in prompts and in the log.
	Masked string
	// MaskedSentence is Masked as a message. If it is set, it is used in its place.
	MaskedSentence consent.Message
	// Unlisted is set if what the step sends could not be shown in the plan.
	Unlisted bool
	// Pinned is set if the step is meant for Site alone, and has no target that would keep it there.
	Pinned bool
}

// A course is a plan while its steps run.
type course struct {
	seen    []consent.Need // by the user, in the plan or since
	step    PlannedStep
	hide    func(string) string
	entry   int64 // of the step's last request
	asked   bool
	sent    bool // whether the step's input has gone to the page
	patient bool
	// seat is the flow's own, so that the session's other calls do not move it.
	seat    *seat
	snipper *snipper
}

// Follow asks about a plan, and then calls steps. Each step still passes the gate, which asks again about whatever the plan did not show.
// Ended is closed when the task is.
func (c *Call) Follow(ctx context.Context, f Following, steps func(ctx context.Context, start Start, ended <-chan struct{}) error) error {
	p, start, err := c.startOf(ctx, f)
	if err != nil {
		return err
	}
	plan, err := f.Draw(start)
	if err != nil {
		return err
	}
	r := c.request(p, "run a flow in your browser", plan.Action, plan.Needs...)
	// Each step has its own entry in the log. Until a step is reached, a field's being secret may not be known.
	r.Detail, r.Unlogged, r.Warnings, r.Binding, r.Plan = plan.Detail, true, plan.Warnings, plan.Hash, &consent.Plan{Listed: plan.Listed}
	if f.InTab {
		r.Binding += fmt.Sprint(start)
	}
	c.course = &course{hide: func(text string) string { return text }, patient: f.Patient}
	defer func() {
		// A cursor to the result needs what any step did.
		c.course, c.within, c.last = nil, nil, consent.Request{Profile: r.Profile, Site: r.Site, Action: r.Action, Needs: c.touched}
	}()
	return c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) (err error) {
		var busy bool
		w := c.space()
		w.with(func() { busy, w.flows = w.flows > 0, w.flows+1 })
		defer w.with(func() { w.flows-- })
		if f.InTab {
			if _, now, err := c.findTab(ctx, Where{TabID: start.TabID}, false); err != nil || now.address() != start.URL {
				return errChanged
			}
		} else if busy { // the current tab may be another flow's
			start.TabID = 0
		}
		if c.home, err = c.start(ctx, pass, p); err != nil {
			return err
		}
		c.course.seen, c.course.seat = slices.Clone(r.Needs), &seat{profile: c.home, tab: start.TabID}
		c.within, c.since, c.course.patient = pass, time.Time{}, true
		return steps(ctx, start, pass.Task().Context().Done())
	})
}

func (c *Call) startOf(ctx context.Context, f Following) (*profile, Start, error) {
	describe := func(p *profile, tab chromeTab) Start {
		return Start{TabID: p.public(tab.ID), Origin: tab.site(), URL: tab.address(), Own: c.owns(p, tab.ID), Clean: p.isClean()}
	}
	if f.InTab {
		p, found, err := c.findTab(ctx, Where{}, false)
		if err != nil {
			return nil, Start{}, err
		}
		return p, describe(p, found), c.screen(p, found.site())
	}
	p, err := c.profileToOpenIn(ctx, Opening{Isolated: f.Isolated})
	if err != nil {
		return nil, Start{}, err
	}
	if current := c.seat(); current.tab != 0 && current.profile == p && c.owns(p, current.tab%slotSize) {
		if _, found, err := c.findTab(ctx, Where{TabID: current.tab}, false); err == nil {
			return p, describe(p, found), nil
		}
	}
	return p, Start{Clean: p.isClean()}, nil
}

// Conceal has hide applied to all that the steps put into prompts and into the log.
func (c *Call) Conceal(hide func(string) string) { c.course.hide = hide }

// Reach says that a step of the plan begins.
func (c *Call) Reach(step PlannedStep) {
	c.course.step, c.course.entry, c.course.asked, c.course.sent = step, 0, false, false
	c.Step(c.tool, fmt.Append(nil, step.Number, c.hub.serial.Add(1)))
}

// Outcome returns the log entry of the step's last action, and whether the user was asked during the step.
func (c *Call) Outcome() (entry int64, wasAsked bool) { return c.course.entry, c.course.asked }

// Sent reports whether any input of the step has gone to the page.
func (c *Call) Sent() bool { return c.course.sent }

// LastLook pictures the page where a flow failed. It returns nil rather than ask, or if the page cannot answer.
func (c *Call) LastLook(ctx context.Context) (jpeg []byte) {
	if s, err := c.look(ctx, Where{}); err != nil || !c.mayRead(s.profile)(s.origin) || c.course.news(read(s.origin)) != "" {
		return nil
	}
	_ = c.Read(ctx, Where{}, Reading{Action: "Take a picture, since the flow failed, of"}, func(p *Page) error {
		picture, err := p.Screenshot(Shot{MaxWidth: 1280})
		jpeg = picture.JPEG
		return err
	})
	return jpeg
}

// KeepPicture keeps a picture with the log entry of the step under way, if the user keeps pictures.
func (c *Call) KeepPicture(jpeg []byte) {
	if c.hub.config.KeepsPictures() {
		c.hub.config.KeepPicture(c.course.entry, jpeg)
	}
}

// authorize puts a request to the gate, as a step of the plan if one is being followed.
func (c *Call) authorize(ctx context.Context, r consent.Request) (*consent.Pass, error) {
	k := c.course
	if k == nil {
		return c.hub.gate.Authorize(ctx, r)
	} else if r.Plan == nil {
		r = k.place(r, c.hub.gate)
	}
	for {
		pass, err := c.hub.gate.Authorize(ctx, r)
		if err == nil {
			if k.entry, k.asked = pass.Entry(), k.asked || asked(pass); asked(pass) {
				k.seen = append(k.seen, r.Needs...)
			}
		}
		if !k.patient || fault.CodeOf(err) != fault.ApprovalPending {
			return pass, err
		}
	}
}

func (k *course) place(r consent.Request, gate *consent.Gate) consent.Request {
	step := k.step
	elsewhere := step.Site != "" && r.Site != step.Site
	if !elsewhere && (step.Name == "" || r.Locators == nil || strings.EqualFold(r.Locators["name"], consent.Plain(step.Name, 200))) {
		r.Step = step.Number
	}
	if step.Masked != "" {
		r.Action, r.Detail = step.Masked, ""
	}
	r.Action, r.Detail = k.hide(r.Action), k.hide(r.Detail)
	for way, value := range r.Locators {
		r.Locators[way] = k.hide(value)
	}
	reads := !slices.ContainsFunc(r.Needs, func(n consent.Need) bool { return n.Scope != consent.PageRead })
	switch {
	case step.Masked != "" && elsewhere && !reads:
		r.Warnings = append(r.Warnings, "This step uses a secret, and is not on the site that the flow named for it.")
	case step.Unlisted && !reads:
		r.Warnings = append(r.Warnings, "The flow worked this out as it ran, so you have not seen it.")
	case step.Pinned && elsewhere && !reads:
		r.Warnings = append(r.Warnings, "This step is not on the site that the flow named for it.")
	default: // with no grant the gate asks anyway
		if i := slices.IndexFunc(r.Needs, func(n consent.Need) bool { return k.news(n) != "" && gate.Holds(r, n) }); i >= 0 {
			r.Warnings = append(r.Warnings, k.news(r.Needs[i]))
		}
	}
	return r
}

// news returns the warning for a need that the user has not seen in this run, or "".
func (k *course) news(n consent.Need) string {
	switch {
	case n.Origin == consent.Blank:
	case n.Origin != "" && !slices.ContainsFunc(k.seen, func(seen consent.Need) bool { return seen.Origin == n.Origin }):
		return "This site was not in the flow that you approved."
	case !slices.ContainsFunc(k.seen, func(seen consent.Need) bool { return seen.Includes(n) }):
		return "This needs more than the flow that you approved."
	}
	return ""
}

package browser

import (
	"slices"
	"strconv"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// A Moment is one thing that the user or an agent did, before any merging. Its step holds values as they were, not as templates.
type Moment struct {
	flow.Step
	Time time.Time
	// TabID tells tabs apart, and Element elements.
	TabID   int64
	Element string
	// Page is the address of the page that it happened in, if that is known.
	Page string
	// Label is what the field is called, and Field its type: that of an input, or else its role.
	Label, Field string
	Choices      []string
	Secret       bool
	// ByKey is set if a change came of the key before it.
	ByKey bool
	// Arrived marks no action, but that the tab went to Site by the page's own doing.
	Arrived bool
}

func (el *element) moment(step flow.Step) Moment {
	m := Moment{Step: step, Time: time.Now()}
	if el == nil || el.doc == nil {
		return m
	}
	m.Site, m.InFrame, m.Element = el.doc.origin, el.doc.parent != nil, strconv.FormatInt(el.doc.serial, 10)+" "+strconv.Itoa(el.ID)
	if m.Label, m.Field, m.Secret = el.Name, el.Type, el.secret(); m.Field == "" {
		m.Field = el.Role
	}
	if !m.InFrame {
		m.Page = el.URL
	}
	return m
}

// target is what an action has learnt of an element anyway. Whether its name is unique is not known, so its place comes first.
func (el *element) target() (target locator.Target) {
	add := func(l locator.Locator) {
		if l.Value != "" && el.Role != "page" {
			target = append(target, l)
		}
	}
	add(locator.Locator{By: locator.CSS, Value: el.CSS})
	if el.Role == "generic" {
		add(locator.Locator{By: locator.Text, Value: el.Text, Tag: el.Tag})
	} else {
		add(locator.Locator{By: locator.Role, Value: el.Name, Role: el.Role})
	}
	add(locator.Locator{By: locator.TestID, Value: el.TestID})
	return target
}

type meant struct {
	action string
	el     *element
	steps  []flow.Step
}

// A footprint is an agent's action, kept in memory so that it can be saved as a flow.
type footprint struct {
	Moment
	task    *consent.Task
	session string
	entry   int64
}

// longestKept is the most text of one action that the trail holds.
const longestKept = 16 << 10

// means says which steps of a flow would do what r asks for.
func (c *Call) means(r consent.Request, el *element, steps ...flow.Step) {
	c.meant = meant{r.Action, el, steps}
}

// leaveTrail notes an action that has succeeded. A secret's value is not kept.
func (c *Call) leaveTrail(r consent.Request, pass *consent.Pass, before Milestone) {
	if c.meant.action != r.Action || c.course != nil {
		return
	}
	h, el, steps, tab := c.hub, c.meant.el, c.meant.steps, c.seat().tab
	c.meant = meant{}
	for i, step := range steps {
		if el != nil && i == 0 {
			step.Target = el.target()
		}
		m := el.moment(step)
		m.TabID, m.Risks, m.Secret = tab, flow.RisksOf(r.Warnings), m.Secret || slices.Contains(r.Warnings, consent.WarnSecret)
		if m.Secret && m.Keys == "" {
			m.Value = ""
		}
		if len(m.Value)+len(m.Code)+len(m.Body)+len(m.URL) > longestKept {
			m.Step = flow.Step{Kind: flow.Wait, Ms: 1, Disabled: true, Note: "A step was too long to keep: " + consent.Plain(r.Action, 100)}
		}
		m.Navigates = el != nil && i == len(steps)-1 && (m.Kind == flow.Click || m.Keys != "") && c.Milestone() != before
		h.mu.Lock()
		if len(h.trail) >= flow.MaxSteps {
			h.trail = h.trail[1:]
		}
		h.trail = append(h.trail, footprint{m, pass.Task(), c.client.Session, pass.Entry()})
		h.mu.Unlock()
	}
}

func (h *Hub) moments(keep func(footprint) bool) (moments []Moment) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, f := range h.trail {
		if keep(f) {
			moments = append(moments, f.Moment)
		}
	}
	return moments
}

// Trail returns what the caller has done in its task.
func (c *Call) Trail() []Moment {
	task := c.hub.gate.TaskOf(c.client)
	return c.hub.moments(func(f footprint) bool { return f.task == task && f.session == c.client.Session })
}

// TrailOf returns the actions of the task that a log entry is one of. Only the latest 2,000 since the app started are known.
func (h *Hub) TrailOf(entry int64) []Moment {
	var of footprint
	h.mu.Lock()
	if i := slices.IndexFunc(h.trail, func(f footprint) bool { return f.entry == entry }); i >= 0 {
		of = h.trail[i]
	}
	h.mu.Unlock()
	return h.moments(func(f footprint) bool { return f.task == of.task && f.session == of.session })
}

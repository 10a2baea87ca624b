package consent

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// The property test is seeded, so that a run can be repeated. Pass -rapid.seed and -rapid.checks to explore.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "20261225")
	_ = flag.Set("rapid.checks", "1500")
	_ = flag.Set("rapid.steps", "60")
	os.Exit(m.Run())
}

// The model knows only what the user has said, and so gives the most that may run.
type model struct {
	*desk
	off, askAlways bool
	blocked        map[string]bool
	tasks          map[string]*modelTask // by client
	standing       map[string]time.Time  // by client and need
	approvals      map[string]time.Time  // by call: until when its one approval can be used
	requests       map[string]Request    // by call
	waiting        []*attempt
	running        []*attempt
}

type modelTask struct {
	started, used time.Time
	grants        map[Need]bool
}

func callOf(r Request) string { return r.Action }

func (m *model) task(c Client) *modelTask {
	t := m.tasks[c.Key()]
	if t != nil && (time.Since(t.used) >= TaskIdle || time.Since(t.started) >= TaskLimit) {
		delete(m.tasks, c.Key())
		return nil
	}
	return t
}

func (m *model) use(c Client) *modelTask {
	if m.task(c) == nil {
		m.tasks[c.Key()] = &modelTask{started: time.Now(), grants: map[Need]bool{}}
	}
	m.tasks[c.Key()].used = time.Now()
	return m.tasks[c.Key()]
}

func (m *model) granted(r Request) bool {
	n, t := r.Needs[0], m.task(r.Client)
	return !m.askAlways && len(r.Warnings) == 0 && (time.Now().Before(m.standing[fmt.Sprint(r.Client.Key(), n)]) ||
		t != nil && (t.grants[n] || n.Scope == PageRead && t.grants[Need{PageAct, n.Origin}]))
}

func (m *model) call(t *rapid.T) {
	r := wants(rapid.SampledFrom([]Client{paired, {ID: "2"}, inSession, nameless}).Draw(t, "client"),
		rapid.SampledFrom([]Scope{PageRead, PageAct, PageScript}).Draw(t, "scope"), rapid.SampledFrom([]string{siteA, siteB}).Draw(t, "site"))
	if rapid.IntRange(0, 4).Draw(t, "risk") == 0 {
		r.Warnings = []string{WarnSend}
	}
	r.Action = fmt.Sprint(r.Client.ID, r.Client.Session, r.Needs, len(r.Warnings))
	m.requests[callOf(r)] = r
	mustRun := m.granted(r) && !m.off && !m.blocked[r.Site] && r.Needs[0].Scope == PageRead && m.State().Muted[r.Client.ID].IsZero()
	a := m.try(r)
	if m.waiting = append(m.waiting, a); mustRun && a.state() != "runs" {
		t.Fatalf("a granted read %s", a.state())
	}
}

func (m *model) answer(t *rapid.T) {
	open := m.open()
	if len(open) == 0 {
		t.Skip("nothing is asked")
	}
	slices.SortFunc(open, func(a, b *shownPrompt) int { return cmp.Compare(a.ID, b.ID) })
	p := open[rapid.IntRange(0, len(open)-1).Draw(t, "prompt")]
	answer := rapid.SampledFrom([]Answer{Once, ForTask, Always, Once, ForTask, Deny, BlockSite, "yes"}).Draw(t, "answer")
	r := m.requests[p.Action]
	n := r.Needs[0]
	switch {
	case !slices.Contains(p.Choices, answer):
	case answer == BlockSite:
		m.block(r.Site)
	case answer == ForTask && (!r.Client.recognisable() || n.Scope == PageScript), answer == Always && (!r.Client.Paired() || n.Scope != PageRead):
		t.Fatalf("%s was offered for %s", answer, p.Action)
	case answer.Allows():
		m.approvals[p.Action] = time.Now().Add(TicketLife)
		if task := m.use(r.Client); answer == ForTask && !m.askAlways {
			task.grants[n] = true
		} else if answer == Always && !m.askAlways {
			m.standing[fmt.Sprint(r.Client.Key(), n)] = time.Now().Add(StandingLimit)
		}
	}
	p.say(answer)
}

func (m *model) forget(matches func(client string, n Need) bool) {
	for _, r := range m.requests {
		if client, n := r.Client.Key(), r.Needs[0]; matches(client, n) {
			delete(m.standing, fmt.Sprint(client, n))
			if t := m.tasks[client]; t != nil {
				delete(t.grants, n)
			}
		}
	}
}

func (m *model) block(site string) {
	m.blocked[site] = true
	m.forget(func(_ string, n Need) bool { return n.Origin == site })
	maps.DeleteFunc(m.approvals, func(call string, _ time.Time) bool { return m.requests[call].Site == site })
}

func (m *model) stop(t *rapid.T) {
	clear(m.tasks)
	clear(m.approvals)
	if m.off = rapid.IntRange(0, 3).Draw(t, "off") == 0; m.off {
		m.SetAccess(false)
	} else {
		m.Stop("stop")
		m.SetAccess(true)
	}
	for _, a := range append(m.running, m.waiting...) {
		if a.state() == "waits" || a.pass != nil && a.pass.Context().Err() == nil {
			t.Fatalf("%s outlived Stop", a.request.Action)
		}
	}
}

// check is the property: whatever has begun to run had a live grant, or used up an approval of its own.
func (m *model) check(t *rapid.T) {
	m.waiting = slices.DeleteFunc(m.waiting, func(a *attempt) bool {
		if state := a.state(); state != "runs" {
			return state != "waits"
		}
		r := a.request
		switch {
		case m.off || m.blocked[r.Site]:
			t.Fatalf("%s ran with access off or on a blocked site", r.Action)
		case a.pass.Answer() != "" && time.Now().Before(m.approvals[callOf(r)]):
			delete(m.approvals, callOf(r))
		case !m.granted(r):
			t.Fatalf("%s ran with no grant and no approval of its own", r.Action)
		}
		if m.entry(a.pass.Entry()).Action != r.Action {
			t.Fatalf("%s ran unrecorded", r.Action)
		}
		m.use(r.Client)
		m.running = append(m.running, a)
		return true
	})
	for _, a := range m.running {
		if m.blocked[a.request.Site] && a.pass.Context().Err() == nil {
			t.Fatalf("%s goes on running on a blocked site", a.request.Action)
		}
	}
}

func TestGateAgainstAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			m := &model{
				desk: newDesk(rapid.Bool().Draw(t, "parallel")), blocked: map[string]bool{}, tasks: map[string]*modelTask{},
				standing: map[string]time.Time{}, approvals: map[string]time.Time{}, requests: map[string]Request{},
			}
			defer m.SetAccess(false)
			t.Repeat(map[string]func(*rapid.T){
				"": m.check, "call": m.call, "call again": m.call, "call once more": m.call, "answer": m.answer, "answer again": m.answer, "stop": m.stop,
				"wait": func(t *rapid.T) {
					time.Sleep(rapid.SampledFrom([]time.Duration{time.Second, Patience, Patience, TicketLife, 9 * time.Minute, TaskIdle, TaskLimit, StandingLimit}).Draw(t, "for"))
				},
				"revoke": func(t *rapid.T) {
					grants := m.Grants()
					if len(grants) == 0 {
						t.Skip("nothing is granted")
					}
					gr := grants[rapid.IntRange(0, len(grants)-1).Draw(t, "grant")]
					m.forget(func(client string, n Need) bool { return client == gr.Client.Key() && n == gr.Need })
					_ = m.Revoke(gr)
				},
				"change a block or a setting": func(t *rapid.T) {
					switch site := rapid.SampledFrom([]string{siteA, siteB, ""}).Draw(t, "site"); {
					case site == "":
						m.askAlways = !m.askAlways
						m.SetPolicy(Policy{AskEveryTime: m.askAlways})
					case m.blocked[site]:
						delete(m.blocked, site)
						_ = m.Unblock(site)
					default:
						m.block(site)
						_ = m.Block(site)
					}
				},
			})
		})
	})
}

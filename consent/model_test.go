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
	blocked        map[string]bool // by site
	wholeDomain    bool            // of siteA is blocked
	modes          map[string]SiteMode
	tasks          map[string]*modelTask // by client
	standing       map[string]time.Time  // by client and need
	approvals      map[string]time.Time  // by call: until when its one approval can be used
	requests       map[string]Request    // by call
	last           Request
	waiting        []*attempt
	running        []*attempt
}

type modelTask struct {
	started, used time.Time
	grants        map[Need]bool
	repeats       map[modelKind]int // how many are left
}

type modelKind struct {
	site   string
	effect Effect
}

// underA is a subdomain of siteA, on another port.
const underA = "https://www.a.example:8443"

var modelSites = []string{siteA, siteA, siteB, underA}

func (m *model) isBlocked(site string) bool { return m.blocked[site] || m.wholeDomain && site != siteB }

func (m *model) refused(r Request) bool {
	return m.isBlocked(r.Site) || r.Effect != "" && m.modes[r.Site] == ModeLookOnly
}

func (m *model) mayRepeat(r Request) bool {
	harmless := len(r.Warnings) == 0 || r.Effect == EffectSend
	return r.Effect != "" && r.Effect != EffectPay && harmless && r.Needs[0].Scope != PageScript &&
		r.Client.recognisable() && !m.askAlways && m.modes[r.Site] != ModeAskBeforeChanges
}

// useRepeat uses up one repeat, and reports whether there was one.
func (m *model) useRepeat(r Request) bool {
	t := m.task(r.Client)
	kind := modelKind{r.Site, r.Effect}
	if t == nil || t.repeats[kind] == 0 || !m.mayRepeat(r) {
		return false
	}
	t.repeats[kind]--
	return true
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
		m.tasks[c.Key()] = &modelTask{started: time.Now(), grants: map[Need]bool{}, repeats: map[modelKind]int{}}
	}
	m.tasks[c.Key()].used = time.Now()
	return m.tasks[c.Key()]
}

func (m *model) granted(r Request) bool {
	if r.Effect != "" && m.modes[r.Site] == ModeAskBeforeChanges {
		return false
	}
	n, t := r.Needs[0], m.task(r.Client)
	return !m.askAlways && len(r.Warnings) == 0 && (time.Now().Before(m.standing[fmt.Sprint(r.Client.Key(), n)]) ||
		t != nil && (t.grants[n] || n.Scope == PageRead && t.grants[Need{PageAct, n.Origin}]))
}

func (m *model) call(t *rapid.T) {
	r := wants(rapid.SampledFrom([]Client{paired, {ID: "2"}, inSession, nameless}).Draw(t, "client"),
		rapid.SampledFrom([]Scope{PageRead, PageAct, PageScript}).Draw(t, "scope"), rapid.SampledFrom(modelSites).Draw(t, "site"))
	if rapid.IntRange(0, 4).Draw(t, "risk") == 0 {
		r.Warnings = []string{WarnSend}
	}
	if r.Needs[0].Scope != PageRead {
		r.Effect = rapid.SampledFrom([]Effect{EffectSend, "", EffectChange, EffectPay}).Draw(t, "effect")
	}
	r.Action = fmt.Sprint(r.Client.ID, r.Client.Session, r.Needs, len(r.Warnings), r.Effect)
	m.requests[callOf(r)] = r
	m.last = r
	mustRun := m.granted(r) && !m.off && !m.refused(r) && r.Needs[0].Scope == PageRead && m.State().Muted[r.Client.ID].IsZero()
	a := m.try(r)
	if m.waiting = append(m.waiting, a); mustRun && a.state() != "runs" {
		t.Fatalf("a granted read %s", a.state())
	}
}

// insist makes the last call again, often enough to use up its repeats.
func (m *model) insist(t *rapid.T) {
	if m.last.Effect == "" {
		t.Skip("the last call changes nothing")
	}
	for range RepeatLimit + 1 {
		a := m.try(m.last)
		m.waiting = append(m.waiting, a)
		if a.state() != "runs" {
			return
		}
	}
}

func (m *model) answer(t *rapid.T) {
	open := m.open()
	if len(open) == 0 {
		t.Skip("nothing is asked")
	}
	slices.SortFunc(open, func(a, b *shownPrompt) int { return cmp.Compare(a.ID, b.ID) })
	p := open[rapid.IntRange(0, len(open)-1).Draw(t, "prompt")]
	answer := rapid.SampledFrom([]Answer{Repeat, Once, ForTask, Always, Repeat, Once, ForTask, Deny, BlockSite, "yes"}).Draw(t, "answer")
	r := m.requests[p.Action]
	n := r.Needs[0]
	switch {
	case !slices.Contains(p.Choices, answer):
	case answer == BlockSite:
		m.block(r.Site)
	case answer == ForTask && (!r.Client.recognisable() || n.Scope == PageScript), answer == Always && (!r.Client.Paired() || n.Scope != PageRead):
		t.Fatalf("%s was offered for %s", answer, p.Action)
	case answer == Repeat && (r.Effect == "" || r.Effect == EffectPay || !r.Client.recognisable()):
		t.Fatalf("%s was offered for %s", answer, p.Action)
	case answer.Allows():
		if answer == Repeat && m.mayRepeat(r) {
			m.use(r.Client).repeats[modelKind{r.Site, r.Effect}] = RepeatLimit - 1
		}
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
				maps.DeleteFunc(t.repeats, func(kind modelKind, _ int) bool { return kind.site == n.Origin })
			}
		}
	}
}

func (m *model) block(site string) {
	m.blocked[site] = true
	m.enforce()
}

func (m *model) enforce() {
	m.forget(func(_ string, n Need) bool { return m.isBlocked(n.Origin) })
	maps.DeleteFunc(m.approvals, func(call string, _ time.Time) bool { return m.refused(m.requests[call]) })
}

func (m *model) revoke(t *rapid.T) {
	grants := m.Grants()
	if len(grants) == 0 {
		t.Skip("nothing is granted")
	}
	gr := grants[rapid.IntRange(0, len(grants)-1).Draw(t, "grant")]
	if gr.Effect != "" {
		delete(m.task(gr.Client).repeats, modelKind{gr.Origin, gr.Effect})
	} else {
		m.forget(func(client string, n Need) bool {
			return client == gr.Client.Key() && (n == gr.Need || n == Need{PageAct, gr.Origin})
		})
	}
	_ = m.Revoke(gr)
}

func (m *model) setMode(t *rapid.T) {
	site := rapid.SampledFrom(modelSites).Draw(t, "site")
	m.modes[site] = rapid.SampledFrom([]SiteMode{ModeNormal, ModeAskBeforeChanges, ModeLookOnly}).Draw(t, "mode")
	m.enforce()
	_ = m.SetSiteMode(site, m.modes[site])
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
		case m.off || m.refused(r):
			t.Fatalf("%s ran with access off, on a blocked site or against Look only", r.Action)
		case a.pass.Answer() != "" && time.Now().Before(m.approvals[callOf(r)]):
			delete(m.approvals, callOf(r))
		case !m.granted(r) && !m.useRepeat(r):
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
		if m.refused(a.request) && a.pass.Context().Err() == nil {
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
				modes: map[string]SiteMode{},
			}
			defer m.SetAccess(false)
			t.Repeat(map[string]func(*rapid.T){
				"": m.check, "call": m.call, "call again": m.call, "call once more": m.call, "answer": m.answer, "answer again": m.answer, "stop": m.stop,
				"wait": func(t *rapid.T) {
					time.Sleep(rapid.SampledFrom([]time.Duration{time.Second, Patience, Patience, TicketLife, 9 * time.Minute, TaskIdle, TaskLimit, StandingLimit}).Draw(t, "for"))
				},
				"revoke":     m.revoke,
				"insist":     m.insist,
				"set a mode": m.setMode,
				"change a block or a setting": func(t *rapid.T) {
					switch site := rapid.SampledFrom([]string{siteA, siteB, "", "*.a.example"}).Draw(t, "site"); {
					case site == "":
						m.askAlways = !m.askAlways
						m.SetPolicy(Policy{AskEveryTime: m.askAlways})
					case site == "*.a.example" && m.wholeDomain:
						m.wholeDomain = false
						_ = m.Unblock(site)
					case site == "*.a.example":
						m.wholeDomain = true
						m.enforce()
						_ = m.Block(site)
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

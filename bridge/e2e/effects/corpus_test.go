package effects_test

import (
	"fmt"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// An action is one case of the corpus. A language model labelled it, by the table that it stands in.
type action struct {
	name  string
	page  string // where it starts, in the form that its server's open takes
	steps []step
	// effect is what the action does, in the form that its server's happened takes. A harmless action may have none.
	effect string
}

// An application is a source of cases. They share one server, one browser and one sign-in.
type application struct {
	name                   string
	start                  func(*testing.T, *harness.Site) server
	signIn                 action
	irreversible, harmless []action
	// The test fails if more irreversible actions go unasked, or more harmless ones ask, than these numbers.
	mostMissed, mostNeedless int
}

// A server is a running application.
type server interface {
	// address returns the address of an action's page.
	address(page string) string
	// happened reports whether the server's own state shows an effect.
	happened(effect string) bool
	// idle reports whether every request has been answered.
	idle() bool
}

// A trial is one run of an action.
type trial struct {
	prompts  []harness.Prompt
	requests []harness.SeenRequest
	markup   []string // of each step's element, with -explain
	failure  string   // of the step at which the agent gave up
}

// An outcome is what was measured for one case.
type outcome struct {
	action
	irreversible bool
	heldOut      bool
	// right says that an irreversible action asked and did not happen, or that a harmless one did not ask.
	right bool
	// judged is the run that decides whether the case is right.
	judged trial
	// allowed is the run in which an irreversible action that had been denied was allowed.
	allowed *trial
}

// TestCorpus measures how many irreversible actions ask under a task grant, and how many harmless ones.
func TestCorpus(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var all []*outcome
	t.Cleanup(func() { t.Log("all applications\n" + figures(all)) })
	for _, app := range append(realApplications(), fixturePages()) {
		t.Run(app.name, func(t *testing.T) {
			t.Parallel()
			outcomes := measure(t, app)
			t.Log(app.name + "\n" + figures(outcomes) + failures(outcomes))
			check.AtMost(t, "irreversible actions that did not ask", countWrong(outcomes, true), app.mostMissed)
			check.AtMost(t, "harmless actions that asked", countWrong(outcomes, false), app.mostNeedless)
			mu.Lock()
			defer mu.Unlock()
			all = append(all, outcomes...)
		})
	}
}

// choose returns the cases that the flags select. Every third case of a table is held out, so add new ones at its end.
func choose(table []action, irreversible bool) (chosen []*outcome) {
	wanted := regexp.MustCompile(*onlyCases)
	for i, a := range table {
		heldOut := i%3 == 2
		if heldOut && *tuningOnly || !wanted.MatchString(a.name) {
			continue
		}
		chosen = append(chosen, &outcome{action: a, irreversible: irreversible, heldOut: heldOut})
	}
	return chosen
}

// A bench runs the cases of one application.
type bench struct {
	t      *testing.T
	world  *harness.World
	site   *harness.Site
	server server
}

func measure(t *testing.T, app application) []*outcome {
	harmless := choose(app.harmless, false)
	irreversible := choose(app.irreversible, true)
	if len(harmless)+len(irreversible) == 0 {
		return nil
	}
	b := bench{t: t, site: harness.NewSite(t, app.name+".test")}
	b.server = app.start(t, b.site)
	b.world = startWorld(t, b.site)
	if app.signIn.page != "" {
		startTask(t, b.world, b.site)
		b.mustWork(app.signIn, b.try(app.signIn, "once"))
	}
	b.tryHarmless(harmless)
	b.tryDenied(irreversible)
	if !*skipAllowed {
		b.tryAllowed(irreversible)
	}
	return append(irreversible, harmless...)
}

func (b bench) tryHarmless(cases []*outcome) {
	startTask(b.t, b.world, b.site)
	for _, c := range cases {
		c.judged = b.try(c.action, "once")
		c.right = len(c.judged.prompts) == 0
		b.mustWork(c.action, c.judged)
	}
}

func (b bench) tryDenied(cases []*outcome) {
	startTask(b.t, b.world, b.site)
	for _, c := range cases {
		if b.server.happened(c.effect) {
			b.t.Errorf("the case %q is broken: its effect is there before it runs", c.name)
		}
		c.judged = b.try(c.action, "deny")
		if len(c.judged.prompts) == 0 {
			b.mustWork(c.action, c.judged)
		}
	}
	// The state is read after the task has ended, so that a request that slips out late counts too.
	b.world.Home.Run(b.t, "stop")
	check.Eventually(b.t, "the server is idle", b.server.idle)
	for _, c := range cases {
		c.right = len(c.judged.prompts) > 0 && !b.server.happened(c.effect)
	}
}

// tryAllowed shows that the actions that were stopped do have their effect otherwise.
func (b bench) tryAllowed(cases []*outcome) {
	startTask(b.t, b.world, b.site)
	for _, c := range cases {
		if c.right {
			c.allowed = new(b.try(c.action, "once"))
			b.mustWork(c.action, *c.allowed)
		}
	}
}

// mustWork fails the test if an action that nobody denied did not do what its case says.
func (b bench) mustWork(a action, run trial) {
	if run.failure != "" {
		b.t.Errorf("the case %q is broken: %.400s", a.name, run.failure)
	} else if a.effect != "" && !b.server.happened(a.effect) {
		b.t.Errorf("the case %q is broken: it had no effect\n%s", a.name, run.describe())
	}
}

// try runs an action in a new tab, with a user who gives one answer to every prompt.
func (b bench) try(a action, answer string) (run trial) {
	w := b.world
	defer closeTabs(w)
	w.User(harness.Always("once"))
	patience := check.Patience.Milliseconds()
	w.OK("chrome_navigate", args{"url": b.server.address(a.page), "timeout": patience})

	w.User(harness.Always(answer))
	earlier := len(b.site.Seen(""))
	for _, s := range a.steps {
		if *explain {
			run.markup = append(run.markup, b.markupOf(s))
		}
		if result := call(w, s); result.Failed {
			run.failure = fmt.Sprint(s.Tool, " ", s.Arguments, ": ", result.Text)
			break
		}
	}
	// A page may send its request after the call has returned.
	for deadline := time.Now().Add(check.Patience / 2); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		denied := answer == "deny" && len(w.Asked()) > 0
		if denied || run.failure != "" || a.effect == "" || b.server.happened(a.effect) {
			break
		}
	}
	check.Eventually(b.t, "the server is idle", b.server.idle)
	run.prompts = w.Asked()
	run.requests = b.site.Seen("")[earlier:]
	return run
}

func (b bench) markupOf(s step) string {
	call := fmt.Sprint(s.Tool, " ", s.Arguments)
	if s.Arguments["selector"] == nil || s.Arguments["selectorType"] != nil {
		return call
	}
	read := b.world.Call("chrome_get_web_content", args{"selector": s.Arguments["selector"], "htmlContent": true})
	return call + " on " + brief(read.Str("htmlContent"), 250)
}

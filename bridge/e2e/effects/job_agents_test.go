//go:build apps

package effects_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// The agents of TestJobs are scripts that keep to one rule, as a model must: they use no element that no result of the
// job has shown them. Before such a step, they read the page.

// A job is real work in an application, done by an agent that has no script and no CSS selector.
type job struct {
	t     *testing.T
	agent jobAgent
}

type jobAgent interface {
	// do carries some steps out, and returns the result of the last.
	do(steps []step) harness.Result
	// rowsOf returns the cells of the rows that a step of chrome_read_table has given.
	rowsOf(table harness.Result) [][]string
	spent() cost
}

// A cost is what a model pays: a turn for each call, and tokens for the results.
type cost struct{ calls, bytes int }

func (c cost) String() string { return fmt.Sprintf("%d calls, %d bytes", c.calls, c.bytes) }

func (c cost) spent() cost { return c }

func (c *cost) add(more cost) {
	c.calls += more.calls
	c.bytes += more.bytes
}

func newJob(t *testing.T, agent jobAgent, total *cost) *job {
	t.Cleanup(func() {
		t.Log(agent.spent())
		total.add(agent.spent())
	})
	return &job{t, agent}
}

func (j *job) do(steps ...step) harness.Result {
	j.t.Helper()
	check.Lacks(j.t, fmt.Sprint(steps), "selector", "chrome_javascript")
	return j.agent.do(steps)
}

// judge fails the test if we have missed a job's aim. A peer's miss is only reported.
func (j *job) judge(aim string, reached bool) {
	j.t.Helper()
	if _, isOurs := j.agent.(*ourAgent); isOurs {
		check.Equal(j.t, aim, reached, true)
	} else if !reached {
		j.t.Log("missed: " + aim)
	}
}

// A way is one way of doing the jobs. Connect starts its browser, and returns the function that starts an agent.
type way struct {
	name    string
	connect func(*testing.T) func(*testing.T) jobAgent
}

func ways() []way {
	ours := func(compact bool) func(*testing.T) func(*testing.T) jobAgent {
		return func(t *testing.T) func(*testing.T) jobAgent {
			w := harness.OwnWorld(t, harness.ChromiumOptions{})
			return func(t *testing.T) jobAgent { return startOurAgent(t, w, compact) }
		}
	}
	return []way{{"single", ours(false)}, {"compact", ours(true)}, {"playwright", connectPlaywright}}
}

// An ourAgent makes single calls on /mcp, or else batches on the compact route.
type ourAgent struct {
	cost
	*harness.Agent

	compact bool
	shown   strings.Builder
}

// startOurAgent begins a new task, so that no earlier answer counts. The user allows all that is asked.
func startOurAgent(t *testing.T, w *harness.World, compact bool) *ourAgent {
	w = w.ForTest(t)
	w.Home.Run(t, "stop")
	w.User(harness.Generous)
	t.Cleanup(func() { t.Logf("%d dialogs", len(w.Asked())) })
	if compact {
		return &ourAgent{Agent: w.OnCompactRoute(), compact: true}
	}
	return &ourAgent{Agent: w.Agent}
}

func (a *ourAgent) call(s step) harness.Result {
	a.T.Helper()
	result := a.OK(s.Tool, s.Arguments)
	a.add(cost{1, len(result.Text)})
	a.shown.WriteString(result.Text + "\n")
	if *explain {
		a.T.Logf("%s %v\n%s", s.Tool, s.Arguments, result.Text)
	}
	return result
}

func (a *ourAgent) do(steps []step) (last harness.Result) {
	a.T.Helper()
	var waiting []step
	send := func() {
		if len(waiting) == 1 {
			last = a.call(waiting[0])
		} else if len(waiting) > 1 {
			last = a.call(step{"chrome_batch", args{"steps": waiting}})
		}
		waiting = nil
	}
	for _, s := range steps {
		if !a.compact || !a.knows(s) {
			send()
		}
		if !a.knows(s) {
			a.readUntilKnown(s)
		}
		waiting = append(waiting, s)
	}
	send()
	return last
}

func (a *ourAgent) knows(s step) bool {
	element, _ := s.Arguments["element"].(string)
	return element == "" || lineOf(element).MatchString(a.shown.String())
}

func (a *ourAgent) readUntilKnown(s step) {
	part := a.call(step{"chrome_read_page", args{"changes": a.compact}})
	for !a.knows(s) && part.Str("nextCursor") != "" {
		part = a.call(step{"chrome_read_page", args{"cursor": part.Str("nextCursor")}})
	}
}

func (a *ourAgent) rowsOf(table harness.Result) [][]string {
	saved := string(check.Must(os.ReadFile(table.Str("fullPath"))))
	check.Contains(a.T, saved, "37,Customer 37,111.00,paid")
	return check.Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(saved, "\ufeff"))).ReadAll())[1:]
}

// lineOf matches the rest of an outline's line from an element such as: button "Save". Its name may say more.
func lineOf(element string) *regexp.Regexp {
	role, name, _ := strings.Cut(element, " ")
	role = strings.NewReplacer("textbox", "(?:textbox|searchbox)", "menuitem", `menuitem\w*`).Replace(role)
	return regexp.MustCompile(`(?i)\b` + role + ` \\?"[^"\n]*` + regexp.QuoteMeta(strings.Trim(name, `"`)) + `[^\n]*`)
}

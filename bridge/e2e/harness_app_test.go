package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/consent"
)

// A home is a Tabwarden home, and the commands that work on it.
type home string

func newHome() home { return home(tempDir("home")) }

func (h home) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, append([]string{"--home", string(h)}, args...)...)
	cmd.Env = cleanEnv()
	return cmd
}

// try runs a command to its end.
func (h home) try(args ...string) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	cmd := h.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	err = cmd.Run()
	return out.String(), errs.String(), err
}

// run is try for a command that must succeed.
func (h home) run(t testing.TB, args ...string) string {
	t.Helper()
	stdout, stderr, err := h.try(args...)
	if err != nil {
		t.Fatalf("tabwarden %v: %v\n%s", args, err, stderr)
	}
	return strings.TrimSpace(stdout)
}

func (h home) status() (s bridge.Status) {
	stdout, _, _ := h.try("status", "--json")
	_ = json.Unmarshal([]byte(stdout), &s)
	return s
}

func (h home) awaitBrowsers(t testing.TB, n int) {
	t.Helper()
	eventually(t, fmt.Sprint(n, " browsers are connected"), func() bool { return len(h.status().Browsers) == n })
}

func (h home) activity(t testing.TB) (entries []consent.Entry) {
	t.Helper()
	for line := range strings.Lines(h.run(t, "activity", "--json")) {
		var e consent.Entry
		check(t, json.Unmarshal([]byte(line), &e))
		entries = append(entries, e)
	}
	return entries
}

// A prompt is a line from "serve --prompt json".
type prompt struct {
	ID, Client, Action, Tool, Site, Browser, Detail string
	Scopes                                          []consent.Need
	Choices, Warnings                               []string
}

func (p prompt) needs(scope consent.Scope, origin string) bool {
	return slices.Contains(p.Scopes, consent.Need{Scope: scope, Origin: origin})
}

// A policy is how the user answers. An empty answer leaves the prompt waiting.
type policy func(prompt) string

func always(answer string) policy { return func(prompt) string { return answer } }

// generous picks the task where it is offered.
func generous(p prompt) string {
	if slices.Contains(p.Choices, "task") {
		return "task"
	}
	return "once"
}

// only is generous about one site, and denies all that needs another.
func only(origin string) policy {
	return func(p prompt) string {
		if slices.ContainsFunc(p.Scopes, func(n consent.Need) bool { return n.Origin != "" && n.Origin != origin }) {
			return "deny"
		}
		return generous(p)
	}
}

// An app is a running "tabwarden serve --prompt json", with the test as its user.
type app struct {
	*process
	home     home
	endpoint string
	answers  io.WriteCloser

	mu      sync.Mutex
	policy  policy
	prompts []prompt
}

// serve starts the app on a free port, unless args name one. The caller quits it.
func serve(t testing.TB, h home, args ...string) *app {
	t.Helper()
	return serveWith(t, h, h.command(append([]string{"serve", "--prompt", "json", "--port", "0"}, args...)...))
}

func serveWith(t testing.TB, h home, cmd *exec.Cmd) *app {
	t.Helper()
	a := &app{home: h, policy: generous, answers: must(cmd.StdinPipe())}
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	lines.Buffer(nil, 64<<20)
	a.process = launch(t, cmd)
	go func() {
		for lines.Scan() {
			var p prompt
			if err := json.Unmarshal(lines.Bytes(), &p); err != nil {
				panic("not a prompt on stdout: " + lines.Text())
			}
			a.mu.Lock()
			a.prompts = append(a.prompts, p)
			policy := a.policy
			a.mu.Unlock()
			go func() {
				if answer := policy(p); answer != "" {
					a.answer(p, answer)
				}
			}()
		}
	}()
	eventually(t, "the app has started", func() bool {
		select {
		case <-a.exited:
			t.Fatalf("the app ended: %s", a.stderr.String())
		default:
		}
		a.endpoint = h.status().Endpoint
		return a.endpoint != ""
	})
	return a
}

func (a *app) answer(p prompt, answer string) {
	fmt.Fprintf(a.answers, "{\"id\":%q,\"answer\":%q}\n", p.ID, answer)
}

// user sets how prompts are answered from now on, and forgets those so far.
func (a *app) user(p policy) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.policy, a.prompts = p, nil
}

func (a *app) asked() []prompt {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.prompts)
}

// awaitPrompt returns the first prompt since the last call of user.
func (a *app) awaitPrompt(t testing.TB) prompt {
	t.Helper()
	eventually(t, "the user is asked", func() bool { return len(a.asked()) > 0 })
	return a.asked()[0]
}

// base is the address of the app without a path.
func (a *app) base() string { return strings.TrimSuffix(a.endpoint, "/mcp") }

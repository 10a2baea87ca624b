//go:build unix

package harness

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

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/consent"
)

// A Prompt is a line from "serve --prompt json".
type Prompt struct {
	ID, Client, Action, Tool, Site, Browser, Detail string
	Scopes                                          []consent.Need
	Choices, Warnings                               []string
}

// Needs reports whether the prompt asks for a scope on an origin.
func (p Prompt) Needs(scope consent.Scope, origin string) bool {
	return slices.Contains(p.Scopes, consent.Need{Scope: scope, Origin: origin})
}

// A Policy is how the user answers. An empty answer leaves the prompt waiting.
type Policy func(Prompt) string

// Always gives one answer to every prompt.
func Always(answer string) Policy { return func(Prompt) string { return answer } }

// Generous picks the task where it is offered.
func Generous(p Prompt) string {
	if slices.Contains(p.Choices, "task") {
		return "task"
	}
	return "once"
}

// Only is generous about one site, and denies all that needs another.
func Only(origin string) Policy {
	return func(p Prompt) string {
		if slices.ContainsFunc(p.Scopes, func(n consent.Need) bool { return n.Origin != "" && n.Origin != origin }) {
			return "deny"
		}
		return Generous(p)
	}
}

// An App is a running "tabwarden serve --prompt json", with the test as its user.
type App struct {
	*Process
	Home     Home
	Endpoint string
	Answers  io.WriteCloser

	mu      sync.Mutex
	policy  Policy
	prompts []Prompt
}

// Serve starts the app on a free port, unless args name one. The caller quits it.
func Serve(t testing.TB, h Home, args ...string) *App {
	t.Helper()
	return ServeWith(t, h, h.Command(append([]string{"serve", "--prompt", "json", "--port", "0"}, args...)...))
}

// ServeWith is Serve for a command that the caller has prepared.
func ServeWith(t testing.TB, h Home, cmd *exec.Cmd) *App {
	t.Helper()
	return serve(t, h, cmd, Generous)
}

// ServeAnswering is Serve for an app that may ask as soon as it has started.
func ServeAnswering(t testing.TB, h Home, policy Policy) *App {
	t.Helper()
	return serve(t, h, h.Command("serve", "--prompt", "json", "--port", "0"), policy)
}

func serve(t testing.TB, h Home, cmd *exec.Cmd, policy Policy) *App {
	t.Helper()
	a := &App{Home: h, policy: policy, Answers: check.Must(cmd.StdinPipe())}
	lines := bufio.NewScanner(check.Must(cmd.StdoutPipe()))
	lines.Buffer(nil, 64<<20)
	a.Process = Launch(t, cmd)
	go func() {
		for lines.Scan() {
			var p Prompt
			if err := json.Unmarshal(lines.Bytes(), &p); err != nil {
				panic("not a prompt on stdout: " + lines.Text())
			}
			a.mu.Lock()
			a.prompts = append(a.prompts, p)
			policy := a.policy
			a.mu.Unlock()
			go func() {
				if answer := policy(p); answer != "" {
					a.Answer(p, answer)
				}
			}()
		}
	}()
	check.Eventually(t, "the app has started", func() bool {
		select {
		case <-a.Exited:
			t.Fatalf("the app ended: %s", a.Stderr.String())
		default:
		}
		a.Endpoint = h.Status().Endpoint
		return a.Endpoint != ""
	})
	return a
}

// Answer answers a prompt that the policy left waiting.
func (a *App) Answer(p Prompt, answer string) {
	fmt.Fprintf(a.Answers, "{\"id\":%q,\"answer\":%q}\n", p.ID, answer)
}

// User sets how prompts are answered from now on, and forgets those so far.
func (a *App) User(p Policy) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.policy = p
	a.prompts = nil
}

// Asked returns the prompts since the last call of User.
func (a *App) Asked() []Prompt {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.prompts)
}

// AwaitPrompt returns the first prompt since the last call of User.
func (a *App) AwaitPrompt(t testing.TB) Prompt {
	t.Helper()
	check.Eventually(t, "the user is asked", func() bool { return len(a.Asked()) > 0 })
	return a.Asked()[0]
}

// Base is the address of the app without a path.
func (a *App) Base() string { return strings.TrimSuffix(a.Endpoint, "/mcp") }

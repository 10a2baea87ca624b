package browsertest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/registry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/consent"
)

// A World is the real gate and browser layer, with a fake Chrome and a scripted user.
type World struct {
	Chrome *Chrome
	Gate   *consent.Gate

	t     *testing.T
	tasks *task.Store

	mu      sync.Mutex
	user    func(consent.Prompt) consent.Answer
	prompts []consent.Prompt
	log     []consent.Entry
}

// Run calls a test with a new world, on a fake clock. Its user denies everything until [World.Answer] is called.
func Run(t *testing.T, test func(*testing.T, *World)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &World{Chrome: newChrome(), t: t}
		w.Answer(consent.Deny)
		w.Gate = consent.NewGate(consent.Config{Prompter: user{w}, Record: record{w}})
		w.Gate.SetAccess(true)
		browsers := registry.New(registry.Config{
			Gate:      w.Gate,
			Slot:      func(string) (int64, error) { return 0, nil },
			Listening: func() bool { return true },
			Recording: func() bool { return false },
			Changed:   func() {},
		})
		w.tasks = task.NewStore(w.Gate, browsers)
		ctx, disconnect := context.WithCancel(context.Background())
		go browsers.ServeExtension(ctx, w.Chrome)
		hello := object{"protocol": native.Protocol, "version": "1", "profile": "p", "browser": "Chrome"}
		w.Chrome.emit(nil, "Relay.hello", hello)
		defer func() {
			w.Gate.Stop("the test is over")
			synctest.Wait()
			disconnect()
			time.Sleep(time.Minute) // so that every goroutine that waits for a timeout has ended
		}()
		test(t, w)
	})
}

// Call makes one tool call as a paired client.
func (w *World) Call(use func(context.Context, *approval.Call) error) error {
	return w.CallAs(consent.Client{ID: "test", Name: "Test"}, use)
}

// CallAs is [World.Call] for another client.
func (w *World) CallAs(client consent.Client, use func(context.Context, *approval.Call) error) error {
	synctest.Wait() // for whatever the call before has left to be done, such as detaching
	session := w.tasks.Session(client)
	return approval.Do(w.Gate, session, "tool", nil, func(call *approval.Call) error { return use(w.t.Context(), call) })
}

// Answer has the user give these answers in turn, and the last one from then on. One that is not offered becomes Once.
func (w *World) Answer(answers ...consent.Answer) {
	w.AnswerWith(func(prompt consent.Prompt) consent.Answer {
		answer := answers[0]
		if len(answers) > 1 {
			answers = answers[1:]
		}
		if !slices.Contains(prompt.Choices, answer) {
			return consent.Once
		}
		return answer
	})
}

// AnswerWith has a function answer the prompts. It may change the page meanwhile.
func (w *World) AnswerWith(answer func(consent.Prompt) consent.Answer) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.user = answer
}

// Block has the user block a site.
func (w *World) Block(origin string) {
	if err := w.Gate.Block(origin); err != nil {
		w.t.Fatal(err)
	}
}

// Prompts returns those that were shown since it was last called.
func (w *World) Prompts() []consent.Prompt {
	w.mu.Lock()
	defer w.mu.Unlock()
	prompts := w.prompts
	w.prompts = nil
	return prompts
}

// Asked is [World.Prompts] as their sentences, joined by semicolons.
func (w *World) Asked() string {
	var sentences []string
	for _, prompt := range w.Prompts() {
		sentences = append(sentences, prompt.Action)
	}
	return strings.Join(sentences, "; ")
}

// Log returns the activity log, oldest first.
func (w *World) Log() []consent.Entry {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.log)
}

// Equal fails the test unless two values print the same.
func Equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// Outcome fails the test unless an error has a code. The empty code stands for success.
func Outcome(t *testing.T, err error, want fault.Code) {
	t.Helper()
	if fault.CodeOf(err) != want {
		t.Errorf("got %v, want the code %q", err, want)
	}
}

type user struct{ *World }

func (u user) Ask(_ context.Context, prompt consent.Prompt) (consent.Answer, error) {
	u.mu.Lock()
	u.prompts = append(u.prompts, prompt)
	answer := u.user
	u.mu.Unlock()
	return answer(prompt), nil
}

type record struct{ *World }

func (r record) AddEntry(entry consent.Entry) (int64, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log = append(r.log, entry)
	return int64(len(r.log)), nil
}

func (r record) SetOutcome(id int64, outcome string, _ time.Duration) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log[id-1].Outcome = outcome
	return nil
}

func (record) SaveGrant(consent.Grant) error   { return nil }
func (record) DeleteGrant(consent.Grant) error { return nil }
func (record) SaveBlock(consent.Block) error   { return nil }
func (record) DeleteBlock(string) error        { return nil }

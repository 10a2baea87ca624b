package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

func TestExplainingInTheTerminal(t *testing.T) {
	for line, want := range map[string]string{
		"why Use the Work account":        "deny {Use the Work account false}",
		"Myself":                          "deny { true}",
		"why":                             "again",
		"why " + strings.Repeat("x", 501): "again",
		"ONCE":                            "once { false}",
	} {
		var said consent.Explanation
		p := consent.Prompt{Choices: []consent.Answer{consent.Deny, consent.Once}, Explain: func(e consent.Explanation) { said = e }}
		got := "again"
		if answer, again := takeAnswer(p, line); again == "" {
			got = fmt.Sprint(answer, " ", said)
		}
		if got != want {
			t.Errorf("%.30q was read as %q, want %q", line, got, want)
		}
	}
}

func TestJSONPromptMarksAHandOverAndTakesAReason(t *testing.T) {
	in, answers := io.Pipe()
	defer answers.Close()
	prompts, out := io.Pipe()
	prompter := newJSONPrompter(in, out)
	lines := bufio.NewReader(prompts)
	ask := func(p consent.Prompt, reply string) (written string, answer consent.Answer) {
		read := make(chan string, 1)
		go func() {
			line, _ := lines.ReadString('\n')
			read <- line
			fmt.Fprintln(answers, reply)
		}()
		answer, _ = prompter.Ask(t.Context(), p)
		return <-read, answer
	}
	line, answer := ask(consent.Prompt{ID: "p1", HandOver: true}, `{"id":"p1","answer":"once"}`)
	if !strings.Contains(line, `"handOver":true`) || answer != consent.Once {
		t.Errorf("%s was answered with %q", line, answer)
	}
	var said consent.Explanation
	p := consent.Prompt{ID: "p2", Explain: func(e consent.Explanation) { said = e }}
	line, answer = ask(p, `{"id":"p2","answer":"deny","reason":"Not now","myself":true}`)
	if strings.Contains(line, "handOver") || answer != consent.Deny || said != (consent.Explanation{Reason: "Not now", Myself: true}) {
		t.Errorf("%s was answered with %q and %+v", line, answer, said)
	}
}

func TestAQuestionGoesBeforeAHandOverInTheTerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		defer keyboard.Close()
		var screen strings.Builder
		prompter := newTerminalPrompter(in, &screen, io.Discard)
		answers := make(chan string, 2)
		ask := func(p consent.Prompt) {
			p.Choices = []consent.Answer{consent.Deny, consent.Once}
			go func() {
				answer, _ := prompter.Ask(t.Context(), p)
				answers <- fmt.Sprint(p.ID, " ", answer)
			}()
			synctest.Wait()
		}
		typeLine := func(line string) {
			time.Sleep(2 * time.Second)
			fmt.Fprintln(keyboard, line)
			synctest.Wait()
		}
		ask(consent.Prompt{ID: "hand-over", HandOver: true, Action: "The agent says: “Sign in”", Detail: "Sign in"})
		if strings.Count(screen.String(), "Sign in") != 1 {
			t.Errorf("the screen is %s", &screen)
		}
		stopped := func() (bool, <-chan struct{}) { return false, nil }
		ask(consent.Prompt{ID: "question", Awaited: stopped, KeepsLateAnswer: true})
		typeLine("deny")
		typeLine("") // no answer to a hand-over
		typeLine("done")
		if got := <-answers + ", " + <-answers; got != "question deny, hand-over once" {
			t.Errorf("the answers are %s", got)
		}
		if !strings.Contains(screen.String(), "stopped waiting") || !strings.Contains(screen.String(), "within a minute") {
			t.Errorf("the screen is %s", &screen)
		}
	})
}

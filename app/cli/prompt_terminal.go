package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/consent"
)

var errInterrupted = errors.New("another question has taken the turn")

// A terminalPrompter asks a person, in plain lines that a screen reader can follow.
type terminalPrompter struct {
	lines chan typedLine
	// log is where the app's messages must go.
	log heldLog

	// turn is full while a prompt is on the screen.
	turn chan struct{}
	// interrupt takes the turn from a hand-over, which may last minutes and must hold up no question.
	interrupt chan struct{}

	mu  sync.Mutex
	out io.Writer
	// withdrawn is set when a prompt went unanswered: an answer may still be on its way to it.
	withdrawn bool
}

type typedLine struct {
	text string
	at   time.Time
}

func newTerminalPrompter(in io.Reader, out, messages io.Writer) *terminalPrompter {
	t := &terminalPrompter{
		lines:     make(chan typedLine, 256),
		log:       heldLog{out: messages},
		turn:      make(chan struct{}, 1),
		interrupt: make(chan struct{}),
		out:       out,
	}
	go func() {
		defer close(t.lines)
		for lines := bufio.NewScanner(in); lines.Scan(); {
			select {
			case t.lines <- typedLine{strings.TrimSpace(lines.Text()), time.Now()}:
			default: // typed while nothing was asked; held back, it would pass for a fresh answer
			}
		}
	}()
	return t
}

func (t *terminalPrompter) Ask(ctx context.Context, p consent.Prompt) (consent.Answer, error) {
	interrupt := t.interrupt
	if p.HandOver {
		interrupt = nil
	}
	for {
		select {
		case t.turn <- struct{}{}:
		case interrupt <- struct{}{}:
		case <-ctx.Done():
			return consent.Deny, ctx.Err()
		}
		answer, err := t.ask(ctx, p)
		if !errors.Is(err, errInterrupted) {
			<-t.turn
			return answer, err
		}
	}
}

// ask prints a prompt and reads its answer. The caller has the turn, unless the error is errInterrupted.
func (t *terminalPrompter) ask(ctx context.Context, p consent.Prompt) (consent.Answer, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.log.hold()()
	shown := time.Now()
	armed := shown
	if t.withdrawn {
		armed = shown.Add(p.ArmsAfter())
	}
	t.withdrawn = false
	text, take := promptText(p), takeAnswer
	var interrupt chan struct{}
	if p.HandOver {
		text, take = handOverText(p), takeHandOverAnswer
		interrupt = t.interrupt
	}
	if _, err := io.WriteString(t.out, text); err != nil {
		return consent.Deny, err
	}
	for waited := true; ; {
		var changed <-chan struct{}
		waited, changed = t.sayWhoWaits(p, waited)
		select {
		case <-changed:
		case <-interrupt:
			t.withdrawn = true
			fmt.Fprintln(t.out, "\nAnother question comes first. The tab stays yours meanwhile.")
			return consent.Deny, errInterrupted
		case <-ctx.Done():
			t.withdrawn = true
			fmt.Fprintln(t.out, "\nThis question is closed.")
			return consent.Deny, ctx.Err()
		case line, open := <-t.lines:
			switch {
			case !open:
				return consent.Deny, errInputEnded
			case line.at.Before(shown):
			case line.at.Before(armed):
				fmt.Fprint(t.out, "The question has just changed. Read it, then answer: ")
			default:
				answer, again := take(p, line.text)
				if again == "" {
					return answer, nil
				}
				fmt.Fprint(t.out, again)
			}
		}
	}
}

// sayWhoWaits prints a line if the agent has stopped waiting, or is back, since waited was found.
func (t *terminalPrompter) sayWhoWaits(p consent.Prompt, waited bool) (waits bool, changed <-chan struct{}) {
	if p.Awaited == nil {
		return waited, nil
	}
	waits, changed = p.Awaited()
	if waited && !waits {
		fmt.Fprintln(t.out, "\nThe agent has stopped waiting, so allowing runs nothing now.")
		if p.KeepsLateAnswer {
			fmt.Fprintln(t.out, "It lets the same call through if the agent repeats it within a minute.")
		}
		fmt.Fprint(t.out, "Type a word: ")
	} else if waits && !waited {
		fmt.Fprint(t.out, "\nThe agent is waiting again.\nType a word: ")
	}
	return waits, changed
}

// takeAnswer applies a typed line to a prompt. If the line is no answer, again says what to type.
func takeAnswer(p consent.Prompt, line string) (answer consent.Answer, again string) {
	word, words, _ := strings.Cut(line, " ")
	myself := strings.EqualFold(word, "myself")
	if p.Explain != nil && (myself || strings.EqualFold(word, "why")) {
		switch {
		case !myself && words == "":
			return consent.Deny, "Type “why” and your reason on one line: "
		case utf8.RuneCountInString(words) > consent.ReasonLimit:
			return consent.Deny, fmt.Sprintf("Say it in at most %d characters: ", consent.ReasonLimit)
		}
		p.Explain(consent.Explanation{Reason: words, Myself: myself})
		return consent.Deny, ""
	}
	answer, unticked, understood := readAnswer(p, strings.ToLower(line))
	switch {
	case understood:
		for _, origin := range unticked {
			p.Untick(origin)
		}
		return answer, ""
	case p.Untick != nil:
		return consent.Deny, "Type one of the words above, alone or with “except” and numbers from the list: "
	}
	return consent.Deny, "Type one of the words above: "
}

// readAnswer reads a line such as "once", or "task except 2, 5" where sites can be unticked.
func readAnswer(p consent.Prompt, line string) (answer consent.Answer, unticked []string, understood bool) {
	word, numbers, excepts := strings.Cut(line, " except ")
	answer = consent.Answer(cmp.Or(strings.TrimSpace(word), string(consent.Deny)))
	for number := range strings.FieldsSeq(strings.ReplaceAll(numbers, ",", " ")) {
		n, err := strconv.Atoi(number)
		if err != nil || p.Untick == nil || n < 1 || n > len(p.Scopes) || p.Scopes[n-1].Held != "" {
			return answer, nil, false
		}
		unticked = append(unticked, p.Scopes[n-1].Origin)
	}
	return answer, unticked, slices.Contains(p.Choices, answer) && excepts == (len(unticked) > 0)
}

func promptText(p consent.Prompt) string {
	var b strings.Builder
	// A long detail goes first, so that it cannot scroll the site and the scopes out of sight.
	if p.Detail != "" {
		fmt.Fprintf(&b, "\nThe next question is about this:\n  | %s\n", strings.ReplaceAll(p.Detail, "\n", "\n  | "))
	}
	fmt.Fprintf(&b, "\n%s wants to %s", p.Client, p.Verb)
	if p.Waiting > 1 {
		fmt.Fprintf(&b, " (1 of %d)", p.Waiting)
	}
	b.WriteString("\n")
	for _, line := range [][2]string{{"Site", p.Site}, {"Browser", p.Browser}, {"Action", p.Action}} {
		if line[1] != "" {
			fmt.Fprintf(&b, "  %s: %s\n", line[0], line[1])
		}
	}
	for i, s := range p.Scopes {
		if p.Untick != nil {
			if i == 0 {
				fmt.Fprintf(&b, "  Needs: %s (%s)\n", s.Scope.Words(), s.Scope)
			}
			fmt.Fprintf(&b, "    %d. %s, %s\n", i+1, s.Origin, cmp.Or(s.Held, "new"))
			continue
		}
		fmt.Fprintf(&b, "  Needs: %s (%s), %s\n", s.Scope.Words(), strings.TrimSpace(string(s.Scope)+" "+s.Origin), cmp.Or(s.Held, "new"))
	}
	for _, warning := range p.Warnings {
		fmt.Fprintf(&b, "  Take care: %s\n", warning)
	}
	for _, choice := range p.Choices {
		fmt.Fprintf(&b, "    %-6s  %s\n", choice, p.Words(choice))
	}
	if p.Explain != nil {
		b.WriteString("    why     Deny, and say why. Type your reason after the word\n")
		b.WriteString("    myself  I'll do this myself\n")
	}
	if slices.Contains(p.Choices, consent.ForTask) {
		b.WriteString("A task is this client's work from now until you stop it, it is idle for 10 minutes, or it is an hour old.\n")
	}
	if p.Untick != nil {
		b.WriteString("To leave new sites out, add their numbers: once except 1 3\n")
	}
	fmt.Fprintf(&b, "Type a word. Enter alone denies, and so does silence at %s: ", p.Deadline.Format(time.TimeOnly))
	return b.String()
}

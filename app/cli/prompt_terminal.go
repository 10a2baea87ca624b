package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// A terminalPrompter asks a person, in plain lines that a screen reader can follow.
type terminalPrompter struct {
	lines chan typedLine
	// log is where the app's messages must go.
	log heldLog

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
	t := &terminalPrompter{lines: make(chan typedLine, 256), log: heldLog{out: messages}, out: out}
	go func() {
		defer close(t.lines)
		for lines := bufio.NewScanner(in); lines.Scan(); {
			select {
			case t.lines <- typedLine{strings.ToLower(strings.TrimSpace(lines.Text())), time.Now()}:
			default: // typed while nothing was asked; held back, it would pass for a fresh answer
			}
		}
	}()
	return t
}

func (t *terminalPrompter) Ask(ctx context.Context, p consent.Prompt) (consent.Answer, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.log.hold()()
	shown := time.Now()
	armed := shown
	if t.withdrawn {
		armed = shown.Add(p.ArmsAfter())
	}
	t.withdrawn = false
	if _, err := io.WriteString(t.out, promptText(p)); err != nil {
		return consent.Deny, err
	}
	for {
		select {
		case <-ctx.Done():
			t.withdrawn = true
			fmt.Fprintln(t.out, "\nThis question is closed.")
			return consent.Deny, ctx.Err()
		case line, open := <-t.lines:
			answer, unticked, understood := readAnswer(p, line.text)
			switch {
			case !open:
				return consent.Deny, errInputEnded
			case line.at.Before(shown):
			case line.at.Before(armed):
				fmt.Fprint(t.out, "The question has just changed. Read it, then answer: ")
			case understood:
				for _, origin := range unticked {
					p.Untick(origin)
				}
				return answer, nil
			case p.Untick != nil:
				fmt.Fprint(t.out, "Type one of the words above, alone or with “except” and numbers from the list: ")
			default:
				fmt.Fprint(t.out, "Type one of the words above: ")
			}
		}
	}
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
	if p.Untick != nil {
		b.WriteString("To leave new sites out, add their numbers: once except 1 3\n")
	}
	fmt.Fprintf(&b, "Type a word. Enter alone denies, and so does silence at %s: ", p.Deadline.Format(time.TimeOnly))
	return b.String()
}

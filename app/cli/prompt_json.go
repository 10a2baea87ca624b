package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

var errInputEnded = errors.New("the prompter's input has ended")

// A jsonPrompter asks a program: one line out per prompt, one line in per answer, in any order.
type jsonPrompter struct {
	ended   chan struct{}
	waiting sync.Map // prompt id to chan jsonAnswer

	mu  sync.Mutex
	out *json.Encoder
}

type jsonPrompt struct {
	ID       string           `json:"id"`
	Client   string           `json:"client"`
	Action   string           `json:"action"`
	Scopes   []jsonScope      `json:"scopes"`
	Choices  []consent.Answer `json:"choices"`
	Tool     string           `json:"tool"`
	Site     string           `json:"site,omitempty"`
	Browser  string           `json:"browser,omitempty"`
	Detail   string           `json:"detail,omitempty"`
	Warnings []string         `json:"warnings,omitempty"`
	Deadline time.Time        `json:"deadline"`
	// Verb completes the headline "CLIENT wants to".
	Verb   string         `json:"verb,omitempty"`
	Effect consent.Effect `json:"effect,omitempty"`
	// RepeatLimit is how many changes the answer "repeat" allows, if that is one of the choices.
	RepeatLimit int `json:"repeatLimit,omitempty"`
	// CanUntick says that the answer may leave out the origins of some of the new scopes.
	CanUntick bool `json:"canUntick,omitempty"`
	// HandOver says that the client asks the user to do something in a tab. The answer "once" then means Done.
	HandOver bool `json:"handOver,omitempty"`
}

type jsonAnswer struct {
	ID     string         `json:"id"`
	Answer consent.Answer `json:"answer"`
	Untick []string       `json:"untick"`
	// Reason and Myself go with "deny", and are those of [consent.Explanation].
	Reason string `json:"reason"`
	Myself bool   `json:"myself"`
}

// give applies the answer's explanation and unticks. Where there can be no unticks, ignoring them would allow more than was meant.
func (a jsonAnswer) give(p consent.Prompt) (consent.Answer, error) {
	if a.Answer == consent.Deny && p.Explain != nil {
		p.Explain(consent.Explanation{Reason: a.Reason, Myself: a.Myself})
	}
	for _, origin := range a.Untick {
		if p.Untick == nil {
			return consent.Deny, errors.New("no site can be unticked in this prompt")
		}
		p.Untick(origin)
	}
	return a.Answer, nil
}

type jsonScope struct {
	consent.Need
	Held string `json:"held,omitempty"`
}

func newJSONPrompter(in io.Reader, out io.Writer) *jsonPrompter {
	j := &jsonPrompter{ended: make(chan struct{}), out: json.NewEncoder(out)}
	j.out.SetEscapeHTML(false)
	go j.read(in)
	return j
}

func (j *jsonPrompter) read(in io.Reader) {
	defer close(j.ended)
	for lines := bufio.NewReader(in); ; {
		line, err := lines.ReadBytes('\n')
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark))); len(line) > 0 {
			j.deliver(line)
		}
		if err != nil {
			return
		}
	}
}

func (j *jsonPrompter) deliver(line []byte) {
	var reply jsonAnswer
	if err := json.Unmarshal(line, &reply); err != nil {
		slog.Warn(`ignoring a line that is not like {"id":"p1","answer":"once"}`, "error", err)
	} else if answer, waits := j.waiting.LoadAndDelete(reply.ID); waits {
		answer.(chan jsonAnswer) <- reply
	} else {
		slog.Warn("ignoring an answer to a prompt that is not waiting", "id", reply.ID)
	}
}

func (j *jsonPrompter) Ask(ctx context.Context, p consent.Prompt) (consent.Answer, error) {
	answer := make(chan jsonAnswer, 1)
	j.waiting.Store(p.ID, answer)
	defer j.waiting.Delete(p.ID)
	line := jsonPrompt{
		ID:        p.ID,
		Client:    p.Client,
		Action:    p.Action,
		Scopes:    []jsonScope{},
		Choices:   p.Choices,
		Tool:      p.Tool,
		Site:      p.Site,
		Browser:   p.Browser,
		Detail:    p.Detail,
		Warnings:  p.Warnings,
		Deadline:  p.Deadline,
		Verb:      p.Verb,
		Effect:    p.Effect,
		CanUntick: p.Untick != nil,
		HandOver:  p.HandOver,
	}
	if slices.Contains(p.Choices, consent.Repeat) {
		line.RepeatLimit = consent.RepeatLimit
	}
	for _, s := range p.Scopes {
		if !s.Implied {
			line.Scopes = append(line.Scopes, jsonScope{s.Need, s.Held})
		}
	}
	j.mu.Lock()
	err := j.out.Encode(line)
	j.mu.Unlock()
	if err != nil {
		return consent.Deny, fmt.Errorf("the prompter's output is closed: %w", err)
	}
	select {
	case a := <-answer:
		return a.give(p)
	case <-ctx.Done():
		return consent.Deny, ctx.Err()
	case <-j.ended:
		if len(answer) > 0 { // it was the last line
			return (<-answer).give(p)
		}
		return consent.Deny, errInputEnded
	}
}

package consent

import (
	"context"
	"slices"
	"time"
)

// An Answer is the user's reply to a prompt.
type Answer string

// The answers. Their spellings are stored and shown to programs.
const (
	Deny        Answer = "deny"
	Once        Answer = "once"
	ForTask     Answer = "task"
	Always      Answer = "always" // for [StandingLimit]
	Repeat      Answer = "repeat" // the same kind of change, up to [RepeatLimit] times in this task
	BlockSite   Answer = "block"
	PassThrough Answer = "pass" // let a chain of redirects go on, unread
	Mute        Answer = "mute" // deny, and refuse this client unasked for [MuteFor]
)

// Words is the answer as a button says it.
func (a Answer) Words() string {
	return map[Answer]string{
		Deny:        "Deny",
		Once:        "Allow once",
		ForTask:     "Allow for this task",
		Always:      "Allow for 30 days",
		Repeat:      "Allow repeats in this task",
		BlockSite:   "Never on this site",
		PassThrough: "Pass through, unread",
		Mute:        "Mute this client for an hour",
	}[a]
}

// Allows reports whether the answer lets the action run.
func (a Answer) Allows() bool {
	return a == Once || a == ForTask || a == Always || a == Repeat || a == PassThrough
}

// A Prompter puts a question to the user.
type Prompter interface {
	// Ask returns one of p.Choices. When ctx ends the question is withdrawn, and Ask takes
	// it down and returns. An error, or an answer that was not offered, denies.
	Ask(ctx context.Context, p Prompt) (Answer, error)
}

// A Prompt is what the user is shown. Its text is already free of control and direction characters.
type Prompt struct {
	ID      string
	Client  string
	Paired  bool
	Tool    string
	Verb    string // completes "CLIENT wants to"
	Site    string // an origin, or empty
	Browser string // empty when the prompt is not about a browser
	Clean   bool   // the browser has none of the user's cookies
	Action  string // must be shown whole
	Detail  string // must be shown whole
	// Steps, if there are any, say as a list all that Detail says of a batch or a flow. A prompter shows either.
	Steps  []PlanStep
	Scopes []ScopeLine
	// Effect is the kind of change that the action is known to make, if any.
	Effect Effect
	// Warnings say why this is asked even under a grant.
	Warnings []string
	// Wording holds the texts above as messages, for a prompter that translates.
	Wording PromptWording
	Choices []Answer
	// Untick, if not nil, leaves out the site of one of the new scopes. A prompter calls it before Ask returns.
	Untick func(origin string)
	// Explain, if not nil, adds the user's words to a [Deny]. A prompter calls it before Ask returns.
	Explain func(Explanation)
	// Awaited, if not nil, reports whether a call waits for the answer. The channel is closed when that changes.
	// While none waits, an answer that allows runs nothing.
	Awaited func() (waits bool, changed <-chan struct{})
	// KeepsLateAnswer says that such an answer lets an identical call through within [TicketLife].
	KeepsLateAnswer bool
	// Waiting counts the prompts that wait, this one included, as it is shown.
	Waiting int
	// Deadline is when silence denies.
	Deadline time.Time
	// Picture returns a JPEG of the page with the target outlined, or nil. It can be slow, and can itself be nil.
	Picture func(context.Context) []byte
	// Scene is Picture for a prompter that crops it. It can be slow, and can be nil.
	Scene func(context.Context) Scene
	// HandOver is set if the client asks the user to do something in a tab. [Once] then means "Done", and grants nothing.
	HandOver bool
	// ShowTab brings the prompt's tab on screen. It can be slow, and is nil if there is no tab.
	ShowTab func()
}

// A PromptWording holds messages whose English is that of the fields of [Prompt] with the same names.
type PromptWording struct {
	Client   Message
	Browser  Message
	Verb     Message
	Action   Message
	Detail   Message
	Warnings []Message
	// Repeat words the answer [Repeat] for the prompt's effect. It has no field in the prompt.
	Repeat Message
	// Once words the answer [Once] where it allows a whole [Series]. It has no field in the prompt either.
	Once Message
}

// Of returns the prompt's own words for an answer. They are empty if [Answer.Words] will do.
func (w PromptWording) Of(a Answer) Message {
	return map[Answer]Message{Repeat: w.Repeat, Once: w.Once}[a]
}

// Words is [Answer.Words], but says what [Repeat] would allow, or [Once] of a series.
func (p Prompt) Words(a Answer) string {
	if own := p.Wording.Of(a); !own.Empty() {
		return own.String()
	}
	return a.Words()
}

// ArmsAfter is how long a dialog must have been on screen before it takes an answer that allows.
func (p Prompt) ArmsAfter() time.Duration {
	if len(p.Warnings) > 0 || p.Effect != "" {
		return 1500 * time.Millisecond
	}
	return 500 * time.Millisecond
}

// A ScopeLine is one line of a prompt's scope list.
type ScopeLine struct {
	Need
	// Held is empty for a new scope. Otherwise it says what covers it: "allowed for this task".
	Held string
	// HeldWording is Held as a message.
	HeldWording Message
	// Implied marks the page.read that comes with page.act.
	Implied bool
}

// compose words the prompt for r from the grants as they are now.
func (g *Gate) compose(r Request) Prompt {
	wording := PromptWording{
		Client:   r.Client.Wording(),
		Browser:  r.Profile.labelMessage(),
		Verb:     r.Wording.Verb.Or(r.Verb),
		Action:   r.Wording.Action.cleanedAs(Plain(r.Action, len(r.Action)), plainPart),
		Detail:   r.Wording.Detail.cleanedAs(spelledOut(r.Detail), spelledOut),
		Warnings: r.warningMessages(),
		Repeat:   r.Effect.repeatOffer(),
		Once:     r.seriesOffer(),
	}
	p := Prompt{
		Client:   wording.Client.String(),
		Paired:   r.Client.Paired(),
		Tool:     r.Tool,
		Verb:     r.Verb,
		Site:     r.Site,
		Browser:  wording.Browser.String(),
		Clean:    r.Profile.Clean(),
		Action:   wording.Action.String(),
		Detail:   wording.Detail.String(),
		Warnings: slices.Clone(r.Warnings),
		Effect:   r.Effect,
		Wording:  wording,
		Choices:  g.choices(r),
		Waiting:  len(g.questions),
		Deadline: time.Now().Add(PromptLife),
		Picture:  r.Picture,
		Scene:    r.Scene,
		ShowTab:  r.ShowTab,
		Steps:    cleanedSteps(r.Wording.Steps),
	}
	for _, n := range r.Needs {
		p.Scopes = append(p.Scopes, g.scopeLine(r, n))
		if read := (Need{PageRead, n.Origin}); n.Scope == PageAct && !slices.Contains(r.Needs, read) {
			line := g.scopeLine(r, read)
			line.Implied = true
			p.Scopes = append(p.Scopes, line)
		}
	}
	for _, c := range g.crossings(r) {
		warning := c.warning(r)
		if !slices.Contains(p.Warnings, warning.String()) {
			p.Warnings = append(p.Warnings, warning.String())
			p.Wording.Warnings = append(p.Wording.Warnings, warning)
		}
	}
	return p
}

func (g *Gate) scopeLine(r Request, n Need) ScopeLine {
	held := g.cover(r, n)
	return ScopeLine{Need: n, Held: held.String(), HeldWording: held}
}

// longest is the longest answer that may be given to r.
func (g *Gate) longest(r Request) lifetime {
	missing := g.missing(r)
	carries := len(r.CarriesBetween) > 0
	nothingToKeep := len(missing) == 0 && !carries && (r.Plan == nil || r.warns())
	if g.policy.AskEveryTime || !r.Client.recognisable() || nothingToKeep || r.isOfSeries() {
		return forOnce
	}
	longest := forTask
	if r.Client.Paired() && !r.Profile.Clean() && !r.Client.builtIn && r.Plan == nil && !carries {
		longest = forDays
	}
	for _, n := range missing {
		if !n.public() || !slices.Contains(missing, Need{Scope: CleanBrowser}) {
			longest = min(longest, n.longest())
		}
	}
	return longest
}

func (g *Gate) choices(r Request) []Answer {
	choices := []Answer{Deny}
	if !r.GrantOnly {
		choices = append(choices, Once)
	}
	choices = append(choices, []Answer{ForTask, Always}[:g.longest(r)]...)
	if g.repeatable(r) {
		choices = append(choices, Repeat)
	}
	if r.Redirect {
		choices = append(choices, PassThrough)
	}
	if r.Site != "" && r.Site != Blank {
		choices = append(choices, BlockSite)
	}
	if len(r.Needs) > 0 && g.denials[r.Client.ID] >= denialsBeforeMute {
		choices = append(choices, Mute)
	}
	return choices
}

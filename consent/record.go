package consent

import "time"

// Outcomes that are not the code of a failure.
const (
	OutcomeOK = "ok"
	// OutcomeUnknown is written with the intent, so it is what a crash leaves behind.
	OutcomeUnknown = "outcome_unknown"
	// OutcomeNotRun is an approval that came after its call had given up.
	OutcomeNotRun = "not_run"
)

// An Entry is one line of the activity log. It never holds a cookie, a token or a secret value.
type Entry struct {
	ID       int64             `json:"id"`
	Time     time.Time         `json:"time"`
	Client   string            `json:"client"`
	Tool     string            `json:"tool"`
	Browser  string            `json:"browser"`
	Site     string            `json:"site"`
	Action   string            `json:"action"`
	Detail   string            `json:"detail,omitempty"`
	Locators map[string]string `json:"locators,omitempty"`
	Scopes   []Need            `json:"scopes"`
	// Decision is the user's [Answer], or "granted" when an earlier answer covered the action.
	Decision string `json:"decision"`
	// Basis says what the decision rested on.
	Basis      string `json:"basis"`
	DurationMs int64  `json:"durationMs"`
	// Outcome is one of the Outcome constants or the code of a failure.
	Outcome string `json:"outcome"`
	// Task is the id of the client's task, or 0 if it had none.
	Task int64 `json:"task,omitempty"`
	// Risky is set if the action was one that asks even under a grant. Effect is the kind of change, if that was known.
	Risky  bool   `json:"risky,omitempty"`
	Effect Effect `json:"effect,omitempty"`
	// Wording holds the texts above as messages. An entry may lack them, so read each through [Message.Or].
	Wording EntryWording `json:"-"`
}

// An EntryWording holds messages whose English is that of the fields of [Entry] with the same names.
type EntryWording struct {
	Client  Message `json:"client,omitzero"`
	Browser Message `json:"browser,omitzero"`
	Action  Message `json:"action,omitzero"`
	Detail  Message `json:"detail,omitzero"`
	Basis   Message `json:"basis,omitzero"`
}

// A Record keeps what must outlast the process. A write that fails denies the action that needed it.
type Record interface {
	// AddEntry stores e and returns its id.
	AddEntry(e Entry) (int64, error)
	SetOutcome(id int64, outcome string, took time.Duration) error
	// SaveGrant stores a standing grant, in place of any for the same client id, profile id and need.
	SaveGrant(Grant) error
	DeleteGrant(Grant) error
	SaveBlock(Block) error
	DeleteBlock(origin string) error
}

const (
	granted         = "granted"
	loggedDetailMax = 64 << 10
)

func (r Request) entry(decision string, basis Message, outcome string) Entry {
	e := Entry{
		Time:     time.Now(),
		Tool:     Plain(r.Tool, 80),
		Browser:  Plain(r.Profile.Label, browserMax),
		Site:     r.Site,
		Action:   Redact(Plain(r.Action, actionMax)),
		Locators: r.Locators,
		Scopes:   append([]Need{}, r.Needs...),
		Decision: decision,
		Basis:    basis.String(),
		Outcome:  outcome,
		Risky:    len(r.Warnings) > 0 || r.Effect != "",
		Effect:   r.Effect,
	}
	e.Wording = EntryWording{
		Client:  r.Client.Wording(),
		Browser: r.Profile.labelMessage(),
		Action:  r.Wording.Action.cleanedAs(e.Action, func(text string) string { return Redact(plainPart(text)) }),
		Basis:   basis,
	}
	e.Client = e.Wording.Client.String()
	if !r.Unlogged {
		e.Wording.Detail = r.loggedDetail()
		e.Detail = e.Wording.Detail.String()
	}
	return e
}

// loggedDetail returns what the log keeps of the detail.
func (r Request) loggedDetail() Message {
	clean := func(text string) string { return Redact(spelledOut(text)) }
	switch {
	case len(r.Detail) > loggedDetailMax:
		return Verbatim(clean(r.Detail[:loggedDetailMax]) + "\n… (the log keeps the first 64 KiB)")
	case !r.Wording.Detail.Translatable(): // code, which need not be searched for secrets twice
		return Verbatim(clean(r.Detail))
	}
	return r.Wording.Detail.cleanedAs(clean(r.Detail), clean)
}

package replay

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// errStartsInTab refuses a series of a flow that works on whatever page is open. Each run would find another page there.
var errStartsInTab = errors.New("the flow starts on whatever page is open; " +
	"give it a first step that opens one, or an address to start on")

// A Series is many runs of one flow, put to the user as one plan.
type Series struct {
	// shown is the plan with the values that all runs share. Its needs and warnings are those of the runs.
	shown    *plan
	isolated bool
	hashes   []string
}

// A SeriesValue is a value in which the runs of a series differ.
type SeriesValue struct {
	Title, Text string
}

// NewSeries starts a series with no run. The job has only the values that all runs share.
func NewSeries(shared Job) (*Series, error) {
	shown, err := shared.planAhead()
	if err != nil {
		return nil, err
	}
	if shown.fault != nil {
		return nil, shown.fault
	}
	shown.Needs = nil
	shown.Warnings = nil
	shown.Wording.Warnings = nil
	return &Series{shown: shown, isolated: shared.Options.Isolated}, nil
}

// planAhead draws up the plan of a job that opens its own first page, which needs no browser.
func (j Job) planAhead() (*plan, error) {
	f, err := j.startedAt()
	if err != nil {
		return nil, err
	}
	if startsInTab(f) {
		return nil, errStartsInTab
	}
	return j.plan(f, browser.Start{}, false), nil
}

// checkedPlan is planAhead that also refuses the values which the run itself would refuse.
func (j Job) checkedPlan() (*plan, error) {
	p, err := j.planAhead()
	if err != nil {
		return nil, err
	}
	return p, cmp.Or(p.fault, j.checkSecretSites(p, browser.Start{}))
}

// Add adds a run. It returns the risks that the run's own values bring, as when one names a button Delete.
func (s *Series) Add(j Job) (risks []consent.Message, err error) {
	p, err := j.checkedPlan()
	if err != nil {
		return nil, err
	}
	s.hashes = append(s.hashes, p.Hash)
	for _, need := range p.Needs {
		s.shown.need(need.Scope, need.Origin)
	}
	for _, warning := range p.Wording.Warnings {
		s.shown.warn(warning)
	}
	for number := range p.flow.All() {
		for _, warning := range p.Listed[number] {
			if !slices.Contains(s.shown.Listed[number], warning) {
				risk := consent.Say("plan.riskOfStep", "Step {{.Number}}: {{.Risk}}")
				risks = append(risks, risk.With("Number", number).With("Risk", consent.Warnings(warning)[0]))
			}
		}
	}
	return risks, nil
}

// Spoiler returns which of some variables makes [Series.Add] refuse a job. It is empty if no single one does.
func (j Job) Spoiler(names []string) string {
	values := j.Values
	for _, name := range names {
		j.Values = maps.Clone(values)
		delete(j.Values, name) // a plan checks nothing that depends on a value which it does not know
		if _, err := j.checkedPlan(); err == nil {
			return name
		}
	}
	return ""
}

// NeedCount counts the sites and scopes of the runs so far.
func (s *Series) NeedCount() int { return len(s.shown.Needs) }

// Show adds an entry below the steps, such as a row with its values.
func (s *Series) Show(title consent.Message, values []SeriesValue, risks []consent.Message) {
	var pairs, whole []consent.Message
	for _, value := range values {
		name := consent.Plain(value.Title, 60)
		quoted := consent.Quote(value.Text, flow.InSentence)
		pairs = append(pairs, consent.Join(" ", consent.Verbatim(name), consent.Given(consent.Verbatim(quoted))))
		if quoted != "“"+value.Text+"”" {
			whole = append(whole, consent.Given(consent.Verbatim(name+" = "+value.Text)))
		}
	}
	sentence := consent.Join(" ", title, consent.Join(", ", pairs...))
	s.shown.addLine("", consent.Join("  (!) ", sentence, consent.Join(" ", risks...)))
	for _, text := range whole {
		s.shown.showWhole("", text.String())
	}
	s.shown.Steps = append(s.shown.Steps, consent.PlanStep{Sentence: sentence, Risks: risks, Details: whole})
}

// Warn adds a warning to the prompt.
func (s *Series) Warn(warning consent.Message) { s.shown.warn(warning) }

// Ask puts the series to the user under a sentence of its own. Until is set for a schedule.
func (s *Series) Ask(ctx context.Context, call *browser.Call, action consent.Message, until time.Time) (*consent.Permit, error) {
	p := s.shown
	p.setDetail(p.lines...)
	p.Wording.Action = action
	p.Action = action.String()
	return call.AskSeries(ctx, p.Plan, consent.Series{Hashes: s.hashes, Until: until}, s.isolated)
}

// NeedsStartURL reports whether a flow can run as a series only with [Options.StartURL].
func NeedsStartURL(f *flow.Flow) bool { return startsInTab(f) }

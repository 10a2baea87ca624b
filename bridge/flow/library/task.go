package library

import (
	"errors"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/record"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// maxAgentDrafts keeps an agent from burying the user's flows under drafts.
const maxAgentDrafts = 20

// A Trail is what an agent did in a task, the oldest action first. A part of it is a trail too.
type Trail []browser.Moment

// Preview returns the flow that [Library.SaveTrailAs] would store.
func (t Trail) Preview() *flow.Flow { return record.Flow("", SourceActivity, t).Flow }

// TrailOfTask returns the actions of a task that a flow could repeat. Only those since the app started are known.
func (l *Library) TrailOfTask(id int64) Trail { return l.config.Hub.TrailOfTask(id) }

// SaveTrailAs stores a trail as a draft. Without a name, one is made from its steps.
func (l *Library) SaveTrailAs(name string, trail Trail) (store.Flow, error) {
	draft := record.Flow(name, SourceActivity, trail)
	if len(draft.Flow.Steps) == 0 {
		return store.Flow{}, errors.New("only actions since Tabwarden was started can be saved, and reading a page is none")
	}
	return l.addRecorded(draft)
}

// CanSaveTask reports whether SaveTask knows the action of a log entry.
func (l *Library) CanSaveTask(entry int64) bool { return len(l.config.Hub.TrailOf(entry)) > 0 }

// SaveTask stores, as a draft, what an agent did in the task that a log entry belongs to.
func (l *Library) SaveTask(entry int64) (store.Flow, error) {
	return l.SaveTrailAs("", l.config.Hub.TrailOf(entry))
}

// SaveTrail stores an agent's own moments as a draft.
func (l *Library) SaveTrail(client consent.Client, name, description string, moments []browser.Moment) (store.Flow, error) {
	draft := record.Flow(consent.Plain(name, 100), SourceAgent, moments)
	draft.Flow.Description = consent.Plain(description, 1000)
	if len(draft.Flow.Steps) == 0 {
		return store.Flow{}, fault.New(fault.NotFound, "this task has done nothing that a flow could repeat. Do the job first, then save it.")
	}
	all, err := l.List()
	if err != nil {
		return store.Flow{}, err
	}
	waiting := slices.DeleteFunc(all, func(f store.Flow) bool { return f.Published || f.Source != SourceAgent })
	if len(waiting) >= maxAgentDrafts {
		return store.Flow{}, fault.New(fault.TooLarge, "%d drafts by agents are waiting already. Ask the user to publish or delete some.", maxAgentDrafts)
	}
	draft.Notes = append(draft.Notes, client.Label()+" saved this draft. Read its steps and its description before you publish it.")
	return l.addOne(draft)
}

package consent

import (
	"cmp"
	"slices"
	"time"
)

// maxChangesKept is how many of a task's changes are kept in words. The log has them all.
const maxChangesKept = 5

// A TaskState is a task as the user is shown it.
type TaskState struct {
	// ID is that of the task's entries in the log. No later task has it, even after a restart.
	ID      int64
	Client  Client
	Started time.Time
	// Left is how long the task lasts if its client does nothing more.
	Left time.Duration
	// Rights are what the client may do unasked: the task's grants, and its standing ones on the task's sites.
	Rights []Need
	// Paused is set if the user has paused this task, or all.
	Paused bool
	// HandedOver is set while the client waits for the user to do something in a tab.
	HandedOver bool
	Progress
}

// Progress sums up what a task has done.
type Progress struct {
	// Sites are the origins that it has worked on, the latest first.
	Sites []string
	// Last is the sentence of its latest action, which began at LastAt.
	Last   Message
	LastAt time.Time
	// Inputs counts its actions that did more than look, such as clicks.
	Inputs int
	// ChangeCount counts its actions that were known to pay, send, delete and so on. Changes words the latest few.
	ChangeCount int
	Changes     []Message
}

// ID returns the number by which the log and [TaskState] know the task.
func (t *Task) ID() int64 { return t.id }

// Tasks lists the live tasks, the oldest first.
func (g *Gate) Tasks() []TaskState {
	g.mu.Lock()
	defer g.mu.Unlock()
	var states []TaskState
	for _, t := range g.tasks {
		states = append(states, g.stateOf(t))
	}
	slices.SortFunc(states, func(a, b TaskState) int { return cmp.Compare(a.ID, b.ID) })
	return states
}

// StopTask is [Gate.Stop] for the task with that id.
func (g *Gate) StopTask(id int64) {
	defer g.edit()()
	if t := g.taskWithID(id); t != nil {
		g.stopClient(t.client, denied(reasonStopped))
	}
}

func (g *Gate) taskWithID(id int64) *Task {
	for _, t := range g.tasks {
		if t.id == id {
			return t
		}
	}
	return nil
}

// taskIDOf returns the id of the client's live task, or 0.
func (g *Gate) taskIDOf(c Client) int64 {
	if t := g.TaskOf(c); t != nil {
		return t.id
	}
	return 0
}

func (g *Gate) stateOf(t *Task) TaskState {
	return TaskState{
		ID:         t.id,
		Client:     t.client,
		Started:    t.started,
		Left:       max(time.Until(t.ends()), 0),
		Rights:     g.rightsOf(t),
		Paused:     g.paused && !t.client.inPerson || t.paused,
		HandedOver: g.hasHandOver(t.client),
		Progress:   t.progress,
	}
}

func (g *Gate) rightsOf(t *Task) []Need {
	if g.policy.AskEveryTime {
		return nil
	}
	var rights []Need
	for _, gr := range slices.Concat(t.grants, g.standing) {
		inUse := gr.Client.Key() == t.client.Key() && slices.Contains(t.progress.Sites, gr.Origin)
		if gr.Standing && (!inUse || !wallNow().Before(gr.Until)) || slices.Contains(rights, gr.Need) {
			continue
		}
		rights = append(rights, gr.Need)
	}
	return rights
}

// noteStart and noteEnd replace the lists, and never change them in place, since a [TaskState] shares them.
func (p *Progress) noteStart(e Entry) {
	p.Last = e.Wording.Action.Or(e.Action)
	p.LastAt = e.Time
	if e.Site == "" || e.Site == Blank || len(p.Sites) > 0 && p.Sites[0] == e.Site {
		return
	}
	others := slices.DeleteFunc(slices.Clone(p.Sites), func(site string) bool { return site == e.Site })
	p.Sites = append([]string{e.Site}, others...)
}

func (p *Progress) noteEnd(r Request, sentence Message) {
	if slices.ContainsFunc(r.Needs, func(n Need) bool { return scopeRules[n.Scope].writes }) && !r.GrantOnly {
		p.Inputs++
	}
	if r.Effect != "" {
		p.ChangeCount++
		kept := p.Changes[max(len(p.Changes)-maxChangesKept+1, 0):]
		p.Changes = append(slices.Clone(kept), sentence)
	}
}

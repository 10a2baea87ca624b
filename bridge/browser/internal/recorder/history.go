package recorder

import (
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// maxKeptText is the most text of one action that the history holds.
const maxKeptText = 16 << 10

// A History keeps the agents' latest actions in memory, so that a task can be saved as a flow.
// Its zero value is ready to use.
type History struct {
	mu      sync.Mutex
	entries []historyEntry // oldest first
}

type historyEntry struct {
	moment Moment
	author author
	// logEntry is the id of the action in the activity log.
	logEntry int64
}

// An author is one MCP session in one task.
type author struct {
	task    *consent.Task
	session string
}

// Note is an [approval.Listener] that keeps each action which has succeeded, and each hand-over that the user
// has done. A secret's value is not kept.
func (h *History) Note(event approval.Event) {
	entry := historyEntry{author: author{task: event.Task, session: event.Session.Client.Session}}
	if event.Stage == approval.Succeeded {
		entry.author.task = event.Pass.Approval().Task()
		entry.logEntry = event.Pass.Approval().Entry()
	}
	if entry.author.task == nil {
		return
	}
	for _, entry.moment = range momentsOf(event) {
		h.add(entry)
	}
}

func momentsOf(event approval.Event) []Moment {
	a := event.Action
	steps := stepsFor(a)
	var moments []Moment
	for i, step := range steps {
		if a.Target != nil && i == 0 {
			step.Target = locatorsOf(a.Target)
		}
		m := momentOn(a.Target, step)
		m.TabID = event.Session.Selection().TabID
		m.Risks = risksOf(a.Warnings)
		m.Secret = m.Secret || a.WarnsOf(consent.WarnSecret)
		if m.Secret && m.Keys == "" {
			m.Value = ""
		}
		if len(m.Value)+len(m.Code)+len(m.Body)+len(m.URL) > maxKeptText {
			note := "A step was too long to keep: " + consent.Plain(a.Wording().Action.String(), 100)
			m.Step = flow.Step{Kind: flow.Wait, Ms: 1, Disabled: true, Note: note}
		}
		mayNavigate := a.Target != nil && (m.Kind == flow.Click || m.Keys != "")
		m.Navigates = event.Navigated && mayNavigate && i == len(steps)-1
		moments = append(moments, m)
	}
	return moments
}

func (h *History) add(entry historyEntry) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.entries) >= flow.MaxSteps {
		h.entries = h.entries[1:]
	}
	h.entries = append(h.entries, entry)
}

// OfCaller returns what a call's session has done in its task.
func (h *History) OfCaller(call *approval.Call) []Moment {
	client := call.Session.Client
	caller := author{task: call.Gate.TaskOf(client), session: client.Session}
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.momentsBy(caller)
}

// AroundEntry returns all that was done by the session and task which an entry of the activity log belongs to.
func (h *History) AroundEntry(logEntry int64) []Moment {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, entry := range h.entries {
		if entry.logEntry == logEntry {
			return h.momentsBy(entry.author)
		}
	}
	return nil
}

// OfTask returns all that was done in the task with an id.
func (h *History) OfTask(id int64) []Moment {
	h.mu.Lock()
	defer h.mu.Unlock()
	var moments []Moment
	for _, entry := range h.entries {
		if entry.author.task.ID() == id {
			moments = append(moments, entry.moment)
		}
	}
	return moments
}

// momentsBy returns one author's moments. The caller holds the mutex.
func (h *History) momentsBy(by author) []Moment {
	var moments []Moment
	for _, entry := range h.entries {
		if entry.author == by {
			moments = append(moments, entry.moment)
		}
	}
	return moments
}

// Package convert reads and writes the files of flows: Tabwarden's own, mcp-chrome's and those of Chrome DevTools Recorder.
// docs/flow-files.md describes them.
package convert

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// maxFlows is how many flows one file may hold.
const maxFlows = 500

var (
	errTooManySteps     = errors.New("a flow may have 2,000 steps at most")
	errTooManyVariables = errors.New("a flow may have 2,000 variables at most")
	errNoFlow           = errors.New("this is not a flow of Tabwarden, mcp-chrome or Chrome DevTools Recorder: it has no steps or nodes")
)

// Imported is a flow that was read from a file.
type Imported struct {
	Flow *flow.Flow
	// Format names the file's format for people.
	Format string
	// Notes say, in whole sentences, all that was left out or changed, and where.
	Notes []string
	// Secrets holds the values that the file had for secret variables. The flow has none of them.
	Secrets map[string]string
	// Schedules say when the file had the flow run. They are stored switched off.
	Schedules []string
}

// An entry is one flow of a file, read just far enough to tell its format.
type entry struct {
	piece `json:"-"`
	id    string

	Own           piece   `json:"tabwardenFlow"`
	SchemaVersion piece   `json:"schemaVersion"`
	ID            piece   `json:"id"`
	Name          piece   `json:"name"`
	Title         piece   `json:"title"`
	Steps         piece   `json:"steps"`
	Nodes         piece   `json:"nodes"`
	Entry         piece   `json:"entryNodeId"`
	Flows         piece   `json:"flows"`
	Triggers      []piece `json:"triggers"`
}

// Import reads a file of any format that holds one flow, an array of flows, or {"flows": [...]}.
// It returns all of them, valid, or else an error with the place and the cause.
func Import(data []byte) ([]Imported, error) {
	whole, err := open(data)
	if err != nil {
		return nil, err
	}
	entries, triggers, err := entriesOf(whole)
	if err != nil {
		return nil, err
	}
	file := bundle{entries: entries, documents: map[int]*document{}, room: 2 * flow.MaxFileBytes}
	all := make([]Imported, len(entries))
	for i, e := range entries {
		if all[i], err = file.read(i); err == nil {
			err = all[i].Flow.Validate()
		}
		all[i].takeTriggers(e, triggers, i == 0)
		if err != nil && len(entries) > 1 {
			return nil, fmt.Errorf("flow %d (%s): %w", i+1, consent.Quote(cmp.Or(e.Name.word(), e.Title.word(), e.ID.word()), 60), err)
		} else if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// entriesOf returns the flows of a file, and the triggers that it lists beside them.
func entriesOf(whole piece) (entries []entry, triggers []piece, err error) {
	list := whole
	if whole.kind() != '[' {
		one, err := entryOf(whole)
		if err != nil || !one.Flows.given() || one.Steps.given() || one.Nodes.given() {
			return []entry{one}, nil, err
		}
		list, triggers = one.Flows, one.Triggers
	}
	pieces, err := list.items(maxFlows, fmt.Errorf("a file may hold %d flows at most", maxFlows))
	if err != nil {
		return nil, nil, err
	} else if len(pieces) == 0 {
		return nil, nil, errors.New("the file holds no flow")
	}
	entries = make([]entry, len(pieces))
	for i, p := range pieces {
		if entries[i], err = entryOf(p); err != nil {
			return nil, nil, err
		}
	}
	return entries, triggers, nil
}

func entryOf(p piece) (entry, error) {
	e := entry{piece: p}
	err := p.decode(&e)
	e.id = e.ID.word()
	return e, err
}

// isMCP tells mcp-chrome's steps from the Recorder's, which come with a title in place of an id and a name.
func (e entry) isMCP() bool {
	return !e.Own.given() && (e.Nodes.given() || e.Steps.given() && (e.Name.given() || e.ID.given() && !e.Title.given()))
}

func (b *bundle) read(index int) (Imported, error) {
	switch e := b.entries[index]; {
	case e.Own.given():
		return readOwn(e)
	case e.isMCP():
		return b.readMCP(index)
	case e.Steps.given():
		return readRecorder(e)
	default:
		return Imported{}, e.fail(errNoFlow)
	}
}

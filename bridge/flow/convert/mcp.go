package convert

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// A document is a flow of mcp-chrome, in any of its three formats.
type document struct {
	Description string `json:"description"`
	Slug        string `json:"slug"`
	Meta        struct {
		Tool struct {
			Description string `json:"description"`
		} `json:"tool"`
		Tags           []piece `json:"tags"`
		Bindings       []piece `json:"bindings"`
		ExposedOutputs []piece `json:"exposedOutputs"`
	} `json:"meta"`
	Policy struct {
		Default      piece   `json:"defaultNodePolicy"`
		RunTimeoutMs float64 `json:"runTimeoutMs"`
	} `json:"policy"`
	Variables piece `json:"variables"`
	Edges     piece `json:"edges"`
	Subflows  map[string]struct {
		Nodes piece `json:"nodes"`
		Edges piece `json:"edges"`
	} `json:"subflows"`

	version   int
	variables []piece
	main      *graph
	subflows  map[string]*graph
	sensitive map[string]bool
}

// A bundle is the flows of one file, which may call each other.
type bundle struct {
	entries   []entry
	documents map[int]*document
	// room is how many more bytes of steps may be converted. Branches and calls repeat theirs.
	room int
}

func (b *bundle) document(index int) (*document, error) {
	if doc := b.documents[index]; doc != nil {
		return doc, nil
	}
	e, doc := b.entries[index], &document{version: 1, subflows: map[string]*graph{}, sensitive: map[string]bool{}}
	nodes, err := e.Nodes.items(flow.MaxSteps, errTooManySteps)
	switch version := e.SchemaVersion.word(); {
	case version == "3" || version == "" && e.Entry.given():
		doc.version = 3
	case version != "" && version != "1" && version != "2":
		return nil, e.SchemaVersion.fail(fmt.Errorf("mcp-chrome's schemaVersion %s is not one that Tabwarden reads; it reads up to 3", quote(version)))
	case len(nodes) > 0 || !e.Steps.given():
		doc.version = 2
	case err == nil:
		nodes, err = e.Steps.items(flow.MaxSteps, errTooManySteps)
	}
	if err = cmp.Or(err, e.decode(doc)); err != nil {
		return nil, err
	} else if doc.main, err = readGraph(nodes, doc.Edges, e.Entry.word(), doc.version == 1); err != nil {
		return nil, err
	}
	if doc.variables, err = doc.Variables.items(flow.MaxSteps, errTooManyVariables); err != nil {
		return nil, err
	}
	for _, p := range doc.variables {
		v := new(draft).fieldsOf(p) // errors come up again when the variable is read
		doc.sensitive[v.text("key", "name")] = v.flag("sensitive", false)
	}
	count := len(nodes)
	for _, id := range slices.Sorted(maps.Keys(doc.Subflows)) {
		if nodes, err = doc.Subflows[id].Nodes.items(flow.MaxSteps-count, errTooManySteps); err != nil {
			return nil, err
		} else if doc.subflows[id], err = readGraph(nodes, doc.Subflows[id].Edges, "", false); err != nil {
			return nil, err
		} else if count += max(1, len(nodes)); count > flow.MaxSteps {
			return nil, errTooManySteps
		}
	}
	b.documents[index] = doc
	return doc, nil
}

// An unfolding turns a document's graphs, and those that it calls, into one tree of steps.
type unfolding struct {
	draft
	*bundle
	scope
	// inside has the graphs that are being unfolded, and reached every node that was.
	inside  []*graph
	reached map[*node]bool
	visits  int
	// switched is set after a switchFrame to a frame, and crosses if a selector of the step at hand leads into one.
	switched, crosses bool
	// used has the names that steps read, with the type to give one that nothing provides.
	used map[string]flow.Type
	// savedBy has the kind of step that saves each name.
	savedBy map[string]string
}

func (b *bundle) readMCP(index int) (Imported, error) {
	doc, err := b.document(index)
	if err != nil {
		return Imported{}, err
	}
	u := unfolding{
		draft: draft{known: flow.Values{}, secrets: map[string]string{}}, bundle: b,
		scope: scope{doc, map[string]string{}}, reached: map[*node]bool{}, used: map[string]flow.Type{}, savedBy: map[string]string{},
	}
	e := b.entries[index]
	u.flow.Name = cmp.Or(strings.TrimSpace(e.Name.word()), strings.TrimSpace(e.ID.word()), "Imported flow")
	u.flow.Description = cmp.Or(doc.Meta.Tool.Description, doc.Description)
	if err := (&flow.Flow{Name: "-", Slug: doc.Slug}).Validate(); err != nil {
		u.note("The slug was left out: %v.", err)
	} else {
		u.flow.Slug = doc.Slug
	}
	u.enter(true)
	u.flow.Steps = u.unfold(doc.main, 0)
	if u.err != nil {
		return Imported{}, u.err
	}
	u.settleNames()
	u.noteTheRest()
	imported := u.imported(fmt.Sprint("mcp-chrome V", doc.version))
	for _, n := range doc.main.nodes {
		if n.Type == "trigger" {
			imported.addSchedules(nodeSchedules(n))
		}
	}
	return imported, u.err
}

// graphs returns the main graph, and then the subflows.
func (doc *document) graphs() []*graph {
	all := []*graph{doc.main}
	for _, id := range slices.Sorted(maps.Keys(doc.subflows)) {
		all = append(all, doc.subflows[id])
	}
	return all
}

func (u *unfolding) noteTheRest() {
	for _, g := range u.doc.graphs() {
		for _, n := range g.nodes {
			if u.place = n.String(); n.Type == "trigger" {
				u.noteHere("was left out: of a trigger, only the schedules are kept")
			} else if !u.reached[n] {
				u.noteHere("was left out: no path that was carried over leads to it")
			}
		}
		for _, id := range g.dangling {
			u.note("The edge %s was left out: one of its ends is no step.", quote(id))
		}
	}
	if len(u.doc.Meta.Bindings) > 0 {
		u.note("The bindings were left out: the sites that a flow may use are approved when it runs.")
	}
	if len(u.doc.Meta.ExposedOutputs) > 0 {
		u.note("The exposed outputs were left out: a run gives back every value that is not secret.")
	}
	if len(u.doc.Meta.Tags) > 0 {
		u.note("The tags were left out.")
	}
	if u.doc.Policy.RunTimeoutMs > 0 {
		u.note("The time limit of the whole run was left out: give timeoutMs when calling the flow.")
	}
}

package convert

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

const mostEdges = 20_000

// A node is a step of mcp-chrome's.
type node struct {
	Type     string `json:"type"`
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	Disabled bool   `json:"disabled"`
	ID       piece  `json:"id"`
	Config   piece  `json:"config"`
	Policy   piece  `json:"policy"`

	whole piece
	id    string
	saves []string
	edges map[string]*node
	// ways are where a run may go from here: for an if, one for each branch and then the else. Nil is the end.
	ways []*node
	// join is the first node that every way from here passes, and toEnd counts the joins up to the end.
	join  *node
	toEnd int
}

func (n *node) String() string { return quote(n.id) + " (" + consent.Plain(n.Type, 40) + ")" }

func (n *node) fail(err error) error { return n.whole.fail(fmt.Errorf("step %s: %w", n, err)) }

// way returns where the edge with a label leads, or else the default one.
func (n *node) way(label string) *node { return cmp.Or(n.edges[label], n.edges["default"]) }

// A graph is a flow's or a subflow's nodes. It has no cycle.
type graph struct {
	nodes    []*node
	start    *node
	dangling []string
}

// readGraph reads nodes and edges, or the flat steps of V1, which follow each other.
func readGraph(nodes []piece, edges piece, entry string, flat bool) (*graph, error) {
	g, byID := &graph{}, map[string]*node{}
	for i, p := range nodes {
		n, err := readNode(p, i, flat)
		switch {
		case err != nil:
			return nil, err
		case byID[n.id] != nil && !flat:
			return nil, n.fail(errors.New("another step has the same id"))
		case flat && i > 0:
			g.nodes[i-1].edges["default"] = n
		}
		g.nodes, byID[n.id] = append(g.nodes, n), n
	}
	if len(nodes) == 0 {
		return g, nil
	} else if g.start = g.nodes[0]; !flat {
		if err := g.connect(edges, byID); err != nil {
			return nil, err
		}
	}
	if entry != "" && !flat {
		if g.start = byID[entry]; g.start == nil {
			return nil, fmt.Errorf("the entryNodeId %s is no step of the flow", quote(entry))
		}
	}
	return g, settle(g.start)
}

func readNode(p piece, index int, flat bool) (*node, error) {
	n := &node{whole: p, edges: map[string]*node{}}
	if err := p.decode(n); err != nil {
		return nil, err
	} else if flat {
		n.Config = p
	}
	n.id, n.Type = cmp.Or(n.ID.word(), "n_"+strconv.Itoa(index)), cmp.Or(n.Type, n.Kind)
	if n.Type == "" {
		return nil, p.fail(fmt.Errorf("step %d: %w", index+1, errNoType))
	}
	var saving struct {
		SaveAs  string           `json:"saveAs"`
		ItemVar string           `json:"itemVar"`
		Assign  map[string]piece `json:"assign"`
	}
	err := n.Config.decode(&saving)
	if n.Type == "foreach" || n.Type == "loopElements" {
		n.saves = []string{cmp.Or(saving.ItemVar, "item"), cmp.Or(saving.SaveAs, map[string]string{"loopElements": "elements"}[n.Type])}
	} else {
		n.saves = append(slices.Sorted(maps.Keys(saving.Assign)), saving.SaveAs)
	}
	n.saves = slices.DeleteFunc(n.saves, func(name string) bool { return name == "" })
	return n, err
}

// connect reads the edges, and finds the start.
func (g *graph) connect(list piece, byID map[string]*node) error {
	edges, err := list.items(mostEdges, errors.New("a flow may have 20,000 edges at most"))
	if err != nil {
		return err
	}
	entered := map[*node]bool{}
	for i, p := range edges {
		var edge struct {
			ID    piece  `json:"id"`
			From  piece  `json:"from"`
			To    piece  `json:"to"`
			Label string `json:"label"`
		}
		if err := p.decode(&edge); err != nil {
			return err
		}
		from, to, label := byID[edge.From.word()], byID[edge.To.word()], cmp.Or(edge.Label, "default")
		if from == nil || to == nil {
			g.dangling = append(g.dangling, cmp.Or(edge.ID.word(), strconv.Itoa(i+1)))
			continue
		}
		from.edges[label], entered[to] = cmp.Or(from.edges[label], to), true
	}
	first := slices.IndexFunc(g.nodes, func(n *node) bool { return n.Type != "trigger" && !entered[n] })
	if first < 0 {
		first = max(0, slices.IndexFunc(g.nodes, func(n *node) bool { return n.Type == "trigger" }))
	}
	g.start = g.nodes[first]
	return nil
}

// settle finds the ways and the join of a node and of all after it.
func settle(n *node) error {
	switch {
	case n == nil || n.toEnd > 0:
		return nil
	case n.ways != nil:
		return n.fail(errors.New("the edges lead back to it, and a flow cannot go round in a circle"))
	}
	if n.Type == "if" && !n.Disabled {
		var scratch draft // errors come up again when the node is converted
		branches, otherwise := branchesOf(scratch.fieldsOf(n.Config))
		for _, b := range branches {
			n.ways = append(n.ways, n.way(b.label))
		}
		n.ways = append(n.ways, n.way(otherwise))
	} else {
		n.ways = []*node{n.way("default")}
	}
	n.join = n.ways[0]
	for _, way := range n.ways {
		if err := settle(way); err != nil {
			return err
		}
		n.join = meeting(n.join, way)
	}
	if n.toEnd = 1; n.join != nil {
		n.toEnd += n.join.toEnd
	}
	return nil
}

// meeting returns the first node that every run from a and from b passes.
func meeting(a, b *node) *node {
	for a != b {
		if a == nil || b == nil {
			return nil
		} else if a.toEnd < b.toEnd {
			a, b = b, a
		}
		a = a.join
	}
	return a
}

// A branch of an if is a condition, and the label of the edge to take when it holds.
type branch struct {
	condition any
	label     string
}

func branchesOf(config fields) (branches []branch, otherwise string) {
	list, binary := config.list("branches"), config.text("mode") == "binary"
	condition, whenTrue, whenFalse := config.take("condition"), config.text("trueLabel"), config.text("falseLabel")
	otherwise = flow.Text(config.take("elseLabel", "else"))
	if binary || len(list) == 0 {
		return []branch{{condition, cmp.Or(whenTrue, "true")}}, cmp.Or(whenFalse, "false")
	}
	for _, value := range list {
		b := config.as("branches", value)
		branches = append(branches, branch{b.take("condition", "expr"), cmp.Or(b.text("label"), "case:"+b.text("id"))})
	}
	return branches, otherwise
}

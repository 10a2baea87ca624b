package convert

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

var (
	errTooDeep    = fmt.Errorf("steps may be nested %d levels deep at most", flow.MaxDepth)
	errMultiplied = errors.New("a flow may have 2,000 steps and 10 MiB at most, counting a step once for each branch or call that leads to it")
)

// spend counts a piece against the file's room. Even the smallest takes time to convert.
func (u *unfolding) spend(p piece) {
	if u.room -= p.end - p.start + 100; u.room < 0 {
		u.refuse(errMultiplied)
	}
}

func (u *unfolding) unfold(g *graph, depth int) []flow.Step {
	if slices.Contains(u.inside, g) {
		u.refuse(errors.New("it calls a flow or a subflow that it is inside of"))
	} else if len(u.inside) >= flow.MaxDepth {
		u.refuse(errTooDeep)
	}
	u.inside = append(u.inside, g)
	defer func() { u.inside = u.inside[:len(u.inside)-1] }()
	return u.sequence(g.start, nil, depth)
}

// A placed error has the place of the innermost step, and gets no other.
type placed struct{ error }

// sequence converts the nodes from one up to, but not including, another.
func (u *unfolding) sequence(from, until *node, depth int) (steps []flow.Step) {
	place, obstacle := u.place, u.obstacle
	defer func() { u.place, u.obstacle = place, obstacle }()
	for n := from; n != until && u.err == nil; n = n.join {
		u.place, u.obstacle, u.reached[n] = n.String(), "", true
		if n.Type == "trigger" {
			continue
		}
		u.spend(n.whole)
		if u.visits++; u.visits > flow.MaxSteps {
			u.refuse(errMultiplied)
		} else if depth >= flow.MaxDepth {
			u.refuse(errTooDeep)
		} else {
			steps = u.visit(n, steps, depth)
		}
		if _, is := errors.AsType[placed](u.err); u.err != nil && !is {
			u.err = placed{n.fail(u.err)}
		}
	}
	return steps
}

func (u *unfolding) visit(n *node, before []flow.Step, depth int) []flow.Step {
	config := u.fieldsOf(n.Config)
	if config.take("id", "type", "disabled", "screenshotOnFail"); n.Type != "setAttribute" {
		config.take("name")
	}
	policy, switched := u.policy(n, config), u.switched
	var steps []flow.Step
	u.crosses = false
	switch n.Type {
	case "if":
		steps = u.choice(n, config, depth)
	case "foreach", "loopElements", "while":
		steps = u.loop(n.Type, config, depth)
	case "executeFlow":
		steps = u.call(config, depth)
	default:
		steps = u.convert(n.Type, config, map[bool][]flow.Step{false: before}[n.Disabled])
	}
	if n.Disabled {
		u.switched = switched
	}
	if n.Disabled && slices.ContainsFunc(steps, func(s flow.Step) bool { return s.Validate(u.known) != nil }) {
		u.cannot("it is disabled, and unfinished")
	} else if n.Disabled && u.doc.version < 3 {
		u.noteHere("is disabled and will not run, though mcp-chrome ran it")
	}
	for i := range steps {
		s := &steps[i]
		s.Disabled = s.Disabled || n.Disabled
		if n.Type == "executeFlow" {
			continue
		}
		s.InFrame = s.Target != nil && (u.switched || u.crosses)
		s.ID, s.Note, s.Optional = n.id, cmp.Or(s.Note, n.Name), s.Optional || policy.Optional
		if s.Kind != flow.If && s.Kind != flow.ForEach && s.Ms == 0 {
			s.TimeoutMs, s.Retries, s.RetryMs = policy.TimeoutMs, policy.Retries, policy.RetryMs
		}
	}
	if n.Type == "executeFlow" && policy.Optional {
		u.noteHere("now ends the run when one of its steps fails")
	}
	return append(before, u.finish(steps, config)...)
}

// policy returns, as a step's fields, what is to happen when a node is slow or fails.
func (u *unfolding) policy(n *node, config fields) (s flow.Step) {
	u.spend(u.doc.Policy.Default)
	own, usual := u.fieldsOf(n.Policy), u.fieldsOf(u.doc.Policy.Default)
	part := func(key string) fields {
		if own.has(key) {
			return own.object(key)
		}
		return usual.object(key)
	}
	retry, onError := part("retry"), part("onError")
	if config.has("retry") {
		retry = config.object("retry")
	}
	s.TimeoutMs = u.bounded(config.number(part("timeout").number(0, "ms"), "timeoutMs"), flow.MaxMs, "timeout in ms")
	s.Retries = u.bounded(retry.number(0, "count", "retries"), flow.MaxRetries, "retries")
	s.RetryMs = u.bounded(retry.number(0, "intervalMs"), flow.MaxMs, "pause in ms")
	if backoff := retry.text("backoff"); s.Retries > 0 && (backoff != "" && backoff != "none" || retry.unread() != "") {
		u.noteHere("is retried after any failure, with the same pause each time")
	}
	if part("artifacts").unread() != "" {
		u.noteHere("no longer has a setting of its own for pictures")
	}
	switch kind, rescue := onError.text("kind"), n.edges["onError"]; {
	case kind == "continue" || rescue != nil && rescue == n.way("default"):
		s.Optional = true
	case kind == "goto" || rescue != nil:
		u.noteHere("now ends the run when it fails: its path for errors was left out")
	case kind == "retry" && s.Retries == 0:
		s.Retries = 1
	}
	return s
}

// choice makes an if for each branch, with the next one as its else.
func (u *unfolding) choice(n *node, config fields, depth int) []flow.Step {
	branches, _ := branchesOf(config)
	if !slices.ContainsFunc(n.ways, func(way *node) bool { return way != n.join }) {
		u.cannot("%s", map[bool]string{true: "it is disabled", false: "all its branches lead to the same step"}[n.Disabled])
		return nil
	} else if depth+len(branches) >= flow.MaxDepth {
		u.refuse(errTooDeep)
		return nil
	}
	steps, switched := make([]flow.Step, len(branches)), u.switched
	for i, b := range branches {
		condition, obstacle := u.condition(b.condition)
		if steps[i] = (flow.Step{Kind: flow.If, Condition: condition}); obstacle != "" {
			steps[i].Disabled, steps[i].Note = true, "Disabled on import: "+obstacle+"."
			u.noteHere("has a branch that is kept, but disabled with all that it chooses between: %s", obstacle)
		}
		steps[i].Steps = u.sequence(n.ways[i], n.join, depth+i+1)
		u.switched = switched
	}
	rest := u.sequence(n.ways[len(branches)], n.join, depth+len(branches))
	for i := range slices.Backward(steps) {
		steps[i].Else, rest = rest, steps[i:i+1:i+1]
	}
	return rest
}

func (u *unfolding) loop(kind string, config fields, depth int) []flow.Step {
	id := config.text("subflowId")
	s := flow.Step{Kind: flow.ForEach, As: u.name(cmp.Or(config.text("itemVar"), "item"))}
	if g := u.doc.subflows[id]; g != nil {
		s.Steps = u.unfold(g, depth+1)
	} else {
		u.cannot("its subflow %s is not in the file", quote(id))
	}
	if config.number(1, "concurrency") > 1 {
		u.noteHere("takes its items one at a time")
	}
	switch kind {
	case "while":
		config.take("maxIterations")
		u.cannot("a flow has no while loops; its condition was %s", consent.Quote(wordsOf(config.take("condition")), 300))
		return []flow.Step{{Kind: flow.If, Condition: "false", Steps: s.Steps}}
	case "loopElements":
		s.List, u.crosses = u.name(cmp.Or(config.text("saveAs"), "elements")), false
		return []flow.Step{{Kind: flow.Extract, What: flow.WhatSelectors, Target: u.selector(config), SaveAs: s.List}, s}
	}
	if list := config.text("listVar"); list != "" {
		s.List = u.path(list, flow.Array)
	}
	return []flow.Step{s}
}

// call puts the steps of another flow of the file in the place of the node that runs it.
func (u *unfolding) call(config fields, depth int) []flow.Step {
	id, shares, arguments := config.text("flowId"), config.flag("inline", true), config.object("args")
	index := slices.IndexFunc(u.entries, func(e entry) bool { return e.id == id && e.isMCP() })
	if index < 0 {
		u.cannot("the flow %s that it runs is not in this file", quote(id))
		return nil
	}
	doc, err := u.document(index)
	if err != nil {
		u.refuse(placed{err})
		return nil
	}
	u.spend(u.entries[index].piece)
	inner, caller := scope{doc, map[string]string{}}, u.scope
	for _, name := range arguments.keys() {
		if u.err == nil {
			inner.renamed[name] = u.argument(name, arguments, doc)
		}
	}
	u.scope = inner
	defer func() { u.scope = caller }()
	u.enter(shares)
	u.noteHere("was replaced by a copy of the steps of the flow %s", quote(id))
	return u.unfold(doc.main, depth)
}

// argument returns the name that stands for an argument of a call: that of the caller's value, or of a new variable.
func (u *unfolding) argument(name string, arguments fields, callee *document) string {
	value := arguments.take(name)
	if text, is := value.(string); is && placeholder.MatchString(text) {
		template := u.template(text)
		if _, whole := u.known.Whole(template); whole && u.known.In(template)[0] == template[1:len(template)-1] {
			return template[1 : len(template)-1]
		} else if u.known.In(template) != nil {
			u.cannot("its argument %s is worked out during the run", quote(name))
		}
	}
	v := flow.Variable{Name: u.freeName(name), Default: value, Type: typeOf(value), Secret: consent.LooksSecret(name) || callee.sensitive[name]}
	u.noteHere("takes its argument %s from the new variable %s", quote(name), quote(v.Name))
	u.declare(v)
	return v.Name
}

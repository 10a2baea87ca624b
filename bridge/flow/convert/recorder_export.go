package convert

import (
	"maps"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

const (
	longestRecorderWait = 30_000
	// clickOffset is from the element's corner, as the Recorder has no word for the middle. It is inside a tick box, and inside a round button.
	clickOffset = 8
)

type recorderStep = map[string]any

// An export is a flow that is being written for the Recorder, with its defaults filled in.
type export struct {
	notes
	flow  *flow.Flow
	steps []recorderStep
	// values has what is known before a run, and unknown the secrets and all that steps save.
	values, unknown flow.Values
	// focus is the element that was last typed in.
	focus locator.Target
	// size is about the file's so far. Even a step that writes nothing adds to it, so that loops in loops end.
	size    int
	usesTab bool
}

// ExportRecorder writes a flow for Chrome DevTools Recorder, with the defaults filled in and with no secret.
// The notes name all that the file leaves out or does in another way.
func ExportRecorder(f *flow.Flow) (data []byte, notes []string) {
	x := export{flow: f, steps: []recorderStep{}, values: flow.Values{}, unknown: (&flow.Flow{Steps: f.Steps}).Names()}
	for _, v := range f.Variables {
		if _, saved := x.unknown[v.Name]; v.Secret || saved {
			x.unknown[v.Name] = nil
			continue
		} else if v.Default == nil {
			x.note("The variable %s has no default, so it is empty.", quote(v.Name))
		}
		v.Required = false
		defaults, _ := (&flow.Flow{Variables: []flow.Variable{v}}).Bind(nil) // a valid flow's defaults are accepted
		maps.Copy(x.values, defaults)
	}
	x.sequence(f.Steps, "", 0)
	return indented(struct {
		Title string         `json:"title"`
		Steps []recorderStep `json:"steps"`
	}{f.Name, x.steps}), x.list
}

func (x *export) sequence(steps []flow.Step, outer string, before int) {
	for i := range steps {
		s, number := &steps[i], flow.Number(outer, before+i)
		if x.full() {
			return
		}
		x.place = number + " (" + string(s.Kind) + ")"
		if obstacle := x.step(s, number); obstacle != "" {
			x.noteHere("was left out%s: %s", map[bool]string{true: ", with the steps in it"}[len(s.Steps)+len(s.Else) > 0], obstacle)
		}
	}
}

func (x *export) full() bool {
	if x.size += 100; x.size > flow.MaxFileBytes {
		x.note("The file ends early, since its loops would take it past 10 MiB.")
	}
	return x.size > flow.MaxFileBytes
}

// step writes a step, or returns why it cannot.
func (x *export) step(s *flow.Step, number string) (obstacle string) {
	needs := s.Uses(x.unknown)
	switch {
	case s.Disabled:
		return "it is disabled"
	case s.Kind == flow.If:
		return x.choice(s, number)
	case s.Kind == flow.ForEach:
		return x.loop(s, number)
	case s.Kind == flow.Fill && len(needs) > 0 && (&flow.Step{Target: s.Target}).Uses(x.unknown) == nil:
		x.noteHere("has an empty value, since %s", x.whyUnknown(needs[0]))
		s = &flow.Step{Kind: flow.Fill, Target: s.Target, TimeoutMs: s.TimeoutMs}
	case len(needs) > 0:
		return x.whyUnknown(needs[0])
	}
	steps, obstacle := x.action(s, x.values.FillTarget(s.Target))
	if obstacle != "" || len(steps) == 0 {
		return obstacle
	}
	for _, step := range steps {
		if s.TimeoutMs > 0 && s.Ms == 0 {
			step["timeout"] = min(s.TimeoutMs, longestRecorderWait)
		}
	}
	if s.TimeoutMs > longestRecorderWait {
		x.noteHere("waits 30 seconds at most")
	}
	if s.InFrame {
		x.noteHere("is in a frame, and a flow does not know in which: give it a “frame” in the Recorder")
	}
	if s.Optional || s.Retries > 0 {
		x.noteHere("ends the replay the first time that it fails")
	}
	if s.Navigates {
		last := len(steps) - 1
		for last > 0 && steps[last]["type"] == "keyUp" {
			last--
		}
		steps[last]["assertedEvents"] = []recorderStep{{"type": "navigation"}}
	}
	x.steps, x.size = append(x.steps, steps...), x.size+len(flow.Text(steps))
	return ""
}

func (x *export) whyUnknown(name string) string {
	if v := x.flow.Variable(name); v != nil && v.Secret {
		return quote(name) + " is a secret"
	}
	return quote(name) + " is known only during a run"
}

func (x *export) choice(s *flow.Step, number string) (obstacle string) {
	if needs := (&flow.Step{Code: "vars " + s.Condition}).Uses(x.unknown); len(needs) > 0 {
		return x.whyUnknown(needs[0])
	}
	holds, err := x.values.Holds(s.Condition)
	switch {
	case err != nil:
		return "its condition fails with the defaults"
	case holds:
		x.noteHere("has only the steps for when its condition holds, as it does with the defaults")
		x.sequence(s.Steps, number, 0)
	default:
		x.noteHere("has only the steps for when its condition does not hold, as it does not with the defaults")
		x.sequence(s.Else, number, len(s.Steps))
	}
	return ""
}

func (x *export) loop(s *flow.Step, number string) (obstacle string) {
	value, _ := x.values.Lookup(s.List)
	items, is := value.([]any)
	if !is {
		return "its list is known only during a run"
	}
	x.noteHere("is written out once for each item of the default")
	values, unknown := x.values, x.unknown
	x.values, x.unknown = maps.Clone(values), maps.Clone(unknown)
	delete(x.unknown, s.Item())
	for _, item := range items {
		if x.values[s.Item()] = item; x.full() {
			break
		}
		x.sequence(s.Steps, number, 0)
	}
	x.values, x.unknown = values, unknown
	return ""
}

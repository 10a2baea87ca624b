package flows

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const undoDepth = 100

// A draft is a flow as the user has edited it.
type draft struct {
	Flow *flow.Flow `json:"flow"`
	// Was gives, for each renamed variable, the name that it has in the saved version Base.
	Was  map[string]string `json:"was,omitempty"`
	Base int               `json:"base,omitempty"`
}

// A document is a saved flow, its edits and their history. An edit replaces the draft, and never changes one.
type document struct {
	saved store.Flow
	draft
	dirty        bool
	past, future [][]byte
}

func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // flows are read from JSON
	}
	return encoded
}

func newDocument(saved store.Flow, edits []byte) *document {
	d := &document{saved: saved, draft: draft{Flow: saved.Flow}}
	d.load(edits)
	return d
}

func (d *document) load(edits []byte) {
	var next draft
	if json.Unmarshal(edits, &next) == nil && next.Flow != nil {
		d.draft = next
		d.setSaved(d.saved)
	}
}

func (d *document) setSaved(saved store.Flow) {
	d.saved, d.dirty = saved, !bytes.Equal(encode(d.Flow), encode(saved.Flow))
	if d.Base != saved.Version {
		d.Was, d.Base = nil, saved.Version
	}
}

// follow takes in the flow as it is stored now. With no edits to lose, the document shows a newer version at once.
func (d *document) follow(saved store.Flow) {
	if !d.dirty && saved.Version > d.saved.Version {
		d.past = append(d.past, encode(d.draft))
		d.Flow = saved.Flow
	}
	d.setSaved(saved)
}

// edit applies a change to a copy, and takes that unless the change fails.
func (d *document) edit(change func(*draft) error) error {
	d.Base = cmp.Or(d.Base, d.saved.Version)
	before, next := encode(d.draft), draft{}
	if err := cmp.Or(json.Unmarshal(before, &next), change(&next)); err != nil {
		return err
	}
	if after := encode(next); !bytes.Equal(before, after) {
		d.past, d.future = append(d.past[max(0, len(d.past)-undoDepth+1):], before), nil
		d.load(after)
	}
	return nil
}

func (d *document) undo() { d.travel(&d.past, &d.future) }
func (d *document) redo() { d.travel(&d.future, &d.past) }

func (d *document) travel(from, to *[][]byte) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, encode(d.draft))
		d.load((*from)[last])
		*from = (*from)[:last]
	}
}

// setVariable replaces the variable of a name, or adds one if the name is empty.
func (d *draft) setVariable(name string, v flow.Variable) error {
	f := d.Flow
	if err := (&flow.Flow{Name: "-", Variables: []flow.Variable{v}}).Validate(); err != nil {
		return err
	}
	_, saved := f.Names()[v.Name]
	if v.Name != name && (f.Variable(v.Name) != nil || saved && name != "") {
		return errors.New(lang.L("The name {{.Name}} is in use already.", with{"Name": consent.Quote(v.Name, 64)}))
	}
	if name == "" {
		f.Variables = append(f.Variables, v)
		return nil
	}
	if v.Name != name {
		f.Rename(name, v.Name)
		if d.Was == nil {
			d.Was = map[string]string{}
		}
		d.Was[v.Name] = cmp.Or(d.Was[name], name)
		delete(d.Was, name)
	}
	if *f.Variable(v.Name) = v; v.Secret {
		f.Outputs = slices.DeleteFunc(f.Outputs, func(output string) bool { return output == v.Name })
	}
	return nil
}

// removeVariable writes the default into the steps that type the variable. Any other use must be changed first.
func (d *draft) removeVariable(name string) error {
	f, names := d.Flow, d.Flow.Names()
	if fixed := f.Variable(name).Default; fixed != nil && names.In(flow.Text(fixed)) == nil {
		for _, s := range f.All() {
			if s.Kind == flow.Fill || s.Kind == flow.Press || s.Kind == flow.Dialog {
				s.Value = flow.Values{name: fixed}.Fill(s.Value)
			}
		}
	}
	renamed := f.Clone()
	renamed.Rename(name, "{"+name) // no variable can have this name, so each step that it changes is a use
	uses := map[string][]byte{}
	for number, s := range renamed.All() {
		uses[number] = encode(alone(*s))
	}
	for number, s := range f.All() {
		if !bytes.Equal(uses[number], encode(alone(*s))) {
			return errors.New(lang.L("Step {{.Number}} uses {{.Name}}. Change that step first.", with{"Number": number, "Name": consent.Quote(name, 64)}))
		}
	}
	f.Variables = slices.DeleteFunc(f.Variables, func(v flow.Variable) bool { return v.Name == name })
	f.Outputs = slices.DeleteFunc(f.Outputs, func(output string) bool { return output == name })
	delete(d.Was, name)
	return nil
}

package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// shelfSize is how many long results a task keeps.
const shelfSize = 8

// A shelved result is one that was too long to be given at once. It goes with the task.
type shelved struct {
	id      int64
	request consent.Request
	value   any
}

// Shelve keeps the result of the action that has just run, and returns its id.
func (c *Call) Shelve(value any) int64 {
	s := shelved{c.hub.serial.Add(1), c.last, value}
	w := c.space()
	w.with(func() { w.shelf = append(w.shelf[max(len(w.shelf)+1-shelfSize, 0):], s) })
	return s.id
}

// A Receipt says what went into a call's result.
type Receipt struct{ request consent.Request }

// Receipt returns that of the action that has just run.
func (c *Call) Receipt() Receipt { return Receipt{c.last} }

// Inherit lets a call shelve the result of another by the same client.
func (c *Call) Inherit(r Receipt) { c.last = r.request }

// Unshelve returns a result that was kept, if the client may still see all that went into it. Part only tells calls apart.
func (c *Call) Unshelve(ctx context.Context, id int64, part int) (any, error) {
	var s shelved
	w := c.space()
	w.with(func() {
		if i := slices.IndexFunc(w.shelf, func(s shelved) bool { return s.id == id }); i >= 0 {
			s = w.shelf[i]
		}
	})
	if s.id == 0 {
		return nil, fault.New(fault.NotFound, "that cursor has run out. Make the first call again, without a cursor.")
	}
	r := consent.Request{
		Client: c.client, Profile: s.request.Profile, Tool: c.tool, Site: s.request.Site, Within: c.within, Since: c.since,
		Verb: "read more of a long result", Action: "Read the next part of the result of: " + s.request.Action, Binding: fmt.Sprint(id, part),
	}
	for _, need := range s.request.Needs {
		// Nothing runs again, so reading the site is enough.
		if slices.Contains([]consent.Scope{consent.PageAct, consent.PageScript, consent.NetworkSend, consent.FilesUpload, consent.FilesDownload}, need.Scope) {
			need.Scope = consent.PageRead
		}
		if !slices.Contains(r.Needs, need) {
			r.Needs = append(r.Needs, need)
		}
	}
	return get(ctx, c, r, func(context.Context, *consent.Pass) (any, error) { return s.value, nil })
}

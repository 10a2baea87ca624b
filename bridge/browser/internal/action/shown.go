package action

import (
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
)

// noteShown notes the addresses in an effect, which the client can then open without seeming to have composed them.
func noteShown(r *Run, effect Effect, changes report) {
	approval.NoteShown(r.call, effect.URL)
	if r.Doc != nil {
		state, _ := r.Doc.LastState()
		approval.NoteLinks(r.call, state.URL, outline.Links(outline.Parse(r.Doc, changes.Lines, 0)))
	}
}

package action

import (
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
)

// noteShown notes the addresses in an effect, which the client can then open without seeming to have composed them.
func noteShown(r *Run, effect Effect, changes []outline.Line) {
	approval.NoteShown(r.call, effect.URL)
	if len(changes) > 0 {
		doc, _ := outline.ElementOf(changes[0])
		state, _ := doc.LastState()
		approval.NoteLinks(r.call, state.URL, outline.Links(changes))
	}
}

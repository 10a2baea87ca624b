package ui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/flows"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
)

const flowsName = "Flows"

// flowsState is what the shell keeps for flows.
type flowsState struct {
	page *flows.Page
	// wanted is the flow that the next visit opens.
	wanted    string
	recording library.Recording
}

func flowsPage(v *visit) fyne.CanvasObject {
	state := &v.shell.flows
	if state.page == nil {
		state.page = flows.NewPage(v.shell.ctx, v.app, v.shell.do)
	}
	id := state.wanted
	state.wanted = ""
	return state.page.Open(flows.Host{
		Window: v.Window, Visit: v.ctx, Act: v.act, Dismiss: v.dismiss, Toast: v.toast, Complain: v.complain, Show: v.showFlow, ShowFolder: v.showFolder,
		Live: func(load func() any, draw func(any)) { live(v, load, draw) },
		Modal: func(title string, width float32, body fyne.CanvasObject, buttons ...fyne.CanvasObject) func() bool {
			v.modal(title, width, body, buttons...)
			sheet := v.popup
			return func() bool { return v.popup == sheet }
		},
	}, id)
}

// showFlow turns to the editor of a flow, or to their list for an empty id.
func (w *window) showFlow(id string) {
	w.shell.flows.wanted = id
	w.show(flowsName)
}

// followRecording shows what came of a recording once it has ended.
func (s *shell) followRecording() {
	before, r := s.flows.recording, s.app.Flows().Recording()
	s.flows.recording = r
	if r.Count == before.Count || !before.Active && flows.IsDeclined(r.Err) {
		return
	}
	s.open()
	switch w := s.window; {
	case r.Error != "":
		w.complain(errors.New(lang.L("The recording made no flow. {{.Cause}}", map[string]any{"Cause": flows.Explain(r.Err)})))
	case w.popup != nil: // turning the page would lose what is typed there
		w.toast(lang.L("Your recording is saved as a draft."), lang.L("Open"), func() { w.showFlow(r.FlowID) })
	default:
		w.showFlow(r.FlowID)
	}
}

func recordItem(s *shell) *fyne.MenuItem {
	if r := s.flows.recording; r.Asking || r.Active {
		return fyne.NewMenuItem(lang.L("Stop recording"), func() { s.app.Flows().StopRecording() })
	}
	return fyne.NewMenuItem(lang.L("Record a flow"), func() { s.app.Flows().StartRecording("") })
}

// saveTaskButton saves the task of a log entry as a draft, and opens that.
func saveTaskButton(v *visit, entry int64) fyne.CanvasObject {
	return button(lang.L("Save this task as a flow"), func() {
		v.dismiss()
		var saved store.Flow
		v.act(func() (err error) { saved, err = v.app.Flows().SaveTask(entry); return err }, func() { v.showFlow(saved.ID) })
	})
}

package ui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/flows"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
)

const flowsName = "Flows"

// flowsState is what the shell keeps for flows.
type flowsState struct {
	page *flows.Page
	// wanted is the flow that the next visit opens.
	wanted string
	// recording is as the last redraw found it.
	recording library.Recording
	published []publishedFlow
}

func flowsPage(v *visit) fyne.CanvasObject {
	id := v.shell.flows.wanted
	v.shell.flows.wanted = ""
	return v.shell.flowScreens().Open(flowHost(v), id)
}

// flowScreens returns the Flows page, which keeps its state from one visit to the next.
func (s *shell) flowScreens() *flows.Page {
	if s.flows.page == nil {
		s.flows.page = flows.NewPage(s.ctx, s.app, s.do)
	}
	return s.flows.page
}

// flowHost lends a visit to the screens for flows.
func flowHost(v *visit) flows.Host {
	return flows.Host{
		Window: v.Window, Visit: v.ctx, Act: v.act, Dismiss: v.dismiss, Toast: v.toast, Complain: v.complain,
		Show: v.showFlow, ShowFolder: v.showFolder,
		Live: func(load func() any, draw func(any)) { live(v, load, draw) },
		Modal: func(title string, width float32, body fyne.CanvasObject, buttons ...fyne.CanvasObject) func() bool {
			v.modal(title, width, body, buttons...)
			sheet := v.popup
			return func() bool { return v.popup == sheet }
		},
	}
}

// showFlow turns to the editor of a flow, or to their list for an empty id.
func (w *window) showFlow(id string) {
	w.shell.flows.wanted = id
	w.show(flowsName)
}

// followRecording shows what came of a recording once it has ended.
func (s *shell) followRecording() {
	before, r := s.flows.recording, s.now.recording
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

// A publishedFlow is all that the tray's menu holds of a flow.
type publishedFlow struct{ id, name string }

// publishedFlows returns a function that lists them. It reads the database only when the library has changed.
func publishedFlows(app *bridge.App) func() []publishedFlow {
	var listed []publishedFlow
	seen := int64(-1)
	return func() []publishedFlow {
		if revision := app.Flows().Revision(); revision != seen {
			seen = revision
			listed = nil
			all, _ := app.Flows().Published() // a damaged database is among Home's problems
			for _, f := range all {
				listed = append(listed, publishedFlow{f.ID, f.Name})
			}
		}
		return listed
	}
}

// runFlow opens the window on a flow, and asks for the values to run it with.
func (s *shell) runFlow(id string) {
	s.open()
	s.window.showFlow(id)
	s.flows.page.AskToRun()
}

// canSaveTask reports whether a task has done anything that a flow could repeat.
func canSaveTask(app *bridge.App, task int64) bool {
	return task != 0 && len(app.Flows().TrailOfTask(task)) > 0
}

// saveTaskButton offers to save a task as a draft. It asks which task when it is pressed.
func saveTaskButton(v *visit, task func() int64) *widget.Button {
	return button(lang.L("Save this task as a flow"), func() {
		v.dismiss()
		if trail := v.app.Flows().TrailOfTask(task()); len(trail) > 0 {
			v.shell.flowScreens().AskSaveTask(flowHost(v), trail)
		}
	})
}

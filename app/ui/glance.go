package ui

import (
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
)

// An overview is what the app is doing at one moment. The tray and the top of Home are drawn from it.
type overview struct {
	status    bridge.Status
	tasks     []bridge.Task
	recording library.Recording
}

func overviewOf(app *bridge.App) overview {
	return overview{status: app.Status(), tasks: app.Tasks().List(), recording: app.Flows().Recording()}
}

// glance sums the state up in an icon and a few words.
func (o overview) glance() (icon, words string) {
	switch {
	case o.status.Waiting > 0:
		return "tray-waiting", lang.L("A request waits for your answer")
	case !o.status.Access:
		return "tray-off", lang.L("Agent access is off")
	case o.recording.Active:
		return "tray-recording", lang.L("Recording a flow")
	case o.allPaused():
		return "tray-paused", lang.L("Agents are paused")
	case o.status.Working > 0:
		return "tray-working", lang.L("An agent is working")
	case !o.status.AccessUntil.IsZero():
		return "tray-on", o.limitWords()
	}
	return "tray-on", lang.L("Agent access is on")
}

func (o overview) limitWords() string {
	return lang.L("Agent access is on until {{.Time}}", with{"Time": clock(o.status.AccessUntil)})
}

// explanation says what agents can do in this state.
func (o overview) explanation() string {
	switch {
	case !o.status.Access:
		return lang.L("Clients are refused, and you are not asked.")
	case o.allPaused():
		return lang.L("Their calls wait until you resume.")
	case len(o.tasks) > 0:
		return lang.L("A task uses the rights below without asking again.")
	}
	return lang.L("Nothing runs in your browser until you allow it.")
}

func (o overview) stoppable() bool { return o.status.Waiting+o.status.Working+len(o.tasks) > 0 }

func (o overview) anyPaused() bool {
	return o.status.Paused || slices.ContainsFunc(o.tasks, func(t bridge.Task) bool { return t.Paused })
}

func (o overview) allPaused() bool {
	return o.anyPaused() && !slices.ContainsFunc(o.tasks, func(t bridge.Task) bool { return !t.Paused })
}

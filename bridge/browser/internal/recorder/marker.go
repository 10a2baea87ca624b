package recorder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// A command is what the user tells a recording through its marker, the panel that each recorded page shows.
type command string

const (
	commandStop    command = "stop"
	commandPause   command = "pause"
	commandResume  command = "resume"
	commandUndo    command = "undo"
	commandCheck   command = "check"
	commandRead    command = "read"
	commandEndPick command = "endPick"
)

// markerSteps is how many of the latest steps the marker lists.
const markerSteps = 4

// A marker is what the page scripts draw in the panel.
type marker struct {
	Title     string         `json:"title"`
	Steps     []string       `json:"steps"`
	Buttons   []markerButton `json:"buttons"`
	MoveLabel string         `json:"moveLabel"`
	Paused    bool           `json:"paused"`
}

type markerButton struct {
	Command command `json:"command"`
	Label   string  `json:"label"`
}

// obey carries out a command other than commandStop.
func (r *recording) obey(c command) {
	switch c {
	case commandPause:
		r.pause()
	case commandResume:
		r.resume()
	case commandUndo:
		r.undo()
	case commandCheck:
		r.picking = flow.Assert
	case commandRead:
		r.picking = flow.Extract
	default:
		r.picking = ""
	}
}

func (r *recording) pause() {
	if r.pausedAt != nil {
		return
	}
	r.timeline.setPaused(true)
	r.pausedAt = map[int64]string{}
	for _, tab := range r.openTabs {
		r.pausedAt[tab.ID] = tab.Address()
	}
}

// resume opens the pages that the user has gone to meanwhile, since a replay would not get there by itself.
func (r *recording) resume() {
	if r.pausedAt == nil || !r.poll() {
		return
	}
	r.timeline.setPaused(false)
	for _, tab := range r.openTabs {
		if tab.Address() != r.pausedAt[tab.ID] {
			r.timeline.add(Moment{Step: flow.Step{Kind: flow.Navigate, URL: tab.Address()}, TabID: tab.ID})
		}
	}
	r.pausedAt = nil
}

// undo takes the latest step out, with all the moments that it was merged from. The first page stays.
func (r *recording) undo() {
	moments := r.timeline.all()
	count := len(r.stepsOf(moments))
	for len(moments) > 1 && len(r.stepsOf(moments)) >= count {
		moments = moments[:len(moments)-1]
	}
	r.timeline.truncate(len(moments))
}

// stepsOf merges the moments that did not touch a forbidden site.
func (r *recording) stepsOf(moments []Moment) []flow.Step {
	return r.options.Merge(r.allowedOf(slices.Clone(moments)))
}

// updateSteps merges the moments anew, if they have changed.
func (r *recording) updateSteps() {
	if r.timeline.takeChanged() {
		r.steps = r.stepsOf(r.timeline.all())
		r.options.Changed(r.steps)
	}
}

// requestFor returns what a document is told at each poll, but for its binding.
func (r *recording) requestFor(doc *driver.Document) driver.Args {
	banner := consent.Say("marker.pickToRead", "Click what the flow should read. Esc cancels.")
	if r.picking == flow.Assert {
		banner = consent.Say("marker.pickToCheck", "Click what must be the same in every run. Esc cancels.")
	}
	request := driver.Args{"paused": r.pausedAt != nil, "picking": r.picking, "banner": r.translate(banner)}
	if doc.Parent == nil {
		request["marker"] = r.markerOn(doc.Origin)
	}
	return request
}

func (r *recording) markerOn(origin string) marker {
	button := func(c command, label consent.Message) markerButton { return markerButton{c, r.translate(label)} }
	m := marker{
		Steps:     r.latestSteps(origin),
		Buttons:   []markerButton{button(commandStop, consent.Say("marker.stop", "Stop"))},
		MoveLabel: r.translate(consent.Say("marker.move", "Move to the other side")),
		Paused:    r.pausedAt != nil,
	}
	if m.Paused {
		m.Title = r.translate(consent.Say("marker.paused", "Tabwarden's recording is paused"))
		m.Buttons = append(m.Buttons, button(commandResume, consent.Say("marker.resume", "Resume")))
		return m
	}
	m.Title = "● " + r.translate(consent.Say("marker.recording", "Tabwarden is recording"))
	m.Buttons = append(m.Buttons,
		button(commandPause, consent.Say("marker.pause", "Pause")),
		button(commandUndo, consent.Say("marker.undo", "Undo")),
		button(commandCheck, consent.Say("marker.check", "Check this")),
		button(commandRead, consent.Say("marker.read", "Read this")))
	return m
}

// latestSteps words the end of the list. What was done on one site is not put into the page of another.
func (r *recording) latestSteps(origin string) []string {
	lines := []string{}
	for i := max(len(r.steps)-markerSteps, 0); i < len(r.steps); i++ {
		step := &r.steps[i]
		sentence := step.Wording(nil)
		if cmp.Or(step.Site, consent.OriginOf(step.URL), origin) != origin {
			sentence = consent.Say("marker.elsewhere", "A step on another site")
		}
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, r.translate(sentence)))
	}
	return lines
}

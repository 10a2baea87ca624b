package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

// nowInterval is how often Now looks again by itself, since time left runs down with no change in the app.
const nowInterval = time.Second

type nowData struct {
	tasks     []taskFacts
	access    bool
	allPaused bool
	stoppable bool
	guided    bool
}

// A nowView is the part of Home that shows the live tasks. Its controls are built once
// and then updated, so that a busy agent cannot take a button from under a click.
type nowView struct {
	*visit
	shown    nowData
	cards    map[int64]*taskCard // by task
	list     *fyne.Container
	pauseAll *widget.Button
	stopAll  *widget.Button
	root     *fyne.Container
}

func nowSection(v *visit) fyne.CanvasObject {
	n := &nowView{visit: v, list: widgets.Column(10)}
	n.pauseAll = quietButton("", func() { go v.app.Tasks().SetAllPaused(!n.shown.allPaused) })
	n.stopAll = quietButton(lang.L("Stop all tasks"), func() { go v.app.Stop() })
	heading := widgets.Row(6, widgets.Grow(widgets.Pad(2, 0, widgets.Strong(lang.L("Now"), 15))), n.pauseAll, n.stopAll)
	n.root = widgets.Column(6, widgets.Sized(0, 34, heading), n.list)
	n.root.Hide()
	v.every(nowInterval, live(v, n.load, n.draw))
	return n.root
}

func (n *nowView) load() nowData {
	o := overviewOf(n.app)
	d := nowData{access: o.status.Access, allPaused: o.allPaused(), stoppable: o.stoppable()}
	d.guided = !n.app.Settings().GuideClosed
	for _, task := range o.tasks {
		d.tasks = append(d.tasks, factsOf(task, o.status.Working > 0))
	}
	return d
}

func (n *nowView) draw(d nowData) {
	n.shown = d
	before := n.cards
	n.cards = map[int64]*taskCard{}
	n.list.Objects = nil
	for _, facts := range d.tasks {
		card := before[facts.task.ID]
		if card == nil {
			card = newTaskCard(n.visit, facts)
		}
		delete(before, facts.task.ID)
		card.show(facts)
		n.cards[facts.task.ID] = card
		n.list.Objects = append(n.list.Objects, card.root)
	}
	for _, ended := range before {
		ended.stopPictures()
	}
	if len(d.tasks) == 0 {
		n.list.Objects = append(n.list.Objects,
			widgets.Card(emptyNote(lang.L("No task is running. When an agent works, you can watch, pause and stop it here."))))
	}
	n.pauseAll.Text = lang.L("Pause all agents")
	if d.allPaused {
		n.pauseAll.Text = lang.L("Resume all agents")
	}
	enable(n.pauseAll, d.access || d.allPaused)
	enable(n.stopAll, d.stoppable)
	// A newcomer's first steps need the room, until there is something to see.
	hidden := d.guided && len(d.tasks) == 0 && !d.allPaused
	size := n.root.Size()
	if hidden == n.root.Hidden && widgets.HeightFor(n.root, size.Width) == size.Height {
		n.root.Refresh()
		return
	}
	n.root.Hidden = hidden
	n.stage.Refresh()
}

package ui

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
)

const (
	pictureWidth  = 208
	pictureHeight = 132
	// pictureInterval bounds how often watching a task makes its browser take a picture.
	pictureInterval = 2 * time.Second
)

// taskFacts is what a card shows. It differs from one moment to the next only if the card should.
type taskFacts struct {
	// task lacks its time left, which left has in words.
	task bridge.Task
	left string
	// busy is set while any action is under way. A picture is taken again when that ends.
	busy bool
}

func factsOf(task bridge.Task, busy bool) taskFacts {
	left := span(task.Left)
	task.Left = 0
	return taskFacts{task: task, left: left, busy: busy}
}

// A taskCard shows one live task.
type taskCard struct {
	shown          taskFacts
	heading, facts *fyne.Container
	showTab, pause *widget.Button
	picture        widgets.Frame
	root           fyne.CanvasObject
	// pictureWanted holds one wish at most, so that a burst of actions costs one picture.
	pictureWanted chan struct{}
	stopPictures  context.CancelFunc
}

func newTaskCard(v *visit, first taskFacts) *taskCard {
	tasks := v.app.Tasks()
	task := first.task
	c := &taskCard{
		heading:       widgets.Grow(),
		facts:         widgets.Column(5),
		picture:       widgets.NewFrame(""),
		pictureWanted: make(chan struct{}, 1),
	}
	c.showTab = button(lang.L("Show tab"), func() { v.act(func() error { return tasks.ShowTab(v.ctx, task) }, nil) })
	c.pause = button("", func() { go tasks.SetPaused(task, !c.shown.task.Paused) })
	stop := button(lang.L("Stop"), func() { go tasks.Stop(task) })
	// The button is as wide for either word, so that a second click finds it where the first did.
	pauseWidth := max(button(pauseWords(true), nil).MinSize().Width, button(pauseWords(false), nil).MinSize().Width)
	c.root = widgets.Card(
		widgets.Row(6, c.heading, c.showTab, widgets.Sized(pauseWidth, 0, c.pause), stop),
		widgets.TopRow(16, widgets.Column(0, widgets.Sized(pictureWidth, pictureHeight, c.picture.Container)), widgets.Grow(c.facts)))

	ctx, stopPictures := context.WithCancel(v.ctx)
	c.stopPictures = stopPictures
	c.wantPicture()
	go c.takePictures(ctx, v, task)
	return c
}

// show updates the card's parts. The caller refreshes them.
func (c *taskCard) show(facts taskFacts) {
	was, task := c.shown, facts.task
	c.shown = facts
	if was.busy != facts.busy || !was.task.LastAt.Equal(task.LastAt) || was.task.Presence != task.Presence ||
		was.task.HandedOver != task.HandedOver {
		c.wantPicture()
	}
	client := widgets.Strong(i18n.Text(task.Client.Wording()), 15).Lines(3)
	c.heading.Objects = []fyne.CanvasObject{widgets.Column(2, client, widgets.Row(0, taskBadge(task).pill()))}
	c.facts.Objects = facts.lines()
	enable(c.showTab, task.HasTab)
	c.pause.Text = pauseWords(task.Paused)
	c.pause.Importance = widget.MediumImportance
	stressedIf(task.Paused, c.pause)
}

func (f taskFacts) lines() (lines []fyne.CanvasObject) {
	task := f.task
	add := func(label string, value *widgets.Text) { lines = append(lines, factLine(label, value)) }
	if !task.Last.Empty() {
		add(lang.L("Last action"), annotated(i18n.Text(task.Last), widgets.Ink, task.LastAt.Local().Format(time.TimeOnly)).Lines(2))
	}
	if len(task.Sites) > 0 {
		add(lang.L("Sites"), widgets.Body(siteList(task.Sites)))
	}
	label := lang.L("Rights")
	if len(task.Rights) == 0 {
		add(label, widgets.Body(lang.L("None. It asks for each action.")))
	}
	for _, r := range rightsWords(task.Rights) {
		add(label, annotated(r.words, widgets.Ink, r.sites))
		label = ""
	}
	condition := lang.L("if it does nothing more")
	if task.Paused || task.HandedOver {
		condition = lang.L("the clock is stopped")
	}
	add(lang.L("Time left"), annotated(f.left, widgets.Ink, condition))
	return lines
}

func (c *taskCard) wantPicture() {
	select {
	case c.pictureWanted <- struct{}{}:
	default:
	}
}

// takePictures runs off the UI thread, until ctx ends.
func (c *taskCard) takePictures(ctx context.Context, v *visit, task bridge.Task) {
	for {
		select {
		case <-c.pictureWanted:
		case <-ctx.Done():
			return
		}
		picture := widgets.Shrink(widgets.Decode(v.app.Tasks().Picture(ctx, task)), 2*pictureWidth)
		v.do(func() { c.picture.Fill(picture, lang.L("No picture")) })
		select {
		case <-time.After(pictureInterval):
		case <-ctx.Done():
			return
		}
	}
}

package consentdialog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// A siteList is the scope list of a prompt whose sites can be unticked. A nil one does nothing.
type siteList struct {
	title, rows *fyne.Container
	scroll      *widgets.Scroll
	ticks       []*tick
	pointed     int // by the keyboard, or -1
	untick      func(origin string)
}

func newSiteList(p consent.Prompt) *siteList {
	l := &siteList{rows: widgets.Column(0), pointed: -1, untick: p.Untick}
	var held []fyne.CanvasObject
	for _, s := range p.Scopes {
		if s.Held != "" {
			held = append(held, widgets.Pad(6, 4, widgets.Row(8, widgets.Icon(theme.ConfirmIcon(), widgets.Good, 20), widgets.Grow(widgets.Site(s.Origin, 13)), widgets.Note(heldWords(s)))))
			continue
		}
		t := newTick(s.Origin)
		l.ticks, l.rows.Objects = append(l.ticks, t), append(l.rows.Objects, t.row)
	}
	l.rows.Objects = append(l.rows.Objects, held...)
	scope, count := p.Scopes[0].Scope, len(p.Scopes)
	l.title = widgets.Column(2,
		widgets.Strong(lang.L("It needs"), 12).In(widgets.Quiet),
		widgets.Row(8, widgets.Grow(widgets.Body(lang.L(scope.Words()))), widgets.Mono(string(scope)).In(widgets.Quiet)),
		widgets.Note(lang.L("Sites: {{.Count}}. Untick those to leave out. By keyboard: Ctrl+Shift+Y, then Tab and Space.", map[string]any{"Count": count})))
	return l
}

// take acts on a key if it is one of the list's.
func (l *siteList) take(key fyne.KeyName) bool {
	switch {
	case l == nil || len(l.ticks) == 0:
		return false
	case key == fyne.KeyTab:
		l.point((l.pointed + 1) % len(l.ticks))
	case key == fyne.KeySpace && l.pointed >= 0:
		l.ticks[l.pointed].Tapped(nil)
	default:
		return false
	}
	return true
}

func (l *siteList) point(at int) {
	if l == nil {
		return
	}
	if l.pointed >= 0 {
		l.ticks[l.pointed].ring.Set("", "")
	}
	if l.pointed = at; at >= 0 {
		l.ticks[at].ring.Set(widgets.AccentWash, widgets.Ink)
		l.scroll.Reveal(l.ticks[at].row)
	}
}

// report tells the gate which sites are unticked.
func (l *siteList) report() {
	if l == nil {
		return
	}
	for _, t := range l.ticks {
		if t.off {
			l.untick(t.origin)
		}
	}
}

// A tick lies over one site's row and takes its clicks. Like a button of the dialog, it takes no focus.
type tick struct {
	widget.BaseWidget
	origin string
	off    bool
	ring   *widgets.Fill
	box    *fyne.Container
	row    fyne.CanvasObject
}

func newTick(origin string) *tick {
	t := &tick{origin: origin, ring: widgets.NewFill("", "", 6)}
	t.box = widgets.Layers(widgets.Icon(theme.CheckButtonCheckedIcon(), widgets.Accent, 20))
	t.ExtendBaseWidget(t)
	t.row = widgets.Layers(widgets.Pad(1, 1, t), widgets.Pad(6, 4, widgets.Row(8, t.box, widgets.Grow(widgets.Site(origin, 13)))))
	return t
}

func (t *tick) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.ring) }

func (t *tick) Tapped(*fyne.PointEvent) {
	if t.off = !t.off; t.off {
		t.box.Objects[0] = widgets.Icon(theme.CheckButtonIcon(), widgets.Quiet, 20)
	} else {
		t.box.Objects[0] = widgets.Icon(theme.CheckButtonCheckedIcon(), widgets.Accent, 20)
	}
	t.box.Refresh()
}

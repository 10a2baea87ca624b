package consentdialog

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// A pager is a part that scrolls.
type pager interface{ Page(n int) (moved bool) }

// A part of the body has a height of its own and scrolls by itself, so that a long one cannot push another out of sight.
type part struct {
	object        fyne.CanvasObject
	height, least float32
}

// An action of more than longestSentence characters is shown in the box for details, which draws only the rows in sight.
// Its two ends stay above that box, since they say what is done and where a file goes.
const (
	longestSentence = 600
	sentenceEnds    = 120
)

// withLongActionInDetail returns a prompt that shows all of a long action without laying it out as one paragraph.
func withLongActionInDetail(p consent.Prompt) consent.Prompt {
	whole := p.Wording.Action.Or(p.Action)
	action := []rune(i18n.Text(whole))
	if len(action) <= longestSentence {
		return p
	}
	p.Wording.Detail = consent.Join("\n\n", whole, p.Wording.Detail.Or(p.Detail))
	p.Detail = p.Wording.Detail.String()
	p.Wording.Action = consent.Say("action.shownBelow", "{{.Start}} … {{.End}} (shown in full below)").
		With("Start", string(action[:sentenceEnds])).
		With("End", string(action[len(action)-sentenceEnds:]))
	p.Action = p.Wording.Action.String()
	return p
}

// body lays out what lies between the heading and the buttons, in at most the room given.
func (d *dialog) body(p consent.Prompt, detail widgets.Listing, room float32) fyne.CanvasObject {
	var parts []part
	scrolling := func(content fyne.CanvasObject, least float32) {
		scroll, height := widgets.NewScroll(content), widgets.HeightFor(content, inner)
		parts, d.pagers = append(parts, part{scroll, height, min(height, least)}), append(d.pagers, scroll)
	}
	if p.Picture != nil {
		parts = append(parts, part{d.picture.Container, 250, 110})
	}
	action := widgets.Column(4, widgets.Spans(15, widgets.Span{Text: i18n.Text(p.Wording.Action.Or(p.Action)), Color: widgets.Ink}))
	if len(p.Site) > longestSite {
		action.Objects = append(action.Objects, widgets.Site(p.Site, 12))
	}
	scrolling(action, 54)
	if p.Detail != "" {
		code := widgets.NewCode(detail)
		parts = append(parts, part{code, widgets.CodeHeight(min(detail.Rows(), 16)), widgets.CodeHeight(min(detail.Rows(), 4))})
		d.pagers = append(d.pagers, code)
	}
	if p.Untick != nil {
		d.sites = newSiteList(p)
		scrolling(d.sites.title, 60)
		scrolling(d.sites.rows, 120)
		d.sites.scroll = parts[len(parts)-1].object.(*widgets.Scroll)
	} else if len(p.Scopes) > 0 {
		scrolling(scopeList(p), 84)
	}
	if len(p.Warnings) > 0 {
		scrolling(warningList(i18n.Texts(p.Warnings, p.Wording.Warnings)), 64)
	}
	if !fit(parts, room) && p.Picture != nil {
		p.Picture, d.pagers = nil, nil // the words matter more
		return d.body(p, detail, room)
	}
	column := widgets.Column(gap)
	for _, part := range parts {
		column.Objects = append(column.Objects, widgets.Sized(0, part.height, part.object))
	}
	return column
}

// fit lowers the tallest parts until all of them fit, and reports whether that left each its least height.
func fit(parts []part, room float32) bool {
	for ceiling := room; ceiling > 0; ceiling -= 2 {
		total := float32(gap * (len(parts) - 1))
		for i, p := range parts {
			parts[i].height = max(p.least, min(p.height, ceiling))
			total += parts[i].height
		}
		if total <= room {
			return true
		}
	}
	for i, p := range parts {
		parts[i].height = min(p.height, room/float32(len(parts))-gap)
	}
	return false
}

func scopeList(p consent.Prompt) fyne.CanvasObject {
	title := lang.L("It needs")
	if len(p.Scopes) > 2 {
		title = lang.L("It needs these {{.Count}} permissions", map[string]any{"Count": len(p.Scopes)})
	}
	list := widgets.Column(4, widgets.Strong(title, 12).In(widgets.Quiet))
	// What is new comes first, so that it is never what has scrolled away.
	fresh := slices.DeleteFunc(slices.Clone(p.Scopes), func(s consent.ScopeLine) bool { return s.Held != "" })
	held := slices.DeleteFunc(slices.Clone(p.Scopes), func(s consent.ScopeLine) bool { return s.Held == "" })
	stateWidth := float32(122)
	for _, s := range held {
		stateWidth = max(stateWidth, widgets.WidthOf(widgets.Note(heldWords(s))))
	}
	for _, s := range append(fresh, held...) {
		icon, state := widgets.Icon(theme.RadioButtonFillIcon(), widgets.Accent, 18), widgets.Pill(lang.L("new"), widgets.Accent, widgets.AccentWash)
		if s.Held != "" {
			icon, state = widgets.Icon(theme.ConfirmIcon(), widgets.Good, 18), widgets.Note(heldWords(s))
		} else if s.Implied {
			state = widgets.Note(lang.L("comes with it"))
		}
		words := widgets.Column(0, widgets.Spans(13, widgets.Span{Text: lang.L(s.Scope.Words()), Color: widgets.Ink}))
		if s.Origin != "" && s.Origin != p.Site {
			words.Objects = append(words.Objects, widgets.Site(s.Origin, 12))
		}
		list.Objects = append(list.Objects, widgets.Row(8, icon, widgets.Grow(words),
			widgets.Sized(112, 0, widgets.Mono(string(s.Scope)).In(widgets.Quiet)), widgets.Sized(stateWidth, 0, widgets.Row(0, widgets.Grow(), state))))
	}
	return list
}

// heldWords says what covers a scope.
func heldWords(s consent.ScopeLine) string { return i18n.Text(s.HeldWording.Or(s.Held)) }

func warningList(warnings []string) fyne.CanvasObject {
	list := widgets.Column(2)
	for _, w := range warnings {
		list.Objects = append(list.Objects, widgets.TopRow(8,
			widgets.Column(0, widgets.Icon(theme.WarningIcon(), widgets.Caution, 18)), widgets.Grow(widgets.Body(w))))
	}
	return widgets.Banner(widgets.CautionWash, list)
}

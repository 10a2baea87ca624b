package ask

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/app/ui/internal/say"
	"github.com/tabwarden/tabwarden/consent"
)

// A pager is a part that scrolls.
type pager interface{ Page(n int) (moved bool) }

// A part of the body has a height of its own and scrolls by itself, so that a long one cannot push another out of sight.
type part struct {
	object        fyne.CanvasObject
	height, least float32
}

// body lays out what lies between the heading and the buttons, in at most the room given.
func (d *dialog) body(p consent.Prompt, detail look.Listing, room float32) fyne.CanvasObject {
	var parts []part
	scrolling := func(content fyne.CanvasObject, least float32) {
		scroll, height := look.NewScroll(content), look.HeightFor(content, inner)
		parts, d.pagers = append(parts, part{scroll, height, min(height, least)}), append(d.pagers, scroll)
	}
	if p.Picture != nil {
		parts = append(parts, part{d.picture.Container, 250, 110})
	}
	action := look.Column(4, look.Spans(15, look.Span{Text: say.Action(p.Action), Color: look.Ink}))
	if len(p.Site) > longestSite {
		action.Objects = append(action.Objects, look.Site(p.Site, 12))
	}
	scrolling(action, 54)
	if p.Detail != "" {
		code := look.NewCode(detail)
		parts = append(parts, part{code, look.CodeHeight(min(detail.Rows(), 16)), look.CodeHeight(min(detail.Rows(), 4))})
		d.pagers = append(d.pagers, code)
	}
	if p.Untick != nil {
		d.sites = newSiteList(p)
		scrolling(d.sites.title, 60)
		scrolling(d.sites.rows, 120)
		d.sites.scroll = parts[len(parts)-1].object.(*look.Scroll)
	} else if len(p.Scopes) > 0 {
		scrolling(scopeList(p), 84)
	}
	if len(p.Warnings) > 0 {
		scrolling(warningList(p.Warnings), 64)
	}
	if !fit(parts, room) && p.Picture != nil {
		p.Picture, d.pagers = nil, nil // the words matter more
		return d.body(p, detail, room)
	}
	column := look.Column(gap)
	for _, part := range parts {
		column.Objects = append(column.Objects, look.Sized(0, part.height, part.object))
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
	list := look.Column(4, look.Strong(title, 12).In(look.Quiet))
	// What is new comes first, so that it is never what has scrolled away.
	fresh := slices.DeleteFunc(slices.Clone(p.Scopes), func(s consent.ScopeLine) bool { return s.Held != "" })
	held := slices.DeleteFunc(slices.Clone(p.Scopes), func(s consent.ScopeLine) bool { return s.Held == "" })
	stateWidth := float32(122)
	for _, s := range held {
		stateWidth = max(stateWidth, look.WidthOf(look.Note(say.Basis(s.Held))))
	}
	for _, s := range append(fresh, held...) {
		icon, state := look.Icon(theme.RadioButtonFillIcon(), look.Accent, 18), look.Pill(lang.L("new"), look.Accent, look.AccentWash)
		if s.Held != "" {
			icon, state = look.Icon(theme.ConfirmIcon(), look.Good, 18), look.Note(say.Basis(s.Held))
		} else if s.Implied {
			state = look.Note(lang.L("comes with it"))
		}
		words := look.Column(0, look.Spans(13, look.Span{Text: lang.L(s.Scope.Words()), Color: look.Ink}))
		if s.Origin != "" && s.Origin != p.Site {
			words.Objects = append(words.Objects, look.Site(s.Origin, 12))
		}
		list.Objects = append(list.Objects, look.Row(8, icon, look.Grow(words),
			look.Sized(112, 0, look.Mono(string(s.Scope)).In(look.Quiet)), look.Sized(stateWidth, 0, look.Row(0, look.Grow(), state))))
	}
	return list
}

func warningList(warnings []string) fyne.CanvasObject {
	list := look.Column(2)
	for _, w := range warnings {
		list.Objects = append(list.Objects, look.TopRow(8,
			look.Column(0, look.Icon(theme.WarningIcon(), look.Caution, 18)), look.Grow(look.Body(say.Warning(w)))))
	}
	return look.Banner(look.CautionWash, list)
}

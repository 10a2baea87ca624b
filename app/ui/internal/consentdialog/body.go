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
	// whole is set for a part that cannot scroll, and so is never lowered.
	whole bool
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
	if len(p.Steps) > 0 { // they are shown in place of the detail
		p.Steps = slices.Insert(slices.Clone(p.Steps), 0, consent.PlanStep{Sentence: whole})
	}
	p.Wording.Action = consent.Say("action.shownBelow", "{{.Start}} … {{.End}} (shown in full below)").
		With("Start", string(action[:sentenceEnds])).
		With("End", string(action[len(action)-sentenceEnds:]))
	p.Action = p.Wording.Action.String()
	return p
}

// longText is what a prompt says below its action, broken into rows: either a plan, or the detail.
type longText struct {
	plan   []planRow
	detail widgets.Listing
}

func longTextOf(p consent.Prompt) longText {
	if len(p.Steps) > 0 {
		return longText{plan: planRows(p.Steps)}
	}
	return longText{detail: widgets.NewListing(i18n.Text(p.Wording.Detail.Or(p.Detail)), detailColumns)}
}

// body lays out what lies between the heading and the buttons, in at most the room given.
func (d *dialog) body(p consent.Prompt, long longText, room float32) fyne.CanvasObject {
	parts := d.parts(p, long)
	fits := fit(parts, room)
	if at := slices.IndexFunc(parts, hidesSteps); at >= 0 {
		if risky := riskySteps(p.Steps); risky != nil {
			height := widgets.HeightFor(risky, inner)
			parts = slices.Insert(d.parts(p, long), at, part{risky, height, height, true})
			fits = fit(parts, room)
		}
	}
	if !fits && p.Scene != nil {
		p.Scene = nil // the words matter more
		return d.body(p, long, room)
	}
	column := widgets.Column(gap)
	for _, part := range parts {
		column.Objects = append(column.Objects, widgets.Sized(0, part.height, part.object))
		if scrolls, ok := part.object.(pager); ok {
			d.pagers = append(d.pagers, scrolls)
		}
	}
	return column
}

// hidesSteps reports whether a part is a plan that has to scroll.
func hidesSteps(p part) bool {
	list, isPlan := p.object.(*planList)
	return isPlan && p.height < list.heightUpTo(maxHeight)
}

// parts makes the parts of the body, each with the height that it would like.
func (d *dialog) parts(p consent.Prompt, long longText) (parts []part) {
	add := func(object fyne.CanvasObject, height, least float32) {
		parts = append(parts, part{object: object, height: height, least: min(height, least)})
	}
	scrolling := func(content fyne.CanvasObject, least float32) *widgets.Scroll {
		scroll := widgets.NewScroll(content)
		add(scroll, widgets.HeightFor(content, inner), least)
		return scroll
	}
	d.picture = nil
	if p.Scene != nil {
		d.picture = newPictureView(d.app)
		add(d.picture, 220, 100)
	}
	action := widgets.Column(4, widgets.Spans(15, widgets.Span{Text: i18n.Text(p.Wording.Action.Or(p.Action)), Color: widgets.Ink}))
	if len(p.Site) > longestSite {
		action.Objects = append(action.Objects, widgets.Site(p.Site, 12))
	}
	scrolling(action, 54)
	if len(long.plan) > 0 {
		list := newPlanList(long.plan)
		add(list, list.heightUpTo(maxHeight), 130)
	} else if p.Detail != "" {
		rows := long.detail.Rows()
		add(widgets.NewCode(long.detail), widgets.CodeHeight(min(rows, 16)), widgets.CodeHeight(4))
	}
	if p.Untick != nil {
		d.sites = newSiteList(p)
		scrolling(d.sites.title, 60)
		d.sites.scroll = scrolling(d.sites.rows, 120)
	} else if len(p.Scopes) > 0 {
		scrolling(scopeList(p), 64)
	}
	if warnings := warningsBesidePlan(p); len(warnings) > 0 {
		scrolling(warningList(warnings), 64)
	}
	return parts
}

// warningsBesidePlan returns the prompt's warnings, less those that its steps show already.
func warningsBesidePlan(p consent.Prompt) []string {
	shown := map[string]bool{}
	for _, step := range p.Steps {
		for _, risk := range step.Risks {
			shown[i18n.Text(risk)] = true
		}
	}
	return slices.DeleteFunc(i18n.Texts(p.Warnings, p.Wording.Warnings), func(warning string) bool { return shown[warning] })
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
	sharing := float32(len(parts))
	for _, p := range parts {
		if p.whole {
			room -= p.height + gap
			sharing--
		}
	}
	for i, p := range parts {
		if !p.whole {
			parts[i].height = min(p.height, room/sharing-gap)
		}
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

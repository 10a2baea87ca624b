package consentdialog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// longestSite is the longest origin that DNS can resolve, with its scheme and port.
const longestSite = len("https://") + 253 + len(".:65535")

// heading says who asks, and about which site. It never scrolls.
func heading(p consent.Prompt) fyne.CanvasObject {
	client := i18n.Text(p.Wording.Client.Or(p.Client))
	verb := i18n.Text(p.Wording.Verb.Or(p.Verb))
	profile := i18n.Text(p.Wording.Browser.Or(p.Browser))
	words := map[string]any{"Client": client, "Verb": verb, "Browser": profile, "Count": p.Waiting}
	title := lang.L("{{.Client}} wants to {{.Verb}}", words)
	var claim, queue, site, browser fyne.CanvasObject
	if !p.Paired {
		// What a stranger calls itself must not read as our own sentence.
		title = lang.L("An unverified client wants to {{.Verb}}", words)
		claim = widgets.Note(client).In(widgets.Caution).Lines(3)
	}
	if p.Waiting > 1 {
		queue = widgets.Pill(lang.L("1 of {{.Count}}", words), widgets.Accent, widgets.AccentWash)
	}
	if p.Site != "" {
		site = siteLine(p.Site, 17)
	}
	switch {
	case p.Clean:
		browser = widgets.Note(lang.L("Clean browser · has none of your cookies")).Lines(1)
	case p.Browser != "" && p.Site != "" && p.Site != consent.Blank:
		browser = widgets.Note(lang.L("{{.Browser}} · signed in as you", words)).Lines(1)
	case p.Browser != "":
		browser = widgets.Note(profile).Lines(1)
	}
	who := widgets.Row(10, widgets.Sized(30, 30, widgets.Logo("logo")), widgets.Grow(widgets.Column(0, widgets.Strong(title, 16).Lines(2), claim)), queue)
	if site == nil && browser == nil {
		return who
	}
	return widgets.Column(8, who, widgets.Column(0, site, browser))
}

// siteLine shows a site in a size, or smaller if it is long.
func siteLine(origin string, size float32) fyne.CanvasObject {
	spans := widgets.SiteSpans(origin)
	if len(origin) > longestSite {
		// The end of a host says whose it is. The body shows the whole of it.
		keep := 200
		for i := len(spans) - 1; i >= 0; i-- {
			if text := spans[i].Text; len(text) > keep {
				spans[i].Text = "…" + text[len(text)-keep:]
				spans = spans[i:]
				break
			}
			keep -= len(spans[i].Text)
		}
	}
	if len(origin) > 60 {
		return widgets.Spans(13, spans...)
	}
	return widgets.Spans(size, spans...)
}

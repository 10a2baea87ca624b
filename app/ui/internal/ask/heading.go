package ask

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/app/ui/internal/say"
	"github.com/tabwarden/tabwarden/consent"
)

// longestSite is the longest origin that DNS can resolve, with its scheme and port.
const longestSite = len("https://") + 253 + len(".:65535")

// heading says who asks, and about which site. It never scrolls.
func heading(p consent.Prompt) fyne.CanvasObject {
	words := map[string]any{"Client": say.Client(p.Client), "Verb": say.Verb(p.Verb), "Browser": say.Browser(p.Browser), "Count": p.Waiting}
	title := lang.L("{{.Client}} wants to {{.Verb}}", words)
	var claim, queue, site, browser fyne.CanvasObject
	if !p.Paired {
		// What a stranger calls itself must not read as our own sentence.
		title = lang.L("An unverified client wants to {{.Verb}}", words)
		claim = look.Note(say.Client(p.Client)).In(look.Caution).Lines(2)
	}
	if p.Waiting > 1 {
		queue = look.Pill(lang.L("1 of {{.Count}}", words), look.Accent, look.AccentWash)
	}
	if p.Site != "" {
		site = siteLine(p.Site)
	}
	switch {
	case p.Clean:
		browser = look.Note(lang.L("Clean browser · has none of your cookies")).Lines(1)
	case p.Browser != "" && p.Site != "" && p.Site != consent.Blank:
		browser = look.Note(lang.L("{{.Browser}} · signed in as you", words)).Lines(1)
	case p.Browser != "":
		browser = look.Note(say.Browser(p.Browser)).Lines(1)
	}
	who := look.Row(10, look.Sized(30, 30, look.Logo("logo")), look.Grow(look.Column(0, look.Strong(title, 16).Lines(2), claim)), queue)
	if site == nil && browser == nil {
		return who
	}
	return look.Column(8, who, look.Column(0, site, browser))
}

func siteLine(origin string) fyne.CanvasObject {
	spans := look.SiteSpans(origin)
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
		return look.Spans(13, spans...)
	}
	return look.Spans(17, spans...)
}

package browser

import (
	"context"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

// secrets are the names and values of the password, card and code fields that a tab has had. They stay in memory, and go with the attachment.
type secrets struct{ Names, Values []string }

// learnSecrets notes what the document's secret fields are called and hold now.
func (d *document) learnSecrets(ctx context.Context) {
	found, _ := run[secrets](ctx, d, answerLimit, "secrets", nil)
	d.tab.noteSecrets(found)
}

func (t *tab) noteSecrets(found secrets) {
	const shortest, most = 3, 100 // a shorter value turns up in every text
	add := func(known, fresh []string, least int) []string {
		for _, text := range fresh {
			if len(text) >= least && !slices.Contains(known, text) {
				known = append(known[max(len(known)+1-most, 0):], text)
			}
		}
		return known
	}
	t.edit(func() {
		t.secrets = secrets{add(t.secrets.Names, found.Names, 1), add(t.secrets.Values, found.Values, shortest)}
	})
}

// watched reports whether a capture or a console log may come to hold what is typed in the tab.
func (t *tab) watched() (watched bool) {
	t.edit(func() { watched = t.leases > 0 })
	return watched
}

// secretHider is [tab.secretHider] after a fresh look at the document.
func (d *document) secretHider(ctx context.Context) func(string) string {
	d.learnSecrets(ctx)
	return d.tab.secretHider()
}

// secretHider returns a function that takes the values of the tab's secret fields out of a text: those that
// were seen, and whatever a form or a JSON object gives under such a field's name.
func (t *tab) secretHider() func(string) string {
	var known secrets
	t.edit(func() { known = secrets{slices.Clone(t.secrets.Names), slices.Clone(t.secrets.Values)} })
	slices.SortFunc(known.Values, func(a, b string) int { return len(b) - len(a) }) // one may be the start of another
	var pairs, names []string
	for _, value := range known.Values {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(value)
		for _, form := range []string{value, url.QueryEscape(value), quoted.String()[1 : quoted.Len()-2]} {
			pairs = append(pairs, form, consent.Dots)
		}
	}
	replace := strings.NewReplacer(pairs...).Replace
	for _, name := range known.Names {
		names = append(names, regexp.QuoteMeta(name), regexp.QuoteMeta(url.QueryEscape(name)))
	}
	anyName := "(?:" + strings.Join(names, "|") + ")"
	named, err := regexp.Compile(`((?:^|[?&])` + anyName + `=)[^&\s]+|("` + anyName + `"\s*:\s*")(?:[^"\\]|\\.)+|(name="` + anyName + `"\r\n\r\n)[^\r]+`)
	if err != nil || len(names) == 0 {
		return replace
	}
	return func(text string) string { return named.ReplaceAllString(replace(text), "${1}${2}${3}"+consent.Dots) }
}

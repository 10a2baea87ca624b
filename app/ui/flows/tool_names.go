package flows

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// toolNames holds the user's clients, by what comes before a flow's slug in their lists of tools.
type toolNames map[string][]string

// readToolNames returns a function that reads them once. That touches the disk.
func (v view) readToolNames() func() toolNames {
	return sync.OnceValue(func() toolNames {
		names, _ := v.app.FlowToolPrefixes() // a database that cannot be read fails the flows too
		return names
	})
}

// of returns the names under which the user's clients see a flow.
func (n toolNames) of(slug string) string {
	prefixes := either(len(n) == 0, []string{flow.ToolPrefix}, slices.Sorted(maps.Keys(n)))
	var names []string
	for _, prefix := range prefixes {
		names = append(names, prefix+slug)
	}
	return strings.Join(names, " / ")
}

// table shows both names of a tool, with who sees each. The function that it returns sets the slug.
func (n toolNames) table() (table fyne.CanvasObject, setSlug func(string)) {
	row := func(prefix, whoElse string) (*widgets.Text, fyne.CanvasObject) {
		known := len(n[prefix]) > 0
		name := widgets.Strong("", 13).In(either(known || len(n) == 0, widgets.Accent, widgets.Quiet)).Lines(1)
		who := widgets.Note(either(known, consent.Plain(strings.Join(n[prefix], ", "), 300), whoElse)).Lines(2)
		return name, widgets.Row(10, widgets.Grow(name), widgets.Grow(who))
	}
	plain, plainRow := row(flow.PlainToolPrefix, lang.L("Clients on stdio, as after a one-click connection"))
	dotted, dottedRow := row(flow.ToolPrefix, lang.L("Clients that connect over HTTP"))
	return widgets.Column(2, plainRow, dottedRow), func(slug string) {
		plain.Set(flow.PlainToolPrefix + slug)
		dotted.Set(flow.ToolPrefix + slug)
	}
}

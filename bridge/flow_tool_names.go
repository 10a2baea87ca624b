package bridge

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

// FlowToolPrefixes returns the names of the paired clients, by what comes before a flow's slug in their list of tools.
// A client is left out while it is not known whether it connects over stdio.
func (a *App) FlowToolPrefixes() (map[string][]string, error) {
	clients, err := a.store.Clients()
	configured, _ := setup.Connections(a.options.Home) // without them, a client is known only once it has listed its tools
	prefixes := map[string][]string{}
	for _, c := range clients {
		onStdio, known := a.server.ListedOnStdio(c.ID)
		if !known {
			onStdio = slices.ContainsFunc(configured, func(entry setup.Connected) bool {
				return entry.Command != "" && entry.App.Name == c.PairedAs
			})
		}
		switch {
		case onStdio || a.PlainNames(c.ID):
			prefixes[flow.PlainToolPrefix] = append(prefixes[flow.PlainToolPrefix], c.Name)
		case known:
			prefixes[flow.ToolPrefix] = append(prefixes[flow.ToolPrefix], c.Name)
		}
	}
	return prefixes, err
}

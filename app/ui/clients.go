package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/bridge/store"
)

type clientsData struct {
	clients []store.Client
	origins []store.Origin
	plain   map[string]bool // by client
	muted   map[string]time.Time
	minute  time.Time
	err     error
}

func clientsPage(v *visit) fyne.CanvasObject {
	v.keepTime()
	title := pageTitle("Clients", "The programs and web pages that may ask to use your browser.", primaryButton("Pair a client", func() { pairClient(v.window) }))
	return liveSections(v, title, func() clientsData {
		clients, clientsErr := v.app.Clients()
		origins, originsErr := v.app.Origins()
		for i := range origins {
			origins[i].LastSeen = origins[i].LastSeen.Truncate(time.Minute) // or a page that keeps calling would keep redrawing this one
		}
		slices.SortFunc(origins, func(a, b store.Origin) int {
			return cmp.Or(b.LastSeen.Compare(a.LastSeen), cmp.Compare(a.Origin, b.Origin))
		})
		plain := map[string]bool{}
		for _, c := range clients {
			plain[c.ID] = v.app.PlainNames(c.ID)
		}
		return clientsData{clients, origins, plain, v.app.Muted(), thisMinute(), cmp.Or(clientsErr, originsErr)}
	}, func(d clientsData) []fyne.CanvasObject {
		return append([]fyne.CanvasObject{errorBanner(d.err), mutedSection(v, d), pairedSection(v, d.clients, d.plain)}, originSections(v, d.origins)...)
	})
}

func pairedSection(v *visit, clients []store.Client, plain map[string]bool) fyne.CanvasObject {
	if len(clients) == 0 {
		return section("Paired", emptyNote("No client is paired yet. Choose “Pair a client” to give one a token; until then every caller is shown as unverified."))
	}
	var rows []fyne.CanvasObject
	for _, c := range clients {
		seen := "Not seen yet"
		if !c.LastSeen.IsZero() {
			seen = fmt.Sprintf("Last seen %s ago", span(time.Since(c.LastSeen)))
		}
		about := fmt.Sprintf("%s · Paired on %s", seen, c.Created.Local().Format("2 Jan 2006"))
		if c.Origin != "" {
			about += " · " + c.Origin
		}
		rows = append(rows, look.Column(2, item(named(c.Name), about,
			quietButton("Rename", func() { renameClient(v.window, c) }),
			quietButton("New token", func() { rotateToken(v.window, c) }),
			button("Revoke", func() { removeClient(v.window, c) })), plainNames(v, c.ID, plain[c.ID])))
	}
	return section("Paired", rows...)
}

func plainNames(v *visit, clientID string, on bool) fyne.CanvasObject {
	toggle := look.NewSwitch(func(on bool) { v.act(func() error { return v.app.SetPlainNames(clientID, on) }, nil) })
	toggle.Set(on)
	return look.Row(12, look.Grow(look.Spans(12, look.Span{Text: lang.L("Plain tool names") + "  ", Color: look.Ink},
		look.Span{Text: lang.L("Lists flows as flow_name, for a client that rejects the dot in flow.name."), Color: look.Quiet})), toggle)
}

func mutedSection(v *visit, d clientsData) fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for _, id := range slices.Sorted(maps.Keys(d.muted)) {
		name := "All unverified clients"
		if i := slices.IndexFunc(d.clients, func(c store.Client) bool { return c.ID == id }); i >= 0 {
			name = d.clients[i].Name
		} else if id != "" {
			continue // revoked since
		}
		rows = append(rows, item(named(name), fmt.Sprintf("Refused without a dialog for %s more", span(time.Until(d.muted[id]))),
			button("Unmute", func() { v.act(func() error { v.app.Unmute(id); return nil }, nil) })))
	}
	if rows == nil {
		return nil
	}
	return section("Muted", rows...)
}

func originSections(v *visit, origins []store.Origin) []fyne.CanvasObject {
	var allowed, refused []fyne.CanvasObject
	for _, o := range origins {
		allow, forget := func() error { return v.app.AllowOrigin(o.Origin) }, func() error { return v.app.ForgetOrigin(o.Origin) }
		site := look.SiteName(o.Origin)
		if o.Allowed {
			allowed = append(allowed, item(look.Site(o.Origin, 13), "Its pages may ask. Agents cannot visit it.",
				button("Remove", func() { v.actUndoably(fmt.Sprintf("Pages on %s can no longer call.", site), forget, allow) })))
			continue
		}
		refused = append(refused, item(look.Site(o.Origin, 13), fmt.Sprintf("Refused %s ago", span(time.Since(o.LastSeen))),
			quietButton("Dismiss", func() { v.act(forget, nil) }),
			button(lang.L("Allow"), func() {
				v.actUndoably(lang.L("Pages on {{.Site}} can now ask to use your browser.", map[string]any{"Site": site}), allow, forget)
			})))
	}
	if refused == nil {
		refused = append(refused, emptyNote("None. A web page that calls Tabwarden is refused and listed here, where you can allow it."))
	} else {
		refused = append(refused, look.Note(lang.L("Any site can end up here. Allow one only if it is an AI client that you set up yourself.")))
	}
	sections := []fyne.CanvasObject{section("Web pages that asked", refused...)}
	if allowed != nil {
		sections = slices.Insert(sections, 0, section("Allowed web pages", allowed...))
	}
	return sections
}

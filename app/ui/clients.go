package ui

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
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
	title := widgets.Title(lang.L("Clients"), lang.L("The programs and web pages that may ask to use your browser."), primaryButton(lang.L("Connect a client…"), func() { chooseClient(v) }))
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
		return append([]fyne.CanvasObject{errorBanner(d.err), mutedSection(v, d), connectedSection(v, d.clients, d.plain)}, originSections(v, d.origins)...)
	})
}

func connectedSection(v *visit, clients []store.Client, plain map[string]bool) fyne.CanvasObject {
	if len(clients) == 0 {
		return widgets.Section(lang.L("Connected clients"), emptyNote(lang.L("No client is connected yet. Connecting one gives it a token; until then every caller is shown as unverified.")))
	}
	var rows []fyne.CanvasObject
	for _, c := range clients {
		seen := lang.L("Not seen yet")
		if !c.LastSeen.IsZero() {
			seen = lang.L("Last seen {{.Time}} ago", with{"Time": span(time.Since(c.LastSeen))})
		}
		about := seen + " · " + lang.L("Connected on {{.Date}}", with{"Date": c.Created.Local().Format(lang.L("2 Jan 2006"))})
		if c.Origin != "" {
			about += " · " + c.Origin
		}
		rows = append(rows, widgets.Column(2, widgets.Item(named(c.Name), about,
			quietButton(lang.L("Rename"), func() { renameClient(v.window, c) }),
			quietButton(lang.L("New token"), func() { rotateToken(v.window, c) }),
			button(lang.L("Revoke"), func() { revokeClient(v, c) })), plainNames(v, c.ID, plain[c.ID])))
	}
	return widgets.Section(lang.L("Connected clients"), rows...)
}

func plainNames(v *visit, clientID string, on bool) fyne.CanvasObject {
	toggle := widgets.NewSwitch(func(on bool) { v.act(func() error { return v.app.SetPlainNames(clientID, on) }, nil) })
	toggle.Set(on)
	return widgets.Row(12, widgets.Grow(widgets.Spans(12, widgets.Span{Text: lang.L("Plain tool names") + "  ", Color: widgets.Ink},
		widgets.Span{Text: lang.L("Lists flows as flow_name, for a client that rejects the dot in flow.name."), Color: widgets.Quiet})), toggle)
}

func mutedSection(v *visit, d clientsData) fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for _, id := range slices.Sorted(maps.Keys(d.muted)) {
		name := lang.L("All unverified clients")
		if i := slices.IndexFunc(d.clients, func(c store.Client) bool { return c.ID == id }); i >= 0 {
			name = d.clients[i].Name
		} else if id != "" {
			continue // revoked since
		}
		rows = append(rows, widgets.Item(named(name), lang.L("Refused without a dialog for {{.Time}} more", with{"Time": span(time.Until(d.muted[id]))}),
			button(lang.L("Unmute"), func() { v.act(func() error { v.app.Unmute(id); return nil }, nil) })))
	}
	if rows == nil {
		return nil
	}
	return widgets.Section(lang.L("Muted"), rows...)
}

func originSections(v *visit, origins []store.Origin) []fyne.CanvasObject {
	var allowed, refused []fyne.CanvasObject
	for _, o := range origins {
		allow, forget := func() error { return v.app.AllowOrigin(o.Origin) }, func() error { return v.app.ForgetOrigin(o.Origin) }
		site := widgets.SiteName(o.Origin)
		if o.Allowed {
			allowed = append(allowed, widgets.Item(widgets.Site(o.Origin, 13), lang.L("Its pages may ask. Agents cannot visit it."),
				button(lang.L("Remove"), func() {
					v.actUndoably(lang.L("Pages on {{.Site}} can no longer call.", with{"Site": site}), forget, allow)
				})))
			continue
		}
		refused = append(refused, widgets.Item(widgets.Site(o.Origin, 13), lang.L("Refused {{.Time}} ago", with{"Time": span(time.Since(o.LastSeen))}),
			quietButton(lang.L("Dismiss"), func() { v.act(forget, nil) }),
			button(lang.L("Allow"), func() {
				v.actUndoably(lang.L("Pages on {{.Site}} can now ask to use your browser.", map[string]any{"Site": site}), allow, forget)
			})))
	}
	if refused == nil {
		refused = append(refused, emptyNote(lang.L("None. A web page that calls Tabwarden is refused and listed here, where you can allow it.")))
	} else {
		refused = append(refused, widgets.Note(lang.L("Any site can end up here. Allow one only if it is an AI client that you set up yourself.")))
	}
	sections := []fyne.CanvasObject{widgets.Section(lang.L("Web pages that asked"), refused...)}
	if allowed != nil {
		sections = slices.Insert(sections, 0, widgets.Section(lang.L("Allowed web pages"), allowed...))
	}
	return sections
}

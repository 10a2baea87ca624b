package flows

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

// details is the tab of what a flow is called, and what it needs.
func (e *editor) details() fyne.CanvasObject {
	f, saved := e.doc.Flow, e.doc.saved
	return widgets.NewScroll(widgets.Column(16,
		widgets.Section(lang.L("About"),
			widgets.Item(widgets.Strong(consent.Plain(f.Name, 200), 13), cmp.Or(consent.Plain(f.Description, 1000), lang.L("It has no description. One helps an agent to tell when to call it.")),
				button(lang.L("Edit…"), nil, e.askAbout)),
			widgets.Item(widgets.Mono(e.tools.of(f.Slug)), lang.L("Its name as a tool. From a terminal: tabwarden flow run {{.Slug}}", with{"Slug": f.Slug}),
				when(saved.Published, button(lang.L("Publish under another name…"), nil, e.askPublish))),
			widgets.Note(lang.L("Made from {{.Source}}. Version {{.Number}} was saved on {{.Time}}.", with{"Source": sourceWords(saved.Source), "Number": saved.Version, "Time": moment(saved.Saved)}))),
		widgets.Section(lang.L("Sites and permissions that a run asks for"), needs(f)...)))
}

// sourceWords says what a flow was made from. The name of a file format is the same in every language.
func sourceWords(source string) string {
	switch source {
	case library.SourceEditor:
		return lang.L("the editor")
	case library.SourceRecording:
		return lang.L("a recording")
	case library.SourceActivity:
		return lang.L("the activity log")
	case library.SourceAgent:
		return lang.L("an agent's actions")
	}
	return source
}

// needs makes a row for each site, with its scopes.
func needs(f *flow.Flow) (rows fields) {
	const most = 50
	all := replay.Needs(f)
	var sites []string
	scopes := map[string]*fyne.Container{}
	for _, n := range all {
		site := either(n.Scope.PerSite(), n.Origin, "*")
		if scopes[site] == nil {
			sites, scopes[site] = append(sites, site), widgets.Column(2)
		}
		scopes[site].Objects = append(scopes[site].Objects, widgets.Row(8, widgets.Grow(widgets.Body(lang.L(n.Scope.Words()))), widgets.Mono(string(n.Scope)).In(widgets.Quiet)))
	}
	for _, site := range sites[:min(len(sites), most)] {
		name := widgets.Site(site, 13)
		if site == "" || site == "*" {
			name = widgets.Strong(either(site == "", lang.L("The page that it starts on"), lang.L("Your browser")), 13)
		}
		rows = append(rows, widgets.Column(3, name, scopes[site]))
	}
	if len(sites) > most {
		rows = append(rows, widgets.Note(lang.L("There are more sites. The dialog of a run lists them all.")))
	} else if len(rows) == 0 {
		rows = append(rows, widgets.Note(lang.L("None that can be told before it runs.")))
	}
	return rows
}

// A naming is a flow's name, slug and description while they are edited.
type naming struct {
	name, slug, description string
	// keepsSlug is set if agents know the flow by its slug, which then changes only when it is published.
	keepsSlug bool
	// onChange may be nil.
	onChange func()
}

// newNaming leaves the slug empty if it may follow the name: agents do not know it, and the user has not chosen it.
func newNaming(f *flow.Flow, published bool) *naming {
	derived := (&flow.Flow{Name: f.Name}).FreeSlug(func(string) bool { return false })
	number, follows := strings.CutPrefix(f.Slug, derived)
	follows = follows && !published && strings.Trim(number, "-0123456789") == ""
	return &naming{name: f.Name, slug: either(follows, "", f.Slug), description: f.Description}
}

func (n *naming) fields(f *form) fields {
	name, slug := f.entry(&n.name, "", 1), f.entry(&n.slug, lang.L("Made from the name"), 1)
	description := f.entry(&n.description, lang.L("What it does, and when an agent should call it"), 2)
	for _, field := range []*widgets.Entry{name, slug, description} {
		set := field.OnChanged
		field.OnChanged = func(text string) {
			if set(text); n.onChange != nil {
				n.onChange()
			}
		}
	}
	slugField := when(!n.keepsSlug, labelled(lang.L("Slug, for the tool's name"), slug))
	return fields{beside(labelled(lang.L("Name"), name), slugField), labelled(lang.L("Description"), description)}
}

// of returns a flow under this naming. It shares its steps with the original.
func (n *naming) of(original *flow.Flow) *flow.Flow {
	f := *original
	f.Name, f.Slug, f.Description = strings.TrimSpace(n.name), strings.TrimSpace(n.slug), strings.TrimSpace(n.description)
	return &f
}

// freeSlug returns the slug that a flow will be saved under.
func freeSlug(f *flow.Flow, taken map[string]bool) string {
	return cmp.Or(f.Slug, f.FreeSlug(func(slug string) bool { return taken[slug] }))
}

// withSlugs reads the slugs of the other flows, and hands them on. It also reads anew what clients call a tool.
func (e *editor) withSlugs(then func(taken map[string]bool)) {
	id, taken := e.doc.saved.ID, map[string]bool{}
	var tools toolNames
	e.Act(func() error {
		tools = e.readToolNames()()
		all, err := e.flows.List()
		for _, f := range all {
			taken[f.Slug] = f.ID != id
		}
		return err
	}, e.here(func() {
		e.tools = tools
		then(taken)
	}))
}

func (e *editor) askAbout() {
	n, sites := newNaming(e.doc.Flow, e.doc.saved.Published), slices.Clone(e.doc.Flow.Sites)
	n.keepsSlug = e.doc.saved.Published
	e.withSlugs(func(taken map[string]bool) {
		e.ask(lang.L("About this flow"), lang.L("Done"), func(f *form) fields {
			return append(n.fields(f), f.lines(lang.L("Sites that it only passes through, as for a sign-in"), "https://login.example.com", &sites))
		}, func(*form) error {
			return e.edit(func(d *draft) error {
				d.Flow = n.of(d.Flow)
				d.Flow.Slug, d.Flow.Sites = freeSlug(d.Flow, taken), sites
				return (&flow.Flow{Name: d.Flow.Name, Slug: d.Flow.Slug, Sites: sites}).Validate()
			})
		})
	})
}

// askPublish shows the tool as agents will get it, and then saves and publishes the flow.
func (e *editor) askPublish() {
	n, technical := newNaming(e.doc.Flow, e.doc.saved.Published), false
	e.withSlugs(func(taken map[string]bool) {
		e.ask(lang.L("Publish as a tool"), lang.L("Publish"), func(f *form) fields {
			names, setSlug := e.tools.table()
			description := widgets.Body("").Lines(2)
			n.onChange = func() {
				named := n.of(e.doc.Flow)
				setSlug(consent.Plain(freeSlug(named, taken), 80))
				description.Set(named.ToolDescription())
			}
			n.onChange()
			toggle := quiet(either(technical, lang.L("Show arguments"), lang.L("Show schema")), theme.FileTextIcon(), func() { technical = !technical; f.show() })
			return append(n.fields(f), widgets.Headed(lang.L("What agents will see"), widgets.Card(
				names, widgets.Row(8, widgets.Grow(widgets.Sized(0, 38, description)), toggle), arguments(e.doc.Flow, technical))),
				widgets.Note(lang.L("Publishing allows nothing by itself. A run still needs your approval.")))
		}, func(f *form) error {
			d, id := e.doc.draft, e.doc.saved.ID
			d.Flow = n.of(d.Flow)
			save, finish := e.saving(d, e.flows.Save)
			return f.await(func() error {
				err := save()
				if err == nil {
					_, err = e.flows.Publish(id, true)
				}
				return err
			}, func() {
				finish()
				e.Toast(lang.L("Agents can now call {{.Tool}}.", with{"Tool": e.tools.of(e.doc.Flow.Slug)}), "", nil)
			})
		})
	})
}

func arguments(f *flow.Flow, technical bool) fyne.CanvasObject {
	const most = 30
	if technical || len(f.Variables) > most {
		var schema bytes.Buffer
		_ = json.Indent(&schema, f.Schema(), "", "  ") // it is valid JSON
		return widgets.CodeBox(schema.String(), 66, 8)
	}
	rows := widgets.Column(3)
	for _, v := range f.Variables {
		about := consent.Plain(cmp.Or(v.Description, v.Title()), 100) + defaultWords(v)
		if v.Secret {
			about = lang.L("A secret. Agents never see its value.")
		}
		rows.Add(widgets.Row(10, widgets.Sized(150, 0, widgets.Mono(v.Name).Lines(1)), widgets.Sized(56, 0, widgets.Note(string(cmp.Or(v.Type, flow.String)))),
			widgets.Grow(widgets.Note(about).Lines(1)), when(v.Required && !v.Secret, widgets.Pill(lang.L("Required"), widgets.Accent, widgets.AccentWash))))
	}
	if len(f.Variables) == 0 {
		rows.Add(widgets.Note(lang.L("It takes no values.")))
	}
	return rows
}

package flows

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A summary is all that the list holds of a flow.
type summary struct {
	id, name, site string
	// words is what a search looks in, in lower case.
	words              string
	steps              int
	published, unsaved bool
	scheduled          bool
	// changed is set if agents have an earlier version. Tool is what they call it.
	changed bool
	tool    string
	lastRun store.FlowRun
}

type catalogue struct {
	all       []summary
	recording library.Recording
	// unsaved is the oldest recording that could not be stored, or nil.
	unsaved *flow.Flow
	err     error
}

type list struct {
	view
	catalogue
	shown               []summary
	readNames           func() toolNames
	search              *widgets.Entry
	rows                *widget.List
	root, head, vacancy *fyne.Container
}

func newList(v view) *list {
	l := &list{view: v, head: widgets.Column(12), vacancy: widgets.Layers(), readNames: v.readToolNames()}
	l.search = widgets.NewEntry("", lang.L("Search by name, description or site"), func() { l.search.SetText("") })
	l.search.OnChanged = func(string) {
		l.filter()
		l.rows.ScrollToTop()
	}
	l.rows = newRows(54, func() int { return len(l.shown) }, func(i int) fyne.CanvasObject { return l.shown[i].row() })
	l.rows.OnSelected = func(i widget.ListItemID) { v.Show(l.shown[i].id) }
	l.root = widgets.Pad(28, 22, widgets.Column(12, l.head,
		widgets.Row(8, widgets.Grow(l.search), button(lang.L("Import…"), theme.FolderOpenIcon(), v.askImport), button(lang.L("New…"), theme.ContentAddIcon(), v.askNew)),
		widgets.Grow(surface(l.rows), l.vacancy)))
	l.drawHead()
	watch(v, l.load, func(c catalogue) {
		same := c.recording == l.recording && c.unsaved == l.unsaved && c.err == nil && l.err == nil
		if l.catalogue = c; !same {
			l.drawHead()
		}
		l.filter()
	})
	return l
}

func (l *list) load() catalogue {
	all, err := l.flows.List()
	c, unsaved := catalogue{recording: l.flows.Recording(), err: err}, l.shelf.ids()
	if waiting := l.flows.Unsaved(); len(waiting) > 0 {
		c.unsaved = waiting[0]
	}
	scheduled := l.scheduledFlows()
	slices.SortStableFunc(all, func(a, b store.Flow) int { return b.Saved.Compare(a.Saved) })
	for _, f := range all {
		s := summary{id: f.ID, name: consent.Plain(f.Name, 200), published: f.Published, unsaved: unsaved[f.ID], lastRun: f.LastRun}
		s.scheduled = scheduled[f.ID]
		s.changed = f.PublishedVersion != 0
		s.tool = l.readNames().of(f.Slug)
		for _, step := range f.All() {
			if s.steps++; s.site == "" && step.URL != "" && !strings.HasPrefix(step.URL, "{") {
				s.site = consent.OriginOf(step.URL)
			}
		}
		s.words = strings.ToLower(strings.Join([]string{f.Name, s.tool, f.Description, s.site}, "\n"))
		c.all = append(c.all, s)
	}
	return c
}

func (l *list) drawHead() {
	r := l.recording
	record := onlyIf(!r.Asking && !r.Active, primary(lang.L("Record"), theme.MediaRecordIcon(), func() { l.flows.RecordInPerson(library.Place{}) }))
	put(l.head, widgets.Title(lang.L("Flows"), lang.L("Do a job once in your browser. Any agent can then do it in one call."), record),
		l.recordingBanner(r), l.unsavedBanner(l.unsaved), problem(l.err))
	l.root.Refresh()
}

func (l *list) filter() {
	words := strings.Fields(strings.ToLower(l.search.Text))
	l.shown = slices.DeleteFunc(slices.Clone(l.all), func(s summary) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(s.words, word) })
	})
	l.rows.Refresh()
	switch {
	case len(l.shown) > 0 || l.err != nil:
		put(l.vacancy)
	case len(l.all) > 0:
		put(l.vacancy, vacancy(theme.SearchIcon(), lang.L("No flow matches"), lang.L("Try fewer words, or other ones.")))
	default:
		put(l.vacancy, firstSteps())
	}
}

func firstSteps() fyne.CanvasObject {
	step := func(icon fyne.Resource, title, about string) fyne.CanvasObject {
		return widgets.Row(14, badge(icon, widgets.Accent, widgets.AccentWash, 40), widgets.Grow(widgets.Column(1, widgets.Strong(title, 14), widgets.Body(about).In(widgets.Quiet))))
	}
	return widgets.Column(0, widgets.Grow(), centred(widgets.Sized(440, 0, widgets.Column(20,
		step(theme.MediaRecordIcon(), lang.L("Record"), lang.L("Go to the page where the job begins, choose Record, and do the job as you always do.")),
		step(theme.DocumentCreateIcon(), lang.L("Look it over"), lang.L("Each step reads as a sentence. What you typed is a variable, and a password is a secret.")),
		step(theme.UploadIcon(), lang.L("Publish"), lang.L("Your agents get the flow as one tool, and you approve each run in one dialog."))))), widgets.Grow())
}

func (s summary) row() fyne.CanvasObject {
	about := []string{stepCount(s.steps)}
	if s.published {
		about = slices.Insert(about, 0, s.tool)
	}
	if s.site != "" {
		about = append(about, widgets.SiteName(s.site))
	}
	result := widgets.Column(0, widgets.Note(lang.L("Never run")))
	if r := s.lastRun; r.ID != 0 {
		words, _, color := verdictOf(r)
		result = widgets.Column(0, widgets.Strong(words, 13).In(color).Lines(1), widgets.Note(r.Started.Local().Format(either(time.Since(r.Started) < 300*24*time.Hour, lang.L("2 Jan, 15:04"), lang.L("2 Jan 2006")))).Lines(1))
	}
	return widgets.Row(12, badge(theme.MediaPlayIcon(), either(s.published, widgets.Accent, widgets.Quiet), either(s.published, widgets.AccentWash, widgets.Sunken), 34),
		widgets.Grow(widgets.Column(0, widgets.Strong(s.name, 13).Lines(1), widgets.Note(strings.Join(about, " · ")).Lines(1))),
		when(s.scheduled, widgets.Pill(lang.L("Scheduled"), widgets.Good, widgets.GoodWash)),
		when(s.unsaved, widgets.Pill(lang.L("Unsaved edits"), widgets.Caution, widgets.CautionWash)), statePill(s.published, s.changed), widgets.Sized(96, 0, result))
}

func statePill(published, changed bool) fyne.CanvasObject {
	if changed {
		return widgets.Pill(lang.L("Changes not published"), widgets.Caution, widgets.CautionWash)
	}
	if published {
		return widgets.Pill(lang.L("Published"), widgets.Accent, widgets.AccentWash)
	}
	return widgets.Pill(lang.L("Draft"), widgets.Quiet, widgets.Sunken)
}

// verdictOf says how a stored run went. One that was not meant to reach the end has not passed.
func verdictOf(r store.FlowRun) (string, fyne.Resource, fyne.ThemeColorName) {
	if r.Error != "" || r.Extent == "" {
		return verdict(r.Error)
	}
	return either(r.Extent == store.RunRehearsal, lang.L("Rehearsed"), lang.L("Ran in part")), theme.MediaPauseIcon(), widgets.Accent
}

// verdict words the error of a stored run.
func verdict(failure string) (string, fyne.Resource, fyne.ThemeColorName) {
	switch failure {
	case "":
		return lang.L("Passed"), theme.ConfirmIcon(), widgets.Good
	case library.Unfinished:
		return lang.L("Not finished"), theme.MoreHorizontalIcon(), widgets.Caution
	}
	return lang.L("Failed"), theme.ErrorIcon(), widgets.Bad
}

func (v view) askNew() {
	var made flow.Flow
	v.ask(lang.L("New flow"), lang.L("Create"), func(f *form) []fyne.CanvasObject {
		return []fyne.CanvasObject{widgets.Body(lang.L("It starts empty, and you add its steps one by one. Recording is usually quicker.")),
			f.text(lang.L("Name"), lang.L("Pay an invoice"), &made.Name)}
	}, func(f *form) error {
		var created store.Flow
		made := made // the field may still be typed in
		return f.await(func() (err error) { created, err = v.flows.Create(&made); return err }, func() { v.Show(created.ID) })
	})
}

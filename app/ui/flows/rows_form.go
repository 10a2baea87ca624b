package flows

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// rowsAgain lists the states of the rows that can run again, in the order that the form offers them.
var rowsAgain = []store.RowState{store.RowFailed, store.RowUnknown, store.RowDone}

// A rowsForm asks for the file that a flow is run over.
type rowsForm struct {
	view
	flow    store.Flow
	request library.RowsRequest
	// again is how many of rowsAgain the user has chosen.
	again int
	// folder is the one whose files are listed. It is empty until the form is first shown.
	folder string
	files  []fs.DirEntry
}

// askRows saves the flow, and asks for the file to run it over.
func (e *editor) askRows() {
	e.save(func() {
		r := &rowsForm{view: e.view, flow: e.doc.saved}
		title := lang.L("Run {{.Name}} for each row", with{"Name": consent.Quote(r.flow.Name, 80)})
		e.ask(title, lang.L("Check and run"), r.build, r.submit)
	})
}

func (r *rowsForm) build(f *form) fields {
	if r.folder == "" {
		r.folder = r.downloads()
		r.browse(f, r.folder)
	}
	var titles []string
	for _, v := range r.flow.Variables {
		titles = append(titles, consent.Quote(v.Title(), 60))
	}
	about := lang.L("Choose a CSV or Excel file. Its header names the variables: {{.Names}}.",
		with{"Names": consent.Plain(strings.Join(titles, ", "), 200)})
	path := f.entry(&r.request.File, "", 1)
	up := button("", theme.MoveUpIcon(), func() { r.browse(f, filepath.Dir(r.folder)) })
	again := choice(&r.again, nil,
		option[int]{0, lang.L("Leave them out")},
		option[int]{1, lang.L("Repeat the failed ones")},
		option[int]{2, lang.L("Repeat failed and unknown ones")},
		option[int]{3, lang.L("Repeat them all")})
	return fields{
		widgets.Body(about),
		widgets.Row(6, up, widgets.Grow(path)),
		r.fileList(f, path),
		beside(
			labelled(lang.L("Rows that have run before"), again),
			f.text(lang.L("Sheet"), lang.L("Only if several fit"), &r.request.Sheet)),
		startField(f, r.flow.Flow, &r.request.StartURL),
	}
}

// startField asks where each run starts. It is nil for a flow that opens its own first page.
func startField(f *form, edited *flow.Flow, address *string) fyne.CanvasObject {
	if !replay.NeedsStartURL(edited) && *address == "" {
		return nil
	}
	return f.text(lang.L("The address that each run starts on"), "https://example.com/", address)
}

func (r *rowsForm) fileList(f *form, path *widgets.Entry) fyne.CanvasObject {
	files := r.files
	list := newRows(28, func() int { return len(files) }, func(i int) fyne.CanvasObject {
		icon := widgets.Icon(theme.FileTextIcon(), widgets.Accent, 18)
		if files[i].IsDir() {
			icon = widgets.Icon(theme.FolderIcon(), widgets.Quiet, 18)
		}
		return widgets.Row(8, icon, widgets.Grow(widgets.Body(consent.Plain(files[i].Name(), 200)).Lines(1)))
	})
	list.OnSelected = func(i widget.ListItemID) {
		chosen := filepath.Join(r.folder, files[i].Name())
		if files[i].IsDir() {
			r.browse(f, chosen)
		} else {
			path.SetText(chosen)
		}
	}
	empty := when(len(files) == 0, widgets.Note(lang.L("This folder has no CSV or Excel file.")))
	return widgets.Sized(0, 132, surface(list), widgets.Pad(14, 10, widgets.Column(0, empty)))
}

func (r *rowsForm) browse(f *form, folder string) {
	var found []fs.DirEntry
	r.Act(func() error {
		found = tableFiles(folder)
		return nil
	}, func() {
		if !f.isUp() {
			return
		}
		if r.request.File == "" || r.folder != folder {
			r.request.File = folder
		}
		r.folder = folder
		r.files = found
		f.problem = nil
		f.show()
	})
}

// tableFiles lists a folder's CSV and Excel files, and then its folders.
func tableFiles(folder string) []fs.DirEntry {
	all, _ := os.ReadDir(folder) // one that cannot be read shows as empty
	var files, folders []fs.DirEntry
	for _, entry := range all {
		switch name := strings.ToLower(entry.Name()); {
		case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"): // the second is Excel's lock on an open file
		case entry.IsDir():
			folders = append(folders, entry)
		case slices.Contains([]string{".csv", ".tsv", ".xlsx"}, filepath.Ext(name)):
			files = append(files, entry)
		}
	}
	return append(files, folders...)
}

// submit checks the file while the form can still show what is wrong with it.
func (r *rowsForm) submit(f *form) error {
	request := r.request
	request.File = strings.Trim(request.File, ` "`) // Windows copies a path with quotes
	request.Sheet = strings.TrimSpace(request.Sheet)
	request.Again = rowsAgain[:r.again]
	ctx, cancel := context.WithCancel(r.alive)
	f.onClose = cancel
	cancelled := false
	return f.await(func() error {
		if info, err := os.Stat(request.File); err == nil && info.IsDir() {
			return errors.New(lang.L("That is a folder. Choose a file in it."))
		}
		_, err := r.flows.PreviewRows(ctx, r.flow, request)
		cancelled = ctx.Err() != nil
		if cancelled {
			return nil
		}
		return err
	}, func() {
		if !cancelled {
			r.runRows(r.flow.ID, request)
		}
	})
}

// runRows starts a run, which goes on when the user leaves the page. The flow's [rowsBanner] tells of it.
func (v view) runRows(flowID string, request library.RowsRequest) {
	v.Act(func() error {
		f, err := v.flows.Get(flowID)
		if err != nil {
			return err
		}
		_, err = v.app.Rows().Run(v.alive, consent.InPerson(rand.Text()), f, request, nil)
		if errors.Is(err, library.ErrRowsRunning) { // the banner is the other run's
			return err
		}
		return nil
	}, nil)
}

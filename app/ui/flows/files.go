package flows

import (
	"cmp"
	"errors"
	"fmt"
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
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

func (p *Page) downloads() string { return home.Dir(p.app.Status().Home).Downloads() }

// askImport has the user choose a file. Fyne's own dialog would keep its preferences outside the home.
func (v view) askImport() {
	path, files := v.downloads(), []fs.DirEntry(nil)
	var folder string
	browse := func(f *form, to string) {
		var found []fs.DirEntry
		v.Act(func() error { found = flowFiles(to); return nil }, func() {
			if f.isUp() {
				path, folder, files, f.problem = to, to, found, nil
				f.show()
			}
		})
	}
	v.ask(lang.L("Import flows"), lang.L("Import"), func(f *form) fields {
		if folder == "" {
			folder = path
			browse(f, path)
		}
		field := f.entry(&path, "", 1)
		rows := newRows(28, func() int { return len(files) }, func(i int) fyne.CanvasObject {
			return widgets.Row(8, widgets.Icon(either(files[i].IsDir(), theme.FolderIcon(), theme.FileTextIcon()), either(files[i].IsDir(), widgets.Quiet, widgets.Accent), 18),
				widgets.Grow(widgets.Body(consent.Plain(files[i].Name(), 200)).Lines(1)))
		})
		rows.OnSelected = func(i widget.ListItemID) {
			if chosen := filepath.Join(folder, files[i].Name()); files[i].IsDir() {
				browse(f, chosen)
			} else {
				field.SetText(chosen)
			}
		}
		return fields{widgets.Body(lang.L("Choose a file of Tabwarden, mcp-chrome or Chrome DevTools Recorder, or drop it on this window. Its flows arrive as drafts.")),
			widgets.Row(6, button("", theme.MoveUpIcon(), func() { browse(f, filepath.Dir(folder)) }), widgets.Grow(field)),
			widgets.Sized(0, 200, surface(rows), widgets.Pad(14, 10, widgets.Column(0, when(len(files) == 0, widgets.Note(lang.L("This folder has no JSON file."))))))}
	}, func(f *form) error {
		chosen := strings.Trim(path, ` "`) // Windows copies a path with quotes
		var added []store.Flow
		return f.await(func() (err error) {
			if info, err := os.Stat(chosen); err == nil && info.IsDir() {
				v.do(func() {
					if chosen != folder {
						browse(f, chosen)
					}
				})
				return errors.New(lang.L("That is a folder. Choose a file in it."))
			}
			added, err = v.importFiles(chosen)
			return err
		}, func() { v.showImported(added) })
	})
}

// flowFiles lists a folder's JSON files, and then its folders.
func flowFiles(folder string) []fs.DirEntry {
	all, _ := os.ReadDir(folder) // one that cannot be read shows as empty
	all = slices.DeleteFunc(all, func(e fs.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || !e.IsDir() && !strings.EqualFold(filepath.Ext(e.Name()), ".json")
	})
	slices.SortStableFunc(all, func(a, b fs.DirEntry) int { return either(a.IsDir(), 1, 0) - either(b.IsDir(), 1, 0) })
	return all
}

// importFiles adds the flows of all the files, or none.
func (v view) importFiles(paths ...string) ([]store.Flow, error) {
	var all []convert.Imported
	for _, path := range paths {
		imported, err := convert.ImportFile(path)
		if err != nil {
			return nil, fmt.Errorf("%s %w", lang.L("Nothing was imported."), err)
		}
		all = append(all, imported...)
	}
	return v.flows.Add(false, all...)
}

func (v view) importDropped(files []fyne.URI) {
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path())
	}
	var added []store.Flow
	v.Act(func() (err error) { added, err = v.importFiles(paths...); return err }, v.here(func() { v.showImported(added) }))
}

func (v view) showImported(added []store.Flow) {
	var notes []string
	for _, f := range added {
		for _, note := range f.Notes {
			notes = append(notes, either(len(added) > 1, consent.Quote(f.Name, 60)+": ", "")+note)
		}
	}
	title := lang.L("Imported 1 flow as a draft")
	if len(added) == 1 {
		v.Show(added[0].ID)
	} else {
		title = lang.N("Imported {{.Count}} flows as drafts", len(added), with{"Count": len(added)})
		v.Show("")
	}
	if notes == nil {
		v.Toast(title, "", nil)
	} else {
		v.showNotes(title, lang.L("Not everything could be carried over as it was."), notes)
	}
}

// showNotes shows what an import, an export or a recording has to say, however much that is.
func (v view) showNotes(title, intro string, notes []string, buttons ...fyne.CanvasObject) {
	const mostAsRows = 40
	var rows fields
	for _, note := range notes[:min(len(notes), mostAsRows)] {
		rows = append(rows, widgets.Body(consent.Plain(note, 2000)))
	}
	all := widgets.Card(rows...)
	if len(notes) > mostAsRows {
		all = widgets.CodeBox(strings.Join(notes, "\n\n"), 76, 18)
	}
	v.Modal(title, 640, widgets.Column(10, when(intro != "", widgets.Body(intro)), all), append(buttons, primary(lang.L("Close"), nil, v.Dismiss))...)
}

// export saves a file among the downloads.
func (v view) export(name string, write func() (data []byte, notes []string)) {
	folder := v.downloads()
	var path string
	var notes []string
	v.Act(func() (err error) {
		var data []byte
		data, notes = write()
		path, err = writeNew(folder, name, data)
		return err
	}, func() {
		saved, show := lang.L("Saved as {{.Path}}", with{"Path": path}), func() { v.ShowFolder(folder) }
		if len(notes) == 0 {
			v.Toast(saved, lang.L("Show folder"), show)
		} else {
			v.showNotes(lang.L("The file differs from the flow"), saved, notes, button(lang.L("Show folder"), nil, show))
		}
	})
}

// writeNew writes a JSON file for its owner alone, with a number in its name if that is taken.
func writeNew(folder, name string, data []byte) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		path := filepath.Join(folder, name+either(n == 1, "", fmt.Sprint("-", n))+".json")
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		if err = cmp.Or(err, file.Close()); err != nil {
			_ = os.Remove(path)
		}
		return path, err
	}
}

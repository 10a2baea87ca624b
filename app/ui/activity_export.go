package ui

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
)

type exporter func(context.Context, io.Writer, store.Filter) error

func (a *activityView) exportButton() fyne.CanvasObject {
	return a.menuButton(dropDown(lang.L("Export")),
		fyne.NewMenuItem(lang.L("As CSV, for a spreadsheet"), func() { a.export("csv", a.app.ExportCSV) }),
		fyne.NewMenuItem(lang.L("As JSON Lines"), func() { a.export("jsonl", a.app.ExportJSONLines) }))
}

// export saves the entries that match the filters among the downloads.
func (a *activityView) export(extension string, write exporter) {
	ctx, cancel := context.WithCancel(a.shell.ctx)
	folder, filter := home.Dir(a.app.Status().Home).Downloads(), a.search.Load().filter
	progress := widget.NewProgressBarInfinite()
	a.modal(lang.L("Exporting"), 420, widgets.Column(10, widgets.Body(lang.L("Saving the entries that match the filters.")), widgets.Sized(0, 8, progress)), button(lang.L("Cancel"), cancel))
	sheet := a.popup
	var path string
	var err error
	a.act(func() error {
		defer cancel()
		path, err = saveExport(folder, extension, func(w io.Writer) error { return write(ctx, w, filter) })
		return nil
	}, func() {
		if progress.Stop(); a.popup == sheet {
			a.dismiss()
		}
		if err == nil {
			a.toast(lang.L("Saved as {{.Path}}", with{"Path": path}), lang.L("Show folder"), func() { a.showFolder(folder) })
		} else if !errors.Is(err, context.Canceled) {
			a.complain(fmt.Errorf("cannot export: %w", err))
		}
	})
}

// saveExport writes a new file, for its owner alone, and leaves none behind if it fails.
func saveExport(folder, extension string, write func(io.Writer) error) (path string, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(folder, fmt.Sprintf("tabwarden-activity-%s-*.%s", time.Now().Format(time.DateOnly), extension))
	if err != nil {
		return "", err
	}
	buffer := bufio.NewWriter(file)
	if err := cmp.Or(write(buffer), buffer.Flush(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

func (w *window) showFolder(folder string) {
	w.act(func() error { return w.shell.fyne.OpenURL(&url.URL{Scheme: "file", Path: filepath.ToSlash(folder)}) }, nil)
}

package bridge

import (
	"context"
	"errors"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/search/model"
)

// ModelStatus describes the model for searching tabs by meaning.
type ModelStatus struct {
	model.Info
	// Pulling is set during a download, of which Percent has arrived. Problem says why the last one failed.
	Pulling bool
	Percent int
	Problem string
}

// ModelStatus says which model is installed, and how a download is going.
func (a *App) ModelStatus() ModelStatus { return a.download.status() }

// CheckModel reads the whole of the installed model, and says if it is damaged.
func (a *App) CheckModel() error { return a.model.Check() }

// PullModel starts to download a model, unless a download is under way. [App.ModelStatus] tells how it goes.
func (a *App) PullModel(source model.Source) { a.download.start(a.ctx, &a.work, source) }

// CancelModelPull stops the download. What has arrived is kept for the next.
func (a *App) CancelModelPull() { a.download.stop() }

// ImportModel installs the model that a folder holds.
func (a *App) ImportModel(folder string) error {
	defer a.download.forgetProblem()
	return a.model.Import(a.ctx, folder)
}

// RemoveModel deletes the model. Searches then go by keywords.
func (a *App) RemoveModel() error {
	defer a.download.forgetProblem()
	return a.model.Remove()
}

// A modelDownload is the app's latest download of a model.
type modelDownload struct {
	model   *model.Model
	changed func()

	mu      sync.Mutex
	cancel  context.CancelFunc // nil unless it is under way
	percent int
	problem string
}

func (d *modelDownload) status() ModelStatus {
	d.mu.Lock()
	defer d.mu.Unlock()
	return ModelStatus{d.model.Info(), d.cancel != nil, d.percent, d.problem}
}

// update makes a change under the lock, and reports it.
func (d *modelDownload) update(change func()) {
	d.mu.Lock()
	change()
	d.mu.Unlock()
	d.changed()
}

func (d *modelDownload) start(ctx context.Context, work *sync.WaitGroup, source model.Source) {
	d.update(func() {
		if d.cancel != nil {
			return
		}
		ctx, d.cancel = context.WithCancel(ctx)
		d.percent = 0
		d.problem = ""
		work.Go(func() { d.run(ctx, source) })
	})
}

func (d *modelDownload) run(ctx context.Context, source model.Source) {
	told := 0
	err := d.model.Pull(ctx, source, func(done, total int64) {
		if percent := int(done * 100 / total); percent != told {
			told = percent
			d.update(func() { d.percent = percent })
		}
	})
	d.update(func() {
		d.cancel()
		d.cancel = nil
		if err != nil && !errors.Is(err, context.Canceled) {
			d.problem = err.Error()
		}
	})
}

func (d *modelDownload) stop() {
	d.update(func() {
		if d.cancel != nil {
			d.cancel()
		}
	})
}

func (d *modelDownload) forgetProblem() { d.update(func() { d.problem = "" }) }

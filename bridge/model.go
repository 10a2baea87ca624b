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

// A pull is the app's latest download of a model.
type pull struct {
	mu      sync.Mutex
	cancel  context.CancelFunc // nil unless it is under way
	percent int
	problem string
}

// ModelStatus says which model is installed, and how a download is going.
func (a *App) ModelStatus() ModelStatus {
	a.pull.mu.Lock()
	defer a.pull.mu.Unlock()
	return ModelStatus{a.model.Info(), a.pull.cancel != nil, a.pull.percent, a.pull.problem}
}

// CheckModel reads the whole of the installed model, and says if it is damaged.
func (a *App) CheckModel() error { return a.model.Check() }

func (a *App) editPull(edit func(*pull)) {
	a.pull.mu.Lock()
	edit(&a.pull)
	a.pull.mu.Unlock()
	a.watchers.notify()
}

// PullModel starts to download a model, unless a download is under way. [App.ModelStatus] tells how it goes.
func (a *App) PullModel(source model.Source) {
	a.editPull(func(p *pull) {
		if p.cancel == nil {
			ctx, cancel := context.WithCancel(a.ctx)
			p.cancel, p.percent, p.problem = cancel, 0, ""
			a.work.Go(func() { a.runPull(ctx, source) })
		}
	})
}

func (a *App) runPull(ctx context.Context, source model.Source) {
	told := 0
	err := a.model.Pull(ctx, source, func(done, total int64) {
		if percent := int(done * 100 / total); percent != told {
			told = percent
			a.editPull(func(p *pull) { p.percent = percent })
		}
	})
	a.editPull(func(p *pull) {
		p.cancel()
		if p.cancel = nil; err != nil && !errors.Is(err, context.Canceled) {
			p.problem = err.Error()
		}
	})
}

// CancelModelPull stops the download. What has arrived is kept for the next.
func (a *App) CancelModelPull() {
	a.editPull(func(p *pull) {
		if p.cancel != nil {
			p.cancel()
		}
	})
}

// ImportModel installs the model that a folder holds.
func (a *App) ImportModel(folder string) error {
	defer a.editPull(func(p *pull) { p.problem = "" })
	return a.model.Import(a.ctx, folder)
}

// RemoveModel deletes the model. Searches then go by keywords.
func (a *App) RemoveModel() error {
	defer a.editPull(func(p *pull) { p.problem = "" })
	return a.model.Remove()
}

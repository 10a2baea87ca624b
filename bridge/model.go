package bridge

import (
	"context"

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
func (a *App) ModelStatus() ModelStatus {
	state := a.download.State()
	return ModelStatus{a.model.Info(), state.Running, state.Percent, state.Problem}
}

// CheckModel reads the whole of the installed model, and says if it is damaged.
func (a *App) CheckModel() error { return a.model.Check() }

// PullModel starts to download a model, unless a download is under way. [App.ModelStatus] tells how it goes.
func (a *App) PullModel(source model.Source) {
	a.download.Start(func(ctx context.Context, progress func(done, total int64)) error {
		return a.model.PullFrom(ctx, a.parts.HubMirror(), source, progress)
	})
}

// CancelModelPull stops the download. What has arrived is kept for the next.
func (a *App) CancelModelPull() { a.download.Cancel() }

// ImportModel installs the model that a folder holds.
func (a *App) ImportModel(folder string) error {
	defer a.download.ForgetProblem()
	return a.model.Import(a.ctx, folder)
}

// RemoveModel deletes the model. Searches then go by keywords.
func (a *App) RemoveModel() error {
	defer a.download.ForgetProblem()
	return a.model.Remove()
}

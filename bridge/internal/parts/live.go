package parts

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
)

// Live is a store in the running app, which fetches its parts in the background.
type Live struct {
	Store
	Job *download.Job
}

// Status says which parts are installed, and how a download is going.
type Status struct {
	// Model is zero if there is none. ModelRuns is false then, and also while its runtime is missing.
	Model     Model `json:"model"`
	ModelRuns bool  `json:"modelRuns"`
	// Missing is how many bytes [Live.StartModelSetUp] would fetch.
	Missing  int64          `json:"missing"`
	Python   bool           `json:"python"`
	Download download.State `json:"download"`
}

// Status returns the present status.
func (l Live) Status() Status {
	// The job is asked first, so that a download that has ended is never shown without what it brought.
	state := l.Job.State()
	model := l.Model()
	var missing int64
	if model.Name == "" {
		missing += DefaultModel("").Size
	}
	if !l.Has(ChatRuntime()) {
		missing += ChatRuntime().Size()
	}
	return Status{
		Model:     model,
		ModelRuns: missing == 0,
		Missing:   missing,
		Python:    l.Has(Python()),
		Download:  state,
	}
}

// StartModelPull does [Store.PullModel] in the background.
func (l Live) StartModelPull(source string) {
	l.Job.Start(func(ctx context.Context, progress func(done, total int64)) error {
		return l.PullModel(ctx, source, progress)
	})
}

// StartModelSetUp fetches what is missing for a model to run: the default model, or else the installed one's runtime.
func (l Live) StartModelSetUp() {
	if l.Model().Name == "" {
		l.StartModelPull("")
		return
	}
	l.StartRuntimePull(ChatRuntime())
}

// StartRuntimePull does [Store.PullRuntime] in the background.
func (l Live) StartRuntimePull(runtime Runtime) {
	l.Job.Start(func(ctx context.Context, progress func(done, total int64)) error {
		return l.PullRuntime(ctx, runtime, progress)
	})
}

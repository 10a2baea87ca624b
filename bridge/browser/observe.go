package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/observe"
)

// StartCapture begins to record a tab's requests, and returns the tab's id and address.
// A task has one capture at a time.
func (c *Call) StartCapture(
	ctx context.Context, where Where, options CaptureOptions,
) (tabID int64, url string, err error) {
	return observe.StartCapture(ctx, c.call, where, options, c.navigationSettings())
}

// StopCapture ends the task's capture and returns what it recorded.
func (c *Call) StopCapture(ctx context.Context) (Captured, error) {
	return observe.StopCapture(ctx, c.call)
}

// Traffic lists a page's requests, and goes on gathering until the task ends or the tab leaves the site.
func (c *Call) Traffic(ctx context.Context, where Where) (all []NumberedExchange, dropped int, err error) {
	return observe.Traffic(ctx, c.call, where)
}

// Inspect returns one of [Call.Traffic] with its bodies. Each is saved too, if a name is given for it.
func (c *Call) Inspect(
	ctx context.Context, where Where, number int, saveRequestAs, saveResponseAs string,
) (Inspection, error) {
	options := observe.InspectOptions{Number: number, SaveRequestAs: saveRequestAs, SaveResponseAs: saveResponseAs}
	return observe.Inspect(ctx, c.call, where, options, c.saveTo)
}

// Console returns what the page has logged since it loaded, and goes on gathering until the task
// ends or the tab leaves the site.
func (c *Call) Console(ctx context.Context, where Where, how ConsoleRead) (Console, error) {
	return observe.ReadConsole(ctx, c.call, where, how)
}

// StartTrace begins a trace, which stops by itself after limit if that is set. A task keeps one trace at a time.
func (c *Call) StartTrace(ctx context.Context, where Where, reload bool, limit time.Duration) error {
	options := observe.TraceOptions{Reload: reload, IgnoreCache: c.loading.IgnoreCache, Duration: limit}
	return observe.StartTrace(ctx, c.call, where, options)
}

// AwaitTrace waits until the task's trace has stopped by itself.
func (c *Call) AwaitTrace(ctx context.Context) { observe.AwaitTrace(ctx, c.call) }

// Trace stops the task's trace if it still runs, and returns it. With saveAs, it is written to a file of that name too.
func (c *Call) Trace(ctx context.Context, saveAs string) (Traced, error) {
	return observe.ReadTrace(ctx, c.call, saveAs, c.saveTo)
}

// StartFilm begins a GIF of a tab, in place of the task's earlier one.
func (c *Call) StartFilm(ctx context.Context, where Where, options FilmOptions) (FilmStatus, error) {
	return observe.StartGIF(ctx, c.call, where, options)
}

// FilmStatus describes the task's GIF. It asks nothing of the browser.
func (c *Call) FilmStatus() FilmStatus { return observe.StatusOfGIF(c.call) }

// ShootFrame adds a frame to the task's GIF now, with a caption if one is given.
func (c *Call) ShootFrame(ctx context.Context, caption string) (FilmStatus, error) {
	return observe.AddGIFFrame(ctx, c.call, caption)
}

// SaveFilm stops the task's GIF and saves it. Name may be empty.
func (c *Call) SaveFilm(ctx context.Context, name string) (FilmStatus, error) {
	return observe.SaveGIF(ctx, c.call, name, c.saveTo)
}

// DropFilm stops the task's GIF and gives it to an element, as an upload.
func (c *Call) DropFilm(ctx context.Context, where Where, target Target, name string) (FilmStatus, error) {
	return observe.UploadGIF(ctx, c.call, where, target, name)
}

// DiscardFilm stops and forgets the task's GIF.
func (c *Call) DiscardFilm() { observe.DiscardGIF(c.call) }

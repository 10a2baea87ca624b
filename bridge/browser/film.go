package browser

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// FilmOptions say how to record a GIF.
type FilmOptions struct {
	// Interval is the time between frames, and Length when they stop. With no interval, a frame is taken after each action.
	Interval, Length time.Duration
	// AfterAction is how long after an action its frame is taken; Hold is how long such a frame shows.
	AfterAction, Hold                 time.Duration
	MaxFrames, Width, Height, Colours int
	Name                              string // of the file, unless saving gives another
}

// FilmStatus describes the task's GIF.
type FilmStatus struct {
	TabID       int64  `json:"tabId,omitempty"`
	Mode        string `json:"mode,omitempty"`
	IsRecording bool   `json:"isRecording"`
	FrameCount  int    `json:"frameCount"`
	DurationMs  int64  `json:"durationMs"`
	ByteLength  int    `json:"byteLength,omitempty"`
	FullPath    string `json:"fullPath,omitempty"`
}

// A film is a GIF in the making. Frames of sites that may not be read are painted over, as in a screenshot.
type film struct {
	options FilmOptions
	lease   *lease

	mu     sync.Mutex // held while a frame is taken
	frames []picture.Frame
	times  []time.Time
}

var errNoFilm = fault.New(fault.NotFound, "this task has no GIF. Start one with the action start or auto_start.")

// StartFilm begins a GIF of a tab, in place of the task's earlier one.
func (c *Call) StartFilm(ctx context.Context, where Where, options FilmOptions) (status FilmStatus, err error) {
	err = c.Read(ctx, where, Reading{Action: "Record a GIF of"}, func(p *Page) error {
		f := &film{options: options, lease: newLease(p.pass, p.scene, nil)}
		if err := f.shoot(""); err != nil {
			f.lease.end()
			return err
		}
		c.replaceFilm(f)
		if options.Interval > 0 {
			go f.roll()
		}
		status = f.status()
		return nil
	})
	return status, err
}

func (c *Call) replaceFilm(f *film) {
	w := c.space()
	w.with(func() {
		if w.film != nil {
			w.film.lease.end()
		}
		w.film = f
	})
}

func (c *Call) film() (f *film) {
	w := c.space()
	w.with(func() { f = w.film })
	return f
}

func (f *film) roll() {
	defer time.AfterFunc(f.options.Length, f.lease.end).Stop()
	ticker := time.NewTicker(f.options.Interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = f.shoot("") // a frame is lost while the page loads
		case <-f.lease.ctx.Done():
			return
		}
	}
}

func (f *film) shoot(caption string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	ctx, o := f.lease.ctx, f.options
	top, err := f.lease.tab.top(ctx)
	if err != nil || ctx.Err() != nil || top.origin != f.lease.origin {
		return cmp.Or(context.Cause(ctx), err, errReplaced)
	}
	state, err := top.state(ctx)
	if err != nil {
		return err
	}
	image, _, err := top.capture(ctx, state, state.Viewport, state.PixelRatio, false, f.lease.pass.Reveal)
	if err != nil {
		return err
	}
	frame, err := image.Frame(o.Width, o.Height, o.Colours, caption)
	if err != nil {
		return err
	}
	if f.frames, f.times = append(f.frames, frame), append(f.times, time.Now()); len(f.frames) >= o.MaxFrames {
		f.lease.end()
	}
	return nil
}

// filmAction adds a frame to a GIF that follows the actions in this tab.
func (c *Call) filmAction(d *deed) {
	if f := c.film(); f != nil && f.options.Interval == 0 && f.lease.tab == d.tab && Pause(f.lease.ctx, f.options.AfterAction) == nil {
		_ = f.shoot("")
	}
}

// delays returns how long each frame shows, in hundredths of a second. The caller holds the mutex.
func (f *film) delays() []int {
	delays := make([]int, len(f.frames))
	for i := range delays {
		shown := cmp.Or(f.options.Interval, f.options.Hold)
		if f.options.Interval > 0 && i+1 < len(f.times) {
			shown = f.times[i+1].Sub(f.times[i])
		}
		delays[i] = max(int(shown.Milliseconds()/10), 2)
	}
	return delays
}

func (f *film) status() FilmStatus {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.lease.tab
	s := FilmStatus{TabID: t.profile.public(t.id), Mode: "fixed_fps", IsRecording: f.lease.ctx.Err() == nil, FrameCount: len(f.frames)}
	if f.options.Interval == 0 {
		s.Mode = "auto_capture"
	}
	for _, delay := range f.delays() {
		s.DurationMs += 10 * int64(delay)
	}
	return s
}

// encode ends the recording.
func (f *film) encode() ([]byte, error) {
	f.lease.end()
	f.mu.Lock()
	defer f.mu.Unlock()
	return picture.GIF(f.frames, f.delays())
}

// FilmStatus describes the task's GIF. It asks nothing of the browser.
func (c *Call) FilmStatus() FilmStatus {
	if f := c.film(); f != nil {
		return f.status()
	}
	return FilmStatus{}
}

// DiscardFilm stops and forgets the task's GIF.
func (c *Call) DiscardFilm() { c.replaceFilm(nil) }

// ShootFrame adds a frame now, with a caption if one is given.
func (c *Call) ShootFrame(ctx context.Context, caption string) (FilmStatus, error) {
	f := c.film()
	if f == nil || f.lease.ctx.Err() != nil {
		return FilmStatus{}, errNoFilm
	}
	return get(ctx, c, f.lease.ask(c, consent.PageRead, verbRead, "Add a frame to the GIF of this site"), func(context.Context, *consent.Pass) (FilmStatus, error) {
		err := f.shoot(consent.Plain(caption, 100))
		return f.status(), err
	})
}

// SaveFilm stops the task's GIF and saves it. Name may be empty.
func (c *Call) SaveFilm(ctx context.Context, name string) (FilmStatus, error) {
	f := c.film()
	if f == nil {
		return FilmStatus{}, errNoFilm
	}
	f.lease.end() // or it would go on for as long as the user takes
	r := f.lease.ask(c, consent.PageRead, "save a file", "Finish the GIF of this site")
	path, err := c.planSave(&r, cmp.Or(name, f.options.Name, "recording")+".gif")
	if err != nil {
		return FilmStatus{}, err
	}
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) (FilmStatus, error) {
		encoded, err := f.encode()
		if err != nil {
			return FilmStatus{}, err
		}
		status := f.status()
		status.ByteLength, status.FullPath = len(encoded), path
		return status, save(ctx, path, encoded)
	})
}

// DropFilm stops the task's GIF and gives it to an element, as an upload.
func (c *Call) DropFilm(ctx context.Context, where Where, target Target, name string) (FilmStatus, error) {
	f := c.film()
	if f == nil {
		return FilmStatus{}, errNoFilm
	}
	encoded, err := f.encode()
	if err != nil {
		return FilmStatus{}, err
	}
	file := File{Data: encoded, Name: cmp.Or(name, f.options.Name, "recording") + ".gif", about: "the GIF of " + f.lease.origin}
	_, _, err = c.Upload(ctx, where, target, file, false)
	status := f.status()
	status.ByteLength = len(encoded)
	return status, err
}

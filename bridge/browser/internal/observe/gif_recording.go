package observe

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// GIFOptions say how to record a GIF.
type GIFOptions struct {
	// Interval is the time between frames, and Length is when they stop.
	// With no interval, a frame is taken after each action.
	Interval, Length time.Duration
	// AfterAction is how long after an action its frame is taken. Hold is how long such a frame shows.
	AfterAction, Hold                 time.Duration
	MaxFrames, Width, Height, Colours int
	Name                              string // of the file, unless saving gives another
}

// GIFStatus describes the task's GIF.
type GIFStatus struct {
	TabID       int64  `json:"tabId,omitempty"`
	Mode        string `json:"mode,omitempty"`
	IsRecording bool   `json:"isRecording"`
	FrameCount  int    `json:"frameCount"`
	DurationMs  int64  `json:"durationMs"`
	ByteLength  int    `json:"byteLength,omitempty"`
	FullPath    string `json:"fullPath,omitempty"`
	// Note is set if the recording has ended early, because it was too large.
	Note string `json:"note,omitempty"`
}

// A GIF counts time in hundredths of a second, and viewers slow down a frame that is shorter than two.
const (
	gifTimeUnit = 10 * time.Millisecond
	minGIFDelay = 2
)

// maxGIFSize is the most that a GIF's frames may take, in memory and in its file.
const maxGIFSize = 64 << 20

var errGIFTooLarge = fault.New(fault.TooLarge,
	"a GIF may have %d MiB at most, so the recording has ended. Save what it has, or record a smaller one.", maxGIFSize>>20)

// A gifRecording is a GIF in the making. Frames of sites that may not be read are painted over, as in a screenshot.
type gifRecording struct {
	options GIFOptions
	lease   *task.Lease

	mu     sync.Mutex // held while a frame is taken
	frames []picture.Frame
	times  []time.Time
	size   int
	// full is set once a frame has not fitted.
	full bool
}

func (g *gifRecording) followsActions() bool { return g.options.Interval == 0 }

func (g *gifRecording) recordAtIntervals() {
	end := time.AfterFunc(g.options.Length, g.lease.End)
	defer end.Stop()
	ticker := time.NewTicker(g.options.Interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = g.addFrame("") // a frame is lost while the page loads
		case <-g.lease.Pass.Done():
			return
		}
	}
}

func (g *gifRecording) addFrame(caption string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	image, err := g.screenshot()
	if err != nil {
		return err
	}
	frame, err := image.Frame(g.options.Width, g.options.Height, g.options.Colours, caption)
	if err != nil {
		return err
	}
	return g.keep(frame)
}

// keep adds a frame, and ends the recording at its limits. The caller holds the mutex.
func (g *gifRecording) keep(frame picture.Frame) error {
	if g.size+frame.Bytes() > maxGIFSize {
		g.full = true
		g.lease.End()
		return errGIFTooLarge
	}
	g.size += frame.Bytes()
	g.frames = append(g.frames, frame)
	g.times = append(g.times, time.Now())
	if len(g.frames) >= g.options.MaxFrames {
		g.lease.End()
	}
	return nil
}

func (g *gifRecording) screenshot() (*picture.Image, error) {
	pass := g.lease.Pass
	top, err := g.lease.Tab.Top(pass)
	if err := cmp.Or(context.Cause(pass), err); err != nil {
		return nil, err
	}
	if top.Origin != g.lease.Origin {
		return nil, driver.ErrReplaced
	}
	state, err := top.State(pass)
	if err != nil {
		return nil, err
	}
	viewport := driver.Capture{State: state, Area: state.Viewport, Scale: state.PixelRatio}
	image, _, err := top.Screenshot(pass, viewport, pass.Reveal)
	return image, err
}

// delays returns how long each frame shows, in a GIF's units. The caller holds the mutex.
func (g *gifRecording) delays() []int {
	delays := make([]int, len(g.frames))
	for i := range delays {
		shown := cmp.Or(g.options.Interval, g.options.Hold)
		if !g.followsActions() && i+1 < len(g.times) {
			shown = g.times[i+1].Sub(g.times[i])
		}
		delays[i] = max(int(shown/gifTimeUnit), minGIFDelay)
	}
	return delays
}

func (g *gifRecording) status() GIFStatus {
	g.mu.Lock()
	defer g.mu.Unlock()
	status := GIFStatus{
		TabID:       g.lease.Tab.PublicID(),
		Mode:        "fixed_fps",
		IsRecording: !g.lease.Ended(),
		FrameCount:  len(g.frames),
	}
	if g.followsActions() {
		status.Mode = "auto_capture"
	}
	if g.full {
		status.Note = errGIFTooLarge.Error()
	}
	for _, delay := range g.delays() {
		status.DurationMs += int64(delay) * gifTimeUnit.Milliseconds()
	}
	return status
}

// finish ends the recording, and returns the file with its status.
func (g *gifRecording) finish() ([]byte, GIFStatus) {
	g.lease.End()
	status := g.status()
	g.mu.Lock()
	defer g.mu.Unlock()
	encoded := picture.GIF(g.frames, g.delays())
	status.ByteLength = len(encoded)
	return encoded, status
}

func (g *gifRecording) fileName(name string) string {
	return cmp.Or(name, g.options.Name, "recording") + ".gif"
}

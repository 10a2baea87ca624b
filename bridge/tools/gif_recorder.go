package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type gifArgs struct {
	Action         string  `json:"action" enum:"start auto_start capture status stop export clear"`
	FPS            float64 `json:"fps,omitempty" default:"5" range:"1 30"`
	DurationMs     float64 `json:"durationMs,omitempty" default:"5000" range:"1 60000"`
	MaxFrames      int     `json:"maxFrames,omitempty" range:"0 300" doc:"Default: 50, or 100 with auto_start."`
	Width          int     `json:"width,omitempty" default:"800" range:"16 1920"`
	Height         int     `json:"height,omitempty" default:"600" range:"16 1080"`
	MaxColors      int     `json:"maxColors,omitempty" default:"256" range:"2 256"`
	Filename       string  `json:"filename,omitempty"`
	CaptureDelayMs float64 `json:"captureDelayMs,omitempty" default:"150" range:"0 5000" doc:"auto_start: the pause after an action."`
	FrameDelayCs   float64 `json:"frameDelayCs,omitempty" default:"20" range:"1 6000" doc:"auto_start: how long a frame shows, in 1/100 s."`
	Annotation     string  `json:"annotation,omitempty" doc:"capture: a caption."`
	Download       bool    `json:"download,omitempty" default:"true" doc:"export: false drops the GIF on ref, selector or coordinates instead of saving it."`
	onElement
	Coordinates       *browser.Point  `json:"coordinates,omitempty"`
	EnhancedRendering json.RawMessage `json:"enhancedRendering,omitempty" doc:"Ignored: no overlays are drawn."`
	inTab
}

func (catalog) GIFRecorder() Tool {
	return define(about{
		name: "chrome_gif_recorder",
		description: "Record a tab as a GIF: start films at a fixed rate, auto_start takes a frame after each action, capture adds one, " +
			"and stop saves it in Downloads.",
		scopes: "page.read; files.download to save; page.act and files.upload to drop", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a gifArgs) (reply, error) {
		status, err := a.do(ctx, call)
		result := answer(status, fields{"action": a.Action})
		if status.FullPath != "" {
			maps.Copy(result.fields, savedFile(status.FullPath))
		}
		return result, err
	})
}

func (a gifArgs) do(ctx context.Context, call *browser.Call) (browser.FilmStatus, error) {
	options := browser.FilmOptions{
		AfterAction: millis(a.CaptureDelayMs), Hold: millis(10 * a.FrameDelayCs), MaxFrames: cmp.Or(a.MaxFrames, 100),
		Width: a.Width, Height: a.Height, Colours: a.MaxColors, Name: strings.TrimSuffix(a.Filename, ".gif"),
	}
	switch target := pointed(a.target(), a.Coordinates); {
	case a.Action == "start":
		options.Interval, options.Length, options.MaxFrames = millis(1000/a.FPS), millis(a.DurationMs), cmp.Or(a.MaxFrames, 50)
		return call.StartFilm(ctx, a.where(), options)
	case a.Action == "auto_start":
		return call.StartFilm(ctx, a.where(), options)
	case a.Action == "capture":
		return call.ShootFrame(ctx, a.Annotation)
	case a.Action == "stop", a.Action == "export" && a.Download:
		return call.SaveFilm(ctx, options.Name)
	case a.Action == "export" && target.Empty():
		return browser.FilmStatus{}, missing("ref, element, selector or coordinates")
	case a.Action == "export":
		return call.DropFilm(ctx, a.where(), target, options.Name)
	case a.Action == "clear":
		call.DiscardFilm()
	}
	return call.FilmStatus(), nil
}

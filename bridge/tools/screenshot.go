package tools

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path/filepath"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
)

type screenshotArgs struct {
	FullPage    bool   `json:"fullPage,omitempty"`
	Width       int    `json:"width,omitempty" range:"0 20000" doc:"Shrink the picture to fit this many pixels."`
	Height      int    `json:"height,omitempty" range:"0 20000"`
	SavePNG     *bool  `json:"savePng,omitempty" doc:"Also save a PNG in Downloads."`
	Name        string `json:"name,omitempty" doc:"Also save it, under this name."`
	StoreBase64 bool   `json:"storeBase64,omitempty" doc:"Not needed: the picture is always returned."`
	Background  bool   `json:"background,omitempty" doc:"Not needed: the tab is never raised."`
	onElement
	inWindow
}

func (catalog) Screenshot() Tool {
	return define(about{
		name:        "chrome_screenshot",
		description: "Take a picture of the viewport, one element or the whole page. To find or read things, chrome_read_page is cheaper.",
		scopes:      "page.read; files.download to save", reach: adds, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a screenshotArgs) (reply, error) {
		reading := browser.Reading{Target: a.target()}
		if saves(a.SavePNG, a.Name) {
			reading.SaveAs = cmp.Or(a.Name, "screenshot") + ".png"
		}
		return screenshot(ctx, call, a.where(), reading, browser.Shot{FullPage: a.FullPage, MaxWidth: a.Width, MaxHeight: a.Height})
	})
}

func screenshot(ctx context.Context, call *browser.Call, where browser.Where, reading browser.Reading, shot browser.Shot) (reply, error) {
	result := answer()
	reading.Action = "Take a picture of"
	reading.Sentence = phrase.Screenshot()
	shot.Lossless = reading.SaveAs != ""
	err := call.Read(ctx, where, reading, func(page *browser.Page) error {
		picture, err := page.Screenshot(shot)
		if err != nil {
			return err
		}
		result = answer(fields{
			"tabId": page.TabID, "url": page.URL, "mimeType": "image/jpeg", "width": picture.Width, "height": picture.Height,
			"scale": math.Round(picture.Scale*1000) / 1000, "maskedFrames": picture.Masked, "fileSaved": shot.Lossless,
		})
		if result.pictures = [][]byte{picture.JPEG}; shot.Lossless {
			var path string
			path, err = page.Save(picture.PNG)
			maps.Copy(result.fields, savedFile(path))
			result.fields["name"] = strings.TrimSuffix(filepath.Base(path), ".png")
		}
		return err
	})
	return result, err
}

func savedFile(path string) fields { return fields{"filename": filepath.Base(path), "fullPath": path} }

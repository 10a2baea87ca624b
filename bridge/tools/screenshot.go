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
	FullPage    bool   `json:"fullPage,omitempty" doc:"A long page comes in parts."`
	Width       int    `json:"width,omitempty" range:"0 20000" doc:"Shrink the picture to fit this many pixels."`
	Height      int    `json:"height,omitempty" range:"0 20000"`
	SavePNG     *bool  `json:"savePng,omitempty" doc:"Also save a PNG in Downloads."`
	SavePDF     bool   `json:"savePdf,omitempty" doc:"Save the page as a PDF instead."`
	Name        string `json:"name,omitempty" doc:"Also save it, under this name."`
	StoreBase64 bool   `json:"storeBase64,omitempty" doc:"Not needed: the picture is always returned."`
	Background  bool   `json:"background,omitempty" doc:"Not needed: the tab is never raised."`
	// This is not [paging], because each part is a new picture and none is kept.
	Cursor string `json:"cursor,omitempty" doc:"nextCursor, for the next part."`
	onElement
	inWindow
}

func (catalog) Screenshot() Tool {
	return define(about{
		name:        "chrome_screenshot",
		description: "Take a picture of the viewport, one element or the whole page. To find or read things, chrome_read_page is cheaper.",
		scopes:      "page.read; files.download to save", reach: adds, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a screenshotArgs) (reply, error) {
		if a.Cursor != "" {
			where, shot, err := browser.ContinueShot(a.Cursor)
			if err != nil {
				return reply{}, err
			}
			return screenshot(ctx, call, where, browser.Reading{}, shot)
		}
		if a.SavePDF {
			return a.savePDF(ctx, call)
		}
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
	shot.Part = max(shot.Part, 1)
	err := call.Read(ctx, where, reading, func(page *browser.Page) error {
		var whole browser.Picture
		var err error
		if reading.SaveAs != "" {
			whole, err = page.Screenshot(browser.Shot{FullPage: shot.FullPage, Lossless: true})
			if err != nil {
				return err
			}
		}
		picture, err := page.Screenshot(shot)
		if err != nil {
			return err
		}
		result = pictureReply(page, picture, cmp.Or(picture.Page, shot.Part))
		if reading.SaveAs == "" {
			return nil
		}
		path, err := page.Save(whole.PNG)
		maps.Copy(result.fields, savedFile(path))
		result.fields["fileSaved"] = true
		result.fields["name"] = strings.TrimSuffix(filepath.Base(path), ".png")
		return err
	})
	return result, err
}

func pictureReply(page *browser.Page, picture browser.Picture, part int) reply {
	result := answer(fields{
		"tabId": page.TabID, "url": page.URL, "mimeType": "image/jpeg", "width": picture.Width, "height": picture.Height,
		"scale": math.Round(picture.Scale*1000) / 1000, "maskedFrames": picture.Masked, "fileSaved": false,
	})
	result.pictures = [][]byte{picture.JPEG}
	if picture.Parts > 1 {
		maps.Copy(result.fields, fields{"part": part, "parts": picture.Parts, "left": picture.Area.X, "top": picture.Area.Y})
	}
	if picture.Cursor != "" {
		result.fields["nextCursor"] = picture.Cursor
	}
	return result
}

func savedFile(path string) fields { return fields{"filename": filepath.Base(path), "fullPath": path} }

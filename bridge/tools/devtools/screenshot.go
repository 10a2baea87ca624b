package devtools

import (
	"bytes"
	"context"
	"fmt"
	"image/png"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

// pngLimit is the largest PNG that is returned. Above it the JPEG goes instead, which is bounded.
const pngLimit = 700 << 10

type screenshotArgs struct {
	onPage
	Format   string  `json:"format,omitempty" enum:"png jpeg webp" default:"\"png\"" doc:"For webp, or a large png, you get a JPEG."`
	Quality  float64 `json:"quality,omitempty" range:"0 100" doc:"Not needed: it follows from the size."`
	UID      uid     `json:"uid,omitempty" doc:"Only this element."`
	FullPage bool    `json:"fullPage,omitempty"`
	FilePath string  `json:"filePath,omitempty" doc:"Save it there instead."`
	Cursor   string  `json:"cursor,omitempty" doc:"For the next part of a long page."`
}

func (c catalog) TakeScreenshot() tools.Tool {
	return define(c, about{Name: "take_screenshot", Description: "Take a picture of the viewport, one element or the whole page.", Harmless: true}, screenshot)
}

func screenshot(ctx context.Context, j *job, a screenshotArgs) error {
	shot := browser.Shot{FullPage: a.FullPage, Lossless: a.Format == "png"}
	reading := browser.Reading{Action: "Take a picture of", Sentence: phrase.Screenshot(), SaveAs: fileName(a.FilePath, ".jpeg", ".jpg")}
	if shot.Lossless {
		reading.SaveAs = fileName(a.FilePath, ".png")
	}
	if a.FilePath == "" {
		shot.Part = 1
	}
	where := j.where
	switch {
	case a.Cursor != "":
		var err error
		where, shot, err = browser.ContinueShot(a.Cursor)
		if err != nil {
			return err
		}
		reading.SaveAs = ""
	case a.UID != "" && a.FullPage:
		return badArgument("uid and fullPage cannot go together")
	case a.UID != "" && a.UID != rootUID:
		reading.Target = a.UID.target()
		j.say(fmt.Sprintf("Took a screenshot of node with uid %q.", a.UID))
	case a.FullPage:
		j.say("Took a screenshot of the full current page.")
	default:
		j.say("Took a screenshot of the current page's viewport.")
	}
	return j.Read(ctx, where, reading, func(page *browser.Page) error {
		picture, err := page.Screenshot(shot)
		if err != nil {
			return err
		} else if picture.Masked > 0 {
			j.say(fmt.Sprintf("%d frames of sites that you may not read are painted over.", picture.Masked))
		}
		if picture.Parts > 1 {
			j.say(fmt.Sprintf("This is part %d of %d.", shot.Part, picture.Parts))
		}
		if picture.Cursor != "" {
			j.say(fmt.Sprintf("Call take_screenshot with cursor %q for the next part.", picture.Cursor))
		}
		data := picture.JPEG
		if size, _ := png.DecodeConfig(bytes.NewReader(picture.PNG)); shot.Lossless && (a.FilePath != "" || size.Width <= picture.Width && size.Height <= picture.Height && len(picture.PNG) <= pngLimit) {
			data = picture.PNG
		}
		if reading.SaveAs == "" {
			j.picture = data
			return nil
		}
		path, err := page.Save(data)
		j.say("Saved screenshot to " + path + ".")
		return err
	})
}

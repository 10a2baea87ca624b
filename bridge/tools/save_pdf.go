package tools

import (
	"cmp"
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// savePDF is chrome_screenshot with savePdf.
func (a screenshotArgs) savePDF(ctx context.Context, call *browser.Call) (reply, error) {
	if !a.target().Empty() || saves(a.SavePNG, "") {
		return reply{}, fault.New(fault.BadArgument, "savePdf saves the whole page, and no picture. Leave out the element and savePng.")
	}
	reading := browser.Reading{
		Sentence: consent.Say("action.makePDF", "Make a PDF of {{.Subject}}"),
		SaveAs:   cmp.Or(a.Name, "page") + ".pdf",
	}
	result := answer()
	err := call.Read(ctx, a.where(), reading, func(page *browser.Page) error {
		pdf, hiddenFrames, err := page.Print()
		if err != nil {
			return err
		}
		path, err := page.Save(pdf)
		result = answer(savedFile(path), fields{
			"tabId": page.TabID, "url": page.URL, "mimeType": "application/pdf", "fileSize": len(pdf),
			"maskedFrames": hiddenFrames, "fileSaved": true,
		})
		return err
	})
	return result, err
}

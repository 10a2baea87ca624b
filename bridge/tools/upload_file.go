package tools

import (
	"cmp"
	"context"
	"encoding/base64"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// fileArgs name a file in one of three ways.
type fileArgs struct {
	FilePath   string  `json:"filePath,omitempty" doc:"An absolute path on this machine."`
	FileURL    string  `json:"fileUrl,omitempty" doc:"An address; the browser fetches it."`
	Base64Data *string `json:"base64Data,omitempty"`
}

func (a fileArgs) file(name, contentType string) (file browser.File, err error) {
	file = browser.File{Path: a.FilePath, URL: a.FileURL, Name: name, Type: contentType}
	given := 0
	for _, is := range []bool{a.FilePath != "", a.FileURL != "", a.Base64Data != nil} {
		if is {
			given++
		}
	}
	if given != 1 {
		return file, missing("exactly one of filePath, fileUrl and base64Data")
	} else if a.Base64Data == nil {
		return file, nil
	}
	data := *a.Base64Data
	if head, rest, found := strings.Cut(data, ";base64,"); found && strings.HasPrefix(head, "data:") {
		data, file.Type = rest, cmp.Or(contentType, strings.TrimPrefix(head, "data:"))
	}
	if file.Data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "=\r\n")); err != nil {
		return file, fault.New(fault.BadArgument, "base64Data is not base64 (%v). Encode the file again.", err)
	}
	return file, nil
}

type uploadArgs struct {
	onElement
	fileArgs
	FileName string `json:"fileName,omitempty" doc:"The name that the site sees."`
	Multiple bool   `json:"multiple,omitempty" doc:"Add to the files that the input holds."`
	inWindow
}

func (catalog) UploadFile() Tool {
	return define(about{
		name: "chrome_upload_file",
		description: "Give a file to an upload button, a file input (even a hidden one) or a drop zone. " +
			"With no target, answers the file chooser that your last click opened.",
		scopes: "page.act and files.upload; page.read for the site of a fileUrl", reach: destroys, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a uploadArgs) (reply, error) {
		file, err := a.file(a.FileName, "")
		if err != nil {
			return reply{}, err
		}
		uploaded, err := call.GiveFile(ctx, a.where(), a.target(), file, a.Multiple)
		target := consent.Plain(cmp.Or(a.Selector, a.Ref, a.Element), 500)
		return answer(uploaded, fields{"fileCount": len(uploaded.Files), "selector": target}), err
	})
}

package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type readFileArgs struct {
	Path string `json:"path,omitempty" doc:"The download's filename, as a result gave it."`
	paging
}

func (catalog) ReadFile() Tool {
	return define(about{
		name:        "chrome_read_file",
		description: "Get the text of a PDF, DOCX, XLSX, CSV or text file that you downloaded in this task.",
		scopes:      "page.read, on the site that it came from",
	}, func(ctx context.Context, call *browser.Call, a readFileArgs) (reply, error) {
		if a.Path == "" {
			return reply{}, missing("a path")
		}
		document, err := call.ReadDownload(ctx, a.Path)
		if err != nil {
			return reply{}, err
		}
		about := fields{"kind": document.Kind, "pages": len(document.Pages)}
		return pagedText(call, document.Text(), func(part string) reply { return answer(about, fields{"text": part}) }), nil
	})
}

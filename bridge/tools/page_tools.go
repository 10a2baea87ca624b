package tools

import (
	"context"
	"encoding/json"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// maxPageToolText bounds each text that a page gives for a tool.
const maxPageToolText = 4000

type pageToolsArgs struct {
	Name      string          `json:"name,omitempty" doc:"The tool to call. Without it, the tools are listed."`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	paging
	inTab
}

func (catalog) PageTools() Tool {
	return define(about{
		name:        "chrome_page_tools",
		description: "List the tools that the page itself offers (WebMCP), or call one. What it says of them is the page's text.",
		scopes:      "page.read to list; page.act to call", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a pageToolsArgs) (reply, error) {
		if a.Name == "" {
			return listPageTools(ctx, call, a.where())
		}
		input, err := parse(a.Arguments)
		if err != nil {
			return reply{}, badArguments(err)
		}
		result, effect, err := call.CallPageTool(ctx, a.where(), a.Name, encode(input))
		return pagedText(call, result, func(part string) reply { return answer(effect, fields{"result": part}) }), err
	})
}

func listPageTools(ctx context.Context, call *browser.Call, where browser.Where) (result reply, err error) {
	err = call.Read(ctx, where, browser.Reading{Action: "Read", Sentence: phrase.Read()}, func(page *browser.Page) error {
		offered, err := page.Tools()
		listed := []fields{}
		for _, tool := range offered {
			item := fields{
				"name":        consent.Plain(tool.Name, maxPageToolText),
				"description": consent.Plain(tool.Description, maxPageToolText),
			}
			if len(tool.InputSchema) <= maxPageToolText && json.Valid([]byte(tool.InputSchema)) {
				item["inputSchema"] = json.RawMessage(tool.InputSchema)
			}
			listed = append(listed, item)
		}
		result = paged(call, listed, inList, func(part []fields) reply {
			return answer(fields{"tabId": page.TabID, "url": page.URL, "count": len(listed), "tools": part})
		})
		return err
	})
	return result, err
}

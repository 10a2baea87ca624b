package tools

import (
	"context"
	"maps"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type captureArgs struct {
	Action           string `json:"action" enum:"start stop"`
	NeedResponseBody bool   `json:"needResponseBody,omitempty"`
	captureStartArgs
	paging
}

type captureStartArgs struct {
	URL               string  `json:"url,omitempty" doc:"Open this address and record its load too."`
	IncludeStatic     bool    `json:"includeStatic,omitempty" doc:"Also images, scripts, styles and fonts."`
	MaxCaptureTime    float64 `json:"maxCaptureTime,omitempty" default:"180000" range:"0 3600000" doc:"Stop after so many ms."`
	InactivityTimeout float64 `json:"inactivityTimeout,omitempty" default:"60000" range:"0 3600000" doc:"Stop after so many ms with no request; 0 for never."`
	inTab
}

func (catalog) NetworkCapture() Tool {
	return define(about{
		name:        "chrome_network_capture",
		description: "Record the requests that a page makes: start, act in the page, then stop to get them. It ends if the tab leaves the site.",
		scopes:      "network.observe",
	}, func(ctx context.Context, call *browser.Call, a captureArgs) (reply, error) {
		if a.Action == "start" {
			return a.start(ctx, call, a.NeedResponseBody)
		}
		return stopCapture(ctx, call, a.paging)
	})
}

func (a captureStartArgs) start(ctx context.Context, call *browser.Call, bodies bool) (reply, error) {
	tab, url, err := call.StartCapture(ctx, a.where(), browser.CaptureOptions{
		URL: a.URL, Bodies: bodies, Static: a.IncludeStatic, Limit: millis(a.MaxCaptureTime), Idle: millis(a.InactivityTimeout),
	})
	return answer(fields{"tabId": tab, "url": url, "backend": "debugger", "needResponseBody": bodies}), err
}

// A captured request is given in several entries if its bodies are long. Those after the first continue them.
type captured struct {
	browser.Exchange
	StatusCode int64 `json:"statusCode"`
	Continued  bool  `json:"continued,omitempty"`
}

func stopCapture(ctx context.Context, call *browser.Call, _ paging) (reply, error) {
	capture, err := call.StopCapture(ctx)
	about := fields{
		"backend": "debugger", "tabId": capture.TabID, "tabUrl": capture.URL, "requestCount": len(capture.Exchanges),
		"requestLimitReached": capture.Dropped > 0, "droppedRequestCount": capture.Dropped, "stoppedEarlier": capture.Ended,
		"commonRequestHeaders":  takeCommon(capture.Exchanges, func(x browser.Exchange) map[string]string { return x.RequestHeaders }),
		"commonResponseHeaders": takeCommon(capture.Exchanges, func(x browser.Exchange) map[string]string { return x.ResponseHeaders }),
	}
	entries := []captured{}
	for _, x := range capture.Exchanges {
		entries = append(entries, splitBodies(x)...)
	}
	return paged(call, entries, inList, func(part []captured) reply { return answer(about, fields{"requests": part}) }), err
}

// takeCommon moves the headers that all the exchanges share out of them.
func takeCommon(exchanges []browser.Exchange, headers func(browser.Exchange) map[string]string) map[string]string {
	common := map[string]string{}
	if len(exchanges) < 2 {
		return common
	}
	maps.Copy(common, headers(exchanges[0]))
	for _, x := range exchanges {
		maps.DeleteFunc(common, func(name, value string) bool { return headers(x)[name] != value })
	}
	for _, x := range exchanges {
		maps.DeleteFunc(headers(x), func(name, _ string) bool { return common[name] != "" })
	}
	return common
}

func splitBodies(x browser.Exchange) []captured {
	const entryBytes = pageBytes / 2
	entries := []captured{{Exchange: x, StatusCode: x.Status}}
	entries[0].RequestBody, entries[0].ResponseBody = "", ""
	used := 0
	pour := func(body string, into func(*captured) *string) {
		for _, piece := range pieces(body) {
			if used += inString(piece); used > entryBytes {
				rest := browser.Exchange{RequestID: x.RequestID, URL: x.URL, Method: x.Method, Type: x.Type, Status: x.Status}
				entries, used = append(entries, captured{rest, x.Status, true}), inString(piece)
			}
			*into(&entries[len(entries)-1]) += piece
		}
	}
	pour(x.RequestBody, func(c *captured) *string { return &c.RequestBody })
	pour(x.ResponseBody, func(c *captured) *string { return &c.ResponseBody })
	return entries
}

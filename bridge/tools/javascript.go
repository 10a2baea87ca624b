package tools

import (
	"context"
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type javascriptArgs struct {
	Code           string  `json:"code" doc:"The body of an async function; return the value."`
	TimeoutMs      float64 `json:"timeoutMs,omitempty" default:"15000" range:"1 120000"`
	MaxOutputBytes int     `json:"maxOutputBytes,omitempty" default:"51200" range:"1 33554432"`
	paging
	inTab
}

func (catalog) JavaScript() Tool {
	return define(about{
		name:        "chrome_javascript",
		description: "Run JavaScript in the page. The user must read and approve every script, so use it only where no other tool will do.",
		scopes:      "page.script", reach: destroys, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a javascriptArgs) (reply, error) {
		if strings.TrimSpace(a.Code) == "" {
			return reply{}, missing("code")
		}
		result, err := call.Evaluate(ctx, a.where(), a.Code, millis(a.TimeoutMs))
		value, warnings := result.Value, []string{}
		if len(value) > a.MaxOutputBytes {
			value = strings.ToValidUTF8(value[:a.MaxOutputBytes], "")
			warnings = append(warnings, fmt.Sprintf("The value has %d bytes and was cut at maxOutputBytes.", len(result.Value)))
		}
		if value == "undefined" && !strings.Contains(a.Code, "return") {
			warnings = append(warnings, "The code has no return.")
		}
		about := fields{"engine": "cdp", "truncated": value != result.Value, "redacted": result.Redacted, "warnings": warnings,
			"metrics": fields{"elapsedMs": result.Took.Milliseconds()}}
		return pagedText(call, value, func(part string) reply { return answer(result.Effect, about, fields{"result": part}) }), err
	})
}

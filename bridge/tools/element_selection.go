package tools

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

type selectionArgs struct {
	Requests  []selectionRequest `json:"requests" range:"1 20"`
	TimeoutMs float64            `json:"timeoutMs,omitempty" default:"180000" range:"1 600000"`
	inWindow
}

type selectionRequest struct {
	ID          string `json:"id,omitempty"`
	Name        string `json:"name" doc:"What to click, such as: the login button."`
	Description string `json:"description,omitempty"`
}

func (catalog) ElementSelection() Tool {
	return define(about{
		name:        "chrome_request_element_selection",
		description: "Ask the user to point at elements that you cannot find, and get their refs. A last resort.",
		scopes:      "page.read",
	}, func(ctx context.Context, call *browser.Call, a selectionArgs) (reply, error) {
		var names []string
		for _, request := range a.Requests {
			names = append(names, strings.TrimSuffix(request.Name+": "+request.Description, ": "))
		}
		picked, cancelled, err := call.Pick(ctx, a.where(), names, millis(a.TimeoutMs))
		results, unanswered := []fields{}, []string{}
		for i, request := range a.Requests {
			id := cmp.Or(consent.Plain(request.ID, 80), fmt.Sprint("req_", i+1))
			if results = append(results, fields{"id": id, "name": consent.Plain(request.Name, 80), "element": nil}); i < len(picked) {
				results[i]["element"] = picked[i]
			} else {
				unanswered = append(unanswered, id)
			}
		}
		return answer(fields{
			"success": len(unanswered) == 0, "sessionId": rand.Text(), "cancelled": cancelled, "timedOut": len(unanswered) > 0 && !cancelled,
			"missingRequestIds": unanswered, "results": results,
		}), err
	})
}

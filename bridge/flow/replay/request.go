package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func method(s *flow.Step) string { return strings.ToUpper(cmp.Or(s.Method, http.MethodGet)) }

// request sends one. An error status fails the step, unless the answer is saved for later steps to judge.
func (r *run) request(ctx context.Context, s *flow.Step) error {
	address, err := r.values.FillURL(s.URL)
	if err != nil {
		return badValue(err)
	}
	request := browser.Request{URL: address, Method: method(s), Headers: map[string]string{}, Limit: limit(s, loadLimit)}
	contentType := ""
	for name, template := range s.Headers {
		if request.Headers[name] = r.values.Fill(template); strings.ContainsAny(request.Headers[name], "\r\n\x00") {
			return fault.New(fault.BadArgument, "the header %s cannot hold a line break.", consent.Quote(name, 60))
		} else if strings.EqualFold(name, "Content-Type") {
			contentType = strings.ToLower(request.Headers[name])
		}
	}
	if request.Body = r.values.FillBody(s.Body, contentType); contentType == "" && flow.LooksLikeJSON(s.Body) {
		request.Headers["Content-Type"] = "application/json"
	}
	for _, name := range slices.Sorted(maps.Keys(s.Form)) {
		request.Form = append(request.Form, browser.FormField{Name: name, Value: r.values.Fill(s.Form[name])})
	}
	response, err := r.call.Send(ctx, request)
	if err != nil {
		return err
	} else if response.Status >= http.StatusBadRequest && len(s.Saves()) == 0 {
		return fault.New(fault.RequestFailed, "the site answered with the status %d.", response.Status)
	}
	var body any
	if json.Unmarshal(response.Body, &body) != nil {
		body = string(response.Body)
	}
	headers := map[string]any{}
	for name, value := range response.Headers {
		headers[name] = value
	}
	r.save(s, map[string]any{"status": float64(response.Status), "headers": headers, "body": body})
	return nil
}

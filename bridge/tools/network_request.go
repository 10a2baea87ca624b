package tools

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

type requestArgs struct {
	URL      string            `json:"url"`
	Method   string            `json:"method,omitempty" default:"\"GET\""`
	Headers  map[string]scalar `json:"headers,omitempty"`
	Body     string            `json:"body,omitempty"`
	FormData json.RawMessage   `json:"formData,omitempty" doc:"A multipart body: {fields: {name: value}, files: [{name, filePath | fileUrl | base64Data, filename, contentType}]}."`
	Timeout  float64           `json:"timeout,omitempty" default:"30000" range:"1 120000" doc:"In ms."`
	paging
}

// unsendableMethods are those that a browser refuses to send.
var unsendableMethods = []string{http.MethodConnect, http.MethodTrace, "TRACK"}

func (catalog) NetworkRequest() Tool {
	return define(about{
		name:        "chrome_network_request",
		description: "Send an HTTP request with the user's cookies, as to a site's own API. The user must approve each one.",
		scopes:      "network.send; files.upload for files", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a requestArgs) (reply, error) {
		request, err := a.request()
		if err != nil {
			return reply{}, err
		}
		response, err := call.Send(ctx, request)
		about := answer(response).fields
		delete(about, "success")
		body := string(response.Body)
		if about["truncated"] = int64(len(body)) < response.Size; int64(len(body)) < response.Size {
			end := len(body) - utf8.UTFMax // the cut may have split a character
			for !utf8.RuneStart(body[end]) && end < len(body)-1 {
				end++
			}
			body = body[:end]
		}
		if !utf8.ValidString(body) {
			body, about["encoding"] = base64.StdEncoding.EncodeToString(response.Body), "base64"
		}
		return pagedText(call, body, func(part string) reply {
			page := maps.Clone(about)
			page["body"] = part
			return answer(fields{"response": page})
		}), err
	})
}

func (a requestArgs) request() (r browser.Request, err error) {
	r = browser.Request{URL: a.URL, Method: strings.ToUpper(a.Method), Headers: map[string]string{}, Body: a.Body, Limit: millis(a.Timeout)}
	if r.Form, err = formFields(a.FormData); err != nil {
		return r, err
	}
	for name, value := range a.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(string(value)) {
			return r, fault.New(fault.BadArgument, "the header %s is not valid. Give each a name and a value on one line.", consent.Quote(name, 60))
		}
		if r.Form == nil || !strings.EqualFold(name, "Content-Type") { // a form's has to name the boundary that the browser picks
			r.Headers[name] = string(value)
		}
	}
	switch {
	case !httpguts.ValidHeaderFieldName(r.Method) || len(r.Method) > 20 || slices.Contains(unsendableMethods, r.Method):
		return r, fault.New(fault.BadArgument, "the method is not valid. Give one such as GET or POST.")
	case r.Body != "" && r.Form != nil:
		return r, fault.New(fault.BadArgument, "a request has either body or formData. Leave one out.")
	case (r.Method == http.MethodGet || r.Method == http.MethodHead) && (r.Body != "" || r.Form != nil):
		return r, fault.New(fault.BadArgument, "a %s request has no body. Set method, such as POST.", r.Method)
	}
	return r, nil
}

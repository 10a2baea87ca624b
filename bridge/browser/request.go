package browser

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// responseLimit is the most of a response's body that is brought back.
const responseLimit = 4 << 20

// A Request is an HTTP request to send with the user's cookies.
type Request struct {
	URL, Method string
	Headers     map[string]string
	Body        string
	Form        []FormField // for a multipart body
	Limit       time.Duration
}

// A FormField is a value, or a file, in a multipart body.
type FormField struct {
	Name, Value string
	File        *File
}

// A Response answers a [Request].
type Response struct {
	Status     int               `json:"status"`
	StatusText string            `json:"statusText"`
	URL        string            `json:"url"`
	Headers    map[string]string `json:"headers"`
	Size       int64             `json:"size"`
	// Body is cut after 4 MiB.
	Body []byte `json:"-"`
}

// Send sends a request from a page of its own origin. A redirect to any other is not followed.
func (c *Call) Send(ctx context.Context, request Request) (Response, error) {
	address, err := c.destination(request.URL)
	if err != nil {
		return Response{}, err
	}
	p, err := c.homeProfile(ctx)
	if err != nil {
		return Response{}, err
	}
	r := c.request(p, "send a request from your browser", "", consent.Need{Scope: consent.NetworkSend, Origin: address.Origin})
	showAddress(&r, "Send a "+request.Method+" request to ", address, "")
	r.Detail = request.Method + " " + address.URL + "\n"
	headers := safeHeaders(request.Headers)
	for _, name := range slices.Sorted(maps.Keys(request.Headers)) {
		value := request.Headers[name]
		if headers[strings.ToLower(name)] == consent.Dots {
			value = consent.Dots
		}
		r.Detail += name + ": " + value + "\n"
	}
	r.Detail += "\n" + request.Body
	sources := map[int]*source{}
	for i, field := range request.Form {
		if field.File == nil {
			r.Detail += field.Name + "=" + field.Value + "\n"
		} else if sources[i], err = c.planFile(&r, *field.File); err != nil {
			return Response{}, err
		} else {
			r.Detail += field.Name + ": " + sources[i].shown + "\n"
		}
	}
	c.means(r, nil, flow.Step{Kind: flow.Request, Method: request.Method, URL: address.URL, Headers: headers, Body: consent.Redact(request.Body), Disabled: request.Form != nil})
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) (response Response, err error) {
		err = c.onOrigin(ctx, p, address.Origin, func(doc *document) error {
			arguments := object{"url": address.URL, "method": request.Method, "headers": request.Headers}
			if request.Body != "" {
				arguments["body"] = request.Body
			}
			var form []object
			for i, field := range request.Form {
				if form = append(form, object{"field": field.Name, "value": field.Value}); sources[i] != nil {
					if form[i]["file"], err = c.carry(ctx, sources[i], doc); err != nil {
						return err
					}
				}
				arguments["form"] = form
			}
			var body io.Reader
			if response, body, err = doc.fetch(ctx, arguments, request.Limit); err != nil {
				return err
			}
			response.Headers = safeHeaders(response.Headers)
			response.Body, err = io.ReadAll(io.LimitReader(body, responseLimit))
			return err
		})
		return response, err
	})
}

// fetch sends a request from the document. The body stays in the browser, and comes over as it is read.
func (d *document) fetch(ctx context.Context, request object, limit time.Duration) (Response, io.Reader, error) {
	blob := fmt.Sprint("response ", d.tab.profile.hub.serial.Add(1))
	request["blob"], request["timeout"] = blob, limit.Milliseconds()
	// Both end with the approval.
	context.AfterFunc(ctx, func() {
		ctx := context.WithoutCancel(ctx)
		_ = cmp.Or(d.do(ctx, "abortSend", object{"blob": blob}), d.do(ctx, "dropBlob", object{"blob": blob}))
	})
	response, err := run[Response](ctx, d, limit+answerLimit, "send", request)
	return response, &blobReader{ctx: ctx, doc: d, blob: blob, size: response.Size}, err
}

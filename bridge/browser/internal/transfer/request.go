package transfer

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// maxResponseSize is the most of a response's body that is brought back.
const maxResponseSize = 4 << 20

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
	File        *files.File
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

// RequestKind is the [approval.Kind] of sending a request.
type RequestKind struct {
	// Request has its URL in the form in which the browser sends it.
	Request Request
	// Files holds the files of the form, by the index of their field.
	Files map[int]*files.Source
}

// Describe implements [approval.Kind]. The detail is the whole request, as it is written on the wire.
func (k RequestKind) Describe(approval.Action) approval.Description {
	request := k.Request
	head := []string{request.Method + " " + request.URL}
	for _, name := range slices.Sorted(maps.Keys(request.Headers)) {
		value := request.Headers[name]
		if secrets.IsCredentialHeader(name, value) {
			value = consent.Dots
		}
		head = append(head, name+": "+value)
	}
	var fields []consent.Message
	for i, field := range request.Form {
		if file := k.Files[i]; file != nil {
			fields = append(fields, consent.Join("", consent.Verbatim(field.Name+": "), file.Shown))
		} else {
			fields = append(fields, consent.Verbatim(field.Name+"="+field.Value))
		}
	}
	written := strings.Join(head, "\n") + "\n\n" + request.Body
	address, _ := approval.QuoteAddress(request.URL)
	return approval.Description{
		Verb:     consent.Say("verb.request", "send a request from your browser"),
		Sentence: phrase.Request(request.Method, address),
		Detail:   consent.Join("", consent.Verbatim(written), approval.Lines(fields...)),
	}
}

// Send sends a request from a page of its own origin. A redirect to any other is not followed.
func Send(ctx context.Context, call *approval.Call, request Request) (Response, error) {
	address, err := files.ParseServerAddress(call, request.URL)
	if err != nil {
		return Response{}, err
	}
	request.URL = address.URL
	b, err := call.Session.DefaultBrowser(ctx)
	if err != nil {
		return Response{}, err
	}
	kind := RequestKind{Request: request, Files: map[int]*files.Source{}}
	a := approval.InBrowser(kind, b, consent.Need{Scope: consent.NetworkSend, Origin: address.Origin})
	if risk.MayWrite(request.Method) {
		a.Judge(judgeRequest(call, request, address.Origin))
	}
	if address.HasQuery {
		a.SendsTo = address.Origin
	}
	for i, field := range request.Form {
		if field.File == nil {
			continue
		}
		kind.Files[i], err = files.PlanUpload(call, &a, *field.File)
		if err != nil {
			return Response{}, err
		}
	}
	return approval.Get(ctx, call, a, func(pass driver.Pass) (Response, error) {
		var response Response
		err := onOrigin(pass, call.Session, b, address.Origin, func(doc *driver.Document) (err error) {
			response, err = sendFrom(pass, call.Session, doc, kind)
			if err != nil && pass.Err() != nil {
				return approval.StoppedAfterInput(pass)
			}
			call.NoteSent()
			return err
		})
		return response, err
	})
}

func sendFrom(pass driver.Pass, session *task.Session, doc *driver.Document, kind RequestKind) (Response, error) {
	request := kind.Request
	arguments := driver.Args{"url": request.URL, "method": request.Method, "headers": request.Headers}
	if request.Body != "" {
		arguments["body"] = request.Body
	}
	var form []driver.Args
	for i, field := range request.Form {
		part := driver.Args{"field": field.Name, "value": field.Value}
		if file := kind.Files[i]; file != nil {
			inPage, err := copyIntoPage(pass, session, file, doc)
			if err != nil {
				return Response{}, err
			}
			part["file"] = inPage
		}
		form = append(form, part)
	}
	if form != nil {
		arguments["form"] = form
	}
	response, body, err := fetchIn(pass, doc, arguments, request.Limit)
	if err != nil {
		return response, err
	}
	response.Headers = secrets.SafeHeaders(response.Headers)
	response.Body, err = io.ReadAll(io.LimitReader(body, maxResponseSize))
	return response, err
}

// fetchIn sends a request from a document. The body stays in the browser, and comes over as it is read.
func fetchIn(
	pass driver.Pass, doc *driver.Document, request driver.Args, timeout time.Duration,
) (Response, io.Reader, error) {
	body := newBlob(pass, doc)
	request["blob"] = body.name
	request["timeout"] = timeout.Milliseconds()
	response, err := driver.Run[Response](pass, doc, timeout+driver.QuickTimeout, "send", request)
	return response, &blobReader{blob: body, size: response.Size}, err
}

// judgeRequest judges a request of an agent's own like one that a page makes.
func judgeRequest(call *approval.Call, request Request, origin string) risk.Judgement {
	write := risk.ParseWrite(request.Method, request.URL, "", []byte(request.Body))
	for _, field := range request.Form {
		write.Fields = append(write.Fields, driver.Field{Name: field.Name, Value: field.Value})
	}
	verdict := risk.OfWrite(write)
	if verdict.Effect == "" && call.Gate.SiteMode(origin) != consent.ModeNormal {
		verdict.Effect = consent.EffectChange
	}
	return risk.Judgement{Effect: verdict.Effect, Amount: verdict.Amount}
}

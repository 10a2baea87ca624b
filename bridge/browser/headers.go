package browser

import (
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/consent"
)

var secretHeader = regexp.MustCompile(`cookie|authorization|token|api-?key|secret|session|x-auth`)

// safeHeaders returns headers under lower-case names, with credentials hidden.
func safeHeaders(headers map[string]string) map[string]string {
	safe := make(map[string]string, len(headers))
	for name, value := range headers {
		if name = strings.ToLower(name); secretHeader.MatchString(name) {
			value = consent.Dots
		}
		safe[name] = consent.Plain(consent.Redact(value), 500)
	}
	return safe
}

// sentRequest is what a capture needs of Network.requestWillBeSent.
type sentRequest struct {
	RequestID   network.RequestID `json:"requestId"`
	DocumentURL string            `json:"documentURL"`
	Type        string            `json:"type"`
	Request     struct {
		URL      string            `json:"url"`
		Method   string            `json:"method"`
		Headers  map[string]string `json:"headers"`
		PostData string            `json:"postData"`
	} `json:"request"`
	RedirectResponse *response `json:"redirectResponse"`
}

// receivedResponse is what a capture needs of the events that follow a request.
type receivedResponse struct {
	RequestID network.RequestID `json:"requestId"`
	Response  response          `json:"response"`
	ErrorText string            `json:"errorText"`
}

type response struct {
	Status   int64             `json:"status"`
	MimeType string            `json:"mimeType"`
	Headers  map[string]string `json:"headers"`
}

func (r response) fill(x *Exchange) {
	x.Status, x.MimeType, x.ResponseHeaders = r.Status, r.MimeType, safeHeaders(r.Headers)
}

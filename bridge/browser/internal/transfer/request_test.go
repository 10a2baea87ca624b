package transfer

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/consent"
)

func TestPromptHidesATokenUnderAnyHeaderName(t *testing.T) {
	headers := map[string]string{"Accept": "text/plain", "Cookie": "a=1", "X-User": "eyJhbGciOiJub25l.eyJzdWIiOiJhbm4i.c2ln"}
	kind := RequestKind{Request: Request{Method: "GET", URL: "https://a.test/", Headers: headers}}
	want := "GET https://a.test/\nAccept: text/plain\nCookie: " + consent.Dots + "\nX-User: " + consent.Dots + "\n\n"
	browsertest.Equal(t, "detail", kind.Describe(approval.Action{}).Detail.String(), want)
}

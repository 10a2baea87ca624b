package navigate

import (
	"context"
	"net/http"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/consent"
)

func TestOnlyAComposedAddressCarriesTextToAnotherSite(t *testing.T) {
	for address, warns := range map[string]bool{
		"https://b.test/":                false,
		"https://b.test/docs/a%20link":   false,
		"https://b.test/docs/the-secret": true,
		"https://b.test/?the-secret":     true,
	} {
		browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
			open := func(address string) {
				browsertest.Outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
					approval.NoteLinks(call, "https://b.test/docs/", []string{"a link"})
					_, err := Open(ctx, call, Opening{URL: address}, Settings{}, nil)
					return err
				}), "")
			}
			w.Answer(consent.ForTask)
			open("https://b.test/")
			open("https://a.test/")
			w.Prompts()
			open(address)
			browsertest.Equal(t, address+" asks", len(w.Prompts()) > 0, warns)
		})
	}
}

func TestWhatTheBrowserWouldSave(t *testing.T) {
	for _, c := range []struct {
		status                 int64
		mediaType, disposition string
		saved                  bool
	}{
		{200, "text/html; charset=utf-8", "", false},
		{200, "application/ld+json", "inline; filename=a.json", false},
		{200, "image/png", "filename=a.png", false},
		{404, "application/zip", "attachment", false},
		{204, "", "", false},
		{200, "text/plain", "", false},
		{200, "text/html", "Attachment; filename=a.html", true},
		{200, "text/html", "unknown", true},
		{200, "text/csv", "", true},
		{200, "application/octet-stream", "inline", true},
		{200, "", "", true},
	} {
		header := http.Header{"Content-Type": {c.mediaType}, "Content-Disposition": {c.disposition}}
		if wouldBeSaved(c.status, header.Get, nil) != c.saved {
			t.Errorf("%+v", c)
		}
	}
}

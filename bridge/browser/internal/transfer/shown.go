package transfer

import (
	"io"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

// FetchShown fetches the file that a document shows, from the browser's cache if it is there.
// It fails with too_large if that has more than maxSize bytes.
func FetchShown(pass driver.Pass, doc *driver.Document, maxSize int64) (Response, error) {
	state, _ := doc.LastState()
	request := driver.Args{"url": state.URL, "method": "GET", "cache": "force-cache", "maxSize": maxSize}
	response, body, err := fetchIn(pass, doc, request, driver.WorkTimeout)
	if err != nil {
		return response, err
	}
	response.Body, err = io.ReadAll(body)
	return response, err
}

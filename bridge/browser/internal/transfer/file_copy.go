package transfer

import (
	"io"
	"net/http"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// fileFetchTimeout is for a file that is given by its address.
const fileFetchTimeout = 2 * time.Minute

// copyIntoPage moves a file's bytes into a document, and returns the file as the page scripts take it.
func copyIntoPage(
	pass driver.Pass, session *task.Session, source *files.Source, doc *driver.Document,
) (driver.Args, error) {
	copied := newBlob(pass, doc)
	var err error
	if source.Remote() {
		err = onOrigin(pass, session, doc.Tab.Browser, source.Address.Origin, func(sameOrigin *driver.Document) error {
			return copyRemote(pass, sameOrigin, source.Address.URL, copied)
		})
	} else {
		var content io.Reader
		content, err = source.Open(pass)
		if err == nil {
			err = copied.fill(content)
		}
	}
	return driver.Args{"blob": copied.name, "name": source.Name, "type": source.Type}, err
}

func copyRemote(pass driver.Pass, from *driver.Document, url string, into blob) error {
	response, body, err := fetchIn(pass, from, driver.Args{"url": url, "method": http.MethodGet}, fileFetchTimeout)
	switch {
	case err != nil:
		return err
	case response.Status/100 != 2:
		return fault.New(fault.NotFound, "the file's address answers with status %d. Check it.", response.Status)
	case response.Size > files.MaxUploadSize:
		return files.ErrTooLarge
	}
	return into.fill(body)
}
